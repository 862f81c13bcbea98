//! Any rule that has no logic of its own, worked out from its truth table.
//!
//! The table is a polynomial in eight inputs. Two inputs have only 16 polynomials between them, so those are worked out
//! first, and then just picked. Each further input joins two halves as `without ^ input & with`.

use std::ops::{BitAnd, BitXor};

use super::logic::{Logic, Row, Rows, Vector, Window, choose, count, halves, swapped};
use crate::rule::{Shapes, Terms, TruthTable, upright};

impl Logic<1> for &Shapes {
    const IS_BRIEF: bool = false;

    #[inline(always)]
    fn next<V: Vector>(&self, [window]: &[Window<V>; 1]) -> [[V; 1]; 2] {
        let [upper, lower] = halves(window);
        let mut inputs = [neighbors(&upper), neighbors(&lower)];
        if self.is_isotropic {
            inputs = [upright(inputs[0], swapped), upright(inputs[1], swapped)];
        }
        let [birth, survival] = look_up(&self.table, inputs);
        [[choose(upper[1].center, birth.0, survival.0)], [choose(lower[1].center, birth.1, survival.1)]]
    }
}

#[inline(always)]
fn neighbors<V: Vector>([a, b, c]: &Rows<V>) -> [V; 8] {
    [a.west, a.center, a.east, b.west, b.east, c.west, c.center, c.east]
}

pub struct Colors<'a>(pub &'a TruthTable);

impl Logic<2> for Colors<'_> {
    const IS_BRIEF: bool = false;

    #[inline(always)]
    fn next<V: Vector>(&self, [live, o]: &[Window<V>; 2]) -> [[V; 2]; 2] {
        let mut x = *live;
        for (x, o) in x.iter_mut().zip(o) {
            *x = Row::new(x.west ^ o.west, x.center ^ o.center, x.east ^ o.east);
        }
        let (x, o) = (halves(&x), halves(o));
        let [live, o] = look_up(self.0, [color_index(&x[0], &o[0]), color_index(&x[1], &o[1])]);
        [[live.0, o.0], [live.1, o.1]]
    }
}

/// The bits of the index that a two-color rule's table is made with.
#[inline(always)]
fn color_index<V: Vector>(x: &Rows<V>, o: &Rows<V>) -> [V; 8] {
    let [x1, x2, x4, x8] = count(x);
    let [o1, o2, o4, o8] = count(o);
    let eight = x8 | o8;
    [x[1].center | o[1].center, o[1].center, x1 | x8, x2, x4 | eight, o1 | o8, o2, o4 | eight]
}

/// The table's two outputs, for the inputs of two rows.
#[inline(always)]
fn look_up<V: Vector>(table: &TruthTable, [upper, lower]: [[V; 8]; 2]) -> [Both<V>; 2] {
    let ones = upper[0] | !upper[0];
    let (zero, one) = (Both(!ones, !ones), Both(ones, ones));
    let mut inputs = [zero; 8];
    for index in 0..8 {
        inputs[index] = Both(upper[index], lower[index]);
    }
    let [a, b, c, d, e, f, g, h] = inputs;
    let picks = [sums(zero, one, a), sums(b, one, a), sums(a & b, one, a), sums(b ^ a & b, one, a)];
    let products = [one, f, g, f & g, h, f & h, g & h, f & g & h];
    let mut outputs = [zero; 2];
    for (output, polynomial) in outputs.iter_mut().zip(&table.polynomials) {
        for Terms { factors, bits } in polynomial {
            let mut parts = [zero; 8];
            for (index, part) in parts.iter_mut().enumerate() {
                *part = picks.as_flattened()[(bits >> (4 * index)) as usize % 16];
            }
            let without = parts[0] ^ c & parts[1] ^ d & (parts[2] ^ c & parts[3]);
            let with = parts[4] ^ c & parts[5] ^ d & (parts[6] ^ c & parts[7]);
            *output = *output ^ products[usize::from(factors % 8)] & (without ^ e & with);
        }
    }
    outputs
}

/// A polynomial, with each choice of two more terms.
#[inline(always)]
fn sums<V: Vector>(rest: Both<V>, first: Both<V>, second: Both<V>) -> [Both<V>; 4] {
    [rest, rest ^ first, rest ^ second, rest ^ first ^ second]
}

/// A vector of each of the two rows that are stepped together, and so share the work of reading the table.
#[derive(Clone, Copy)]
struct Both<V>(V, V);

impl<V: Vector> BitAnd for Both<V> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0, self.1 & other.1)
    }
}

impl<V: Vector> BitXor for Both<V> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0, self.1 ^ other.1)
    }
}
