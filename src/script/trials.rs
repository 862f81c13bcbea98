//! Running a closure as many trials, on all threads, with or without a checkpoint.

use std::sync::atomic::Ordering;

use rhai::{Array, Dynamic, EvalAltResult, FnPtr, Map, NativeCallContext};

use super::current::{self, Trial};
use super::fields::Fields;
use super::host::Host;
use super::runtime::Selection;
use super::{Fallible, convert, failure, ledger};
use crate::error::invalid;
use crate::grid::zeros;
use crate::lab::{Log, Row, Sweep, Table, brief};
use crate::{Error, Random, Result, limits, parallel};

/// One call of `trials`, where there is no `grid`, or of `sweep`.
struct Call<'a> {
    context: &'a NativeCallContext<'a>,
    host: &'a Host,
    /// Which call of the script this is, from 1.
    number: u64,
    grid: Option<Vec<(rhai::ImmutableString, Array)>>,
    plan: Sweep,
    closure: FnPtr,
}

pub fn run(context: &NativeCallContext<'_>, grid: Option<Map>, repeats: u64, closure: FnPtr) -> Fallible<Table> {
    let host = &*Host::of(context);
    host.check_not_in_trial("start more trials; use a loop, or one more parameter of the sweep")?;
    let grid = grid
        .map(|grid| {
            grid.into_iter().map(|(name, values)| Ok((name.into(), choices(values)?))).collect::<Result<Vec<_>>>()
        })
        .transpose()?;
    let axis = |(name, values): &(rhai::ImmutableString, Array)| {
        Ok((name.as_str().into(), values.iter().map(convert::to_value).collect::<Result<_>>()?))
    };
    let plan = Sweep::new(grid.iter().flatten().map(axis).collect::<Result<_>>()?, repeats)?;
    let call = Call { context, host, number: host.sweeps.fetch_add(1, Ordering::Relaxed) + 1, grid, plan, closure };
    // A failure here must not be caught: the script would go on as if it had every trial.
    match call.run() {
        Ok(Some(table)) => Ok(table),
        Ok(None) => Err(host.end(Ok(()))),
        Err(error) => Err(host.end(Err(error))),
    }
}

/// The values of a parameter: an array, a range or just one.
fn choices(values: Dynamic) -> Result<Array> {
    let range = match (
        values.clone().try_cast::<std::ops::Range<i64>>(),
        values.clone().try_cast::<std::ops::RangeInclusive<i64>>(),
    ) {
        (Some(range), _) => range,
        (_, Some(range)) => *range.start()..range.end().saturating_add(1),
        _ => return Ok(values.flatten().try_cast_result().unwrap_or_else(|one| vec![one])),
    };
    convert::array(range.size_hint().0 as u64, range.map(Dynamic::from))
}

impl Call<'_> {
    /// The whole table, or `None` if this process had only a part to do.
    fn run(&self) -> Result<Option<Table>> {
        let (host, total) = (self.host, self.plan.total);
        let (mut results, mut is_done) = (Table::blank(total as usize), zeros::<bool>(total as usize)?);
        let mut log = self.resume(&mut results, &mut is_done)?;
        let part = match host.runtime.selection {
            Selection::Trial { call, index } if call == self.number => return self.run_alone(index).map(|()| None),
            shard @ Selection::Shard { .. } if is_done.contains(&false) => shard,
            _ => Selection::All,
        };
        let is_ours =
            |trial: &u64| if let Selection::Shard { index, of } = part { trial % of == index - 1 } else { true };
        let mut jobs = (0..total).filter(is_ours).filter(|&trial| !is_done[trial as usize]);
        let (mut done, count) = (0, jobs.clone().count() as u64);
        let outcome = self.run_each(&mut jobs, &mut |batch| {
            if let Some(log) = &mut log {
                let inputs = host.state().ledger.within_trials.clone();
                log.append(&batch, inputs)?;
            }
            done += batch.len() as u64;
            host.console().progress(done, count);
            batch.into_iter().try_for_each(|(trial, row)| results.set(trial as usize, row))
        });
        host.console().progress(count, count);
        outcome?;
        if let Selection::Shard { index, of } = part {
            host.notice(&format!(
                "Shard {index}/{of} of sweep {} is stored. When all are, run again without --shard.",
                self.number
            ));
            return Ok(None);
        }
        self.plan.table(results).map(Some)
    }

    /// Takes up the trials in the checkpoint, if there is one.
    fn resume(&self, results: &mut Table, is_done: &mut [bool]) -> Result<Option<Log>> {
        let Some(checkpoint) = self.host.checkpoint.get() else { return Ok(None) };
        let before = self.host.state().ledger.before.clone();
        let log = checkpoint.resume(
            self.number,
            &self.plan.signature(),
            &before,
            |input| ledger::current(input, &self.host.home, self.host.runtime.checkpoint.as_deref()),
            |trial, row| {
                *is_done
                    .get_mut(trial as usize)
                    .ok_or_else(|| invalid!("the checkpoint has a trial {trial}, which this sweep has not"))? = true;
                results.set(trial as usize, row)
            },
        )?;
        let stored = is_done.iter().filter(|&&is_done| is_done).count();
        if stored > 0 {
            // There is no telling whether they drew from it.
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
        self.run_each(&mut (trial..=trial), &mut |batch| {
            let table =
                Table::from_rows(batch.into_iter().map(|(_, row)| [self.plan.parameters(trial), row].concat()))?;
            // A failure to write ends the script by itself.
            let _ = self.host.output(|out| if table.len() == 0 { Ok(()) } else { writeln!(out, "{table}") });
            Ok(())
        })
    }

    fn run_each(
        &self,
        jobs: &mut (dyn Iterator<Item = u64> + Send),
        finish: &mut dyn FnMut(Vec<(u64, Row)>) -> Result<()>,
    ) -> Result<()> {
        let (context, seed) = (self.context, self.host.runtime.seed.unreported());
        // Each thread has its own copy of all that it reads, so none waits for another.
        let freeze = || frozen(&self.closure.clone().into(), 0).map(Dynamic::cast::<FnPtr>);
        let start = || (freeze(), context.global_runtime_state().clone());
        let work = |(own_closure, global): &mut (Option<FnPtr>, _), trial: u64| {
            let closure = own_closure
                .as_ref()
                .ok_or_else(|| invalid!("what the trials capture is nested too deeply, or contains itself"))?;
            let keys = captured_keys(closure);
            let context = NativeCallContext::new_with_all_fields(
                context.engine(),
                context.fn_name(),
                context.fn_source(),
                global,
                context.call_position(),
            );
            let current = Trial { index: trial, random: Random::stream(seed, &[self.number, trial]) };
            let returned = current::within(Some(current), || closure.call_raw(&context, None, [self.argument(trial)]));
            // Rhai lets a read-only map gain a key, which the next trial on this thread must not see.
            if captured_keys(closure) != keys {
                self.host.notice_once(
                    "What a trial adds to a map that it captures is dropped; return it in the row instead.",
                );
                *own_closure = freeze();
            }
            let row = returned.and_then(|returned| Ok(convert::to_row("what a trial returns", returned)?));
            row.and_then(|row| Ok(self.plan.check(&row).map(|()| row)?)).map_err(|error| self.explain(trial, error))
        };
        parallel::share(jobs, start, work, finish)
    }

    fn argument(&self, trial: u64) -> Dynamic {
        let Some(grid) = &self.grid else { return Dynamic::from_int(trial as i64) };
        Dynamic::from(Fields(
            grid.iter()
                .zip(self.plan.choices(trial))
                .map(|((name, values), choice)| (name.clone(), values[choice].clone()))
                .collect(),
        ))
    }

    /// Says which trial failed, where, and how to run it again.
    fn explain(&self, trial: u64, error: Box<EvalAltResult>) -> Error {
        let (context, number) = (self.context, self.number);
        let error = EvalAltResult::ErrorInFunctionCall(String::new(), String::new(), error, context.call_position());
        let cause = failure::explain(context.engine(), self.host, context.call_source().unwrap_or_default(), error);
        let parameters: Vec<String> =
            self.plan.parameters(trial).iter().map(|(name, value)| format!("{name} = {}", brief(value))).collect();
        let parameters = if parameters.is_empty() { String::new() } else { format!(" ({})", parameters.join(", ")) };
        let seed = self.host.runtime.seed.unreported();
        let again = format!("To run it alone, add: --seed {seed} --only-trial {number}:{trial}");
        crate::interrupt::check()
            .err()
            .unwrap_or_else(|| invalid!("trial {trial}{parameters} failed: {cause}\n{again}"))
    }
}

/// How many keys there are in the maps that a closure captures.
fn captured_keys(closure: &FnPtr) -> usize {
    closure.iter_curry().filter_map(|captured| Some(captured.as_map_ref().ok()?.len())).sum()
}

/// A copy that shares nothing with the original, in which whatever a closure captures is read-only.
fn frozen(value: &Dynamic, depth: usize) -> Option<Dynamic> {
    let mut copy = Some(value.flatten_clone()).filter(|copy| depth < limits::NESTING && !copy.is_shared())?;
    if let Ok(mut items) = copy.as_array_mut() {
        items.iter_mut().try_for_each(|item| frozen(item, depth + 1).map(|copy| *item = copy))?;
    }
    if let Ok(mut entries) = copy.as_map_mut() {
        entries.values_mut().try_for_each(|item| frozen(item, depth + 1).map(|copy| *item = copy))?;
    }
    if let Some(mut closure) = copy.write_lock::<FnPtr>() {
        // Shared again, so that a large capture is not copied for each trial.
        closure.iter_curry_mut().try_for_each(|item| {
            frozen(item, depth + 1)
                .map(|copy| *item = if item.is_shared() { copy.into_read_only().into_shared() } else { copy })
        })?;
    }
    Some(copy)
}
