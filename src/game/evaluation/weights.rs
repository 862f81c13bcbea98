use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::feature::{FEATURES, Feature, Measure, Scale};
use crate::Result;
use crate::error::{invalid, quoted, suggestion};

/// No weight is larger, so that no sum of them comes near the score of a game that is won.
const MAX_WEIGHT: f64 = 1000.0;
const MAX_BALANCES: usize = 100;

static BY_NAME: LazyLock<FxHashMap<&str, Feature>> =
    LazyLock::new(|| FEATURES.iter().map(|(name, feature)| (name.as_str(), *feature)).collect());

/// A weight for each feature, grouped as the kernel works them out. What weighs nothing is left out, and costs nothing.
#[derive(Clone, Debug, Default)]
pub struct Weights {
    pub(super) tempo: f32,
    pub(super) generations: Vec<Generation>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Generation {
    pub balance: f32,
    pub terms: Vec<Term>,
}

/// The weights of one measure: mine and theirs, on each scale.
#[derive(Clone, Debug)]
pub(super) struct Term {
    pub measure: Measure,
    pub share: [f32; 2],
    pub any: [f32; 2],
}

impl Weights {
    /// The names and weights that `make train` found. With them, a score is the logarithm of the odds of winning.
    pub fn learned() -> impl Iterator<Item = (&'static str, f64)> {
        include_str!("learned.txt").lines().map(|line| {
            let (name, weight) = line.split_once(' ').expect("each line has a name and a weight");
            (name, weight.parse().expect("each weight is a number"))
        })
    }

    pub fn of_features<'a>(named: impl IntoIterator<Item = (&'a str, f64)>) -> Result<Self> {
        let mut weights = Self::default();
        for (name, weight) in named {
            let Some(&feature) = BY_NAME.get(name) else {
                let hint = suggestion(name, FEATURES.iter().map(|(name, _)| name.as_str()));
                return Err(invalid!("`features` has nothing named {}{hint}", quoted(name)));
            };
            weights.set(feature, weight)?;
        }
        Ok(weights)
    }

    /// For the balance now, and in each idle generation that follows.
    pub fn of_balances(balances: &[f64]) -> Result<Self> {
        if !(1..=MAX_BALANCES).contains(&balances.len()) {
            return Err(invalid!("an array has from 1 to {MAX_BALANCES} weights, not {}", balances.len()));
        }
        let mut weights = Self::default();
        for (generation, &weight) in balances.iter().enumerate() {
            weights.set(Feature::Balance { generation }, weight)?;
        }
        Ok(weights)
    }

    fn set(&mut self, feature: Feature, weight: f64) -> Result<()> {
        if !(-MAX_WEIGHT..=MAX_WEIGHT).contains(&weight) {
            return Err(invalid!("a weight is from -{MAX_WEIGHT} to {MAX_WEIGHT}, but {feature} has {weight}"));
        }
        let weight = weight as f32;
        match feature {
            _ if weight == 0.0 => {}
            Feature::Tempo => self.tempo = weight,
            Feature::Balance { generation } => self.generation(generation).balance = weight,
            Feature::Count { measure, generation, color, scale } => {
                let term = self.generation(generation).term(measure);
                match scale {
                    Scale::Share => term.share[color] = weight,
                    Scale::Any => term.any[color] = weight,
                }
            }
        }
        Ok(())
    }

    fn generation(&mut self, generation: usize) -> &mut Generation {
        if generation >= self.generations.len() {
            self.generations.resize_with(generation + 1, Generation::default);
        }
        &mut self.generations[generation]
    }
}

impl Generation {
    /// The terms stay sorted, so that a score is added up in one order however its weights were listed.
    fn term(&mut self, measure: Measure) -> &mut Term {
        let found = self.terms.binary_search_by_key(&(measure as u8), |term| term.measure as u8);
        let place = found.unwrap_or_else(|place| {
            self.terms.insert(place, Term { measure, share: [0.0; 2], any: [0.0; 2] });
            place
        });
        &mut self.terms[place]
    }
}
