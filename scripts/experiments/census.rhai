// Counts the objects that random soups leave on the unbounded plane, as Catagolue does.

const COUNT = param("trials", 10_000, "Soups");
const SIZE = param("size", 16, "Side of a soup");
const DENSITY = param("density", 0.5, "Its density");
const SYMMETRY = param("symmetry", "", "C2, C4, D2, D4 or D8, or a name of Catagolue's, such as D2_+1");
const RULE = param("rule", "conway", "The rule");
const LIMIT = param("limit", 30_000, "Generations to wait for a soup to settle");
const TOP = param("top", 20, "How many kinds of object to print");
const NAME = param("name", "census", "The name of the .csv file, without the ending");

let law = rule(RULE);
let table = trials(COUNT, |index| {
    let start = if SYMMETRY == "" { soup(SIZE, SIZE, DENSITY) } else { soup(SIZE, SIZE, DENSITY, SYMMETRY) };
    let end = start.to_pattern().with_rule(law).settle(LIMIT);
    let settled = end.fate != "running";
    #{ settled: settled, objects: if settled { end.result.census() } }
});

let settled = table.sum("settled");
if settled == 0 { throw `no soup settled within ${LIMIT} generations; raise --limit`; }
let objects = table.tally("objects");
if objects.len() == 0 { throw "no soup left any object"; }
objects = objects
    .with_column("object", |row| row.value)
    .with_column("percent", |row| 100 * row.share)
    .select(["object", "count", "percent"]);

print(objects.head(TOP));
print(`${settled} of ${COUNT} soups settled, leaving ${objects.sum("count").to_float() / settled} objects a soup.`);
objects.save(`${NAME}.csv`);
