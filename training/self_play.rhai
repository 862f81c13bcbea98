// Plays games against itself, and saves a row for each position: its features, and how the game went from there.

const WEIGHTS = param("weights", "", "A table with the `name` and `weight` of features");
const GAMES = param("games", 1000, "How many games to play");
const DEPTH = param("depth", 3, "How many turns to search");
const OUTPUT = param("output", "positions.csv", "Where the rows go");

const WIDTH = 12;
const MAX_TURNS = 60;
// So many moves are only the best of a few, so that it also learns what the moves that it avoids are worth.
const EXPLORING = 0.125;
// How much of a position's worth is taken from what came next, rather than from its own search.
const LAMBDA = 0.9;

fn start() {
    let boundary = ["classic", "classic", "classic", "classic", "doughnut", "mirror"].pick();
    position(soup(15, 15, 0.2 + 0.2 * random()).mixed(0.5).with_boundary(boundary), "X")
}

// The positions of one game, each with its search's score and whether the best move was played; and the last position.
fn play(weights) {
    let game = start();
    let turns = [];
    while !game.over && game.turn < MAX_TURNS && !turns.some(|turn| turn.game == game) {
        let found = game.analyze(DEPTH, WIDTH, weights);
        let is_best = found.score.abs() > 1000 || !chance(EXPLORING);
        turns.push(#{ game: game, score: found.score, is_best: is_best });
        if is_best {
            game = game.after(found.move);
        } else {
            game = game.after(game.search(1, 1, weights, #{ moves: game.moves().shuffled().extract(0, 200) }));
        }
    }
    [turns, game]
}

let weights = #{};
for row in load_table(WEIGHTS) { weights[row.name] = row.weight; }

trials(GAMES, |index| {
    let played = play(weights);
    let last = played[1];
    // The share of the points that the side to move can expect, worked out from the end of the game backward.
    let worth = if last.winner == () { 0.5 } else if last.winner == last.side { 1.0 } else { 0.0 };
    let rows = [];
    while !played[0].is_empty() {
        let turn = played[0].pop();
        let searched = 1 / (1 + exp(-turn.score));
        let is_decided = turn.score.abs() > 1000;
        worth = if turn.is_best && !is_decided { LAMBDA * (1 - worth) + (1 - LAMBDA) * searched } else { searched };
        // A search sees a win in one without asking the weights.
        if turn.score < 999_999 { rows.push(turn.game.features() + #{ worth: worth }); }
    }
    rows
}).save(OUTPUT);
