// How the boundary changes a soup's lifespan, and what it leaves, at each starting density.

const SIZE = param("size", 64, "Side of the board");
const COUNT = param("trials", 500, "Soups for each density and boundary");
const LIMIT = param("limit", 100_000, "Generations to wait for a repeat");
const DENSITIES = param("densities", [0.05, 0.1, 0.15, 0.2, 0.3, 0.375, 0.5, 0.6, 0.7, 0.8], "Starting densities");
const BOUNDARIES = param("boundaries", ["classic", "doughnut", "mirror"], "Boundaries");
const NAME = param("name", "density_sweep", "The name of the .csv and .svg files, without the ending");

let table = sweep(#{ density: DENSITIES, boundary: BOUNDARIES }, COUNT, |p| {
    let end = soup(SIZE, SIZE, p.density).with_boundary(p.boundary).settle(LIMIT);
    #{ lifespan: end.lifespan, final_density: end.result.density }
});

let summary = table.summary(["boundary", "density"]);
print(summary.sorted("column").select(["boundary", "density", "column", "count", "missing", "mean", "sd", "ci_low", "ci_high"]));
table.save(`${NAME}.csv`);
if table.max("lifespan") != () {
    table.line_chart("density", "lifespan", "boundary")
        .with_title(`Lifespan of ${SIZE}×${SIZE} soups`)
        .with_labels("Starting density", "Mean lifespan (generations)")
        .save(`${NAME}.svg`);
}
