// For `grade`: what a student is told about one case.

fn padded(text, width) {
    text.pad(width, ' ');
    text
}

// The true board and the given rows, with a mark beside each row in which they differ.
fn side_by_side(world, given) {
    let expected = world.to_string().split("\n");
    let width = max(expected[0].len(), "expected".len()) + 4;
    let text = `    ${padded("expected", width)}${if given.is_empty() { "given: no whole board" } else { "given" }}` + "\n";
    for row in 0..max(expected.len(), given.len()) {
        let left = expected.get(row) ?? "";
        let right = given.get(row) ?? "";
        let line = `${if left == right || given.is_empty() { " " } else { ">" }}   ${padded(left, width)}${right}`;
        while line.ends_with(" ") { line.pop(); }
        text += line + "\n";
    }
    text
}

// `result` is what `verdict::grade` gave.
fn on(test, result) {
    let text = `${test.name}: ${result.verdict}` + "\n";
    if result.problem == () { return text; }
    let place = [["generation", result.generation], ["row", result.row], ["column", result.col], ["in the board at line", result.line]]
        .filter(|part| part[1] != ())
        .reduce(|words, part| `${words}${if words == "" { "" } else { ", " }}${part[0]} ${part[1]}`, "");
    text += `    ${place}${if place == "" { "" } else { ": " }}${result.problem}` + "\n";
    if result.matches != () { text += `    The output would be right with the ${result.matches} boundary.` + "\n"; }

    // A run that goes on too long lacks no board.
    let has_ended = test.end.fate in ["still", "empty"] && (result.generation ?? 0) > test.end.result.generation;
    if result.given == () && (result.generation == () || has_ended) { return text; }
    text + "\n" + side_by_side(test.map.after(result.generation - test.map.generation), result.given ?? [])
}
