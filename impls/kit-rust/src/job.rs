//! What the harness asks a driver to run.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{Circuit, Result};

#[derive(Clone, Debug, Deserialize)]
pub struct Job {
    pub params: Map<String, Value>,
    pub seed: u64,
    pub threads: NonZeroUsize,
    pub timing: Timing,
    pub circuit: Circuit,
}

/// A phase runs once, then again until it has used `seconds` or has `max_samples`.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Timing {
    pub seconds: f64,
    pub max_samples: NonZeroUsize,
}

impl Timing {
    pub const ONCE: Self = Self { seconds: 0.0, max_samples: NonZeroUsize::MIN };

    /// Whether a run that began at `start` is already sure to be the last.
    pub(crate) fn ends_with(&self, start: Instant) -> bool {
        self.max_samples.get() == 1 || start.elapsed().as_secs_f64() >= self.seconds
    }

    /// The last result of `phase`, and the seconds that each run took. Earlier results are freed
    /// between the runs, so that they count in neither time nor memory.
    pub fn sample<T>(&self, mut phase: impl FnMut() -> Result<T>) -> Result<(T, Vec<f64>)> {
        self.sample_with_pause(|| Ok((phase()?, Duration::ZERO)))
    }

    /// As [`Timing::sample`], for a phase that also returns how much of its time does not count.
    pub(crate) fn sample_with_pause<T>(
        &self,
        mut phase: impl FnMut() -> Result<(T, Duration)>,
    ) -> Result<(T, Vec<f64>)> {
        let mut samples = Vec::new();
        let mut spent = 0.0;
        loop {
            let start = Instant::now();
            let (result, pause) = std::hint::black_box(phase()?);
            let seconds = start.elapsed().saturating_sub(pause).as_secs_f64();
            samples.push(seconds);
            spent += seconds;
            if spent >= self.seconds || samples.len() >= self.max_samples.get() {
                return Ok((result, samples));
            }
        }
    }
}
