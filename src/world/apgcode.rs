//! Catagolue's names for objects, such as `xq4_153`: a kind, a size or period, and the cells.
//!
//! The cells are in bands of five rows, parted by `z`. Each column of a band is one base-32 digit,
//! with the top row as its lowest bit. `w`, `x` and `y0` to `yz` stand for 2, 3 and 4 to 39 empty columns.

use std::collections::BTreeMap;

use nom::branch::alt;
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::all_consuming;
use nom::multi::{many0, separated_list1};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::Pattern;
use super::memo::Memo;
use super::motion::{Motion, phases};
use super::shape::Shape;
use crate::error::{invalid, quoted};
use crate::grid::{CellSet, Transform, ones};
use crate::{Cell, Result, Rule};

/// Empty space takes room in a code, so a larger object has none.
const MAX_SIDE: i64 = 10_000;

/// The code of cells that repeat within `limit` generations. It is the same for all that the rule cannot tell apart.
pub fn of(cells: &CellSet, rule: &Rule, limit: u64) -> Result<Option<String>> {
    thread_local!(static KNOWN: Memo<Option<String>> = Memo::default());
    let (shape, _) = Shape::of(cells)?;
    KNOWN.with(|known| known.get(&shape, rule, Option::is_some, |shape| work_out(shape, rule, limit)))
}

fn work_out(shape: &CellSet, rule: &Rule, limit: u64) -> Result<Option<String>> {
    let Some(motion) = Motion::of(shape, rule, limit)? else { return Ok(None) };
    if motion.envelope.rows.max(motion.envelope.cols) > MAX_SIDE {
        return Ok(None);
    }
    // Of all phases and orientations the shortest wins, and then the first in the alphabet.
    let mut best: Option<String> = None;
    let symmetries = symmetries(rule)?;
    for phase in phases(shape, rule, motion.period)? {
        let phase = phase?;
        for &symmetry in &symmetries {
            let code = encode(&phase.transformed(symmetry)?);
            if best.as_ref().is_none_or(|best| (code.len(), &code) < (best.len(), best)) {
                best = Some(code);
            }
        }
    }
    Ok(best.map(|code| match motion.period {
        period if motion.travels() => format!("xq{period}_{code}"),
        1 => format!("xs{}_{code}", shape.population()),
        period => format!("xp{period}_{code}"),
    }))
}

/// They are kept like an answer about the empty shape, since those of a large rule table take long to find.
fn symmetries(rule: &Rule) -> Result<Vec<Transform>> {
    thread_local!(static KNOWN: Memo<Vec<Transform>> = Memo::default());
    KNOWN.with(|known| known.get(&Shape::Small([0; 16]), rule, |_| true, |_| rule.symmetries()))
}

fn encode(cells: &CellSet) -> String {
    let mut columns: BTreeMap<(i64, i64), u32> = BTreeMap::new();
    for (row, col, _) in cells.cells() {
        *columns.entry((row / 5, col)).or_default() |= 1 << (row % 5);
    }
    let mut code = String::new();
    let mut current_band = 0;
    let mut next_col = 0;
    for ((band, col), bits) in columns {
        while current_band < band {
            code.push('z');
            current_band += 1;
            next_col = 0;
        }
        let mut gap = col - next_col;
        while gap >= 4 {
            code.push('y');
            code.extend(char::from_digit((gap.min(39) - 4) as u32, 36));
            gap -= gap.min(39);
        }
        code.push_str(["", "0", "w", "x"][gap as usize]);
        code.extend(char::from_digit(bits, 32));
        next_col = col + 1;
    }
    code
}

impl Pattern {
    /// Whether `text` begins as an apgcode does.
    pub(crate) fn is_apgcode(text: &str) -> bool {
        prefix(text).is_ok()
    }

    pub(crate) fn from_apgcode(code: &str) -> Result<Self> {
        let digit =
            |radix: u32| satisfy(move |c| c.is_digit(radix) && !c.is_uppercase()).map_opt(move |c| c.to_digit(radix));
        // Each is a width and the bits of its column.
        let columns = alt((
            digit(32).map(|bits| (1, bits)),
            char('w').map(|_| (2, 0)),
            char('x').map(|_| (3, 0)),
            preceded(char('y'), digit(36)).map(|more| (4 + i64::from(more), 0)),
        ));
        let parsed = all_consuming((prefix, separated_list1(char('z'), many0(columns)))).parse(code);
        let Ok((_, ((kind, number), bands))) = parsed else {
            return Err(invalid!(
                "{} is not an apgcode: after the `_` come only digits and small letters",
                quoted(code)
            ));
        };
        let mut cells = Vec::new();
        for (band, columns) in (0..).zip(bands) {
            let mut col = 0;
            for (width, bits) in columns {
                cells.extend(ones(bits.into()).map(|bit| (5 * band + i64::from(bit), col, Cell::X)));
                col += width;
            }
        }
        // The number is the population of a still life, and the period of anything else.
        let agrees = if kind == 's' { number.parse() == Ok(cells.len()) } else { !cells.is_empty() };
        if !agrees {
            return Err(invalid!(
                "the apgcode {} has {} cells, which its start does not agree with",
                quoted(code),
                cells.len()
            ));
        }
        Self::from_cells(cells)
    }
}

fn prefix(input: &str) -> IResult<&str, (char, &str), ()> {
    (char('x'), one_of("spq"), digit1, char('_')).map(|(_, kind, number, _)| (kind, number)).parse(input)
}
