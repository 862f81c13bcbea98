//! A list in which nothing is twice, with an index to find things by their content.

use crate::Result;
use crate::grid::zeros;

/// Slots of the index for each entry that there is room for. Half empty, it seldom needs a second look.
const SLOTS_PER_ENTRY: usize = 2;

pub trait Entry: Copy {
    type Key: Copy + Default + Eq;

    fn new(key: Self::Key) -> Self;

    fn key(&self) -> &Self::Key;

    fn hash(key: &Self::Key) -> u64;
}

/// Mixes two words, so that each bit of the result depends on all of theirs.
#[inline]
pub fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd1b5_4a32_d192_ed03);
    product as u64 ^ (product >> 64) as u64
}

pub struct Table<T> {
    /// The first has the default key, and is not in the index.
    pub entries: Vec<T>,
    /// 0, or an entry's number under some bits of its hash, which spare a look at nearly every wrong entry.
    slots: Vec<u32>,
    /// The bits of a slot that hold the number.
    number_bits: u32,
}

impl<T: Entry> Table<T> {
    /// What an entry takes, with its part of the index.
    pub const ENTRY_BYTES: usize = size_of::<T>() + SLOTS_PER_ENTRY * size_of::<u32>();
    pub const MAX_CAPACITY: usize = 1 << 30;

    /// It has no room until it is given some.
    pub fn new() -> Self {
        Self { entries: vec![T::new(T::Key::default())], slots: Vec::new(), number_bits: 0 }
    }

    pub fn capacity(&self) -> usize {
        self.slots.len() / SLOTS_PER_ENTRY
    }

    /// How many more entries it can take.
    #[inline]
    pub fn room(&self) -> usize {
        self.capacity().saturating_sub(self.entries.len())
    }

    pub fn used_bytes(&self) -> usize {
        self.entries.len() * Self::ENTRY_BYTES
    }

    /// The first slot where a key may be, and the bits of its hash that it has there.
    #[inline]
    fn home(&self, key: &T::Key) -> (usize, u32) {
        let hash = T::hash(key);
        ((((hash >> 32) * self.slots.len() as u64) >> 32) as usize, hash as u32 & !self.number_bits)
    }

    #[inline]
    fn slot_after(&self, at: usize) -> usize {
        if at + 1 == self.slots.len() { 0 } else { at + 1 }
    }

    /// The numbers of the entries with some keys, which are added if they are new. There must be room.
    ///
    /// Nearly all the time goes in waiting for memory. So it first reaches for the likeliest slot and entry of every key,
    /// with no branch to guess wrongly, and those waits overlap.
    #[inline(always)]
    pub fn numbers<const N: usize>(&mut self, keys: [T::Key; N]) -> [u32; N] {
        let mut homes = [(0, 0); N];
        let mut numbers = [0; N];
        for at in 0..N {
            homes[at] = self.home(&keys[at]);
            let number = self.slots[homes[at].0] ^ homes[at].1;
            numbers[at] = std::hint::select_unpredictable(number as usize >= self.entries.len(), 0, number);
        }
        let mut are_found = [false; N];
        for at in 0..N {
            are_found[at] = *self.entries[numbers[at] as usize].key() == keys[at];
        }
        for at in 0..N {
            if !are_found[at] {
                numbers[at] = self.search(keys[at], homes[at]);
            }
        }
        numbers
    }

    #[inline(always)]
    fn search(&mut self, key: T::Key, (mut at, tag): (usize, u32)) -> u32 {
        if key == T::Key::default() {
            return 0;
        }
        while self.slots[at] != 0 {
            let number = self.slots[at] ^ tag;
            if number <= self.number_bits && *self.entries[number as usize].key() == key {
                return number;
            }
            at = self.slot_after(at);
        }
        let number = self.entries.len() as u32;
        self.entries.push(T::new(key));
        self.slots[at] = tag | number;
        number
    }

    /// Gives up the index, and with it all room. Its memory comes back as a zero for each entry.
    pub fn take_index(&mut self) -> Vec<u32> {
        let mut slots = std::mem::take(&mut self.slots);
        slots.clear();
        slots.resize(self.entries.len(), 0);
        slots
    }

    /// Frees the index, and any room beyond a capacity.
    pub fn shrink_to(&mut self, capacity: usize) {
        self.slots = Vec::new();
        self.entries.shrink_to(capacity);
    }

    /// Makes a new index, with room for so many entries in all.
    pub fn reindex(&mut self, capacity: usize) -> Result<()> {
        self.entries.try_reserve_exact(capacity - self.entries.len())?;
        self.slots = zeros(SLOTS_PER_ENTRY * capacity)?;
        self.number_bits = capacity.next_power_of_two() as u32 - 1;
        for (number, entry) in (0..).zip(&self.entries).skip(1) {
            let (mut at, tag) = self.home(entry.key());
            while self.slots[at] != 0 {
                at = self.slot_after(at);
            }
            self.slots[at] = tag | number;
        }
        Ok(())
    }
}
