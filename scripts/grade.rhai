// Grades students' output files against the true transcript of a map, or a class on a suite of maps and boundaries.
// Labels such as "Generation 0:", blank lines, colors, spaces between cells and a repeated last board do not matter.

import "grading/verdict" as verdict;
import "grading/feedback" as feedback;

const MAP = param("map", "", "The map that the students ran");
const SUITE = param("suite", "", "Or a folder of maps; each student's folder then has a MAP-BOUNDARY.txt for each case");
const BOUNDARY = param("boundary", "", "A map's boundary, if not its own (classic, except in RLE); or a suite's, as in classic,mirror, if not all three");
const FOLDER = param("folder", "", "The folder of their output files, which may have a folder for each student");
const OUTPUT = param("output", "", "A .csv or .jsonl file for the results");
const FEEDBACK = param("feedback", "", "With a suite, a folder to get a text file for each student");

// The names along a path.
fn parts(path) {
    path.replace("\\", "/");
    path.split("/").filter(|part| part != "" && part != ".")
}

// A table prints at most 200 rows, and no student may be left out.
fn report(rows, printed, saved) {
    for first in range(0, rows.len(), 200) { print(table(rows.extract(first, 200)).select(printed)); }
    if OUTPUT != "" { table(rows).select(saved).save(OUTPUT); }
}

fn grade_map() {
    let map = load(MAP).to_board();
    if BOUNDARY != "" { map = map.with_boundary(BOUNDARY); }
    let end = verdict::fate(map);
    let blank = #{ generation: (), row: (), col: (), line: (), problem: (), matches: () };
    let rows = [];
    for path in files(FOLDER) { rows.push(blank + verdict::grade(path, map, end) + #{ file: path, given: () }); }
    if rows.is_empty() { throw `there are no files in ${FOLDER}`; }
    let columns = ["file", "verdict", "generation", "row", "col", "line", "matches", "problem"];
    report(rows, columns, columns);
}

// Each map of the suite with each boundary.
fn suite_cases() {
    let cases = [];
    for path in files(SUITE) {
        let board = load(path).to_board();
        let stem = parts(path)[-1].split_rev(".", 2)[-1];
        for boundary in (if BOUNDARY == "" { "classic,doughnut,mirror" } else { BOUNDARY }).split(",") {
            let map = board.with_boundary(boundary);
            let name = `${stem}-${map.boundary}`;
            if cases.some(|test| test.name.to_lower() == name.to_lower()) { throw `the suite has the case ${name} twice`; }
            cases.push(#{ name: name, map: map, end: verdict::fate(map) });
        }
    }
    if cases.is_empty() { throw `there are no maps in ${SUITE}`; }
    cases
}

fn is_for(path, test) {
    parts(path)[-1].to_lower() == `${test.name}.txt`.to_lower()
}

fn listed(words) {
    words.reduce(|text, word| if text == () { word } else { `${text}, ${word}` })
}

// Their file may be in capitals, or in a folder of its own, as when an archive is unpacked. The outermost counts.
fn grade_case(paths, test) {
    let named = paths.filter(|path| is_for(path, test));
    if named.is_empty() { return #{ verdict: "missing", problem: `there is no file ${test.name}.txt` }; }
    let depth = parts(named.min_by_key(|path| parts(path).len())).len();
    let outermost = named.filter(|path| parts(path).len() == depth);
    if outermost.len() > 1 { return #{ verdict: "unreadable", problem: `it is unclear which file counts: ${listed(outermost)}` }; }
    verdict::grade(outermost[0], test.map, test.end)
}

// A student's row of marks, and their feedback.
fn grade_student(student, cases) {
    let paths = files(`${FOLDER}/${student}`);
    let row = #{ student: student, correct: 0, total: cases.len(), "first mistake": () };
    let text = "";
    for test in cases {
        let result = grade_case(paths, test);
        row[test.name] = result.verdict;
        if result.verdict == "correct" {
            row.correct += 1;
        } else if row["first mistake"] == () {
            let when = if result.generation != () { `, generation ${result.generation}` } else { "" };
            row["first mistake"] = `${test.name}${when}: ${result.problem}`;
        }
        if FEEDBACK != "" { text += "\n" + feedback::on(test, result); }
    }
    // A missing file is often there under another name.
    let unused = paths.filter(|path| !cases.some(|test| is_for(path, test))).map(|path| parts(path)[-1]);
    if cases.some(|test| row[test.name] == "missing") && !unused.is_empty() {
        let remark = `Not graded, since no case has such a name: ${listed(unused.extract(0, 20))}${if unused.len() > 20 { ", ..." }}`;
        notice(`${student}: ${remark}`);
        text += "\n" + remark + "\n";
    }
    #{ row: row, feedback: `${student}: ${row.correct} of ${row.total} correct` + "\n" + text }
}

// Whether a flag names a path, maybe by a longer way.
fn is_named(path, flag) {
    let ending = parts(path);
    let whole = parts(flag);
    whole.len() >= ending.len() && whole.extract(whole.len() - ending.len()) == ending
}

fn grade_suite() {
    let cases = suite_cases();
    let is_ours = |path| [SUITE, FEEDBACK, OUTPUT].some(|flag| is_named(path, flag));
    let students = folders(FOLDER).filter(|name| name != "__MACOSX" && !is_ours.call(`${FOLDER}/${name}`));
    if students.is_empty() { throw `there are no folders in ${FOLDER}, and with a suite each student has one`; }
    for path in files(FOLDER).filter(|path| parts(path).len() == parts(FOLDER).len() + 1 && !is_ours.call(path)) {
        notice(`${path} is in no student's folder, and is not graded`);
    }
    if FEEDBACK != "" { make_folder(FEEDBACK); }
    let rows = [];
    for student in students {
        let graded = grade_student(student, cases);
        rows.push(graded.row);
        if FEEDBACK != "" { write_text(`${FEEDBACK}/${student}.txt`, graded.feedback); }
    }
    let marks = ["student", "correct", "total"];
    report(rows, marks + ["first mistake"], marks + cases.map(|test| test.name));
}

if (MAP == "") == (SUITE == "") || FOLDER == "" { throw "give --map FILE or --suite FOLDER, and --folder FOLDER"; }
if MAP != "" && FEEDBACK != "" { throw "--feedback goes with --suite"; }
if MAP != "" { grade_map() } else { grade_suite() }
