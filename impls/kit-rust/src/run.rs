//! Runs a job: times each phase, and counts the bytes that pass between them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::{Map, Value};

use crate::workers::{Workers, lock};
use crate::{Integer, Job, Params, Phases, Result, Scheme, Timing, integer};

/// The answer to a job that ran.
#[derive(Debug, Serialize)]
pub struct Report {
    pub params: Map<String, Value>,
    #[serde(serialize_with = "integer::named_lists")]
    pub outputs: BTreeMap<String, Vec<Integer>>,
    pub seconds: Seconds,
    pub bytes: Sizes,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub operations: BTreeMap<String, Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub noise_bits: Option<f64>,
}

/// Wall-clock samples of each phase.
#[derive(Debug, Serialize)]
pub struct Seconds {
    pub setup: Vec<f64>,
    pub keygen: Vec<f64>,
    pub encrypt: Vec<f64>,
    pub evaluate: Vec<f64>,
    pub decrypt: Vec<f64>,
}

/// Bytes written by the scheme's serialisation.
#[derive(Debug, Serialize)]
pub struct Sizes {
    pub encoding: String,
    pub keys: BTreeMap<&'static str, usize>,
    pub inputs: BTreeMap<String, usize>,
    pub outputs: BTreeMap<String, usize>,
}

pub fn run<S: Scheme>(job: &Job) -> Result<Report> {
    job.circuit.lengths()?;
    let workers = Arc::new(Workers::new(job.threads, job.seed)?);
    workers.enter(|| run_on::<S>(job, workers.clone()))
}

fn run_on<S: Scheme>(job: &Job, workers: Arc<Workers>) -> Result<Report> {
    let Job { circuit, timing, .. } = job;
    let mut params = Params::new(job.params.clone());
    let (scheme, setup) = Timing::ONCE.sample(|| S::setup(&mut params, circuit))?;
    params.refuse_unknown()?;
    let phases = Phases::on(&scheme, circuit, workers)?;

    let ((pk, sk), keygen) = timing.sample(|| phases.keygen())?;
    scheme.report(&pk, &sk, &mut params);
    let mut bytes = Sizes {
        encoding: scheme.encoding(),
        keys: scheme.key_sizes(&pk, &sk)?.into_iter().collect(),
        inputs: BTreeMap::new(),
        outputs: BTreeMap::new(),
    };

    let (mut inputs, encrypt) = timing.sample(|| phases.encrypt(&pk))?;
    for (input, wire) in circuit.inputs.iter().zip(&mut inputs) {
        bytes.inputs.insert(input.name.clone(), phases.transmit(&pk, wire)?);
    }
    // The inputs are kept for another run, until it is clear that none will follow.
    let spare = Mutex::new(inputs);
    let mut noise_bits = None;
    let (mut results, evaluate) = timing.sample_with_pause(|| {
        let (start, inputs) = (Instant::now(), lock(&spare).clone());
        let outputs = phases.consume(&pk, inputs, || {
            if circuit.operations.is_empty() && timing.ends_with(start) {
                lock(&spare).clear();
            }
        })?;
        let mut pause = Duration::ZERO;
        noise_bits.get_or_insert_with(|| {
            let start = Instant::now();
            let ciphertexts = outputs.iter().flat_map(|wire| wire.iter());
            let least = ciphertexts.filter_map(|c| scheme.noise_bits(&sk, c)).reduce(f64::min);
            pause = start.elapsed();
            least
        });
        Ok((phases.release(&pk, outputs)?, pause))
    })?;
    let inputs = std::mem::take(&mut *lock(&spare));
    for (output, wire) in circuit.outputs.iter().zip(&mut results) {
        bytes.outputs.insert(output.name.clone(), phases.transmit(&pk, wire)?);
    }
    let (values, decrypt) = timing.sample(|| phases.decrypt(&sk, &results))?;

    let mut operations = BTreeMap::new();
    for operation in &circuit.operations {
        let (_, samples) = timing.sample(phases.operation(&pk, &inputs, operation)?)?;
        operations.insert(operation.name.clone(), samples);
    }
    if !circuit.operations.is_empty() {
        for input in &circuit.inputs {
            let (_, samples) = timing.sample(|| phases.encrypt_input(&pk, input))?;
            operations.insert(format!("encrypt {}", input.name), samples);
        }
        for (output, wire) in circuit.outputs.iter().zip(&results) {
            let (_, samples) = timing.sample(|| phases.decrypt_output(&sk, output, wire))?;
            operations.insert(format!("decrypt {}", output.name), samples);
        }
    }

    Ok(Report {
        params: params.into_effective(),
        outputs: circuit.outputs.iter().map(|output| output.name.clone()).zip(values).collect(),
        seconds: Seconds { setup, keygen, encrypt, evaluate, decrypt },
        bytes,
        operations,
        noise_bits: noise_bits.flatten(),
    })
}
