// Native search, as deep as the budget allows. `tune_strategy` tunes its weights.

// How much the balance counts now, and after each generation that would follow if nobody moved.
// In matches three of these beat two, five, seven and nine, and a width of 10 beat 5 and 20.
const WEIGHTS = [1.0, 1.0, 1.0];
const WIDTH = 10;

fn choose(game) {
    game.search(64, game.params.width ?? WIDTH, game.params.weights ?? WEIGHTS)
}
