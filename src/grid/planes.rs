//! How states are stored as bits.
//!
//! A *plane* has one bit for each square. Plane 0 marks the live cells, so that population and bounds read no other.
//! The planes after it hold, in binary, how far a live cell's state is above X, and are clear where plane 0 is:
//!
//! ```text
//!           -  X  O
//! plane 0   0  1  1
//! plane 1   0  0  1
//! ```

use std::array;
use std::ops::{BitAnd, BitOrAssign};

use super::State;

pub const PLANES: usize = 2;

/// How many states that many planes can hold.
pub const MAX_STATES: usize = 1 + (1 << (PLANES - 1));

/// The states of 64 squares, the leftmost in bit 0 of each plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Planes(pub [u64; PLANES]);

impl Planes {
    /// How many planes a rule of so many states uses.
    pub fn needed_for(states: usize) -> usize {
        1 + (states - 1).next_power_of_two().ilog2() as usize
    }

    /// `state` on some `squares`, and the rest empty.
    #[inline]
    pub fn filled(squares: u64, state: State) -> Self {
        let Some(above_x) = state.0.checked_sub(1) else { return Self::default() };
        let code = u64::from(above_x) << 1 | 1;
        Self(array::from_fn(|plane| squares * (code >> plane & 1)))
    }

    /// The squares that are not empty.
    #[inline]
    pub fn live(self) -> u64 {
        self.0[0]
    }

    /// The squares that hold `state`.
    #[inline]
    pub fn squares_of(self, state: State) -> u64 {
        let wanted = Self::filled(u64::MAX, state);
        let differing = (0..PLANES).fold(0, |differing, plane| differing | self.0[plane] ^ wanted.0[plane]);
        !differing
    }

    #[inline]
    pub fn get(self, bit: u32) -> State {
        let code = (0..PLANES).fold(0, |code, plane| code | (self.0[plane] >> bit & 1) << plane);
        let is_alive = code & 1;
        let above_x = code >> 1;
        State((is_alive + above_x) as u8)
    }

    /// The highest state of any square, and at least X.
    #[inline]
    pub fn highest_state(self) -> State {
        let mut candidates = self.live();
        let mut above_x = 0;
        for plane in (1..PLANES).rev() {
            if candidates & self.0[plane] != 0 {
                candidates &= self.0[plane];
                above_x |= 1 << (plane - 1);
            }
        }
        State(1 + above_x)
    }

    /// With `new` in place of what some `squares` hold. It must be empty elsewhere.
    #[inline]
    pub fn replaced(self, squares: u64, new: Self) -> Self {
        let mut result = self & !squares;
        result |= new;
        result
    }

    /// With the live cells of `top` over these.
    #[inline]
    pub fn painted(self, top: Self) -> Self {
        self.replaced(top.live(), top)
    }
}

/// Keeps some squares, and empties the rest.
impl BitAnd<u64> for Planes {
    type Output = Self;

    #[inline]
    fn bitand(self, squares: u64) -> Self {
        Self(self.0.map(|bits| bits & squares))
    }
}

/// Adds cells on squares that are empty here.
impl BitOrAssign for Planes {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 = array::from_fn(|plane| self.0[plane] | other.0[plane]);
    }
}
