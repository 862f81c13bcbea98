//! The lines of a part, in order, while it is stepped.
//!
//! There is one copy of the cells. The next generation of a line is written over the line before it, which nothing needs any
//! more. So lines drift through the memory, and it is the references to them that are kept in order.

use std::mem;
use std::ops::{Index, IndexMut};

use super::weave::Mask;

/// They are numbered from the bands' first. Those before 0 and from the depth on are ghosts, or spare.
pub struct Lines<'a> {
    pub all: Vec<&'a mut [u64]>,
    /// How many there are beyond each end of the bands.
    pub margin: usize,
    /// The ghost lines and bands that must be kept empty.
    pub outside: &'a [(isize, Mask)],
    address: usize,
    starts: &'a mut [usize],
}

impl<'a> Lines<'a> {
    /// Cuts the memory into lines of `len` words. When they are dropped, `starts` gets their new order.
    pub fn new(
        memory: &'a mut [u64],
        starts: &'a mut [usize],
        len: usize,
        margin: usize,
        outside: &'a [(isize, Mask)],
    ) -> Self {
        let address = memory.as_ptr().addr();
        let mut unordered: Vec<_> = memory.chunks_exact_mut(len).collect();
        let all = starts.iter().map(|start| mem::take(&mut unordered[start / len])).collect();
        Self { all, margin, outside, address, starts }
    }

    pub fn depth(&self) -> usize {
        self.all.len() - 2 * self.margin
    }
}

impl Drop for Lines<'_> {
    fn drop(&mut self) {
        for (start, line) in self.starts.iter_mut().zip(&self.all) {
            *start = (line.as_ptr().addr() - self.address) / size_of::<u64>();
        }
    }
}

impl<'a> Index<isize> for Lines<'a> {
    type Output = &'a mut [u64];

    fn index(&self, line: isize) -> &Self::Output {
        &self.all[self.margin.wrapping_add_signed(line)]
    }
}

impl IndexMut<isize> for Lines<'_> {
    fn index_mut(&mut self, line: isize) -> &mut Self::Output {
        &mut self.all[self.margin.wrapping_add_signed(line)]
    }
}
