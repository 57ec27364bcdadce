//! The circuit walk: gates in order on one thread, and as their operands allow on several.

use std::sync::Mutex;

use crate::crew::Crew;
use crate::gates::{Evaluator, Wire};
use crate::plan::Plan;
use crate::schedule::{Registers, Schedule};
use crate::workers::{Workers, lock};
use crate::{Circuit, Result, Scheme};

/// Gates overlap until this many ciphertexts a thread are held beyond the peak of a walk in order.
const SPARE_CIPHERTEXTS: usize = 4;
const STEPS_PER_TICK: usize = 16;

pub(crate) struct Walk<'a, S: Scheme> {
    pub scheme: &'a S,
    pub pk: &'a S::PublicKey,
    pub circuit: &'a Circuit,
    pub workers: &'a Workers,
}

impl<'a, S: Scheme> Walk<'a, S> {
    /// The wires that `plan` keeps, given those of its operands. Calls `tick` before the first gate
    /// and then every few gates.
    pub fn run(
        &self,
        plan: &Plan,
        operands: Vec<Wire<S::Ciphertext>>,
        tick: impl Fn() + Sync,
    ) -> Result<Vec<Wire<S::Ciphertext>>> {
        let Self { scheme, pk, circuit, workers } = *self;
        scheme.forget();
        let (threads, round) = (workers.threads(), workers.round());
        let evaluate = |crew: Option<&Crew<'a>>, step: usize, (a, b)| {
            if step.is_multiple_of(STEPS_PER_TICK) {
                tick();
            }
            let mut draws = round;
            draws.gate = step as u64;
            Evaluator { scheme, pk, circuit, crew, threads, draws }.run(&plan.steps[step], a, b)
        };

        let mut registers = Registers::new(plan, operands);
        let Some(pool) = &workers.pool else {
            for step in 0..plan.steps.len() {
                let value = evaluate(None, step, registers.operands(step))?;
                registers.store(step, value);
            }
            return registers.results();
        };

        let overlap = workers.enter(|| scheme.overlaps_gates());
        let room = if overlap { plan.peak + SPARE_CIPHERTEXTS * threads } else { 0 };
        let schedule = Mutex::new(Schedule::new(registers, room));
        Crew::run(pool, |crew| {
            let next = || {
                let mut schedule = lock(&schedule);
                let started = schedule.start();
                if schedule.can_start() {
                    crew.ring();
                }
                (started.is_some() || schedule.is_over()).then_some(started)
            };
            while let Some((step, operands)) = crew.until(next)? {
                let value = evaluate(Some(crew), step, operands);
                lock(&schedule).finish(step, value)?;
            }
            Ok(())
        })?;
        lock(&schedule).registers.results()
    }
}
