//! How states are stored as bits.
//!
//! A *plane* has one bit for each square. Plane 0 marks the live cells, so that population and bounds read no other.
//! The *upper* planes after it hold, in binary, how far a live cell's state is above X, and are clear where plane 0 is:
//!
//! ```text
//!           -  X  O  3  4  5
//! plane 0   0  1  1  1  1  1
//! plane 1   0  0  1  0  1  0
//! plane 2   0  0  0  1  1  0
//! plane 3   0  0  0  0  0  1
//! ```
//!
//! Only as many are stored and looked at as the states need, so one color costs one bit a cell.

use std::hash::{Hash, Hasher};

use super::State;
use super::bits::{gather, ones, spread};

/// Enough for every state.
const MAX_UPPER: usize = 8;

/// The states of 64 squares, the leftmost in bit 0 of each plane.
#[derive(Clone, Copy, Debug, Default)]
pub struct Planes {
    live: u64,
    /// Those after the first `used` are clear.
    upper: [u64; MAX_UPPER],
    used: usize,
}

/// The upper planes of `state` on some `squares`, up to the last that is not clear.
#[inline]
pub fn upper_planes(squares: u64, state: State) -> impl ExactSizeIterator<Item = u64> {
    let above_x = state.0.saturating_sub(1);
    (0..u8::BITS - above_x.leading_zeros()).map(move |plane| squares * u64::from(above_x >> plane & 1))
}

/// The state of a live cell, from its `bit` of each upper plane.
#[inline]
pub fn live_state(upper: impl Iterator<Item = u64>, bit: u32) -> State {
    State(1 + upper.enumerate().fold(0, |above_x, (plane, bits)| above_x | (bits >> bit & 1) << plane) as u8)
}

impl Planes {
    /// How many planes a rule of so many states uses.
    pub fn needed_for(states: usize) -> usize {
        1 + (states - 1).next_power_of_two().ilog2() as usize
    }

    #[inline]
    pub fn new(live: u64, upper: impl IntoIterator<Item = u64>) -> Self {
        let mut planes = Self { live, ..Self::default() };
        for bits in upper {
            planes.upper[planes.used] = bits;
            planes.used += 1;
        }
        planes
    }

    /// `state` on some `squares`, and the rest empty.
    #[inline]
    pub fn filled(squares: u64, state: State) -> Self {
        Self::new(if state.is_alive() { squares } else { 0 }, upper_planes(squares, state))
    }

    /// From the number of each square's state.
    pub fn from_states(states: &[u8; 64]) -> Self {
        let plane = |bytes: [u8; 64], bit: u32| {
            let eights: [u64; 8] = bytemuck::cast(bytes);
            u64::from_le_bytes(eights.map(|eight| gather(u64::from_le(eight) >> bit & spread(u8::MAX))))
        };
        let above_x = states.map(|state| state.saturating_sub(1));
        let used = u8::BITS - above_x.iter().fold(0, |all, above| all | above).leading_zeros();
        Self::new(plane(states.map(|state| state.min(1)), 0), (0..used).map(|bit| plane(above_x, bit)))
    }

    /// The reverse of [`Planes::from_states`].
    #[inline]
    pub fn to_states(self) -> [u8; 64] {
        let mut eights = self.live.to_le_bytes().map(spread);
        for (plane, bits) in self.upper().enumerate() {
            for (eight, bits) in eights.iter_mut().zip(bits.to_le_bytes()) {
                *eight += spread(bits) << plane;
            }
        }
        bytemuck::cast(eights.map(u64::to_le))
    }

    /// The squares that are not empty.
    #[inline]
    pub fn live(&self) -> u64 {
        self.live
    }

    /// The upper planes, of which the last may be clear.
    #[inline]
    pub fn upper(&self) -> impl ExactSizeIterator<Item = u64> {
        self.upper[..self.used].iter().copied()
    }

    #[inline]
    pub fn plane(&self, plane: usize) -> u64 {
        if plane == 0 { self.live } else { self.upper[plane - 1] }
    }

    /// The squares that hold `state`.
    #[inline]
    pub fn squares_of(&self, state: State) -> u64 {
        let Some(above_x) = state.0.checked_sub(1) else { return !self.live };
        let mut squares = if u32::from(above_x) >> self.used == 0 { self.live } else { 0 };
        for (plane, bits) in self.upper().enumerate() {
            squares &= if above_x >> plane & 1 == 1 { bits } else { !bits };
        }
        squares
    }

    #[inline]
    pub fn get(&self, bit: u32) -> State {
        if self.live >> bit & 1 == 1 { live_state(self.upper(), bit) } else { State::EMPTY }
    }

    /// Each live state that it has, with its squares.
    #[inline]
    pub fn by_state(self) -> impl Iterator<Item = (State, u64)> {
        let mut rest = self.live;
        std::iter::from_fn(move || {
            let state = self.get(ones(rest).next()?);
            let squares = self.squares_of(state);
            rest &= !squares;
            Some((state, squares))
        })
    }

    /// The highest state of any square, and at least X.
    #[inline]
    pub fn highest_state(&self) -> State {
        let mut candidates = self.live;
        let mut above_x = 0;
        for plane in (0..self.used).rev() {
            if candidates & self.upper[plane] != 0 {
                candidates &= self.upper[plane];
                above_x |= 1 << plane;
            }
        }
        State(1 + above_x)
    }

    /// With the same done to the bits of each plane.
    #[inline]
    pub fn map(&self, change: impl Fn(u64) -> u64) -> Self {
        Self::new(change(self.live), self.upper().map(&change))
    }

    /// Puts `state` on some `squares`, which must be empty.
    #[inline]
    pub fn add(&mut self, squares: u64, state: State) {
        self.live |= if state.is_alive() { squares } else { 0 };
        for (plane, bits) in upper_planes(squares, state).enumerate() {
            self.upper[plane] |= bits;
            self.used = self.used.max(plane + 1);
        }
    }

    /// Adds the cells of `other`, with the bits of each plane `moved` to squares that are empty here.
    #[inline]
    pub fn merge(&mut self, other: &Self, moved: impl Fn(u64) -> u64) {
        self.live |= moved(other.live);
        for (ours, theirs) in self.upper.iter_mut().zip(other.upper()) {
            *ours |= moved(theirs);
        }
        self.used = self.used.max(other.used);
    }

    /// With `new` in place of what some `squares` hold. It must be empty elsewhere.
    pub fn replaced(&self, squares: u64, new: &Self) -> Self {
        let upper = (0..self.used.max(new.used)).map(|plane| self.upper[plane] & !squares | new.upper[plane]);
        Self::new(self.live & !squares | new.live, upper)
    }
}

impl PartialEq for Planes {
    fn eq(&self, other: &Self) -> bool {
        self.live == other.live && self.upper == other.upper
    }
}

impl Eq for Planes {}

impl Hash for Planes {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.live.hash(state);
        self.upper().filter(|&bits| bits != 0).for_each(|bits| bits.hash(state));
    }
}
