// How far two soups drift apart when they differ in one square at the start.

const SIZE = param("size", 128, "Side of the doughnut");
const COUNT = param("trials", 400, "Pairs of soups");
const GENERATIONS = param("generations", 3000, "How long they run");
const EVERY = param("every", 10, "Generations between measurements");
const RULE = param("rule", "conway", "The rule");
const NAME = param("name", "damage_spreading", "The name of the .csv and .svg files, without the ending");

if EVERY < 1 || GENERATIONS % EVERY != 0 { throw "--every must divide --generations"; }
let law = rule(RULE);
let table = trials(COUNT, |pair| {
    let world = soup(SIZE, SIZE, 0.375).with_boundary("doughnut").with_rule(law);
    let twin = world ^ pattern("X").to_board(SIZE, SIZE);
    let rows = [];
    for generation in range(0, GENERATIONS + 1, EVERY) {
        rows.push(#{ pair: pair, generation: generation, distance: world.distance(twin) });
        world.step(EVERY);
        twin.step(EVERY);
    }
    rows
});

let last = table.best("generation", COUNT).with_column("healed", |row| row.distance == 0);
print(last.select(["generation", "distance", "healed"]).summary("generation"));
table.save(`${NAME}.csv`);
table.line_chart("generation", "distance")
    .with_title(`One flipped square in a ${SIZE}×${SIZE} soup under ${law}`)
    .with_labels("Generation", "Mean number of squares that differ")
    .save(`${NAME}.svg`);
