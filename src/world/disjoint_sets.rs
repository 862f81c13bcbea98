use crate::Result;

/// Things, by their numbers, that are joined into ever larger sets. Each points to an earlier one of its set, or to itself.
pub struct DisjointSets(Vec<usize>);

impl DisjointSets {
    pub fn new(count: usize) -> Result<Self> {
        let mut links = Vec::new();
        links.try_reserve_exact(count)?;
        links.extend(0..count);
        Ok(Self(links))
    }

    /// The number of a new thing, in a set of its own.
    pub fn add(&mut self) -> Result<usize> {
        self.0.try_reserve(1)?;
        self.0.push(self.0.len());
        Ok(self.0.len() - 1)
    }

    /// The first thing of the set that `index` is in.
    pub fn first(&mut self, mut index: usize) -> usize {
        while self.0[index] != index {
            self.0[index] = self.0[self.0[index]];
            index = self.0[index];
        }
        index
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.first(a), self.first(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// The number of each thing's set. The sets are numbered in the order of their first things.
    pub fn into_numbers(mut self) -> Vec<usize> {
        let mut count = 0;
        for index in 0..self.0.len() {
            let earlier = self.0[index];
            if earlier == index {
                self.0[index] = count;
                count += 1;
            } else {
                self.0[index] = self.0[earlier];
            }
        }
        self.0
    }
}
