//! The storage of a [`CellSet`](super::CellSet), and the limits on it.

use super::Stretch;
use crate::error::invalid;
use crate::{Result, budget, limits};

/// Refuses a row or column that lies beyond the limit.
pub fn check_coordinate(coordinate: impl Into<i128>) -> Result<i64> {
    let coordinate = coordinate.into();
    let limit = limits::COORDINATE;
    if coordinate.abs() > limit.into() {
        return Err(invalid!("{coordinate} is too far out: a pattern stays within {limit} squares of the origin"));
    }
    Ok(coordinate as i64)
}

/// A list of occupied words.
#[derive(Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Sparse {
    pub stretches: Vec<Stretch>,
    /// Each upper plane that is in use, with an entry for each stretch.
    pub upper: Vec<Vec<u64>>,
}

impl Sparse {
    #[inline]
    pub fn upper_at(&self, index: usize) -> impl ExactSizeIterator<Item = u64> + Clone {
        self.upper.iter().map(move |plane| plane[index])
    }

    /// Adds a word at the end, or paints it over the last if it is in the same place.
    #[inline]
    pub fn push(&mut self, stretch: Stretch, upper: impl ExactSizeIterator<Item = u64>) {
        match self.stretches.last_mut() {
            _ if stretch.live == 0 => return,
            Some(last) if last.place() == stretch.place() => last.live |= stretch.live,
            _ => self.stretches.push(stretch),
        }
        if upper.len() > 0 || !self.upper.is_empty() {
            self.paint_last(stretch.live, &mut upper.fuse());
        }
    }

    /// Gives some `squares` of the last word their upper planes.
    fn paint_last(&mut self, squares: u64, upper: &mut dyn ExactSizeIterator<Item = u64>) {
        self.upper.resize_with(self.upper.len().max(upper.len()), Vec::new);
        for plane in &mut self.upper {
            plane.resize(self.stretches.len(), 0);
            let last = &mut plane[self.stretches.len() - 1];
            *last = *last & !squares | upper.next().unwrap_or(0);
        }
    }

    /// As [`Sparse::push`], but it fails if there is no memory, or if the words are too many.
    #[inline]
    pub fn add(&mut self, stretch: Stretch, upper: impl ExactSizeIterator<Item = u64>) -> Result<()> {
        if stretch.live != 0 && self.stretches.len() == self.stretches.capacity() {
            self.make_room()?;
        }
        self.push(stretch, upper);
        Ok(())
    }

    /// Merges duplicates before growing, so that memory follows the result and not the input.
    #[cold]
    fn make_room(&mut self) -> Result<()> {
        if self.stretches.len() >= 1 << 16 {
            self.sort_and_merge()?;
        }
        self.reserve(self.stretches.len().clamp(8, limits::PATTERN_WORDS / 2))
    }

    pub fn reserve(&mut self, more: usize) -> Result<()> {
        self.stretches.try_reserve_exact(more)?;
        Ok(self.upper.iter_mut().try_for_each(|plane| plane.try_reserve_exact(more))?)
    }

    pub fn sort_and_merge(&mut self) -> Result<()> {
        budget::spend(self.stretches.len() as u64 / 4)?;
        // Words that came in order were merged as they came.
        if !self.stretches.is_sorted_by_key(Stretch::place) {
            if self.upper.is_empty() {
                sort(&mut self.stretches)?;
                self.stretches.dedup_by(|later, earlier| merge(earlier, later));
            } else {
                *self = self.sorted_with_upper()?;
            }
        }
        Self::check_size(self.stretches.len() as u64)
    }

    fn sorted_with_upper(&self) -> Result<Self> {
        // Each stands for a word, and has its index in place of its squares.
        let mut order = Vec::new();
        order.try_reserve_exact(self.stretches.len())?;
        order.extend(self.stretches.iter().zip(0..).map(|(stretch, index)| Stretch { live: index, ..*stretch }));
        sort(&mut order)?;
        let mut sorted = Self { stretches: Vec::new(), upper: vec![Vec::new(); self.upper.len()] };
        sorted.reserve(order.len())?;
        for index in order.into_iter().map(|stand_in| stand_in.live as usize) {
            sorted.push(self.stretches[index], self.upper_at(index));
        }
        Ok(sorted)
    }

    /// Without clear planes at the end, so that the same cells are always stored alike.
    pub fn trimmed(mut self) -> Self {
        while self.upper.pop_if(|plane| plane.iter().all(|&bits| bits == 0)).is_some() {}
        self
    }

    pub fn check_size(words: u64) -> Result<()> {
        let limit = limits::PATTERN_WORDS as u64;
        if words > limit {
            return Err(invalid!("the pattern is too large: it may occupy at most {limit} stretches of 64 squares"));
        }
        Ok(())
    }

    pub fn check_coordinates(&self) -> Result<()> {
        // The exact test is slow, and almost no word is far enough out to need it.
        let size = |coordinate: i64| (coordinate ^ coordinate >> 63) as u64;
        let at_most = self.stretches.iter().fold(0, |all, stretch| all | size(stretch.row) | size(stretch.strip));
        if at_most < limits::COORDINATE as u64 / 64 {
            return Ok(());
        }
        for &Stretch { row, strip, live } in &self.stretches {
            check_coordinate(row)?;
            let outermost = if strip < 0 { live.trailing_zeros() } else { live.ilog2() };
            check_coordinate(i128::from(strip) * 64 + i128::from(outermost))?;
        }
        Ok(())
    }
}

/// By place, and else in the order that they came in.
fn sort(stretches: &mut [Stretch]) -> Result<()> {
    // A few ships before the rest of a pattern are quicker to move into it one by one.
    let few = stretches.windows(2).rposition(|pair| pair[0].place() > pair[1].place()).map_or(0, |last| last + 1);
    if few <= 32 {
        for index in (0..few).rev() {
            let (stretch, later) = (stretches[index], &mut stretches[index..]);
            let to = later[1..].partition_point(|other| other.place() < stretch.place());
            later.copy_within(1..=to, 0);
            later[to] = stretch;
        }
        return Ok(());
    }
    // The sort aborts the program if it cannot get its buffer, so ask first.
    Vec::<Stretch>::new().try_reserve_exact(stretches.len() / 2)?;
    stretches.sort_by_key(Stretch::place);
    Ok(())
}

/// Adds `later` to `earlier` if they are in the same place, and returns whether they are.
fn merge(earlier: &mut Stretch, later: &Stretch) -> bool {
    let is_same_place = earlier.place() == later.place();
    if is_same_place {
        earlier.live |= later.live;
    }
    is_same_place
}
