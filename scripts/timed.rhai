// Shows every so many generations of a board, for a set number of them.

const MAX_GENERATION = 1_000_000_000_000;

let world = ask("Path to the data file:", |answer| load(parse_path(answer)));
let interval = ask("Interval (generations between displays):", |answer| parse_integer(answer, 1, MAX_GENERATION));
let duration = ask("Duration (generations in all):", |answer| parse_integer(answer, 0, MAX_GENERATION));

show(world);
for shown in 0..duration / interval {
    world.step(interval);
    show(world);
}
wait("Press Enter to exit.");
