//! Rules as bitwise arithmetic: each bit of a vector is a different square.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{Simd, u64x2, u64x4};

/// A word or a vector of words.
pub trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<V: Copy + BitAnd<Output = V> + BitOr<Output = V> + BitXor<Output = V> + Not<Output = V>> Bits for V {}

/// A vector of words. An operation with a single word applies it to each of them.
pub trait Vector: Bits + BitAnd<u64, Output = Self> + BitXor<u64, Output = Self> {
    /// Whether a [gate](Self::gate) is one operation. The compiler finds some by itself, but none that uses an input twice.
    const HAS_GATES: bool = false;

    /// Any function of three bits, given its value for [`A`], [`B`] and [`C`].
    #[inline(always)]
    fn gate<const TABLE: i32>([a, b, c]: [Self; 3]) -> Self {
        let entry = |index: i32| (a | !a) & u64::from(TABLE >> index & 1 == 1).wrapping_neg();
        let half = |first: i32| {
            choose(b, choose(c, entry(first), entry(first + 1)), choose(c, entry(first + 2), entry(first + 3)))
        };
        choose(a, half(0), half(4))
    }
}

impl<S: Simd> Vector for u64x2<S> {}
impl<S: Simd> Vector for u64x4<S> {}

/// It stands in for AVX-512.
#[cfg(test)]
impl<S: Simd> Vector for fearless_simd::u64x8<S> {
    const HAS_GATES: bool = true;
}

/// A gate's three inputs, in all eight cases.
const A: i32 = 0b1111_0000;
const B: i32 = 0b1100_1100;
const C: i32 = 0b1010_1010;
const PARITY: i32 = A ^ B ^ C;

/// The table of a gate that follows most of its inputs.
const fn majority(a: i32, b: i32, c: i32) -> i32 {
    a & b | (a | b) & c
}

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

/// Whether three bits are not all alike, which is to say that their sum is one or two.
#[inline(always)]
fn is_mixed<V: Bits>(a: V, b: V, c: V) -> V {
    (a ^ b) | (a ^ c)
}

#[inline(always)]
pub fn choose<V: Bits>(select: V, low: V, high: V) -> V {
    select & high | !select & low
}

/// Two vectors, with each other's bits where a condition holds.
#[inline(always)]
pub fn swapped<V: Vector>(condition: V, a: V, b: V) -> [V; 2] {
    const CHOICE: i32 = A & C | !A & B;
    if V::HAS_GATES {
        return [V::gate::<CHOICE>([condition, a, b]), V::gate::<CHOICE>([condition, b, a])];
    }
    let difference = (a ^ b) & condition;
    [a ^ difference, b ^ difference]
}

/// A row of one plane, lined up with its neighbors to each side. Its sums serve three rows of output.
#[derive(Clone, Copy)]
pub struct Row<V> {
    pub west: V,
    pub center: V,
    pub east: V,
    sides: [V; 2],
    pub total: [V; 2],
    /// The total again, as Life takes it without gates.
    is_odd: V,
    is_mixed: V,
}

impl<V: Bits> Row<V> {
    #[inline(always)]
    pub fn new(west: V, center: V, east: V) -> Self {
        let (total, is_mixed) = (add3(west, east, center), is_mixed(west, east, center));
        Self { west, center, east, sides: add2(west, east), total, is_odd: total[0], is_mixed }
    }

    /// The same row, told where its center differs from its east. That is where its west differs from its center, a square
    /// further on. So a shift gives it, and then Life needs neither the east nor one of its operations.
    #[inline(always)]
    pub fn knowing(self, differs_from_east: V) -> Self {
        Self { is_odd: self.west ^ differs_from_east, is_mixed: (self.west ^ self.center) | differs_from_east, ..self }
    }

    #[inline(always)]
    pub fn parts(&mut self) -> [&mut V; 9] {
        let Self { west, center, east, sides: [a, b], total: [c, d], is_odd, is_mixed } = self;
        [west, center, east, a, b, c, d, is_odd, is_mixed]
    }
}

impl<V: Vector> Row<V> {
    /// [`Row::new`], by gates if there are any.
    #[inline(always)]
    pub fn gated(west: V, center: V, east: V) -> Self {
        let row = Self::new(west, center, east);
        if !V::HAS_GATES {
            return row;
        }
        // Twos that came from the ones would save a copy, since a gate overwrites an input, but would come later.
        let ones = V::gate::<PARITY>([west, center, east]);
        Self { total: [ones, V::gate::<{ majority(A, B, C) }>([east, center, west])], ..row }
    }
}

/// The rows above, at and below the squares being stepped.
pub type Rows<V> = [Row<V>; 3];

/// Two rows that are stepped together, between the row above and the row below.
pub type Window<V> = [Row<V>; 4];

/// What the upper of the two rows sees, and what the lower does.
#[inline(always)]
pub fn halves<V: Bits>(&[a, b, c, d]: &Window<V>) -> [Rows<V>; 2] {
    [[a, b, c], [b, c, d]]
}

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

/// The next live and O planes under Immigration.
#[inline(always)]
pub fn immigration<V: Bits>([live, o]: &[Rows<V>; 2]) -> [V; 2] {
    let (ones, twos) = tally(live);
    colored(two_or_three(twos) & (ones | live[1].center), live, o)
}

/// The `next` live plane, with its O plane.
#[inline(always)]
fn colored<V: Bits>(next: V, live: &Rows<V>, o: &Rows<V>) -> [V; 2] {
    // A newborn has three parents, so any two of them are a majority.
    let (_, twos) = tally(o);
    [next, next & choose(live[1].center, two_or_more(twos), o[1].center)]
}

/// A rule, ready to run on vectors.
pub trait Logic<const PLANES: usize> {
    /// Whether it just counts neighbors. Then it takes so few operations that those around it are worth saving.
    const IS_BRIEF: bool = true;
    const IS_LIFE: bool = false;

    /// The next generation of the middle two rows.
    fn next<V: Vector>(&self, windows: &[Window<V>; PLANES]) -> [[V; PLANES]; 2];
}

/// Life in 16½ operations a word: 5 for a row's total, half of the 3 that two rows share, and 10 more. With gates of three
/// inputs it takes 7½: 2, half of 3, and 4 more. Searches among circuits found these two.
///
/// A square lives if its 3×3 holds three cells, or four of which it is one. Those are the two totals whose half, rounded
/// up, is two.
pub struct Conway;

impl Conway {
    /// Whether a square lives, given the three rows of its 3×3. What the first two make is the same for two squares.
    #[inline(always)]
    fn lives<V: Vector>(rows: [&Row<V>; 3], is_alive: V) -> V {
        if V::HAS_GATES {
            return Self::lives_by_gates([rows[0].total, rows[1].total, rows[2].total], is_alive);
        }
        let ones = [rows[0].is_odd, rows[1].is_odd, rows[2].is_odd];
        let twos = [ones[0] ^ rows[0].is_mixed, ones[1] ^ rows[1].is_mixed, ones[2] ^ rows[2].is_mixed];
        let is_odd = ones[0] ^ ones[1] ^ ones[2];
        // The half is the sum of the twos, plus one if the ones differ, or plus two if all are set.
        let ones_differ = is_mixed(ones[0], ones[1], ones[2]);
        let half_is_odd = twos[0] ^ twos[1] ^ twos[2] ^ ones_differ;
        // An even half is two when just one of these holds.
        let is_two_if_even = (ones_differ | rows[2].is_mixed) ^ (twos[0] & twos[1]);
        !half_is_odd & (is_odd | is_alive) & is_two_if_even
    }

    /// The same from the rows' totals, with no more than five gates in a chain. A block waits for that in each generation.
    #[inline(always)]
    fn lives_by_gates<V: Vector>(
        [[a_ones, a_twos], [b_ones, b_twos], [c_ones, c_twos]]: [[V; 2]; 3],
        is_alive: V,
    ) -> V {
        // Without the last row's two, the half is 1 + `many` + `more`. That makes a half of 4 into 3, which is as dead,
        // and one of 0 into 1, but then the square is empty and the total even.
        let many = V::gate::<{ majority(A, B, C) }>([b_twos, a_ones, a_twos]);
        let some = V::gate::<{ majority(A, !B, C) }>([b_twos, a_ones, a_twos]);
        let nearly = V::gate::<{ majority(A, B, C) }>([b_ones, a_ones, some]);
        let more = V::gate::<{ majority(A, B, C) }>([c_ones, some, nearly]);
        let half_is_two = V::gate::<{ PARITY & !majority(A, B, C) }>([c_twos, many, more]);
        let is_odd = V::gate::<PARITY>([b_ones, a_ones, c_ones]);
        V::gate::<{ (A | B) & C }>([is_alive, is_odd, half_is_two])
    }
}

impl Logic<1> for Conway {
    const IS_LIFE: bool = true;

    #[inline(always)]
    fn next<V: Vector>(&self, [[above, upper, lower, below]]: &[Window<V>; 1]) -> [[V; 1]; 2] {
        [[Self::lives([upper, lower, above], upper.center)], [Self::lives([upper, lower, below], lower.center)]]
    }
}

pub struct Immigration;

impl Logic<2> for Immigration {
    #[inline(always)]
    fn next<V: Vector>(&self, [live, o]: &[Window<V>; 2]) -> [[V; 2]; 2] {
        let [[upper], [lower]] = Conway.next(&[*live]);
        let (live, o) = (halves(live), halves(o));
        [colored(upper, &live[0], &o[0]), colored(lower, &live[1], &o[1])]
    }
}

/// Any B/S rule, as a polynomial in the bits of the count, where adding is exclusive or.
///
/// For each product of those bits, it has all ones if that is a term, and all ones if it is one times the square itself.
pub struct Counts([[u64; 2]; 9]);

impl Counts {
    pub fn new(birth: u16, survival: u16) -> Self {
        // A product is a term if an odd number of the counts that have only its bits give life.
        const COUNTS_WITHIN: [u16; 9] = [0x1, 0x3, 0x5, 0xf, 0x11, 0x33, 0x55, 0xff, 0x101];
        let all_if_odd = |counts: u16| u64::from(counts.count_ones() % 2).wrapping_neg();
        Self(std::array::from_fn(|product| {
            [birth, birth ^ survival].map(|counts| all_if_odd(counts & COUNTS_WITHIN[product]))
        }))
    }

    #[inline(always)]
    fn factor<V: Vector>(&self, product: usize, alive: V) -> V {
        alive & self.0[product][1] ^ self.0[product][0]
    }

    /// The four terms that begin at `first`, without the higher bits that they share.
    #[inline(always)]
    fn four_terms<V: Vector>(&self, first: usize, alive: V, ones: V, twos: V) -> V {
        let low = self.factor(first, alive) ^ ones & self.factor(first + 1, alive);
        low ^ twos & (self.factor(first + 2, alive) ^ ones & self.factor(first + 3, alive))
    }

    #[inline(always)]
    fn lives<V: Vector>(&self, rows: &Rows<V>) -> V {
        let alive = rows[1].center;
        let [ones, twos, fours, eights] = count(rows);
        let below_eight = self.four_terms(0, alive, ones, twos) ^ fours & self.four_terms(4, alive, ones, twos);
        below_eight ^ eights & self.factor(8, alive)
    }
}

impl Logic<1> for Counts {
    #[inline(always)]
    fn next<V: Vector>(&self, [window]: &[Window<V>; 1]) -> [[V; 1]; 2] {
        let [upper, lower] = halves(window);
        [[self.lives(&upper)], [self.lives(&lower)]]
    }
}

/// Moves each plane's window on by a row.
#[inline(always)]
pub fn slide<V: Copy, const PLANES: usize>(windows: &mut [Window<V>; PLANES], next: [Row<V>; PLANES]) {
    for plane in 0..PLANES {
        let [_, b, c, d] = windows[plane];
        windows[plane] = [b, c, d, next[plane]];
    }
}
