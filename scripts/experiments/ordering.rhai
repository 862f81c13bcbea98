// How a soup orders itself: its block entropy and the sizes of its clusters, generation by generation.

const SIZE = param("size", 256, "Side of the doughnut");
const COUNT = param("trials", 8, "Soups");
const GENERATIONS = param("generations", 500, "How long they run");
const RULE = param("rule", "conway", "The rule");
const NAME = param("name", "ordering", "The name of the .csv file and the start of those of the two charts");

let law = rule(RULE);
let table = trials(COUNT, |index| {
    soup(SIZE, SIZE, 0.375).with_boundary("doughnut").with_rule(law).history(GENERATIONS, |world| {
        let clusters = world.clusters(1);
        #{
            soup: index, "mean size": clusters.mean("size"), "largest size": clusters.max("size"),
            "1×1": world.entropy(1), "2×2": world.entropy(2) / 4, "4×4": world.entropy(4) / 16,
        }
    })
});

print(table.best("generation", COUNT).select(["generation", "mean size", "largest size", "1×1", "2×2", "4×4"]).summary("generation"));
table.save(`${NAME}.csv`);
table.line_chart("generation", ["1×1", "2×2", "4×4"])
    .with_title(`Block entropy of a soup under ${law}`)
    .with_labels("Generation", "Bits a square")
    .save(`${NAME}_entropy.svg`);
table.line_chart("generation", ["largest size", "mean size"]).with_log("y")
    .with_title(`Clusters of a soup under ${law}`)
    .with_labels("Generation", "Cells")
    .save(`${NAME}_clusters.svg`);
