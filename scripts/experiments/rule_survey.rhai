// Runs soups under some well-known rules and some random ones, and sorts the rules by how they behave.

const RULES = param("rules", ["conway", "highlife", "day and night", "seeds", "maze", "2x2", "morley"], "Rules to try");
const RANDOM = param("random", 20, "How many random B/S rules to add");
const SIZE = param("size", 64, "Side of the doughnut");
const DENSITY = param("density", 0.375, "Starting density");
const COUNT = param("trials", 30, "Soups for each rule");
const LIMIT = param("limit", 5000, "Generations to wait for a repeat");
const NAME = param("name", "rule_survey", "The name of the .csv file, without the ending");

// Each count of neighbors from `lowest` to 8 gets a toss of its own.
fn some_counts(lowest) {
    let counts = "";
    for count in lowest..=8 {
        if random() < 0.35 { counts += count; }
    }
    counts
}

let rules = RULES.map(|name| rule(name));
for index in 0..RANDOM {
    let births = some_counts(2);
    rules.push(rule(`B${births}/S${some_counts(0)}`));
}

let soups = sweep(#{ rule: rules }, COUNT, |p| {
    let end = soup(SIZE, SIZE, DENSITY).with_rule(p.rule).with_boundary("doughnut").settle(LIMIT);
    #{ fate: end.fate, generations: end.lifespan ?? LIMIT, final_density: end.result.density }
});

let names = soups.tally("rule").column("value");
let rows = names.map(|name| {
    let own = soups.filter(|row| row.rule == name);
    #{ rule: name, usual_fate: own.tally("fate")[0].value, generations: own.mean("generations"), final_density: own.mean("final_density") }
});
print(table(rows).select(["rule", "usual_fate", "generations", "final_density"]).sorted("generations"));
soups.save(`${NAME}.csv`);
