use crate::Result;

/// The longest period of the population that is looked for, in strides.
pub const MAX_STRIDES: usize = 4096;

/// A run's population at each stride, and the periods with which it repeats.
pub struct Populations {
    counts: Vec<u64>,
    /// For each stride, how long before it the last one with the same [`key`] was, or 0 if that is too long.
    since_alike: Vec<u16>,
    /// The last stride with each key, or 0.
    last_with: [usize; 64],
}

/// What two counts in a row have in common with any two that repeat them, and with few others.
fn key(earlier: u64, later: u64) -> usize {
    (earlier % 64 * 7 + later % 64) as usize % 64
}

impl Populations {
    pub fn new(first: u64) -> Self {
        // Room for the life of most small soups.
        let (mut counts, mut since_alike) = (Vec::with_capacity(128), Vec::with_capacity(128));
        counts.push(first);
        since_alike.push(0);
        Self { counts, since_alike, last_with: [0; 64] }
    }

    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    pub fn push(&mut self, count: u64) -> Result<()> {
        self.counts.try_reserve(1)?;
        self.since_alike.try_reserve(1)?;
        let stride = self.counts.len();
        let alike = std::mem::replace(&mut self.last_with[key(self.counts[stride - 1], count)], stride);
        self.since_alike.push(u16::try_from(stride - alike).unwrap_or(0));
        self.counts.push(count);
        Ok(())
    }

    /// How many of the latest counts, up to `most`, are what the count had been `strides` earlier.
    pub fn repeated(&self, strides: usize, most: usize) -> usize {
        let latest = self.counts.iter().rev();
        latest.clone().zip(latest.skip(strides)).take(most).take_while(|(now, then)| now == then).count()
    }

    /// The periods, in strides, with which it has just repeated for a whole turn, shortest first.
    pub fn periods(&self) -> impl Iterator<Item = usize> {
        let (latest, longest) = (self.counts.len() - 1, MAX_STRIDES.min(self.counts.len() / 2));
        let further_back = move |strides: usize| {
            let more = usize::from(self.since_alike[latest - strides]);
            (more > 0 && strides + more <= longest).then_some(strides + more)
        };
        std::iter::successors(further_back(0), move |&strides| further_back(strides))
            .filter(|&strides| self.repeated(strides, strides + 1) > strides)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn its_periods_are_all_that_fit_the_latest_counts() {
        let (random, mut found) = (&mut Random::new(1), 0);
        for _ in 0..200 {
            // Counts that are 64 apart have the same key.
            let cycle: Vec<u64> = (0..1 + random.below(9)).map(|_| 32 * random.below(4)).collect();
            let mut populations = Populations::new(cycle[0]);
            for stride in 1..60 {
                populations.push(cycle[stride % cycle.len()] + u64::from(random.below(25) == 0)).unwrap();
                let counts = populations.counts();
                let fits = |&period: &usize| (stride - period..=stride).all(|at| counts[at] == counts[at - period]);
                let expected: Vec<usize> = (1..=stride / 2).filter(fits).collect();
                assert_eq!(populations.periods().collect::<Vec<_>>(), expected);
                found += expected.len();
            }
        }
        assert!(found > 1000, "{found}");
    }
}
