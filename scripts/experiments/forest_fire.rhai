// How dense a forest must be for a fire at one edge to reach the other. Percolation theory says 0.593.

const SIZE = param("size", 128, "Side of the forest");
const COUNT = param("trials", 200, "Forests for each density");
const DENSITIES = param("densities", [0.54, 0.56, 0.57, 0.58, 0.59, 0.6, 0.61, 0.62, 0.64], "Shares of squares with a tree");
const NAME = param("name", "forest_fire", "The name of the .csv and .svg files, without the ending");

const FIRE = rule(["empty", "tree", "fire", "ash"], #{ neighborhood: "von neumann" }, |c| switch c.state {
    "tree" => if c.count("fire") > 0 { "fire" } else { "tree" },
    "fire" => "ash",
    _ => c.state,
});

let table = sweep(#{ density: DENSITIES }, COUNT, |p| {
    let forest = board(SIZE, SIZE).with_rule(FIRE).sprinkled("tree", p.density);
    let lit_edge = board(SIZE, 1).with_rule(FIRE).sprinkled("fire", 1) & forest.cropped(0, 0, SIZE, 1);
    let burnt = forest.pasted(lit_edge, 0, 0).settle().result;
    #{ crossed: burnt.cropped(0, SIZE - 1, SIZE, 1).count("ash") > 0, burnt: burnt.count("ash").to_float() / forest.population }
});

print(table.summary("density").sorted("column").select(["density", "column", "count", "mean", "ci_low", "ci_high"]));
table.save(`${NAME}.csv`);
table.line_chart("density", "crossed")
    .with_title(`Fire in a ${SIZE}×${SIZE} forest`)
    .with_labels("Density of trees", "Share of fires that cross")
    .save(`${NAME}.svg`);
