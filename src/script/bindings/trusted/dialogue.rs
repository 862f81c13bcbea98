use std::time::Duration;

use rhai::plugin::*;
use rhai::{Array, FnPtr};

use crate::World;
use crate::error::{invalid, quoted};
use crate::format::{is_space, screen, transcript};
use crate::game::Position as GamePosition;
use crate::script::answers::{parse_density, parse_path};
use crate::script::host::Host;
use crate::script::questions::{Menu, ask_to_overwrite};
use crate::script::{Fallible, convert, failure};

/// Asks until `accept` takes an answer, and explains each refusal.
fn ask_until<T>(context: &NativeCallContext<'_>, prompt: &str, accept: impl Fn(&str) -> Fallible<T>) -> Fallible<T> {
    let host = Host::of(context);
    loop {
        let answer = host.ask_or_end(prompt)?;
        match accept(answer.trim_matches(is_space)) {
            Ok(accepted) => return Ok(accepted),
            // Only what is thrown is about the answer. Anything else is a mistake in the script.
            Err(error) => match error.unwrap_inner() {
                EvalAltResult::ErrorRuntime(thrown, at) => {
                    host.notice(&failure::message(context.engine(), EvalAltResult::ErrorRuntime(thrown.clone(), *at)))
                }
                _ => return Err(error),
            },
        }
    }
}

#[export_module]
pub mod functions {
    /// The value of `--name`, or else `default`, whose type it has. The items of an array are typed with commas between.
    /// The arguments must be written out, since `run --help` reads them without running the script.
    /// ```rhai
    /// print(param("size", 64, "Side of the board")); // => 64
    /// ```
    #[rhai_fn(name = "param")]
    pub fn described_param(context: NativeCallContext, name: &str, default: Dynamic, _help: &str) -> Dynamic {
        param(context, name, default)
    }

    pub fn param(context: NativeCallContext, name: &str, default: Dynamic) -> Dynamic {
        Host::of(&context).state().params.get(name).cloned().unwrap_or(default)
    }

    /// Asks a question, and returns the answer or what the closure `accept` makes of it. If that throws, the reason is
    /// shown and the question is asked again. The end of input ends the script with an error.
    /// ```rhai
    /// // answers: ten, 10
    /// print(ask("How many?", |answer| parse_integer(answer, 1, 99)) + 1); // => 11
    /// ```
    #[rhai_fn(name = "ask", return_raw)]
    pub fn ask_until_accepted(context: NativeCallContext, prompt: &str, accept: FnPtr) -> Fallible<Dynamic> {
        ask_until(&context, prompt, |answer| accept.call_raw(&context, None, [answer.into()]))
    }

    #[rhai_fn(return_raw)]
    pub fn ask(context: NativeCallContext, prompt: &str) -> Fallible<String> {
        ask_until(&context, prompt, |answer| Ok(answer.to_owned()))
    }

    /// Asks for one of some options, which is answered by its word, a unique start of that, or its position from 1.
    /// ```rhai
    /// // answers: D
    /// print(choose("Boundary mode?", ["classic", "doughnut", "mirror"])); // => doughnut
    /// ```
    #[rhai_fn(return_raw)]
    pub fn choose(context: NativeCallContext, question: &str, options: Array) -> Fallible<Dynamic> {
        if options.is_empty() {
            return Err(invalid!("there must be at least one option to choose").into());
        }
        let menu = Menu(options.iter().map(Dynamic::to_string).collect());
        ask_until(&context, &menu.prompt(question), |answer| Ok(options[menu.choice(answer)?].clone()))
    }

    /// Whether a file may be written. If it exists and a person types the answers, they are asked.
    /// ```rhai
    /// print(may_overwrite("new.txt")); // => true
    /// ```
    #[rhai_fn(return_raw)]
    pub fn may_overwrite(context: NativeCallContext, path: &str) -> Fallible<bool> {
        let host = Host::of(&context);
        if !host.console().is_interactive() || !host.file_exists(path) {
            return Ok(true);
        }
        ask_to_overwrite(path, |prompt| host.ask_or_end(prompt), |refusal| host.notice(refusal))
    }

    /// Waits for Enter. It is false if the answer is `q` or the input has ended.
    /// ```rhai
    /// // answers: q
    /// print(wait("Press Enter to go on.")); // => false
    /// ```
    #[rhai_fn(return_raw)]
    pub fn wait(context: NativeCallContext, prompt: &str) -> Fallible<bool> {
        let Some(answer) = Host::of(&context).ask(prompt)? else { return Ok(false) };
        Ok(!matches!(answer.trim().to_lowercase().as_str(), "q" | "quit"))
    }

    /// The integer in an answer. It throws unless that is from `low` to `high`.
    /// ```rhai
    /// print(parse_integer("12", 1, 100)); // => 12
    /// ```
    #[rhai_fn(return_raw)]
    pub fn parse_integer(answer: &str, low: i64, high: i64) -> Fallible<i64> {
        let number = answer.trim().parse().ok().filter(|number| (low..=high).contains(number));
        Ok(number.ok_or_else(|| invalid!("expected a whole number from {low} to {high}, not {}", quoted(answer)))?)
    }

    /// The density in an answer such as `0.3`, `.3`, `0,3` or `30%`.
    /// ```rhai
    /// print(parse_density("30%")); // => 0.3
    /// ```
    #[rhai_fn(name = "parse_density", return_raw)]
    pub fn density(answer: &str) -> Fallible<f64> {
        Ok(parse_density(answer)?)
    }

    /// The path in an answer, which may be quoted, have escaped spaces or begin with `~`.
    /// ```rhai
    /// print(parse_path("'my map.txt'")); // => my map.txt
    /// ```
    #[rhai_fn(name = "parse_path", return_raw)]
    pub fn path(answer: &str) -> Fallible<String> {
        Ok(parse_path(answer)?.to_string_lossy().into_owned())
    }

    /// The `[row, col]` from 0 in an answer such as `3 12` or `3,12`, which counts from 1.
    /// ```rhai
    /// print(parse_square("3,12")); // => [2, 11]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn parse_square(answer: &str) -> Fallible<Dynamic> {
        let numbers: Result<Vec<i32>, _> = answer
            .split(|c| is_space(c) || ",;()".contains(c))
            .filter(|part| !part.is_empty())
            .map(str::parse)
            .collect();
        let Ok(&[row, col]) = numbers.as_deref() else {
            return Err(invalid!("expected a row and a column, such as `3 12`, not {}", quoted(answer)).into());
        };
        Ok(convert::pair(i64::from(row) - 1, i64::from(col) - 1))
    }

    /// Prints with no line break after it.
    /// ```rhai
    /// write("one ");
    /// print("line"); // => one line
    /// ```
    #[rhai_fn(return_raw)]
    pub fn write(context: NativeCallContext, value: Dynamic) -> Fallible {
        let text: String = context.call_fn("to_string", (value,))?;
        Host::of(&context).output(|out| out.write_all(text.as_bytes()))
    }

    /// Shows a line that is no result, so it goes to stderr.
    /// ```rhai
    /// notice("This may take a while.");
    /// ```
    #[rhai_fn(return_raw)]
    pub fn notice(context: NativeCallContext, value: Dynamic) -> Fallible {
        Host::of(&context).notice(&context.call_fn::<String>("to_string", (value,))?);
        Ok(())
    }

    /// Prints a generation as in a transcript: its number, after any `label`, and then its rows. A game's position has
    /// spaces for its empty squares, and on a terminal rulers and color.
    /// ```rhai
    /// show(parse("X-X"), "Generation "); // => Generation 0
    /// ```
    #[rhai_fn(name = "show", return_raw)]
    pub fn show_labeled(context: NativeCallContext, world: World, label: &str) -> Fallible {
        Host::of(&context).output(|out| transcript::write(&world, label, b'-', out))
    }

    #[rhai_fn(return_raw)]
    pub fn show(context: NativeCallContext, world: World) -> Fallible {
        show_labeled(context, world, "")
    }

    #[rhai_fn(name = "show", return_raw)]
    pub fn show_position(context: NativeCallContext, game: GamePosition) -> Fallible {
        let host = Host::of(&context);
        let board = game.board()?.into();
        host.output(|out| screen::write_game(&board, host.console().is_screen(), out))
    }

    /// As `show` of the second position. On a screen the first is drawn to its left, if there is room in 80 columns.
    /// ```rhai
    /// let game = position(parse("XX-O-"), "X");
    /// show_beside(game, game.after(game.winning_move())); // => 1, and then the board
    /// ```
    #[rhai_fn(return_raw)]
    pub fn show_beside(context: NativeCallContext, before: GamePosition, game: GamePosition) -> Fallible {
        let host = Host::of(&context);
        let [before, board] = [before.board()?.into(), game.board()?.into()];
        host.output(|out| screen::write_game_after(&before, &board, host.console().is_screen(), out))
    }

    /// Lets some seconds pass.
    /// ```rhai
    /// pause(0.5);
    /// ```
    #[rhai_fn(return_raw)]
    pub fn pause(context: NativeCallContext, seconds: Dynamic) -> Fallible {
        let number = convert::decimal("a pause", &seconds)?;
        match Duration::try_from_secs_f64(number) {
            Ok(time) if time.as_secs() <= 86_400 => Host::of(&context).console().pause(time),
            _ => return Err(convert::mismatch("a pause", "from 0 to 86400 seconds", &seconds).into()),
        }
        Ok(())
    }

    /// Whether a person at a terminal types the answers.
    /// ```rhai
    /// if interactive() { notice("Hello."); }
    /// ```
    pub fn interactive(context: NativeCallContext) -> bool {
        Host::of(&context).console().is_interactive()
    }

    /// Opens the full-screen viewer, and returns the world as it was left there.
    /// ```rhai
    /// if interactive() { view(pattern("gosper glider gun")); }
    /// ```
    #[rhai_fn(return_raw)]
    pub fn view(context: NativeCallContext, world: World) -> Fallible<World> {
        let host = Host::of(&context);
        host.check_not_in_trial("open the viewer")?;
        Ok(host.console().view(world)?)
    }
}
