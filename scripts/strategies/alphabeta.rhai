// Looks four turns ahead with alpha-beta search, following only the best few moves of each position.

const DEPTH = 4;
const ROOT_WIDTH = 24;
const WIDTH = 8;

// What a position is worth to its side to move. Beyond `alpha` and `beta` the exact value cannot matter.
// It looks no further once the budget is down to the `reserve`.
fn value(game, depth, alpha, beta, reserve) {
    if depth == 0 || game.over || game.budget_left < reserve { return game.outlook(4); }
    for candidate in game.top_moves(WIDTH) {
        alpha = max(alpha, -value(game.after(candidate), depth - 1, -beta, -alpha, reserve));
        if alpha >= beta { break; }
    }
    alpha
}

fn choose(game) {
    let budget = game.budget_left;
    let candidates = game.top_moves(ROOT_WIDTH);
    // On a large board, listing moves costs much.
    let reserve = max(50_000, 3 * (budget - game.budget_left));
    let best;
    let top = -1e9;
    for candidate in candidates {
        let score = -value(game.after(candidate), DEPTH - 1, -1e9, -top, reserve);
        if score > top {
            top = score;
            best = candidate;
        }
    }
    best
}
