// Life in which each cell is updated only with the probability alpha. It freezes above about 0.91, and stays active below.

const SIZE = param("size", 128, "Side of the doughnut");
const COUNT = param("trials", 8, "Soups for each alpha");
const GENERATIONS = param("generations", 10_000, "How long each runs");
const ALPHAS = param("alphas", [0.5, 0.6, 0.7, 0.8, 0.85, 0.88, 0.9, 0.91, 0.92, 0.94, 0.97], "Chances that a cell is updated");
const NAME = param("name", "async_life", "The name of the .csv and .svg files, without the ending");

fn async_life(alpha) {
    rule(2, |c| {
        let lives = c.count(1) == 3 || (c.state == 1 && c.count(1) == 2);
        if !chance(alpha) { c.state } else if lives { 1 } else { 0 }
    })
}

let table = sweep(#{ alpha: ALPHAS }, COUNT, |p| {
    let end = soup(SIZE, SIZE, 0.5).with_boundary("doughnut").with_rule(async_life(p.alpha)).settle(GENERATIONS);
    #{ density: end.result.density, frozen: end.fate != "running" }
});

print(table.summary("alpha").sorted("column").select(["alpha", "column", "count", "mean", "ci_low", "ci_high"]));
table.save(`${NAME}.csv`);
table.line_chart("alpha", "density")
    .with_title(`Asynchronous Life after ${GENERATIONS} generations`)
    .with_labels("Chance that a cell is updated", "Density")
    .save(`${NAME}.svg`);
