// The Game of Life on a random board or a map, with a classic, doughnut or mirror boundary.

const MAX_SIDE = 1_048_576;
const MAX_SQUARES = 100_000_000;

fn check_printable(rows, cols) {
    if rows * cols > MAX_SQUARES { throw `${rows}x${cols} is too large to print: the limit is ${MAX_SQUARES} squares`; }
}

fn random_world() {
    let rows = ask("Number of rows:", |answer| parse_integer(answer, 1, MAX_SIDE));
    let cols = ask("Number of columns:", |answer| {
        let cols = parse_integer(answer, 1, MAX_SIDE);
        check_printable(rows, cols);
        cols
    });
    let density = ask("Initial population density (greater than 0, at most 1):", |answer| parse_density(answer));
    soup(rows, cols, density)
}

fn world_from_file() {
    ask("Path to the map file:", |answer| {
        let world = load(parse_path(answer)).to_board();
        check_printable(world.rows, world.cols);
        world
    })
}

fn output_file() {
    ask("Output file name:", |answer| {
        let path = parse_path(answer);
        if !may_overwrite(path) { throw "Choose another name."; }
        transcript(path)
    })
}

// Writes every generation before the first repeated one.
fn run_to_file(start, file) {
    let last = start;
    for world in start.until_repeat() {
        if !file.add(world) {
            notice(`The file has reached 1 GB, so it ends with generation ${last.generation}.`);
            return;
        }
        last = world;
    }
    let period = period_of(last);
    if period > 1 {
        notice(`The world oscillates with period ${period}, so the file ends just before its first repeat.`);
    } else {
        report_halt(last);
    }
}

// Shows generations until the world is empty or still. It is false if the viewer leaves first.
fn run_on_screen(start, pace) {
    let last;
    for world in start.until_repeat() {
        if last != () && !go_on(pace) { return false; }
        show(world);
        last = world;
    }
    let period = period_of(last);
    if period == 1 {
        report_halt(last);
        return true;
    }
    let how = if pace == "pause" { "Press Ctrl-C" } else { "Type q and Enter" };
    let reminder = `The world oscillates with period ${period} and will never halt. ${how} to stop.`;
    notice(reminder);
    while go_on(pace) {
        last.step();
        show(last);
        if interactive() { notice(reminder); }
    }
    false
}

fn go_on(pace) {
    if pace == "enter" {
        return wait("Press Enter for the next generation, or q to quit.");
    }
    pause(0.5);
    true
}

// The world is on its final cycle, which is no longer than its life so far.
fn period_of(world) {
    world.settle(world.generation + 1).period
}

fn report_halt(world) {
    let state = if world.population == 0 { "empty" } else { "stable" };
    notice(`The world is ${state} at generation ${world.generation}.`);
}

let origin = choose("Start with a random configuration or a map file?", ["random", "file"]);
let world = if origin == "random" { random_world() } else { world_from_file() };
world = world.with_boundary(choose("Boundary mode?", ["classic", "doughnut", "mirror"]));

let question = "A brief pause between generations, press Enter for each, or output everything to a file?";
let pace = choose(question, ["pause", "enter", "file"]);
if pace == "file" {
    run_to_file(world, output_file());
} else if !run_on_screen(world, pace) {
    return;
}
wait("Press Enter to exit.");
