// Looks four turns ahead with alpha-beta search, following only the best few moves of each position.

const DEPTH = 4;
const ROOT_WIDTH = 24;
const WIDTH = 8;

// What a position is worth to its side to move. Beyond `alpha` and `beta` the exact value cannot matter.
fn value(game, depth, alpha, beta) {
    if depth == 0 || game.over || game.budget_left < 50_000 { return game.outlook(4); }
    for candidate in game.top_moves(WIDTH) {
        alpha = max(alpha, -value(game.after(candidate), depth - 1, -beta, -alpha));
        if alpha >= beta { break; }
    }
    alpha
}

fn choose(game) {
    let best;
    let top = -1e9;
    for candidate in game.top_moves(ROOT_WIDTH) {
        let score = -value(game.after(candidate), DEPTH - 1, -1e9, -top);
        if score > top {
            top = score;
            best = candidate;
        }
    }
    best
}
