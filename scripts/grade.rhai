// Grades a folder of students' output files against the true transcript of a map.
// Labels such as "Generation 0:", blank lines, spaces between cells and a repeated last board do not matter.

const MAP = param("map", "", "The map that the students ran");
const BOUNDARY = param("boundary", "", "The boundary that they were to use, if not the map's own (classic, except in RLE)");
const FOLDER = param("folder", "", "The folder of their output files, which may have a folder for each student");
const OUTPUT = param("output", "", "A .csv or .jsonl file for the results");

// The first way in which some rows differ from a world, or () if they do not.
fn difference(rows, world) {
    let right = world.to_string().split("\n");
    if rows == right { return; }
    for (expected, row) in right {
        let found = rows.get(row) ?? "";
        for col in 0..if found == expected { 0 } else { max(expected.len(), found.len()) } {
            let due = expected.get(col) ?? "nothing";
            let given = found.get(col) ?? "nothing";
            if due != given { return #{ row: row + 1, col: col + 1, problem: `expected ${due}, found ${given}` }; }
        }
    }
    #{ row: right.len() + 1, problem: `expected ${right.len()} rows, found ${rows.len()}` }
}

// The rows of a board, without a ruled line above or below it, or a second copy of the last board.
fn trimmed(rows, world, is_last) {
    let is_rule = |row| row.len() != world.cols && row.to_chars().all(|mark| mark == '-');
    while rows.len() > world.rows && is_rule.call(rows[0]) { rows.shift(); }
    while rows.len() > world.rows && is_rule.call(rows[-1]) { rows.pop(); }
    let first = rows.extract(0, world.rows);
    if is_last && rows.extract(world.rows).filter(|row| !is_rule.call(row)) == first { first } else { rows }
}

// The first mistake in a transcript, or () if it has none.
fn first_mistake(frames, start) {
    let world = start;
    for (frame, index) in frames {
        let is_repeat = index == frames.len() - 1 && index > 0 && frame.generation == frames[index - 1].generation;
        if index > 0 && !is_repeat { world.step(); }
        let mistake = difference(trimmed(frame.rows, world, index == frames.len() - 1), world);
        if frame.generation != world.generation { mistake = #{ problem: `numbered ${frame.generation}` }; }
        if mistake != () { return mistake + #{ generation: world.generation, line: frame.line }; }
    }
    // It must go on until the world halts, or has been through its whole cycle.
    let end = start.settle(frames.len() + 1);
    if end.fate == "running" || world.generation - start.generation < end.lifespan + end.period - 1 {
        // Some programs halt without printing the empty board.
        if world.after(1).population > 0 { return #{ generation: world.generation + 1, problem: "the output ends before it" }; }
    }
}

fn grade(path, map) {
    let frames;
    try {
        frames = read_transcript(path);
    } catch (reason) {
        return #{ verdict: "unreadable", problem: reason.split("\n")[0] };
    }
    // Some programs echo the map before they begin.
    if frames.len() > 1 && frames[1].generation == map.generation && frames[0].generation != map.generation {
        if difference(trimmed(frames[0].rows, map, false), map) == () { frames.shift(); }
    }
    let mistake = first_mistake(frames, map);
    if mistake == () { return #{ verdict: "correct" }; }
    let other = ["classic", "doughnut", "mirror"].find(|boundary| first_mistake(frames, map.with_boundary(boundary)) == ());
    mistake + #{ verdict: "wrong", matches: other }
}

if MAP == "" || FOLDER == "" { throw "give --map FILE and --folder FOLDER"; }
let map = load(MAP).to_board();
if BOUNDARY != "" { map = map.with_boundary(BOUNDARY); }
let blank = #{ generation: (), row: (), col: (), line: (), problem: (), matches: () };
let rows = files(FOLDER).map(|path| blank + grade(path, map) + #{ file: path });
if rows.is_empty() { throw `there are no files in ${FOLDER}`; }

let results = table(rows).select(["file", "verdict", "generation", "row", "col", "line", "matches", "problem"]);
for first in range(0, results.len(), 200) {
    // A table prints at most 200 rows, and no student may be left out.
    print(table(rows.extract(first, 200)).select(results.columns));
}
if OUTPUT != "" { results.save(OUTPUT); }
