// Looks for small patterns that take a long time to settle, and saves the best.

const COUNT = param("trials", 20_000, "Patterns to try");
const SIZE = param("size", 5, "Side of the box that they fit in");
const CELLS = param("cells", 8, "Live cells in each");
const LIMIT = param("limit", 50_000, "Generations to wait for one to settle");
const NAME = param("name", "methuselah", "The name of the .rle and .svg files, without the ending");

if CELLS < 1 || CELLS > SIZE * SIZE { throw `--cells must be from 1 to ${SIZE * SIZE}, the squares of the box`; }

let table = trials(COUNT, |index| {
    let start = soup(SIZE, SIZE, CELLS.to_float() / (SIZE * SIZE)).to_pattern().canonical();
    let end = start.settle(LIMIT);
    #{ start: start, lifespan: end.lifespan, final_population: end.result.population }
});

let best = table.best("lifespan", 10);
print(best.select(["lifespan", "final_population", "start"]));
print("\nThe longest-lived:");
print(best[0].start);
best[0].start.save(`${NAME}.rle`);
table.histogram("lifespan").with_labels("Lifespan (generations)", "Patterns").save(`${NAME}.svg`);
