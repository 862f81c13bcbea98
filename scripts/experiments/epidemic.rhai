// How much of a population an epidemic reaches, by how contagious it is and how many are vaccinated.

const SIZE = param("size", 100, "Side of the board");
const COUNT = param("trials", 40, "Outbreaks for each contagion and share");
const CONTAGIONS = param("contagions", [0.02, 0.04, 0.06, 0.08, 0.1, 0.13, 0.16, 0.2, 0.25, 0.3], "Chances a day that one sick neighbor infects");
const VACCINATED = param("vaccinated", [0.0, 0.2, 0.4], "Shares that cannot fall sick");
const CASES = param("cases", 10, "People who are sick at first");
const RECOVERY = param("recovery", 0.2, "The chance a day to recover for good");
const NAME = param("name", "epidemic", "The name of the .csv and .svg files, without the ending");

fn disease(contagion) {
    rule(["healthy", "sick", "recovered", "vaccinated"], |c| switch c.state {
        "healthy" => if chance(1.0 - (1.0 - contagion) ** c.count("sick")) { "sick" } else { "healthy" },
        "sick" => if chance(RECOVERY) { "recovered" } else { "sick" },
        _ => c.state,
    })
}

let table = sweep(#{ contagion: CONTAGIONS, vaccinated: VACCINATED }, COUNT, |p| {
    let town = board(SIZE, SIZE).with_boundary("doughnut").with_rule(disease(p.contagion));
    for i in 0..CASES { town.set(random_int(0, SIZE - 1), random_int(0, SIZE - 1), "sick"); }
    let end = town.sprinkled("vaccinated", p.vaccinated).settle();
    let fell_sick = end.result.count("sick") + end.result.count("recovered");
    #{ reached: fell_sick.to_float() / (SIZE * SIZE), days: end.lifespan }
});

print(table.summary(["vaccinated", "contagion"]).sorted("column").select(["vaccinated", "contagion", "column", "mean", "ci_low", "ci_high"]));
table.save(`${NAME}.csv`);
table.line_chart("contagion", "reached", "vaccinated")
    .with_title("The reach of an epidemic")
    .with_labels("Chance a day that a sick neighbor infects", "Share of people who fall sick")
    .save(`${NAME}.svg`);
