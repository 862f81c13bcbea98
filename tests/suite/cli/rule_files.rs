//! Where rule files are found, and who may reach them.

use super::Folder;
use crate::assert_has;
use crate::states::FOREST;

/// Every live cell goes one state up, to the last.
const AGING: &str = "@RULE Aging\n@TABLE\nn_states:4\nneighborhood:oneDimensional\nsymmetries:none\n\
                     var a={0,1,2,3}\nvar b={a}\n1,a,b,2\n2,a,b,3\n";
const CELLS: &str = "x = 3, y = 1, rule = Aging\nABC!";

#[test]
fn a_rule_is_found_beside_what_names_it_and_then_in_the_listed_folders() {
    let script = "print(pattern(`XO`).with_rule(`Aging`).after(1)); print(load(`sub/cells.rle`).after(1));";
    let folder = Folder::new(&[
        ("sub/Aging.rule", AGING),
        ("sub/cells.rle", CELLS),
        ("sub/run.rhai", script),
        ("cells.rle", CELLS),
    ]);
    assert_eq!(folder.out("sim sub/cells.rle --generations 1 --last"), "1\nO33\n");
    assert_eq!(folder.out("run sub/run.rhai"), "O3\nO33\n");
    assert_eq!(folder.out("sim cells.rle --rule sub/Aging.rule --generations 1 --last"), "1\nO33\n");

    let listed =
        |rules: &str| folder.command("convert cells.rle whole.rle").env("LIFELOOM_RULES", rules).output().unwrap();
    assert_has(
        String::from_utf8_lossy(&listed("other").stderr),
        &["cells.rle:1:22", "no `Aging.rule` in `.` or `other`"],
    );
    assert!(listed("sub").status.success());
    assert_eq!(folder.out("sim whole.rle --generations 1 --last"), "1\nO33\n");
}

#[test]
fn a_strategy_reaches_no_rule_file() {
    for call in [
        "rule(`Aging`)",
        "rule(`Aging.rule`)",
        "board(1, 1).with_rule(`./Aging.rule`)",
        "parse(`x=1,y=1,rule=Aging\nA!`)",
    ] {
        let strategy = format!("fn choose(game) {{ {call}; game.moves()[0] }}");
        let folder = Folder::new(&[("Aging.rule", AGING), ("spy.rhai", &strategy)]);
        folder.out(&format!("eval '{call}'"));
        assert_has(folder.ends(1, "hint patterns/game.dat --strategy spy.rhai").err, &["cannot use the rule"]);
    }
}

#[test]
fn a_checkpoint_keeps_worlds_with_chance_and_notices_a_changed_rule_file() {
    let study = format!(
        "rule(`Aging`); let forest = {FOREST};
        for row in trials(2, |i| #{{ woods: board(9, 9).with_rule(forest) }}) {{ print(row.woods.after(50)); }}"
    );
    let folder = Folder::new(&[("Aging.rule", AGING), ("study.rhai", &study)]);
    let first = folder.out("run study.rhai --seed 1 --checkpoint saved");
    let again = folder.ends(0, "run study.rhai --checkpoint saved");
    assert_has(again.err + &first, &["2 of 2 trials", "X"]);
    assert_eq!(again.out, first);
    folder.write("Aging.rule", &AGING.replace("2,a,b,3", "2,a,b,0"));
    assert_has(folder.ends(1, "run study.rhai --checkpoint saved").err, &["Aging.rule"]);
}
