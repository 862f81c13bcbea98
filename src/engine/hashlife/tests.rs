//! HashLife against the tiles, which are tested against the oracle.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::HashLife;
use crate::grid::{CellSet, Quadtree, State};
use crate::{Pattern, Random, Result, Rule, RuleBuilder, engine};

const TINY: usize = 100_000;
const AMPLE: usize = 1 << 30;

fn on_tiles(cells: &CellSet, rule: &Rule, generations: u64) -> CellSet {
    let mut stepper = engine::for_pattern(cells, rule).unwrap();
    stepper.step(generations).unwrap();
    stepper.cells().unwrap()
}

fn by_hashlife(cells: &CellSet, rule: &Rule, generations: u64, limit: usize) -> Result<CellSet> {
    let mut run = HashLife::with_limit(&Quadtree::from_set(cells)?, rule, generations, limit)?;
    while run.remaining() > 0 {
        run.advance()?;
        assert!(run.cache.bytes() <= limit);
    }
    let tree = run.cells()?;
    CellSet::from_words(tree.words(tree.bounds()))
}

/// Three patches of soup, on any side of the origin.
fn soup(states: usize, random: &mut Random) -> CellSet {
    let mut cells = Vec::new();
    for _ in 0..3 {
        let [top, left] = [(); 2].map(|()| random.below(200) as i64 - 100);
        for at in 0..144 {
            let state = random.below(2) * (1 + random.below(states as u64 - 1));
            cells.push((top + at / 12, left + at % 12, State(state as u8)));
        }
    }
    CellSet::from_cells(cells).unwrap()
}

fn random_rule(family: usize, random: &mut Random) -> Rule {
    let mut toss = |sides: u64| random.below(sides) == 0;
    match family {
        0 => Rule::CONWAY,
        1 => Rule::IMMIGRATION,
        2 => Rule::from_counts(|alive, n| (alive || n > 0) && toss(3)),
        3 => Rule::from_3x3(|around| around.count() > 0 && toss(4)),
        4 => ["/2/3", "345/2/4", "wireworld", "langtons ant", "23/3/200"][random.below(5) as usize].parse().unwrap(),
        _ => {
            let outcomes: Vec<u8> = (0..125).map(|case| if case == 0 { 0 } else { random.below(5) as u8 }).collect();
            let next = |around: &mut crate::Around| 25 * around.at(-1, 1) + 5 * around.at(1, 0) + around.at(0, -1);
            RuleBuilder::new(5).build(|around| outcomes[usize::from(next(around))]).unwrap()
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_rule_and_count_gives_what_the_tiles_give(family in 0..6usize, seed: u64, legs in [1..100u64, 1..40u64]) {
        let mut random = Random::new(seed);
        let rule = random_rule(family, &mut random);
        let mut cells = soup(rule.states(), &mut random);
        // The second leg finds the cache of the first, whose results are for other jumps.
        for generations in legs {
            let expected = on_tiles(&cells, &rule, generations);
            prop_assert_eq!(&by_hashlife(&cells, &rule, generations, AMPLE).unwrap(), &expected);
            cells = expected;
        }
    }
}

#[test]
fn a_tiny_cache_gives_the_same_cells() {
    for (seed, rule, generations) in
        [(1, "life", 3000), (2, "highlife", 2048), (3, "immigration", 700), (4, "B2-a/S12", 999)]
    {
        let rule: Rule = rule.parse().unwrap();
        let cells = soup(rule.states(), &mut Random::new(seed));
        let expected = on_tiles(&cells, &rule, generations);
        for limit in [TINY + 30_000, 3 * TINY] {
            assert_eq!(by_hashlife(&cells, &rule, generations, limit).unwrap(), expected, "{rule} in {limit}");
        }
    }
}

#[test]
fn a_cache_that_cannot_hold_the_pattern_says_so() {
    let pattern: Pattern = "2o$obo!".parse().unwrap();
    for limit in [0, 1000, TINY] {
        let error = by_hashlife(pattern.cell_set().unwrap(), &"B2/S".parse().unwrap(), 1 << 20, limit).unwrap_err();
        assert!(error.to_string().contains(&format!("cannot go on in {limit} bytes")), "{error}");
    }
}
