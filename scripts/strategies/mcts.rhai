// Monte Carlo tree search: short random games, more of them after the moves whose games went well.

const WIDTH = 16;        // the moves that are tried in a position
const RIPE = 4;          // the visits to a position before its moves are listed
const PLAYOUTS = 8;      // in each of those visits
const TURNS = 2;         // of a playout
const CURIOSITY = 0.1;   // how much a move gains from having been tried less

// `won` is the sum of the results for the side that made the move.
fn node(game, choice) {
    #{ game: game, choice: choice, visits: 0, won: 0.0, children: [] }
}

// Goes down the tree to a leaf, plays on from there, and returns the mean result for the side that moved here.
fn visit() {
    if this.visits == RIPE {
        for choice in this.game.top_moves(WIDTH) { this.children += node(this.game.after(choice), choice); }
    }
    let result = 0.0;
    if this.children.is_empty() {
        for playout in 0..PLAYOUTS {
            let end = this.game.playout(TURNS);
            let worth = (end.outlook(3) / 4).max(-1.0).min(1.0) / PLAYOUTS;
            result += if end.side == this.game.side { -worth } else { worth };
        }
    } else {
        let doubt = CURIOSITY * this.visits.to_float().ln().sqrt();
        let best = 0;
        let top = -1e9;
        for index in 0..this.children.len() {
            let visits = this.children[index].visits + 0.001;
            let promise = this.children[index].won / visits + doubt / sqrt(visits);
            if promise > top { top = promise; best = index; }
        }
        result = -this.children[best].visit();
    }
    this.visits += 1;
    this.won += result;
    result
}

fn choose(game) {
    let root = node(game, ());
    let budget = game.budget_left;
    while root.children.is_empty() { root.visit(); }
    // On a large board, listing moves costs much.
    let reserve = 3 * (budget - game.budget_left);
    while game.budget_left > reserve { root.visit(); }
    game.winning_move() ?? root.children.max_by_key(|child| child.visits).choice
}
