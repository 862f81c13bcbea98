// Native search, as deep as the budget allows, with weights that were learned from its own games.

// In matches a width of 20 beat 12 and 36.
const WIDTH = 20;
const WEIGHTS = learned_weights();

fn choose(game) {
    game.search(game.params.depth ?? 64, game.params.width ?? WIDTH, game.params.weights ?? WEIGHTS)
}
