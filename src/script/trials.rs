//! Running a closure as many trials, on all threads, with or without a checkpoint.

use std::ops::{Range, RangeInclusive};
use std::sync::atomic::Ordering;

use rhai::{
    Array, Caches, Dynamic, Engine, EvalAltResult, EvalContext, FnPtr, GlobalRuntimeState, Identifier, Map, Module,
    NativeCallContext, Scope,
};

use super::current::{self, Trial};
use super::fields::Fields;
use super::host::Host;
use super::runtime::Selection;
use super::{Fallible, captures, convert, failure, input_log, values};
use crate::error::invalid;
use crate::grid::zeros;
use crate::lab::{Input, Log, Outcome, Results, Sweep, Table, brief};
use crate::{Error, Random, Result, interrupt, limits, parallel};

/// Room for what a trial captures and declares.
const USUAL_VARIABLES: usize = 16;

/// A parameter of a sweep, and the values that it takes.
struct Parameter {
    name: Identifier,
    choices: Array,
}

/// What each thread has its own copy of, so that none waits for another.
struct ThreadState {
    closure: Option<FnPtr>,
    /// How many the maps that it captures have before any trial.
    keys: usize,
    global: GlobalRuntimeState,
    /// Where Rhai found the functions that earlier trials called.
    caches: Caches,
}

/// One call of `trials`, where there is no `grid`, or of `sweep`.
struct Call<'a> {
    context: &'a NativeCallContext<'a>,
    host: &'a Host,
    /// Which call of the script this is, from 1.
    number: u64,
    grid: Option<Vec<Parameter>>,
    plan: Sweep,
    closure: FnPtr,
}

pub fn run(context: &NativeCallContext<'_>, grid: Option<Map>, repeats: u64, closure: FnPtr) -> Fallible<Table> {
    let host = &*Host::of(context);
    host.check_not_in_trial("start more trials; use a loop, or one more parameter of the sweep")?;
    let grid = grid.map(|grid| parameters(context.engine(), grid)).transpose()?;
    let mut axes = Vec::new();
    for Parameter { name, choices } in grid.iter().flatten() {
        axes.push((name.as_str().into(), choices.iter().map(values::to_value).collect::<Result<_>>()?));
    }
    let plan = Sweep::new(axes, repeats)?;
    let call = Call { context, host, number: host.sweeps.fetch_add(1, Ordering::Relaxed) + 1, grid, plan, closure };
    // A failure here must not be caught: the script would go on as if it had every trial.
    match call.run() {
        Ok(Some(table)) => Ok(table),
        Ok(None) => Err(host.end(Ok(()))),
        Err(error) => Err(host.end(Err(error))),
    }
}

fn parameters(engine: &Engine, grid: Map) -> Fallible<Vec<Parameter>> {
    grid.into_iter().map(|(name, given)| Ok(Parameter { name, choices: choices(engine, given)? })).collect()
}

/// The values of a parameter, which is `given` an array, a range or just one.
fn choices(engine: &Engine, given: Dynamic) -> Fallible<Array> {
    let range = if let Some(range) = given.clone().try_cast::<Range<i64>>() {
        range
    } else if let Some(range) = given.clone().try_cast::<RangeInclusive<i64>>() {
        *range.start()..range.end().saturating_add(1)
    } else if engine.map_type_name(given.type_name()) == "range" {
        return stepped(engine, given);
    } else {
        return Ok(given.flatten().try_cast_result().unwrap_or_else(|one| vec![one]));
    };
    Ok(convert::array(range.size_hint().0 as u64, range.map(Dynamic::from))?)
}

/// The values of a range with a step. Rhai keeps its type to itself, so only a script can go through it.
fn stepped(engine: &Engine, range: Dynamic) -> Fallible<Array> {
    let limit = limits::STEPS;
    let code = format!(
        "let all = []; for (value, index) in range {{ all.push(value); if index == {limit} {{ break; }} }} all"
    );
    let values: Array = engine.eval_with_scope(Scope::new().push_dynamic("range", range), &code)?;
    if values.len() as u64 > limit {
        return Err(invalid!("in a sweep, a range with a step has at most {limit} values").into());
    }
    Ok(values)
}

impl Call<'_> {
    /// The whole table, or `None` if this process had only a part to do.
    fn run(&self) -> Result<Option<Table>> {
        let host = self.host;
        let total = self.plan.total;
        let mut results = Results::new(&self.plan);
        let mut is_done = zeros::<bool>(total as usize)?;
        let mut log = self.resume(&mut results, &mut is_done)?;
        let selection = match host.runtime.selection {
            Selection::Trial { call, index } if call == self.number => return self.run_alone(index).map(|()| None),
            shard @ Selection::Shard { .. } if is_done.contains(&false) => shard,
            _ => Selection::All,
        };
        let mut jobs = (0..total).filter(|&trial| selection.has(trial) && !is_done[trial as usize]);
        let mut done = 0;
        let count = jobs.clone().count() as u64;
        let outcome = self.run_each(&mut jobs, &mut |batch| {
            if let Some(log) = &mut log {
                let inputs = host.state().input_log.within_trials.clone();
                log.append(&batch, inputs)?;
            }
            done += batch.len() as u64;
            host.console().progress(done, count);
            batch.into_iter().try_for_each(|(trial, outcome)| results.set(trial, outcome))
        });
        host.console().progress(count, count);
        outcome?;
        if let Selection::Shard { index, of } = selection {
            host.notice(&format!(
                "Shard {index}/{of} of sweep {} is stored. When all are, run again without --shard.",
                self.number
            ));
            return Ok(None);
        }
        results.into_table(&self.plan).map(Some)
    }

    /// Takes up the trials in the checkpoint, if there is one.
    fn resume(&self, results: &mut Results, is_done: &mut [bool]) -> Result<Option<Log>> {
        let Some(checkpoint) = self.host.checkpoint.get() else { return Ok(None) };
        let before = self.host.state().input_log.outside_trials.clone();
        let current =
            |input: &Input| input_log::current_digest(input, &self.host.home, self.host.runtime.checkpoint.as_deref());
        let mut take_up = |trial: u64, outcome: Outcome| {
            let Some(is_done) = is_done.get_mut(trial as usize) else {
                return Err(invalid!("the checkpoint has a trial {trial}, which this sweep has not"));
            };
            *is_done = true;
            results.set(trial, outcome)
        };
        let log = checkpoint.resume(self.number, &self.plan.signature(), &before, &current, &mut take_up)?;
        let stored = is_done.iter().filter(|&&is_done| is_done).count();
        if stored > 0 {
            // The stored trials may have depended on the seed.
            self.host.runtime.seed.report();
            self.host.notice(&format!(
                "Sweep {}: {stored} of {} trials are in the checkpoint.",
                self.number,
                is_done.len()
            ));
        }
        Ok(Some(log))
    }

    fn run_alone(&self, trial: u64) -> Result<()> {
        if trial >= self.plan.total {
            return Err(invalid!(
                "sweep {} has {} trials, counted from 0, so there is no trial {trial}",
                self.number,
                self.plan.total
            ));
        }
        let mut rows = Vec::new();
        self.run_each(&mut (trial..=trial), &mut |batch| {
            rows.extend(batch.into_iter().flat_map(|(_, outcome)| outcome.into_rows()));
            Ok(())
        })?;
        let table = Table::from_rows(rows.into_iter().map(|row| [self.plan.parameters(trial), row].concat()))?;
        if table.len() == 0 {
            self.host.notice(&format!("Trial {trial} gives no rows."));
        } else {
            // A failure to write ends the script by itself.
            let _ = self.host.output(|out| writeln!(out, "{table}"));
        }
        Ok(())
    }

    fn run_each(
        &self,
        jobs: &mut (dyn Iterator<Item = u64> + Send),
        finish: &mut dyn FnMut(Vec<(u64, Outcome)>) -> Result<()>,
    ) -> Result<()> {
        let seed = self.host.runtime.seed.unreported();
        let start = || ThreadState {
            closure: captures::frozen(&self.closure),
            keys: captures::count_keys(&self.closure),
            global: self.global_state(),
            caches: Caches::new(),
        };
        parallel::share(jobs, start, |state, trial| self.run_one(state, seed, trial), finish)
    }

    /// The caller's, and a getter for each parameter.
    fn global_state(&self) -> GlobalRuntimeState {
        let (mut global, mut getters) = (self.context.global_runtime_state().clone(), Module::new());
        for parameter in self.grid.iter().flatten() {
            Fields::add_getter(&mut getters, parameter.name.clone());
        }
        global.lib.insert(0, getters.into());
        global
    }

    fn run_one(&self, state: &mut ThreadState, seed: u64, trial: u64) -> Result<Outcome> {
        let Some(closure) = &state.closure else {
            return Err(invalid!("what the trials capture is nested too deeply, or contains itself"));
        };
        let current = Trial::new(trial, Random::stream(seed, &[self.number, trial]));
        let returned = current::within(Some(current), || self.call(closure, &state.global, &mut state.caches, trial));
        // Rhai lets a read-only map gain a key, which the next trial on this thread must not see.
        if captures::count_keys(closure) != state.keys {
            self.host
                .notice_once("What a trial adds to a map that it captures is dropped; return it in the row instead.");
            state.closure = captures::frozen(&self.closure);
        }
        returned.and_then(|returned| Ok(self.checked(returned)?)).map_err(|error| self.explain(trial, error))
    }

    fn call(&self, closure: &FnPtr, global: &GlobalRuntimeState, caches: &mut Caches, trial: u64) -> Fallible<Dynamic> {
        let (engine, argument) = (self.context.engine(), self.argument(trial));
        if !closure.is_anonymous() {
            let (name, source, position) =
                (self.context.fn_name(), self.context.fn_source(), self.context.call_position());
            return closure.call_raw(
                &NativeCallContext::new_with_all_fields(engine, name, source, global, position),
                None,
                [argument],
            );
        }
        // `call_raw` looks up every function anew, which is a tenth of a quick trial. It also goes one level less deep.
        let mut global = global.clone();
        global.level = global.level.saturating_sub(1);
        let mut arguments: Vec<Dynamic> = closure.iter_curry().cloned().chain([argument]).collect();
        let mut arguments: Vec<&mut Dynamic> = arguments.iter_mut().collect();
        EvalContext::new(engine, &mut global, caches, &mut Scope::with_capacity(USUAL_VARIABLES), None).call_fn_raw(
            closure.fn_name(),
            false,
            false,
            &mut arguments,
        )
    }

    fn checked(&self, returned: Dynamic) -> Result<Outcome> {
        let outcome = values::to_outcome(returned)?;
        self.plan.check(|name| outcome.has_column(name))?;
        Ok(outcome)
    }

    fn argument(&self, trial: u64) -> Dynamic {
        let Some(grid) = &self.grid else { return Dynamic::from_int(trial as i64) };
        let field =
            |(parameter, choice): (&Parameter, usize)| (parameter.name.clone(), parameter.choices[choice].clone());
        Dynamic::from(Fields(grid.iter().zip(self.plan.choices(trial)).map(field).collect()))
    }

    /// Says which trial failed, where, and how to run it again.
    fn explain(&self, trial: u64, error: Box<EvalAltResult>) -> Error {
        if interrupt::is_set() {
            return Error::Interrupted;
        }
        let context = self.context;
        let number = self.number;
        let error = EvalAltResult::ErrorInFunctionCall(String::new(), String::new(), error, context.call_position());
        let cause = failure::explain(context.engine(), self.host, context.call_source().unwrap_or_default(), error);
        let parameters: Vec<String> =
            self.plan.parameters(trial).iter().map(|(name, value)| format!("{name} = {}", brief(value))).collect();
        let parameters = if parameters.is_empty() { String::new() } else { format!(" ({})", parameters.join(", ")) };
        let seed = self.host.runtime.seed.unreported();
        let again = format!("To run it alone, add: --seed {seed} --only-trial {number}:{trial}");
        invalid!("trial {trial}{parameters} failed: {cause}\n{again}")
    }
}
