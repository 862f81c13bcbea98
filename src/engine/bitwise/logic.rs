//! Rules as bitwise arithmetic: each bit of a vector is a different square.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A word or a vector of words.
pub trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<V: Copy + BitAnd<Output = V> + BitOr<Output = V> + BitXor<Output = V> + Not<Output = V>> Bits for V {}

/// The sum of two bits, as ones and twos.
#[inline(always)]
fn add2<V: Bits>(a: V, b: V) -> [V; 2] {
    [a ^ b, a & b]
}

/// The sum of three bits, as ones and twos.
#[inline(always)]
fn add3<V: Bits>(a: V, b: V, c: V) -> [V; 2] {
    [a ^ b ^ c, a & b | (a ^ b) & c]
}

#[inline(always)]
pub fn choose<V: Bits>(select: V, low: V, high: V) -> V {
    select & high | !select & low
}

/// A row of one plane, lined up with its neighbors to each side. Its sums serve three rows of output.
#[derive(Clone, Copy)]
pub struct Row<V> {
    pub west: V,
    pub center: V,
    pub east: V,
    sides: [V; 2],
    total: [V; 2],
}

impl<V: Bits> Row<V> {
    #[inline(always)]
    pub fn new(west: V, center: V, east: V) -> Self {
        Self { west, center, east, sides: add2(west, east), total: add3(west, east, center) }
    }
}

/// The rows above, at and below the squares being stepped.
pub type Rows<V> = [Row<V>; 3];

/// The number of live neighbors, as ones and four things that are each worth two.
#[inline(always)]
pub fn tally<V: Bits>([above, here, below]: &Rows<V>) -> (V, [V; 4]) {
    let [ones, carry] = add3(above.total[0], below.total[0], here.sides[0]);
    (ones, [above.total[1], below.total[1], here.sides[1], carry])
}

/// The squares with two neighbors or more, from the twos of a [`tally`].
#[inline(always)]
pub fn two_or_more<V: Bits>([a, b, c, d]: [V; 4]) -> V {
    a | b | c | d
}

/// Those with two or three, which is where just one of the twos is set.
#[inline(always)]
pub fn two_or_three<V: Bits>([a, b, c, d]: [V; 4]) -> V {
    (a ^ b ^ c ^ d) & !(a & b | c & d)
}

/// The number of live neighbors in binary, lowest bit first.
#[inline(always)]
pub fn count<V: Bits>(rows: &Rows<V>) -> [V; 4] {
    let (ones, [a, b, c, d]) = tally(rows);
    let [odd, four] = add3(a, b, c);
    let [twos, another_four] = add2(odd, d);
    let [fours, eights] = add2(four, another_four);
    [ones, twos, fours, eights]
}

#[inline(always)]
fn conway<V: Bits>(rows: &Rows<V>) -> V {
    let (ones, twos) = tally(rows);
    two_or_three(twos) & (ones | rows[1].center)
}

/// The next live and O planes under Immigration.
#[inline(always)]
pub fn immigration<V: Bits>([live, o]: &[Rows<V>; 2]) -> [V; 2] {
    let next = conway(live);
    // A newborn has three parents, so any two of them are a majority.
    let (_, twos) = tally(o);
    [next, next & choose(live[1].center, two_or_more(twos), o[1].center)]
}

/// Takes the rows of the next generation, top to bottom.
pub trait Sink<V, const PLANES: usize> {
    fn push(&mut self, planes: [V; PLANES]);
}

/// A rule, ready to run on vectors.
pub trait Logic<V, const PLANES: usize> {
    /// Whether a row takes so few operations that those which line it up are worth saving.
    const IS_BRIEF: bool = true;

    /// Works out one row. The result may be held back until [`Logic::flush`].
    fn feed(&mut self, rows: &[Rows<V>; PLANES], sink: &mut impl Sink<V, PLANES>);

    #[inline(always)]
    fn flush(&mut self, _sink: &mut impl Sink<V, PLANES>) {}
}

pub struct Conway;

impl<V: Bits> Logic<V, 1> for Conway {
    #[inline(always)]
    fn feed(&mut self, [rows]: &[Rows<V>; 1], sink: &mut impl Sink<V, 1>) {
        sink.push([conway(rows)]);
    }
}

pub struct Immigration;

impl<V: Bits> Logic<V, 2> for Immigration {
    #[inline(always)]
    fn feed(&mut self, rows: &[Rows<V>; 2], sink: &mut impl Sink<V, 2>) {
        sink.push(immigration(rows));
    }
}

/// Any B/S rule. For each count: all ones if it gives birth, and all ones if survival differs from that.
pub struct Counts<V>([[V; 2]; 9]);

impl<V: Bits> Counts<V> {
    #[inline(always)]
    pub fn new(zero: V, birth: u16, survival: u16) -> Self {
        let mut outcomes = [[zero; 2]; 9];
        for (n, outcome) in outcomes.iter_mut().enumerate() {
            let all = [zero, !zero];
            *outcome = [all[usize::from(birth >> n & 1)], all[usize::from((birth ^ survival) >> n & 1)]];
        }
        Self(outcomes)
    }

    #[inline(always)]
    fn at(&self, count: usize, alive: V) -> V {
        self.0[count][0] ^ alive & self.0[count][1]
    }

    /// The outcome among the four counts that begin at `first`.
    #[inline(always)]
    fn among(&self, first: usize, alive: V, ones: V, twos: V) -> V {
        let low = choose(ones, self.at(first, alive), self.at(first + 1, alive));
        choose(twos, low, choose(ones, self.at(first + 2, alive), self.at(first + 3, alive)))
    }
}

impl<V: Bits> Logic<V, 1> for Counts<V> {
    #[inline(always)]
    fn feed(&mut self, [rows]: &[Rows<V>; 1], sink: &mut impl Sink<V, 1>) {
        let alive = rows[1].center;
        let [ones, twos, fours, eights] = count(rows);
        let below_eight = choose(fours, self.among(0, alive, ones, twos), self.among(4, alive, ones, twos));
        sink.push([choose(eights, below_eight, self.at(8, alive))]);
    }
}
