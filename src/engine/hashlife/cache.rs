//! The nodes and their results, within a limit on memory.

use super::table::{Entry, Table, mix};
use crate::Result;
use crate::engine::bitwise::Quarter;
use crate::error::invalid;
use crate::grid::grandchildren;

/// The number of a branch, or that of a leaf with its top bit set. An empty node of any level is 0.
pub type Id = u32;
pub const EMPTY: Id = 0;
const LEAF: Id = 1 << 31;

/// The squares of a leaf, in the form that its rule's [`Leaves`](super::leaves::Leaves) give them.
pub type Squares = Quarter;

/// Entries that each table must have room for, which is more than are added between two looks at the room.
const RESERVE: usize = 512;
/// The room that a new cache begins with.
const FIRST_BYTES: usize = 1 << 18;

#[derive(Clone, Copy)]
pub struct Branch {
    pub quadrants: [Id; 4],
    /// Its middle, so many `generations` later.
    pub result: Id,
    pub generations: Power,
}

/// A number of generations, as a power of two.
pub type Power = u32;
const NO_RESULT: Power = Power::MAX;

impl Entry for Branch {
    type Key = [Id; 4];

    #[inline]
    fn new(quadrants: [Id; 4]) -> Self {
        Self { quadrants, result: EMPTY, generations: NO_RESULT }
    }

    #[inline]
    fn key(&self) -> &[Id; 4] {
        &self.quadrants
    }

    #[inline]
    fn hash(&[nw, ne, sw, se]: &[Id; 4]) -> u64 {
        mix(u64::from(nw) | u64::from(ne) << 32, u64::from(sw) | u64::from(se) << 32)
    }
}

impl Entry for Squares {
    type Key = Self;

    #[inline]
    fn new(squares: Self) -> Self {
        squares
    }

    #[inline]
    fn key(&self) -> &Self {
        self
    }

    #[inline]
    fn hash(squares: &Self) -> u64 {
        let [a, b, c, d]: [u64; 4] = bytemuck::cast(*squares);
        mix(mix(a, b), mix(c, d))
    }
}

pub struct Cache {
    branches: Table<Branch>,
    leaves: Table<Squares>,
}

impl Default for Cache {
    fn default() -> Self {
        Self { branches: Table::new(), leaves: Table::new() }
    }
}

impl Cache {
    #[inline]
    pub fn join(&mut self, quadrants: [Id; 4]) -> Id {
        self.join_all([quadrants])[0]
    }

    /// Several at once are quicker than one after another.
    #[inline(always)]
    pub fn join_all<const N: usize>(&mut self, quadrants: [[Id; 4]; N]) -> [Id; N] {
        self.branches.numbers(quadrants)
    }

    #[inline]
    pub fn leaf(&mut self, squares: Squares) -> Id {
        match self.leaves.numbers([squares]) {
            [0] => EMPTY,
            [number] => LEAF | number,
        }
    }

    #[inline]
    pub fn branch(&self, id: Id) -> &Branch {
        &self.branches.entries[id as usize]
    }

    /// The quadrants of four branches, as four rows.
    #[inline(always)]
    pub fn grandchildren(&self, [nw, ne, sw, se]: [Id; 4]) -> [[Id; 4]; 4] {
        let of = |id: Id| self.branch(id).quadrants;
        grandchildren([of(nw), of(ne), of(sw), of(se)])
    }

    #[inline]
    pub fn squares(&self, leaf: Id) -> &Squares {
        &self.leaves.entries[(leaf & !LEAF) as usize]
    }

    #[inline]
    pub fn remember(&mut self, id: Id, generations: Power, result: Id) {
        let branch = &mut self.branches.entries[id as usize];
        branch.generations = generations;
        branch.result = result;
    }

    /// Whether [`Cache::make_room`] must come before any more nodes.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.branches.room() < RESERVE || self.leaves.room() < RESERVE
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.branches.capacity() * Table::<Branch>::ENTRY_BYTES + self.leaves.capacity() * Table::<Squares>::ENTRY_BYTES
    }

    fn used_bytes(&self) -> usize {
        self.branches.used_bytes() + self.leaves.used_bytes()
    }

    /// Grows, or if it would then be over the `limit`, forgets. It keeps the `needed` nodes with their results, and gives
    /// them their new ids.
    pub fn make_room(&mut self, needed: &mut [Id], limit: usize) -> Result<()> {
        // New room is split between the tables as the old was used, but neither goes without.
        let leaves_share = (self.leaves.used_bytes() as f64 / self.used_bytes() as f64).clamp(0.1, 0.9);
        let reserves = 2 * RESERVE * (Table::<Branch>::ENTRY_BYTES + Table::<Squares>::ENTRY_BYTES);
        let usable = limit.min(Table::<Branch>::MAX_CAPACITY.saturating_mul(Table::<Branch>::ENTRY_BYTES));
        let usable = usable.saturating_sub(reserves);
        let mut wanted = FIRST_BYTES.max(self.used_bytes().saturating_mul(4));
        if self.used_bytes() > usable / 4 * 3 {
            wanted = usable;
            self.collect(needed, true);
            if self.used_bytes() > usable / 2 {
                self.collect(needed, false);
            }
            if self.used_bytes() > usable / 8 * 7 {
                return Err(invalid!("HashLife cannot go on in {limit} bytes of memory; --memory gives it more"));
            }
        }
        let room = (wanted.min(usable) - self.used_bytes()) as f64;
        let capacity = |len: usize, bytes: f64, each: usize| len + 2 * RESERVE + bytes as usize / each;
        let leaves = capacity(self.leaves.entries.len(), room * leaves_share, Table::<Squares>::ENTRY_BYTES);
        let branches = capacity(self.branches.entries.len(), room * (1.0 - leaves_share), Table::<Branch>::ENTRY_BYTES);
        // Both shrink before either grows, so that the limit holds at every moment.
        self.leaves.shrink_to(leaves);
        self.branches.shrink_to(branches);
        self.leaves.reindex(leaves)?;
        self.branches.reindex(branches)
    }

    /// Drops every node that is neither needed, nor the result of one that is, nor part of one that stays. It can also
    /// keep the results of all that stay.
    fn collect(&mut self, needed: &mut [Id], keeps_results: bool) {
        let mut new_ids = NewIds { branches: self.branches.take_index(), leaves: self.leaves.take_index() };
        for &id in &*needed {
            self.mark(id, keeps_results, &mut new_ids);
            if id & LEAF == 0 {
                self.mark(self.branch(id).result, keeps_results, &mut new_ids);
            }
        }
        compact(&mut self.leaves.entries, &mut new_ids.leaves, LEAF);
        compact(&mut self.branches.entries, &mut new_ids.branches, 0);
        for branch in &mut self.branches.entries {
            branch.quadrants = branch.quadrants.map(|id| *new_ids.of(id));
            if branch.result != EMPTY && *new_ids.of(branch.result) == EMPTY {
                branch.generations = NO_RESULT;
            }
            branch.result = *new_ids.of(branch.result);
        }
        for id in needed {
            *id = *new_ids.of(*id);
        }
    }

    fn mark(&self, id: Id, with_results: bool, new_ids: &mut NewIds) {
        if id == EMPTY || std::mem::replace(new_ids.of(id), id) != EMPTY || id & LEAF != 0 {
            return;
        }
        let Branch { quadrants, result, .. } = *self.branch(id);
        for part in quadrants.into_iter().chain(with_results.then_some(result)) {
            self.mark(part, with_results, new_ids);
        }
    }
}

/// For each entry of each table: empty if it is to be dropped. Else at first its id, and after [`compact`] its new one.
struct NewIds {
    branches: Vec<Id>,
    leaves: Vec<Id>,
}

impl NewIds {
    fn of(&mut self, id: Id) -> &mut Id {
        if id & LEAF == 0 { &mut self.branches[id as usize] } else { &mut self.leaves[(id & !LEAF) as usize] }
    }
}

/// Moves the entries that stay to the front, after the empty one. Their ids have a `flag`.
fn compact<T: Copy>(entries: &mut Vec<T>, new_ids: &mut [Id], flag: Id) {
    let mut kept = 1;
    for (number, id) in new_ids.iter_mut().enumerate().filter(|(_, id)| **id != EMPTY) {
        entries[kept] = entries[number];
        *id = flag | kept as Id;
        kept += 1;
    }
    entries.truncate(kept);
}
