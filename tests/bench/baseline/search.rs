//! Plain alpha-beta on `outlook(4)`, with no transposition table, deepened until its time ends.

use std::time::Instant;

use rustc_hash::FxHashSet;

use crate::board::{Board, Move, Plane, Shape, Square, combine, count, squares};

const ROOT_WIDTH: usize = 24;
/// Below the root, so many adds are crossed with so many removals, and so many of those moves are followed.
const ADDS: usize = 6;
const REMOVALS: usize = 4;
const WIDTH: usize = 8;
const WON: f32 = 1000.0;

pub struct Search {
    pub shape: Shape,
    pub deadline: Instant,
}

/// A move, the board that it leaves, and its score for the mover.
#[derive(Clone, Copy)]
struct Candidate {
    choice: Move,
    next: Board,
    score: f32,
}

impl Search {
    pub fn best_move(&self, board: &Board) -> Move {
        if let Some(win) = self.winning_move(board) {
            return win;
        }
        let adds = self.adds(board);
        let moves =
            squares(board.theirs).flat_map(|remove| adds.iter().map(move |&add| Move { add, remove: Some(remove) }));
        let mut candidates = self.ranked(board, moves);
        for depth in 1..64 {
            let first = candidates[0];
            let mut best = f32::NEG_INFINITY;
            for index in 0..candidates.len() {
                if index >= ROOT_WIDTH && best > -WON {
                    break;
                }
                let Some(value) = self.value_of(&candidates[index], depth, best, f32::INFINITY) else {
                    return candidates[0].choice;
                };
                if value > best {
                    best = value;
                    candidates[..=index].rotate_right(1);
                }
            }
            if best.abs() >= WON {
                return if best > 0.0 { candidates[0].choice } else { first.choice };
            }
        }
        candidates[0].choice
    }

    /// The value of a move to its maker, `depth` turns ahead; or `None` once the time is up.
    fn value_of(&self, candidate: &Candidate, depth: u32, alpha: f32, beta: f32) -> Option<f32> {
        let next = &candidate.next;
        let won = WON + depth as f32;
        match (count(next.theirs), count(next.mine)) {
            (0, 0) => return Some(0.0),
            (0, _) => return Some(-won - 1.0),
            (_, 0) => return Some(won + 1.0),
            _ if self.winning_move(next).is_some() => return Some(-won),
            _ if depth == 1 => return Some(candidate.score),
            _ if Instant::now() >= self.deadline => return None,
            _ => {}
        }
        let mut value = beta;
        for reply in self.promising(next).iter().take(WIDTH) {
            value = value.min(-self.value_of(reply, depth - 1, -value, -alpha)?);
            if value <= alpha {
                break;
            }
        }
        Some(value)
    }

    fn adds(&self, board: &Board) -> Vec<Option<Square>> {
        let live = combine(board.mine, board.theirs, |mine, theirs| mine | theirs);
        let adds: Vec<_> = squares(combine(self.shape.squares, live, |all, live| all & !live)).map(Some).collect();
        if adds.is_empty() { vec![None] } else { adds }
    }

    fn promising(&self, board: &Board) -> Vec<Candidate> {
        let adds = self.ranked(board, self.adds(board).into_iter().map(|add| Move { add, remove: None }));
        let removals = squares(board.theirs).map(|remove| Move { add: None, remove: Some(remove) });
        let removals = self.ranked(board, removals);
        let crossed = removals.iter().take(REMOVALS).flat_map(|removal| {
            adds.iter().take(ADDS).map(|add| Move { add: add.choice.add, remove: removal.choice.remove })
        });
        self.ranked(board, crossed)
    }

    /// One move for each different board that they leave, best first.
    fn ranked(&self, board: &Board, moves: impl Iterator<Item = Move>) -> Vec<Candidate> {
        let mut seen = FxHashSet::with_capacity_and_hasher(256, Default::default());
        let mut candidates = Vec::with_capacity(256);
        for choice in moves {
            let next = self.shape.after(board, choice);
            if seen.insert(next) {
                candidates.push(Candidate { choice, next, score: self.shape.outlook(board, choice) });
            }
        }
        candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
        candidates
    }

    /// Each half of a move reaches nine squares, and every opposing cell that would live must be among those.
    fn winning_move(&self, board: &Board) -> Option<Move> {
        let survivors = self.shape.after(board, Move::default()).mine;
        if count(survivors) > 18 {
            return None;
        }
        let live = combine(board.mine, board.theirs, |mine, theirs| mine | theirs);
        let empty = combine(self.shape.squares, live, |all, live| all & !live);
        let reaching = |cells: Plane| {
            squares(cells).try_fold(self.shape.squares, |all, cell| {
                Some(combine(all, self.shape.around(cell), |a, b| a & b)).filter(|&all| all != [0; 16])
            })
        };
        for remove in squares(board.theirs) {
            if reaching(combine(survivors, self.shape.around(remove), |cells, reached| cells & !reached)).is_none() {
                continue;
            }
            let rest = self.shape.after(board, Move { add: None, remove: Some(remove) }).mine;
            let adds = reaching(rest).map(|all| combine(all, empty, |a, b| a & b));
            let no_add = (empty == [0; 16]).then_some(None);
            for add in adds.into_iter().flat_map(squares).map(Some).chain(no_add) {
                let choice = Move { add, remove: Some(remove) };
                let next = self.shape.after(board, choice);
                if count(next.mine) == 0 && count(next.theirs) > 0 {
                    return Some(choice);
                }
            }
        }
        None
    }
}
