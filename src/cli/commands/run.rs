//! `run`. The flags after the script's name are read once its parameters are known.

use std::path::PathBuf;
use std::sync::Arc;

use clap::{Arg, Args as _, Command, FromArgMatches};

use crate::Result;
use crate::cli::args::{self, Globals, usage};
use crate::cli::terminal::{self, Terminal};
use crate::error::{invalid, printable, quoted};
use crate::script::{Outline, Param, Runtime, Script, Selection};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    trials: TrialArgs,

    /// The script, and then its parameters as --name value. `run SCRIPT --help` lists them
    #[arg(required = true, trailing_var_arg = true, value_name = "SCRIPT")]
    words: Vec<String>,
}

#[derive(clap::Args)]
#[command(next_display_order = 90)]
struct TrialArgs {
    /// Store finished trials in this folder, and take up those that are there
    #[arg(long, value_name = "DIR")]
    checkpoint: Option<PathBuf>,

    /// Run only the Ith of N shares of the first unfinished sweep. It needs --checkpoint and --seed
    #[arg(long, value_name = "I/N", value_parser = args::shard)]
    shard: Option<Selection>,

    /// Run only one trial of one sweep, and print its row
    #[arg(long, value_name = "SWEEP:INDEX", value_parser = trial, conflicts_with = "shard")]
    only_trial: Option<Selection>,
}

fn trial(text: &str) -> Result<Selection> {
    match args::two_numbers(text, ':') {
        Some((call, index)) if call > 0 => Ok(Selection::Trial { call, index }),
        _ => Err(invalid!(
            "expected a sweep's number from 1 and a trial's index from 0, as in 1:17, found {}",
            quoted(text)
        )),
    }
}

fn flag(param: &Param) -> Arg {
    let hyphenated = param.name.replace('_', "-");
    let default = param.default_text();
    let own = param.clone();
    let help = if default.is_empty() { param.help.clone() } else { format!("{} [default: {default}]", param.help) };
    let flag = Arg::new(format!("param {}", param.name))
        .value_name("VALUE")
        .help(printable(help.trim()))
        .allow_negative_numbers(true);
    let flag = flag
        .long(param.name.clone())
        .aliases((hyphenated != param.name).then_some(hyphenated))
        .help_heading("Parameters");
    let flag = flag.value_parser(move |text: &str| own.parse(text).map(|_| text.to_owned()));
    if param.default.is_bool() {
        flag.num_args(0..=1).default_missing_value("true")
    } else {
        flag.allow_hyphen_values(param.default.is_array())
    }
}

impl Args {
    pub fn run(self, mut globals: Globals) -> anyhow::Result<()> {
        let script = Script::find(&self.words[0])?;
        let mut trials = self.trials;
        let Outline { params, is_strategy } = Runtime::new(Arc::new(Terminal)).outline(&script)?;
        if is_strategy {
            terminal::notice("This script is a strategy: `play --opponent` and `arena` call its `choose`.");
        }
        let command = Globals::augment_args(TrialArgs::augment_args(Command::new("run")))
            .bin_name(printable(&format!("lifeloom run {}", script.name())))
            .about(script.description())
            .long_about(None);
        // A script may have a parameter of this name. Our flag then goes before the script, and here takes a name that
        // no parameter can have.
        let is_taken = params.iter().any(|param| param.name == "memory");
        let command = command.mut_arg("memory", |flag| if is_taken { flag.long("_memory").hide(true) } else { flag });
        let matches = command.args(params.iter().map(flag)).try_get_matches_from(&self.words)?;
        globals.update_from_arg_matches(&matches)?;
        trials.update_from_arg_matches(&matches)?;
        if trials.shard.is_some() && (trials.checkpoint.is_none() || globals.seed.is_none()) {
            return Err(usage(args::SHARD_NEEDS));
        }
        if trials.only_trial.is_some() && trials.checkpoint.is_none() && globals.seed.is_none() {
            return Err(usage("--only-trial needs the --seed or the --checkpoint of the run that the trial is from"));
        }

        let mut runtime = globals.start()?;
        if let Some(folder) = trials.checkpoint {
            runtime = runtime.with_checkpoint(folder);
        }
        runtime.selection = trials.shard.or(trials.only_trial).unwrap_or(Selection::All);
        for Param { name, .. } in params {
            if let Some(text) = matches.get_one::<String>(&format!("param {name}")) {
                runtime = runtime.with_param(name, text);
            }
        }
        Ok(runtime.run(&script)?)
    }
}
