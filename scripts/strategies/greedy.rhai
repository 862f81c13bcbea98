// Takes the move that leaves the best balance of cells after one generation.

fn choose(game) {
    game.top_moves(1)[0]
}
