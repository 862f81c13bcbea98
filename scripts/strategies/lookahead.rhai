// Tries every move, and judges it by how the next few generations would go if nobody moved again.

fn choose(game) {
    let generations = game.params.generations ?? 4;
    let best;
    let top = -1e9;
    // The best by balance come first, in case a large board has more moves than there is time for.
    for candidate in game.top_moves(5000) {
        // The position after a move belongs to the opponent, so what is good there is bad for us.
        let score = -game.after(candidate).outlook(generations);
        if score > top {
            top = score;
            best = candidate;
        }
        if game.budget_left < 5000 { break; }
    }
    best
}
