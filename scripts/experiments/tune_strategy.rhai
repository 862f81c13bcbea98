// Tunes the weights of a strategy's evaluation by matches. The strategy reads them as `game.params.weights`.
// For `expert` they weigh the balance in each generation, in place of its learned weights.
//
// Each round, every trial nudges all the weights at random and plays that against the opposite nudge.
// The weights then move toward the nudges that won. A last match checks the result against the start.

const STRATEGY = param("strategy", "expert", "A strategy's name or path");
const START = param("weights", [1.0, 1.0, 1.0], "The weights to start from");
const ROUNDS = param("rounds", 5, "Rounds of tuning");
const COUNT = param("trials", 20, "Nudges in each round");
const GAMES = param("games", 4, "Games for each nudge");
const BUDGET = param("budget", 10_000, "Units of work for each move");
const NUDGE = param("nudge", 0.5, "How far a weight is nudged");

fn play(a, b, games) {
    duel(strategy(STRATEGY, #{ weights: a }), strategy(STRATEGY, #{ weights: b }), games, #{ budget: BUDGET })
}

fn moved(weights, direction, distance) {
    weights.zip(direction, |weight, way| weight + distance * way)
}

let weights = START;
for round in 1..=ROUNDS {
    let nudges = trials(COUNT, |index| {
        let direction = START.map(|weight| [-1, 1].pick());
        #{ direction: direction, score: play(moved(weights, direction, NUDGE), moved(weights, direction, -NUDGE), GAMES).score }
    });
    for row in nudges {
        weights = moved(weights, row.direction, 8 * NUDGE * (row.score - 0.5) / COUNT);
    }
    weights = weights.map(|weight| (100 * weight).round() / 100);
    print(`round ${round}: ${weights}`);
}

let check = play(weights, START, COUNT * GAMES);
print(`Against the start it wins ${check.wins}, draws ${check.draws} and loses ${check.losses}.`);
