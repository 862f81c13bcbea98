// The simulation or the game: what `lifeloom` runs when it is given no command.

// The game reads this parameter too. It is declared here so that it can be given here.
param("opponent", "random", "The computer's strategy: a built-in name, a script's path or cmd:PROGRAM");

let question = "Do you want to run the simulation or play the game of life against the computer?";

// Each half is a script with the name of its answer, and importing a script runs it.
import choose(question, ["simulation", "game"]);
