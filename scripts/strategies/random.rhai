// The assignment's computer player: any empty square, and any opposing cell.

fn choose(game) {
    let empty = game.empty_squares();
    let add = if !empty.is_empty() { empty.pick() };    // a full board has no add
    move(add, game.their_squares().pick())
}
