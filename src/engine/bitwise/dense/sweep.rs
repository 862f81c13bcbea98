//! Several generations of some lines, each a little behind the one before.

use super::super::isa::Isa;
use super::super::kernel::Task;
use super::super::logic::{Logic, Row, Window, slide};
use super::weave::{Mask, Weave};

/// The generations take turns at this many lines. Within a turn, two of a step's three lines were in the step before, and
/// so are in the nearest cache.
pub const LINES_PER_TURN: usize = 8;

/// The end of a part at which a sweep begins. A rule that can be woven is the same upside down.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Top,
    Bottom,
}

#[derive(Clone, Copy)]
pub struct Sweep<'a> {
    pub weave: &'a Weave,
    pub generations: usize,
    pub from: End,
    /// These two are the part's.
    pub depth: usize,
    pub outside: &'a [(isize, Mask)],
}

impl Sweep<'_> {
    /// Goes on through lines of which some are `swept` already. They begin with a ghost for each generation. The results
    /// gather at the start, and are two lines fewer for each generation.
    pub fn go_on(self, lines: &mut [&mut [u64]], swept: usize) {
        self.weave.kernel.run(Turns { sweep: self, lines, swept });
    }
}

struct Turns<'a, 'b> {
    sweep: Sweep<'a>,
    lines: &'a mut [&'b mut [u64]],
    swept: usize,
}

impl Task for Turns<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, L: Logic<PLANES>, const PLANES: usize>(self, isa: I, logic: &L) {
        if const { !L::IS_BRIEF && PLANES > 1 } {
            return;
        }
        let Self { sweep: Sweep { weave, generations, from, depth, outside }, lines, swept } = self;
        let (len, border, depth) = (weave.line_len(), weave.border, depth as isize);
        // Knowing this, the compiler leaves out much code for lines that are shorter.
        assert!(len >= 4 * PLANES * I::LANES, "a line has two words and two ghosts");
        let last = lines.len().saturating_sub(2);
        // Each generation has a line less at each end, and is two places behind the one before.
        for front in (swept.saturating_sub(2)..last).step_by(LINES_PER_TURN) {
            let end = (front + LINES_PER_TURN).min(last);
            for taken in 0..generations {
                for place in front.saturating_sub(2 * taken)..end.saturating_sub(2 * taken) {
                    let [above, here, below, ..] = &mut lines[place..] else { unreachable!("the front stops short") };
                    let above = &mut above[..len];
                    step_line(isa, logic, above, &here[..len], &below[..len]);
                    for plane in 0..PLANES {
                        border.draw(isa, above, plane, PLANES);
                    }
                    let line = (place + taken + 1) as isize - generations as isize;
                    if line < 0 || line >= depth {
                        let line = if from == End::Top { line } else { depth - 1 - line };
                        for (_, mask) in outside.iter().filter(|&&(outside, _)| outside == line) {
                            clear(isa, above, mask);
                        }
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn clear<I: Isa>(isa: I, line: &mut [u64], mask: &Mask) {
    let kept = !isa.load(mask);
    for vector in line.chunks_exact_mut(I::LANES) {
        I::store(isa.load(vector) & kept, vector);
    }
}

/// Writes the next generation of a line over the line above it. The logic's rows are the board's columns here.
#[inline(always)]
fn step_line<I: Isa, const PLANES: usize>(
    isa: I,
    logic: &impl Logic<PLANES>,
    above: &mut [u64],
    here: &[u64],
    below: &[u64],
) {
    let size = PLANES * I::LANES;
    let ghost = column::<I, PLANES>(isa, [above, here, below], 0);
    let mut windows = [[ghost[0]; 4]; PLANES];
    slide(&mut windows, ghost);
    slide(&mut windows, column(isa, [above, here, below], size));
    let (start, above) = above.split_at_mut(2 * size);
    let mut behind = &mut start[size..];
    // Two pairs at a time, which leaves each window in the registers that it began in.
    let mut fours = above.chunks_exact_mut(4 * size);
    let (heres, belows) = (here[2 * size..].chunks_exact(4 * size), below[2 * size..].chunks_exact(4 * size));
    let rest = [heres.remainder(), belows.remainder()];
    for (above, (here, below)) in (&mut fours).zip(heres.zip(belows)) {
        let (first, second) = above.split_at_mut(2 * size);
        behind = step_pair(isa, logic, &mut windows, behind, first, [here, below]);
        behind = step_pair(isa, logic, &mut windows, behind, second, [&here[2 * size..], &below[2 * size..]]);
    }
    if !rest[0].is_empty() {
        step_pair(isa, logic, &mut windows, behind, fours.into_remainder(), rest);
    }
}

/// Takes in two more words. That completes the word `behind` them and the first of them, and leaves the second behind.
#[inline(always)]
fn step_pair<'a, I: Isa, const PLANES: usize>(
    isa: I,
    logic: &impl Logic<PLANES>,
    windows: &mut [Window<I::Vector>; PLANES],
    behind: &mut [u64],
    above: &'a mut [u64],
    [here, below]: [&[u64]; 2],
) -> &'a mut [u64] {
    let size = PLANES * I::LANES;
    slide(windows, column(isa, [above, here, below], 0));
    slide(windows, column(isa, [above, here, below], size));
    let [west, east] = logic.next(windows);
    I::store_planes(west, behind);
    I::store_planes(east, above);
    &mut above[size..]
}

#[inline(always)]
fn column<I: Isa, const PLANES: usize>(isa: I, lines: [&[u64]; 3], word: usize) -> [Row<I::Vector>; PLANES] {
    let mut planes = [Row::new(isa.zero(), isa.zero(), isa.zero()); PLANES];
    for (plane, column) in planes.iter_mut().enumerate() {
        let at = word + plane * I::LANES;
        *column = Row::gated(isa.load(&lines[0][at..]), isa.load(&lines[1][at..]), isa.load(&lines[2][at..]));
    }
    planes
}
