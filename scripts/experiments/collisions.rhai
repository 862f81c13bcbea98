// Every way in which two gliders can meet, and what each leaves.

const REACH = param("reach", 16, "How far the second glider is moved to each side, and back");
const NAME = param("name", "collisions", "The name of the .csv file, without the ending");

// The two gliders together, and the first generation in which they are not just that.
fn meet(a, b) {
    let both = a + b;
    for generation in 0..300 {
        let next = both.after(1);
        a.step();
        b.step();
        if next != a + b { return both; }
        both = next;
    }
}

fn describe(census) {
    let names = census.keys();
    let parts = names.map(|name| if census[name] == 1 { name } else { `${census[name]} ${name}` });
    parts.reduce(|text, part| if text == () { part } else { `${text}, ${part}` }) ?? "nothing"
}

// The first glider flies southeast. The second comes head on or from the side, in each of its phases.
let glider = pattern("glider");
let all = sweep(#{ angle: [90, 180], phase: 0..4, offset: -REACH..=REACH, delay: -REACH..=REACH }, 1, |p| {
    let other = glider.rotated(p.angle).after(p.phase);
    other = if p.angle == 90 { other.at(p.delay, 50 + p.offset) } else { other.at(30 + p.delay, 30 + p.offset) };
    // Head on, a longer delay only moves the place where they meet.
    let contact = if p.angle == 90 || p.delay in [0, 1] { meet(glider, other) };
    #{ contact: if contact != () { contact.canonical().with_generation(0) } }
});

// Collisions are the same if they look alike, turned or reflected, at the moment of contact.
let distinct = #{};
for row in all.filter(|row| row.contact != ()) {
    let end = row.contact.settle();
    let leaves = describe(end.result.census());
    distinct[row.contact.to_string()] = #{ angle: row.angle, lifespan: end.lifespan, leaves: leaves, contact: row.contact };
}

let collisions = table(distinct.values()).sorted("leaves").sorted("angle").select(["angle", "leaves", "lifespan", "contact"]);
print(collisions.tally("leaves").with_column("leaves", |row| row.value).select(["count", "leaves"]));
print(`${collisions.len()} collisions`);
collisions.save(`${NAME}.csv`);
