// The two-color game: add one of your cells, remove one of theirs, and a generation passes.
// The color that survives wins.

const OPPONENT = param("opponent", "", "A strategy's name or path, cmd:PROGRAM, or `person` for two players [default: random]");
const SIDE = param("side", "", "Your side, X or O; X moves first [default: X]");
const FILE = param("file", "", "A board to start from, or a saved game to go on with [default: game.dat]");
const BOUNDARY = param("boundary", "", "classic, doughnut or mirror");
const RECORD = param("save", "", "A file to keep the game in, turn by turn");

const HELP = "Type a row and a column, such as 3 12; or back, hint, undo, save FILE, resign or quit.";

fn other(side) {
    if side == "X" { "O" } else { "X" }
}

// Saving after every turn means that nothing is lost, however the program ends.
fn report(game, is_reply) {
    if RECORD != "" { game.save(RECORD); }
    let board = game.position.board;
    // The computer's reply would push the board after a person's move off a small screen.
    if is_reply { show_beside(game.positions[-2], game.position); } else { show(game.position); }
    notice(`X: ${board.count("X")}  O: ${board.count("O")}`);
}

// Asks for a square that holds `cell`. The answer may also be a command, which is returned as it is.
fn ask_square(game, prompt, cell) {
    ask(prompt, |answer| {
        let word = answer.to_lower();
        if word in ["back", "undo", "resign", "quit"] { return word; }
        if word == "q" { return "quit"; }
        if word in ["", "?", "help", "save"] { throw HELP; }
        if word == "hint" { throw `Hint: ${game.hint(strategy("expert"))}`; }
        if word.starts_with("save ") {
            let path = parse_path(answer.sub_string(5));
            if !may_overwrite(path) { throw "Not saved."; }
            game.save(path);
            throw `Saved as ${path}.`;
        }
        let square = parse_square(answer);
        game.position.check_square(square, cell);
        square
    })
}

// Asks a person for a whole move. It may also return "undo", "resign" or "quit".
fn ask_move(game) {
    let side = game.position.side;
    loop {
        let add;    // stays () on a full board
        if game.position.empty_squares().len() > 0 {
            add = ask_square(game, `Add an ${side} at (row column):`, "-");
        }
        if add == "back" { continue; }
        if type_of(add) == "string" { return add; }

        let remove = ask_square(game, `Remove an ${other(side)} at (row column):`, other(side));
        if remove == "back" { continue; }
        return if type_of(remove) == "string" { remove } else { move(add, remove) };
    }
}

if RECORD != FILE && !may_overwrite(RECORD) {
    throw `${RECORD} is kept; to go on with that game, if it is one, give it as the file to play too`;
}
let game = if FILE == "" { new_game(game_board()) } else { load_game(FILE) };
if BOUNDARY != "" { game = game.with_boundary(BOUNDARY); }
game = game.seated(SIDE, OPPONENT);

// The side that the computer plays, if any.
let computer = ["X", "O"].find(|side| game.player(side) != "person");
let opponent = if computer != () { strategy(if OPPONENT == "" { game.player(computer) } else { OPPONENT }) };

report(game, false);
if interactive() { notice(HELP); }
while !game.over {
    let side = game.position.side;
    let turns = game.played.len();
    let choice = if side == computer { opponent } else { ask_move(game) };
    let back = if computer == () { 1 } else { 2 };

    if choice == "quit" {
        break;
    } else if choice == "resign" {
        game = game.resigned();
    } else if choice != "undo" {
        game = game.after(choice);
    } else if turns >= back {
        game = game.undone(back);
    } else {
        notice("There is no move to take back.");
    }

    if game.played.len() != turns {
        if side == computer { notice(`${side} plays: ${game.played[-1]}`); }
        report(game, side == computer);
    }
}

if game.over { notice(game.result); }
if RECORD != "" { game.save(RECORD); }
if game.over { wait("Press Enter to exit."); }
