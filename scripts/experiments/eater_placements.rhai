// In which orientations, and on which lanes, an eater absorbs a glider and is left as it was.

const EATER = param("eater", "eater", "A still life or an oscillator: a name, an apgcode or a file");
const NAME = param("name", "eater_placements", "The name of the .csv and .svg files, without the ending");

let eater = load(EATER).to_pattern().at(0, 0);
if eater.identify().kind !in ["still life", "oscillator"] { throw `${EATER} is no still life or oscillator`; }
let period = eater.phases().len();
let orientations = eater.orientations();
let reach = max(eater.rows, eater.cols) + 8;
let grid = #{ orientation: 0..orientations.len(), phase: 0..period, lane: -reach..=reach };

// The glider flies southeast, and would pass the eater's corner `lane` squares to the right.
let table = sweep(grid, 1, |p| {
    let target = orientations[p.orientation].after(p.phase).with_generation(0);
    let start = target + pattern("glider").shifted(0, p.lane).rewound(4 * reach);
    let end = start.after(12 * reach + 200);
    let is_left = end.find(eater, #{ orientations: true, phases: true }).len() > 0;
    let outcome = if end == target.after(end.generation) { "glider absorbed" } else if is_left { "some eater left" } else { "eater lost" };
    #{ outcome: outcome, start: start }
});

let absorbing = table.filter(|row| row.outcome == "glider absorbed");
print(absorbing.select(["orientation", "phase", "lane"]));
print(`${absorbing.len()} of ${table.len()} placements absorb the glider.`);
table.sorted("outcome").with_column("place", |row| row.orientation + 0.8 * row.phase / period)
    .scatter_chart("lane", "place", "outcome")
    .with_title(`Where a glider is absorbed: ${EATER}`)
    .with_labels("Lane", if period == 1 { "Orientation" } else { "Orientation, with its phases upward" })
    .save(`${NAME}.svg`);
table.save(`${NAME}.csv`);
