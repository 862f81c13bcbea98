// For `grade`: judges one output file against the true transcript of a map.

// A program may print this many generations before it notices that nothing changes any more.
const SPARE_GENERATIONS = 2;
// An endless run that is cut off must have shown a whole cycle, or else this many generations.
const ENOUGH_GENERATIONS = 10;
// How far the true run is followed, unless an output is longer.
const LOOKAHEAD = 100_000;

// What a program may say after its last board.
const STABLE = ["stable", "stabilized", "stabilised", "steady", "unchanged", "no change", "empty", "dead", "extinct"];
const DOUBTS = ["not", "never", "didn", "hasn", "isn", "won", "without", "false", "oscillates", "oscillating", "oscillator",
    "period", "cycle", "repeats", "repeating", "loop"];
const CRASHES = ["segmentation", "traceback", "exception", "aborted", "panicked"];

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

// The rows of a board, without a ruled line or a stray word above or below it, or a second copy of the last board.
fn trimmed(rows, world, is_last) {
    let is_stray = |row| row.len() != world.cols && !row.contains("X");
    while rows.len() > world.rows && is_stray.call(rows[0]) { rows.shift(); }
    while rows.len() > world.rows && is_stray.call(rows[-1]) { rows.pop(); }
    let first = rows.extract(0, world.rows);
    if is_last && rows.extract(world.rows).filter(|row| !is_stray.call(row)) == first { first } else { rows }
}

// Whether some rows are the start of a world and no more, as when a program is stopped while it prints.
fn is_cut_off(rows, world) {
    let whole = world.to_string();
    let given = rows.reduce(|text, row| if text == () { row } else { text + "\n" + row }) ?? "";
    given != whole && whole.starts_with(given)
}

// Follows a transcript. It gives the first `mistake`, or else the `last` whole world and whether the next `is_cut`.
fn follow(frames, start) {
    let world = start;
    for (frame, index) in frames {
        let last = world;
        let is_last = index == frames.len() - 1;
        let is_repeat = is_last && index > 0 && frame.generation == frames[index - 1].generation;
        if index > 0 && !is_repeat { world.step(); }
        let mistake = difference(trimmed(frame.rows, world, is_last), world);
        if frame.generation != world.generation {
            let rows = if mistake == () { "the board is right, but" } else { "this generation is missing, or has no number: the next board" };
            mistake = #{ problem: `${rows} is numbered ${frame.generation}` };
        } else if mistake != () && is_last && index > 0 && is_cut_off(frame.rows, world) {
            return #{ last: last, is_cut: true };
        }
        if mistake != () {
            let given = trimmed(frame.rows, world, is_last);
            return #{ mistake: mistake + #{ generation: world.generation, line: frame.line, given: given } };
        }
    }
    #{ last: world, is_cut: false }
}

// Whether some lines have one of some words or phrases.
fn mentions(lines, phrases) {
    lines.some(|line| {
        if line.len() > 200 { return false; }    // a row of a large board
        let words = line.to_lower().to_chars().reduce(|text, c| text + if c >= 'a' && c <= 'z' { c } else { ' ' }, " ") + " ";
        phrases.some(|phrase| words.contains(` ${phrase} `))
    })
}

// The lines from a frame's number on, up to the next frame's if there is one.
fn lines_of(path, frames, index) {
    let lines = read_text(path).split("\n");
    lines.extract(frames[index].line..(frames.get(index + 1)?.line ?? lines.len() + 1) - 1)
}

// Whether a program ends by saying that the world is stable. What it says after every board does not count.
fn claims_stable(path, frames) {
    let ending = lines_of(path, frames, frames.len() - 1);
    let is_usual = frames.len() > 1 && mentions(lines_of(path, frames, 0), STABLE);
    mentions(ending, STABLE) && !mentions(ending, DOUBTS) && !is_usual
}

// The verdict on where a run ends, when its boards are right. `end` is what becomes of the map.
fn judge_ending(path, frames, run, end) {
    let reached = run.last.generation;
    let wrong = |generation, problem| #{ verdict: "wrong", generation: generation, problem: problem };
    let correct = |remark| #{ verdict: "correct", problem: remark };
    let stop = if run.is_cut { `cut off in generation ${reached + 1}` } else { `stops early, at generation ${reached}` };
    if end.fate == "running" {
        if run.is_cut && frames.len() > ENOUGH_GENERATIONS { return correct.call(`${stop} of a very long run`); }
        return wrong.call(reached + 1, `${stop}, while the world still changes`);
    }
    let settled = end.result.generation;
    if end.fate == "cycle" {
        let truth = `the world oscillates with period ${end.period} from generation ${settled}`;
        let has_cycled = reached >= settled + end.period - 1;
        if run.is_cut && (has_cycled || frames.len() > ENOUGH_GENERATIONS) { return correct.call(`${stop} of an endless run`); }
        if !has_cycled { return wrong.call(reached + 1, `${stop}; ${truth}`); }
        if claims_stable(path, frames) { return wrong.call(reached + 1, `halts as if stable, but ${truth}`); }
        return correct.call(`ends at generation ${reached}, and does not show whether it would run on`);
    }
    let truth = `the world is ${if end.fate == "empty" { "empty" } else { "stable" }} at generation ${settled}`;
    if reached > settled + SPARE_GENERATIONS {
        return wrong.call(settled + 1, `does not halt: ${truth}, and the output goes on to ${reached}`);
    }
    if reached >= settled {
        return correct.call(if mentions(lines_of(path, frames, frames.len() - 1), CRASHES) { "seems to crash after its last board" });
    }
    if end.fate == "empty" && reached + 1 == settled && !run.is_cut {
        return correct.call(`stops one generation early, without the empty board of generation ${settled}`);
    }
    wrong.call(reached + 1, `${stop}; ${truth}`)
}

// Leaves out any number in prose that has only a ruled line or the like below it.
fn boards_among(frames, map) {
    let boards = frames.filter(|frame| frame.rows.len() == map.rows || frame.rows.some(|row| row.len() == map.cols));
    if boards.is_empty() { return frames; }
    // The last may be cut off in its first row.
    if frames[-1].line > boards[-1].line && frames[-1].generation == boards[-1].generation + 1 && frames[-1].rows[0].len() < map.cols {
        boards.push(frames[-1]);
    }
    boards
}

// What `grade` needs to know of the true run, which is the same for every student.
fn fate(map) {
    map.settle(LOOKAHEAD)
}

// The `verdict` and its `problem`. A mistake has a `generation`, and a wrong board the rows that were `given`, its `line`,
// the `row` and `col` of its first wrong cell, and any other boundary that it `matches`.
fn grade(path, map, end) {
    let frames;
    try {
        frames = read_transcript(path);
    } catch (reason) {
        return #{ verdict: "unreadable", problem: reason.split("\n")[0] };
    }
    frames = boards_among(frames, map);
    // Some programs echo the map before they begin.
    if frames.len() > 1 && frames[1].generation == map.generation && frames[0].generation != map.generation {
        if difference(trimmed(frames[0].rows, map, false), map) == () { frames.shift(); }
    }
    if frames.len() >= LOOKAHEAD { end = map.settle(frames.len() + 1); }
    let run = follow(frames, map);
    if run.mistake == () { return judge_ending(path, frames, run, end); }
    let other = ["classic", "doughnut", "mirror"].find(|boundary| follow(frames, map.with_boundary(boundary)).mistake == ());
    run.mistake + #{ verdict: "wrong", matches: other }
}
