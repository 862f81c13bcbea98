use std::sync::{Arc, Once};

use super::event::{Event, Listener};
use super::sandbox::Sandbox;
use super::worker::Worker;
use crate::error::printable;
use crate::game::{Origin, Player, Program};
use crate::lab::Value;
use crate::script::{Runtime, Script};
use crate::{Result, parallel};

impl Runtime {
    /// A player that follows a strategy script. It is an error if that does not compile, or has no `choose`.
    ///
    /// ```
    /// # use std::sync::Arc;
    /// use lifeloom::game::{Game, Side};
    /// use lifeloom::script::{Recorder, Runtime, Script};
    ///
    /// let expert = Runtime::new(Arc::new(Recorder::default())).player("expert", &Script::find("expert")?)?;
    /// let game = Game::new(&"XX-O-".parse()?, Side::X)?;
    /// assert_eq!(expert.hint(&game, 1, Default::default())?.to_string(), "add 1 3 remove 1 4");
    /// # Ok::<(), lifeloom::Error>(())
    /// ```
    pub fn player(&self, name: &str, script: &Script) -> Result<Player> {
        parallel::with_deep_stack(|| player(self, name, script, Value::Map(Arc::default())))
    }
}

/// A player that follows `script`, which sees `params` as `game.params`.
pub fn player(runtime: &Runtime, name: &str, script: &Script, params: Value) -> Result<Player> {
    let own = runtime.clone();
    let label = name.to_owned();
    let ran_out = Once::new();
    let listener: Listener = Arc::new(move |event| match event {
        Event::Printed(line) => own.console.notice(&printable(&format!("{label}: {line}"))),
        Event::UsedRandom => own.seed.report(),
        Event::RanOutOfBudget => ran_out.call_once(|| {
            own.console.notice(&printable(&format!("{label} ran out of budget, and then plays the first legal move.")));
        }),
    });
    let is_untrusted = !script.is_built_in();
    let sandbox = Sandbox::new(script, &params, listener.clone(), is_untrusted)?;
    let mut player = match runtime.worker.clone() {
        Some(program) if is_untrusted => {
            let script = script.clone();
            Player::new(name, move || Worker::new(&program, &script, &params, listener.clone()))
        }
        _ => Player::new(name, move || sandbox.fresh()),
    };
    player.origin = Origin::Script(script.text().into());
    Ok(player)
}

/// A player that is another program: the first of the `words`, with the rest as its arguments.
pub fn program(runtime: &Runtime, name: &str, words: Arc<[String]>) -> Player {
    let (own, label) = (runtime.clone(), name.to_owned());
    let show = Arc::new(move |line: &str| own.console.notice(&printable(&format!("{label}: {line}"))));
    // There is no telling whether it uses the seeds that it is sent.
    runtime.seed.reported();
    let mut player = Player::new(name, move || Program::new(words.clone(), show.clone()));
    player.origin = Origin::Program;
    player
}
