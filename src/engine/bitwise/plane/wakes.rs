//! Which tiles are visited in this round, and which in the next.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x8, u32x8};

use super::index::EMPTY_TILE;
use super::squares::Directions;
use crate::Result;
use crate::grid::ones;

#[derive(Default)]
pub struct Wakes {
    pub awake: List,
    /// Those that are to be visited next, as often as they were woken.
    pub woken: List,
    /// For each that is awake, the directions in which the changes of its visit reach.
    pub reached: Vec<Directions>,
    /// The last round for which each tile was listed as awake. Rounds count from 1, and then start over.
    listed_for: Vec<u8>,
    round: u8,
}

impl Wakes {
    /// Makes room for all that a round's visits can note.
    #[inline]
    pub fn reserve(&mut self) -> Result<()> {
        grow(&mut self.reached, self.awake.len)?;
        self.woken.reserve(9 * self.awake.len)
    }

    /// Wakes some of nine tiles.
    pub fn wake(&mut self, around: &[u32; 9], directions: Directions) -> Result<()> {
        self.woken.reserve(9)?;
        let mut woken = self.woken.writer();
        ones(directions.into()).for_each(|direction| woken.push_if(around[direction as usize], true));
        Ok(())
    }

    /// Begins a round with all of so many tiles awake.
    pub fn begin_with_all(&mut self, tiles: usize) -> Result<()> {
        (self.awake.len, self.woken.len) = (0, 0);
        self.awake.reserve(tiles)?;
        let mut awake = self.awake.writer();
        (EMPTY_TILE + 1..tiles as u32).for_each(|tile| awake.push_if(tile, true));
        Ok(())
    }

    /// Makes those that were woken, of so many tiles, the ones that are awake.
    #[inline]
    pub fn begin_round(&mut self, tiles: usize) -> Result<()> {
        if self.round == u8::MAX {
            self.round = 0;
            self.listed_for.fill(0);
        }
        self.round += 1;
        grow(&mut self.listed_for, tiles)?;
        self.awake.len = 0;
        self.awake.reserve(tiles)?;
        let (mut awake, listed_for, round) = (self.awake.writer(), self.listed_for.as_mut_slice(), self.round);
        listed_for[EMPTY_TILE as usize] = round;
        for &tile in self.woken.as_slice() {
            awake.push_if(tile, std::mem::replace(&mut listed_for[tile as usize], round) != round);
        }
        self.woken.len = 0;
        Ok(())
    }
}

/// Tiles' numbers. They are written after the end, and only then is it moved past those that belong, which takes no branch.
#[derive(Default)]
pub struct List {
    numbers: Vec<u32>,
    len: usize,
}

impl List {
    #[inline(always)]
    pub fn as_slice(&self) -> &[u32] {
        &self.numbers[..self.len]
    }

    #[inline]
    fn reserve(&mut self, more: usize) -> Result<()> {
        grow(&mut self.numbers, self.len + more)
    }

    #[inline(always)]
    pub fn writer(&mut self) -> Writer<'_> {
        Writer { numbers: &mut self.numbers, end: self.len, len: &mut self.len }
    }
}

/// Adds to a list that has room, with its end in a register.
pub struct Writer<'a> {
    numbers: &'a mut [u32],
    end: usize,
    len: &'a mut usize,
}

impl Writer<'_> {
    #[inline(always)]
    fn push_if(&mut self, tile: u32, belongs: bool) {
        self.numbers[self.end] = tile;
        self.end += usize::from(belongs);
    }

    /// Adds some of nine tiles.
    #[inline(always)]
    pub fn push_some<S: Simd>(&mut self, simd: S, around: &[u32; 9], directions: Directions) {
        let (room, first_eight) = (&mut self.numbers[self.end..][..9], directions as u8);
        let chosen = u32x8::from_slice(simd, &around[..8]).compress(mask32x8::from_bitmask(simd, first_eight.into()));
        chosen.store_slice(&mut room[..8]);
        room[first_eight.count_ones() as usize] = around[8];
        self.end += directions.count_ones() as usize;
    }
}

impl Drop for Writer<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.len = self.end;
    }
}

/// Makes it at least so long, with zeros.
#[inline]
fn grow<T: Copy + Default>(items: &mut Vec<T>, len: usize) -> Result<()> {
    if items.len() < len {
        items.try_reserve(len - items.len())?;
        items.resize(len, T::default());
    }
    Ok(())
}
