use lifeloom::{Board, Cell, Pattern, Rule};
use proptest::prelude::*;

use crate::oracle::scramble;
use crate::{assert_has, seeded};

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

#[test]
fn notations_have_one_canonical_form() {
    let life_as_map = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    let northwest = Rule::from_3x3(|c| {
        c.get(-1, -1) && [(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0), (1, 1)].iter().all(|&(r, k)| !c.get(r, k))
    })
    .to_string();
    let cases: [(&[&str], &str); 16] = [
        (
            &[
                "b3/s23",
                "23/B3",
                "S23/3",
                "3/S23",
                "B3/23",
                "S23/B3",
                "23/3",
                "B3S32",
                "b3_s23",
                "Conway",
                "life",
                life_as_map,
            ],
            "B3/S23",
        ),
        (&["highlife", "HighLife", "23/36"], "B36/S23"),
        (&["B2/S", "B2", "/2", "seeds", "S/B2"], "B2/S"),
        (&["Day & Night", "day_and_night"], "B3678/S34678"),
        (&["B0/S8"], "B0/S8"),
        (&["b2/s013v"], "B2/S013V"),
        (&["34/2H"], "B2/S34H"),
        (&["B2cekin/S12", "just friends"], "B2-a/S12"),
        (&["B4-qjrtwz/S"], "B4aceikny/S"),
        (&["B2aceikn3/S", "B2-3/S"], "B23/S"),
        // Golly takes the second lowest bit of a hexagonal index for the northwest neighbor.
        (&["MAPIAAAAAAAAAAAAAAAAAAAAA"], northwest.as_str()),
        (&["S23"], "B/S23"),
        // As Golly runs them.
        (&["B2-a2-c/S23"], "B2-ac/S23"),
        (&["B22-a/S23", "B2-a2c/S23"], "B2-a/S23"),
        (&["B2a2c/S23"], "B2ac/S23"),
        (&["Immigration"], "immigration"),
    ];
    for (spellings, canonical) in cases {
        spellings.iter().for_each(|spelling| assert_eq!(rule(spelling).to_string(), canonical));
    }
}

#[test]
fn bad_rules_are_refused_with_the_cause() {
    let cases = [
        ("R5,C0,M1,S34..58", "Larger than Life"),
        ("Codd", "no built-in rule"),
        ("hihglife", "did you mean `highlife`"),
        ("B9/S", "at most 8"),
        ("B5/SV", "at most 4"),
        ("B1a/S", "takes the letters ce"),
        ("B3/S23:T5,5", "grid"),
        ("MAPabc", "86, 22 or 6"),
        ("", "expected a name"),
    ];
    cases.into_iter().for_each(|(text, reason)| assert_has(text.parse::<Rule>().unwrap_err(), &[reason]));
    assert_has(
        "glider".parse::<Pattern>().unwrap().with_rule(rule("B03/S23")).unwrap_err(),
        &["B0", "only on a board"],
    );
}

#[test]
fn hensel_letters_name_the_published_shapes() {
    let cases = [
        ("B2a/S", "XX-\n---\n---"),
        ("B2k/S", "X--\n--X\n---"),
        ("B2n/S", "X--\n---\n--X"),
        ("B3y/S", "X-X\n---\n-X-"),
        ("B4z/S", "XX-\n---\n-XX"),
        ("B6i/S", "X-X\nX-X\nX-X"),
    ];
    for (text, _) in cases {
        for (own, picture) in cases {
            let board = picture.parse::<Board>().unwrap().with_rule(rule(text)).unwrap();
            assert_eq!(board.after(1).unwrap().get(1, 1) == Some(Cell::X), own == text, "{text} on {own}");
        }
    }
}

#[test]
fn a_closure_is_the_same_rule_as_its_notation() {
    assert_eq!(Rule::from_3x3(|c| c.count() == 3 || c.center() && c.count() == 2), Rule::CONWAY);
    assert_eq!(
        Rule::from_3x3(
            |c| !c.center() && [(-1, 0), (1, 0), (0, -1), (0, 1)].iter().filter(|&&(r, k)| c.get(r, k)).count() == 1
        ),
        rule("B1/SV")
    );
    let immigration = Rule::from_two_color(|cell, xs, os| match (cell, xs, os) {
        (Cell::Empty, 3, 0) | (Cell::Empty, 2, 1) => Cell::X,
        (Cell::Empty, 0, 3) | (Cell::Empty, 1, 2) => Cell::O,
        _ if (2..=3).contains(&(xs + os)) => cell,
        _ => Cell::Empty,
    });
    assert_eq!(immigration, Rule::IMMIGRATION);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_rule_reads_back_equal(seed: u64) {
        let mut draws = (0..).map(|index| scramble(seed, index));
        let letters = ["ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"];
        let mut half = || (1..).zip(letters).map(|(n, all)| format!("{n}{}", all.replace(|_| draws.next().unwrap() % 2 == 0, ""))).collect::<String>();
        let hensel = rule(&format!("B{}/S{}", half(), half()));
        let counts = Rule::from_counts(|_, _| draws.next().unwrap() % 2 == 0);
        let any = Rule::from_3x3(|_| draws.next().unwrap() % 2 == 0);
        let colors = Rule::from_two_color(|_, _, _| [Cell::Empty, Cell::X, Cell::O][draws.next().unwrap() as usize % 3]);
        for (made, start) in [(hensel, "B"), (counts, "B"), (any, "MAP"), (colors, "DUO")] {
            assert!(made.to_string().starts_with(start));
            assert_eq!(rule(&made.to_string()), made);
        }
    }
}
