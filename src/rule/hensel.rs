//! Alan Hensel's letters for the shapes that live neighbors can form, up to turns and reflections.

use std::sync::LazyLock;

use super::Neighborhood;
use crate::grid::Transform;

/// One example of each shape of up to four neighbors, as a [`Neighborhood::ring`].
/// A shape of five or more has the letter of the shape of its gaps.
#[rustfmt::skip]
const SHAPES: [&[(char, u8)]; 5] = [
    &[],
    &[('c', 0b0100_0000), ('e', 0b1000_0000)],
    &[('a', 0b1100_0000), ('c', 0b0101_0000), ('e', 0b1010_0000), ('i', 0b1000_1000), ('k', 0b1001_0000),
      ('n', 0b0100_0100)],
    &[('a', 0b1110_0000), ('c', 0b0101_0100), ('e', 0b1010_1000), ('i', 0b1100_0001), ('j', 0b1100_0010),
      ('k', 0b1010_0100), ('n', 0b1101_0000), ('q', 0b1100_0100), ('r', 0b1100_1000), ('y', 0b1001_0100)],
    &[('a', 0b1111_0000), ('c', 0b0101_0101), ('e', 0b1010_1010), ('i', 0b1101_1000), ('j', 0b1100_1010),
      ('k', 0b1101_0010), ('n', 0b1101_0001), ('q', 0b1110_0100), ('r', 0b1110_1000), ('t', 0b1100_1001),
      ('w', 0b1100_0110), ('y', 0b1101_0100), ('z', 0b1100_1100)],
];

fn shapes(count: u32) -> &'static [(char, u8)] {
    SHAPES[count.min(8 - count) as usize]
}

/// The letters that may follow `count`, in alphabetical order.
pub fn letters(count: u32) -> String {
    shapes(count).iter().map(|&(letter, _)| letter).collect()
}

/// The letter of a neighborhood. With no neighbors or all eight there is only one shape, and no letter.
pub fn letter(around: Neighborhood) -> Option<char> {
    static LETTERS: LazyLock<Vec<Option<char>>> = LazyLock::new(|| Neighborhood::all().map(find_letter).collect());
    LETTERS[around.index()]
}

fn find_letter(around: Neighborhood) -> Option<char> {
    let rings = Transform::SQUARE.map(|transform| around.transformed(transform).ring());
    let listed = if around.count() > 4 { rings.map(|ring| !ring) } else { rings };
    shapes(around.count()).iter().find(|(_, shape)| listed.contains(shape)).map(|&(letter, _)| letter)
}
