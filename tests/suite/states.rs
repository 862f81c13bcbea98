//! Rules of many states: closures, notations and chance. The engine's own tests run random ones against the oracle.

use lifeloom::{Around, Board, Fate, Kind, Pattern, Random, Rule, RuleBuilder, Shape};

use crate::{assert_has, eval, notices, printed};

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

pub const FOREST: &str = r#"rule(["empty", "tree", "fire"], #{ neighborhood: "von neumann" }, |c| switch c.state {
    "empty" => if chance(0.01) { "tree" } else { "empty" },
    "tree" => if c.count("fire") > 0 || chance(0.00001) { "fire" } else { "tree" },
    "fire" => "empty",
})"#;

#[test]
fn notations_print_as_golly_writes_them() {
    let bosco = "R5,C0,M1,S34..58,B34..45,NM";
    let cases: [(&[&str], &str); 11] = [
        (&["B2/S/C3", "b2/s/3", "Brian's Brain", "g3b2s"], "/2/3"),
        (&["B2/S345/4", "345_2_4", "star wars", "B2/S345/G4"], "345/2/4"),
        (&["B2-a/S12/4"], "12/2-a/4"),
        (&["B2/S12V/5", "12/2/5v"], "12/2/5V"),
        (&["23/3/2", "R1,C0,M0,S2..3,B3..3,NM", "1,3,3,3,4"], "B3/S23"),
        (&["bosco", "5,34,45,34,58", "r5,c2,m0,s33..57,b34..45,nm"], bosco),
        (&["R1,C4,M0,S3..5,B2..2,NM"], "345/2/4"),
        (&["R3,C9,M1,S0..0,B2..4,NC"], "R3,C9,M1,S0..0,B2..4,NC"),
        (&["w30"], "W30"),
        (&["wireworld"], "WireWorld"),
        (&["Langton's Ant"], "Langtons-Ant"),
    ];
    for (spellings, canonical) in cases {
        for spelling in spellings {
            assert_eq!((rule(spelling).to_string().as_str(), rule(spelling)), (canonical, rule(canonical)));
        }
    }
}

#[test]
fn a_closure_equals_the_notation_for_it() {
    let build = |states, radius, next: fn(&mut Around) -> u8| RuleBuilder::new(states).radius(radius).build(next);
    let life = |c: &mut Around| matches!((c.count([0]), c.state()), (5, _) | (6, 1)).into();
    assert_eq!(build(2, 1, life).unwrap(), Rule::CONWAY);
    let bosco =
        |c: &mut Around| (34..=[45, 58][usize::from(c.state())]).contains(&(c.sum() + u32::from(c.state()))).into();
    assert_eq!(build(2, 5, bosco).unwrap(), rule("bosco"));
    let star_wars = |c: &mut Around| match (c.count([1]), c.state()) {
        (2, 0) | (3..=5, 1) => 1,
        (_, 0) => 0,
        (_, state) => (state + 1) % 4,
    };
    assert_eq!(build(4, 1, star_wars).unwrap(), rule("345/2/4"));
    // It asks in another way than the built-in one does, and its radius is wider than it needs.
    let wireworld = |c: &mut Around| {
        let heads = |c: &mut Around| (0..9).filter(|i| c.at(i / 3 - 1, i % 3 - 1) == 1).count();
        match c.state() {
            3 if matches!(heads(c), 1 | 2) => 1,
            state => [0, 2, 3, 3][usize::from(state)],
        }
    };
    assert_eq!(build(4, 3, wireworld).unwrap().to_string(), "WireWorld");

    let named = RuleBuilder::named(["dead", "alive"]).build(life).unwrap();
    assert!(named != Rule::CONWAY && named.does_same_as(&Rule::CONWAY));
}

#[test]
fn older_closures_print_as_they_always_have() {
    let code = r#"
        let brain = rule_two_color(|cell, xs, os| if cell == "X" { "O" } else if cell == "-" && xs == 2 { "X" } else { "-" });
        let thirty = rule_3x3(|c| c.center || c.nw != (c.n || c.ne));
        print(`${brain.to_string()[0..3]} ${brain == "/2/3"} ${thirty.to_string()[0..3]} ${thirty == "W30"}`);"#;
    assert_eq!(printed(code), "DUO true MAP true");
}

#[test]
fn a_closure_is_not_blamed_for_neighborhoods_that_cannot_be() {
    for closure in [
        "|c| [0, 1, 2, 3, 0, 1, 2, 3, 0][c.count(1) + c.count(2) + c.count(3)]",
        "|c| if c.n == 1 && c.count(1) == 0 { throw `no` } else { 1 }",
        "|c| if c.count([1, 2]) + c.count([2, 3]) + c.count([1, 3]) == 5 { throw `odd` } else { 1 }",
        "|c| if c.count(1) == 0 && c.count(3) == 0 && c.sum % 2 == 1 { throw `odd` } else { 1 }",
        "|c| if c.sum < c.count(1..4) { () } else { 1 }",
    ] {
        assert_eq!(printed(&format!("print(rule(4, {closure}).states)")), "4");
    }
}

#[test]
fn bad_closures_and_states_are_refused_with_the_cause() {
    let cases = [
        ("rule(3, |c| if c.count(2) < 5 { 1 })", "gives `()` when the count of 2 is 5"),
        ("rule([`a`, `b`], |c| if c.n == `b` { `c` } else { `a` })", "when the neighbor at (-1, 0) is \"b\""),
        ("rule(2, |c| c.state + 1)", "gives `2` when the state is 1"),
        ("rule(2, |c| c.count(2))", "no state 2"),
        ("rule(2, #{ neighborhood: `von neumann` }, |c| c.ne)", "outside the von neumann neighborhood"),
        ("rule(2, |c| c.north)", "no `north`"),
        ("rule(2, |c| { while chance(0.5) {} 1 })", "at most 1000 different questions"),
        ("rule(2, |c| if chance(1.5) { 1 } else { 0 })", "from 0 to 1, not 1.5"),
        ("rule(2, |c| random_int(0, 1))", "only randomness is `chance(p)`"),
        (
            "let n = 0; rule(2, |c| { n += 1; if n % 2 == 0 { c.n } else { c.s } })",
            "different questions after the same",
        ),
        ("let kept; rule(2, |c| { kept = c; 0 }); kept.state", "only within its rule's closure"),
        ("rule(257, |c| 0)", "2 to 256 states"),
        ("rule([`a`, `a`], |c| 0)", "two states have the name"),
        ("rule(2, #{ radius: 501 }, |c| 0)", "from 1 to 500"),
        ("rule(2, #{ colors: [`#000000`] }, |c| 0)", "needs 2 colors"),
        ("rule(2, #{ colors: [`red`, `blue`] }, |c| 0)", "#rrggbb"),
        ("rule(`R5,C0,M1,S34..158,B34..45,NM`)", "from 0 to 121"),
        ("rule(`345/2/257`)", "2 to 256 states"),
        ("rule(`W256`)", "W0 to W255"),
        ("let w = board(2, 2).with_rule(`wireworld`); w.set(0, 0, 4)", "no state 4"),
        ("board(2, 2).with_rule(`wireworld`).sprinkled(3, 1).with_rule(`/2/3`)", "cannot run cells in state 3"),
        (&format!("pattern(`X`).with_rule({FOREST})"), "only on a board"),
        (&format!("board(2, 2).with_rule({FOREST}).census()"), "has chance"),
        (&format!("board(2, 2).with_rule({FOREST}).count(`tre`)"), "did you mean `tree`"),
    ];
    cases.into_iter().for_each(|(code, cause)| assert_has(eval(code).unwrap_err(), &["test:", cause]));
}

#[test]
fn a_closure_that_asks_too_much_is_refused_early() {
    let mut runs = 0;
    let parity = |c: &mut Around| {
        runs += 1;
        (0..49).fold(0, |parity, index| parity ^ c.at(index / 7 - 3, index % 7 - 3))
    };
    assert_has(RuleBuilder::new(2).radius(3).build(parity).unwrap_err(), &["asks too much", "10000000"]);
    assert!(runs < 20_000, "{runs}");
}

#[test]
fn the_widest_neighborhood_counts_every_square() {
    // Golly's help gives the size of a diamond as 2r(r + 1) + 1.
    for (shape, size) in [('M', 1001 * 1001), ('N', 2 * 500 * 501 + 1)] {
        let dot = "X".parse::<Pattern>().unwrap().with_rule(rule(&format!("R500,C0,M1,S1..1,B1..1,N{shape}"))).unwrap();
        assert_eq!(dot.after(1).unwrap().population(), size);
    }
}

#[test]
fn rule_30_has_its_published_center_column() {
    let triangle = "X".parse::<Pattern>().unwrap().with_rule(rule("W30")).unwrap().after(15).unwrap();
    assert_eq!((0..16).map(|row| triangle.state(row, 0).to_string()).collect::<String>(), "1101110011000101");
}

#[test]
fn langtons_ant_builds_its_highway_of_period_104() {
    let mut ant = Pattern::default().with_rule(rule("langtons ant")).unwrap();
    ant.set_state(0, 0, 2).unwrap();
    let place =
        |pattern: &Pattern| pattern.cells().map(|(r, c, _)| (r, c)).find(|&(r, c)| pattern.state(r, c) > 1).unwrap();
    let on_highway = ant.after(10_500).unwrap();
    let (before, after) = (place(&on_highway), place(&on_highway.after(104).unwrap()));
    assert_eq!((before.0.abs_diff(after.0), before.1.abs_diff(after.1)), (2, 2));
}

#[test]
fn things_that_repeat_are_found_under_any_rule() {
    // An electron takes a generation for each of the six squares of this loop.
    let clock: Pattern = "x = 4, y = 3, rule = WireWorld\n.BA$C2.C$.2C!".parse().unwrap();
    let identity = clock.identify(100).unwrap();
    assert_eq!((identity.kind, identity.period), (Kind::Oscillator, Some(6)));
    let board = lifeloom::World::from(clock.clone()).to_board_of(5, 70).unwrap();
    assert_eq!(board.settle(100).unwrap().period, Some(6));
    assert_eq!(board.after(6_000_000_001).unwrap(), board.after(1).unwrap());
    assert_eq!(clock.tiled(1, 3, 2).unwrap().census().unwrap().into_values().collect::<Vec<_>>(), [3]);

    // Two live cells with their dying states behind them fly at the speed of light.
    let ship: Pattern = "x = 3, y = 2, rule = 345/2/4\nCBA$CBA!".parse().unwrap();
    assert_eq!(ship.identify(10).unwrap().displacement, Some((0, 1)));
    assert_eq!(ship.after(1_000_000).unwrap(), ship.at(0, 1_000_000).unwrap());
    let codes = [0, 90].map(|degrees| ship.rotated(degrees).unwrap().identify(10).unwrap().apgcode.unwrap());
    assert_eq!(codes[0], codes[1]);

    let drift = RuleBuilder::new(2).radius(3).build(|c| c.at(-2, 3)).unwrap();
    let dot = "X".parse::<Pattern>().unwrap().with_rule(drift).unwrap();
    assert_eq!(dot.identify(10).unwrap().displacement, Some((2, -3)));
    assert_eq!(dot.census().unwrap().into_values().sum::<u64>(), 1);
}

#[test]
fn chances_are_as_likely_as_they_say_and_independent() {
    let both = RuleBuilder::new(4).build(|c| u8::from(c.chance(0.3)) + 2 * u8::from(c.chance(0.001))).unwrap();
    let board = Board::new(1000, 1000).unwrap().with_rule(both).unwrap().with_noise(5);
    let [first, second] = [1, 2].map(|generations| board.after(generations).unwrap());
    let is_near = |found: u64, share: f64| (found as f64 - 1e6 * share).abs() < 4.0 * (1e6 * share).sqrt();
    for (state, share) in [(1, 0.3 * 0.999), (2, 0.7 * 0.001), (3, 0.3 * 0.001)] {
        assert!(is_near(first.count_state(state), share), "{state}");
    }
    for (other, down, right) in [(&second, 0, 0), (&first, 0, 1), (&first, 0, 4), (&first, 1, 0)] {
        let is_pair =
            |&(row, col, _): &(usize, usize, _)| other.state((row + down) % 1000, (col + right) % 1000) != Some(0);
        assert!(is_near(first.cells().filter(is_pair).count() as u64, 0.3007 * 0.3007), "{down} {right}");
    }
}

#[test]
fn under_chance_a_board_settles_only_when_no_cell_can_change() {
    let decay = |probability| {
        let next = move |c: &mut Around| u8::from(c.state() == 1 && !c.chance(probability));
        let soup = Board::soup(70, 600, 0.01, &mut Random::new(1)).unwrap();
        soup.with_rule(RuleBuilder::new(2).shape(Shape::Hexagonal).build(next).unwrap()).unwrap()
    };
    let end = decay(0.2).settle(1000).unwrap();
    let lifespan = end.lifespan.unwrap();
    assert_eq!((end.fate, end.result.generation()), (Fate::Empty, lifespan));
    assert!(decay(0.2).after(lifespan - 1).unwrap().population() > 0);
    assert_eq!(decay(0.2).after(1_000_000_000_000).unwrap().population(), 0);
    // Nothing does change, but it could.
    let unlucky = decay(1e-15).settle(50).unwrap();
    assert_eq!((unlucky.fate, unlucky.result), (Fate::Running, decay(0.2)));
}

#[test]
fn each_board_draws_its_own_noise_unless_it_was_given_one() {
    let code = format!(
        "let forest = {FOREST};
        let bare = board(40, 40);
        print(bare.with_rule(forest).after(5) == bare.with_rule(forest).after(5));
        print(bare.with_noise(3).with_rule(forest).after(5) == bare.with_rule(forest).with_noise(3).after(2).after(3));"
    );
    assert_eq!(printed(&code), "false\ntrue");
}

#[test]
fn trials_that_share_a_boards_noise_get_a_notice() {
    let study = |board: &str| {
        notices(&format!(
            "let woods = board(9, 9).with_rule({FOREST}); trials(2, |i| #{{ n: {board}.after(1).population }})"
        ))
    };
    assert_has(study("woods"), &["chance falls alike in every trial"]);
    for own in ["woods.with_rule(woods.rule)", "woods.with_noise(i)"] {
        assert!(!study(own).contains("alike"), "{own}");
    }
}

#[test]
fn states_go_by_name_or_number() {
    let code = format!(
        "let woods = board(1, 3).with_rule({FOREST});
        woods.set(0, 0, `tree`); woods.set(0, 1, 2);
        print(`${{woods}} ${{woods.get(0, 1)}} ${{woods.state(0, 0)}} ${{woods.count(`empty`)}} ${{woods.history(0).columns}}`);
        for states in [10, 11, 256] {{
            let row = board(1, 4).with_rule(rule(states, |c| c.state));
            row.set(0, 1, 1); row.set(0, 2, `3`); row.set(0, 3, states - 1);
            print(`${{row}} ${{row.get(0, 1)}} ${{row.get(0, 3)}}`);
        }}"
    );
    let columns = r#"["generation", "population", "tree", "fire"]"#;
    assert_eq!(printed(&code), format!("XO- fire 1 1 {columns}\n-X39 X 9\n.ACJ X 10\n.ACyO X 255"));
}

#[test]
fn patterns_keep_their_states_through_every_operation() {
    let start: Pattern = "x = 3, y = 2, rule = 345/2/256\nAyOC$pA.B!".parse().unwrap();
    let far = start.shifted(-3, 63).unwrap();
    assert_eq!(far.to_string(), "AyOC\npA.B");
    assert_eq!(far.rotated(90).unwrap().to_string(), "pAA\n.yO\nBC");
    assert_eq!(start.union(&start.shifted(0, 1).unwrap()).unwrap().to_string(), "AAyOC\npApABB");
    assert_eq!(far.tiled(1, 2, 0).unwrap().count_state(255), 2);
    // With its higher states gone, it is stored as if it never had them.
    let mut plain = start.intersection(&"XX".parse().unwrap()).unwrap();
    plain.set_state(0, 1, 1).unwrap();
    assert_eq!(plain, "XX".parse().unwrap());
}
