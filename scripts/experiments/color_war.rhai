// How a starting majority of X fares against O under Immigration.

const SIZE = param("size", 64, "Side of the doughnut");
const DENSITY = param("density", 0.375, "Starting density");
const SHARES = param("shares", [0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.9], "The shares of the cells that start as X");
const COUNT = param("trials", 500, "Soups for each share");
const NAME = param("name", "color_war", "The name of the .csv and .svg files, without the ending");

let table = sweep(#{ share: SHARES }, COUNT, |p| {
    let end = soup(SIZE, SIZE, DENSITY).mixed(1 - p.share).with_boundary("doughnut").settle().result;
    let xs = end.count("X");
    let os = end.count("O");
    #{ final_share: if xs + os > 0 { xs.to_float() / (xs + os) }, x_leads: xs > os, o_extinct: os == 0 }
});

print(table.summary("share").select(["share", "column", "count", "missing", "mean", "ci_low", "ci_high"]));
table.save(`${NAME}.csv`);
table.line_chart("share", "final_share")
    .with_title("A majority under Immigration")
    .with_labels("Share of X at the start", "Share of X at the end")
    .save(`${NAME}.svg`);
