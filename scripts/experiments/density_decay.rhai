// How the density of a soup falls with time, and the power law that fits it best.

const SIZE = param("size", 256, "Side of the doughnut");
const COUNT = param("trials", 100, "Soups");
const FIRST = param("first", 10, "The first generation to fit");
const LAST = param("last", 1000, "The last");
const RULE = param("rule", "conway", "The rule");
const NAME = param("name", "density_decay", "The name of the .csv and .svg files, without the ending");

if FIRST < 1 || LAST < FIRST + 2 { throw "--first must be at least 1, and --last at least 2 more"; }
let law = rule(RULE);
let table = trials(COUNT, |index| {
    let start = soup(SIZE, SIZE, 0.375).with_boundary("doughnut").with_rule(law).after(FIRST);
    let decay = start.history(LAST - FIRST, |world| #{ soup: index, density: world.density });
    let living = decay.filter(|row| row.density > 0);
    let exponent = if living.len() >= 3 { living.fit("generation", "density", "power").slope };
    decay.with_column("exponent", |row| exponent)
});

// The generations of one soup are not independent, so the interval comes from how the soups' own exponents differ.
let exponents = table.best("generation", COUNT).select("exponent").summary();
print(exponents);
table.save(`${NAME}.csv`);
let shown = |number| if number == () { "?" } else { (number * 1000).round() / 1000 };
let found = exponents[0];
table.line_chart("generation", "density").with_log("xy").with_fit("power")
    .with_title(`${law}: exponent ${shown.call(found.mean)}, 95% interval ${shown.call(found.ci_low)} to ${shown.call(found.ci_high)}`)
    .with_labels("Generation", "Density")
    .save(`${NAME}.svg`);
