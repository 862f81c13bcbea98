// Runs soups under some well-known rules and some random ones, and sorts the rules by how they behave.

const RULES = param("rules", ["conway", "highlife", "day and night", "seeds", "maze", "2x2", "morley"], "Rules to try");
const RANDOM = param("random", 20, "How many random B/S rules to add");
const SIZE = param("size", 64, "Side of the doughnut");
const DENSITY = param("density", 0.375, "Starting density");
const COUNT = param("trials", 30, "Soups for each rule");
const LIMIT = param("limit", 5000, "Generations to wait for a repeat");
const NAME = param("name", "rule_survey", "The name of the .csv file, without the ending");

let rules = RULES.map(|name| rule(name));
for index in 0..RANDOM {
    // The closure is called once for each case, so each case gets a toss of its own.
    rules.push(rule(|alive, n| (alive || n > 1) && random() < 0.35));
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
