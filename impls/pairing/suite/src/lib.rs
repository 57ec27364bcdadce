//! Builds jobs for the tests and the benchmark of the drivers on mcl.

use std::num::NonZeroUsize;

use hegauge_kit::SourceGroup::{G1, G2};
use hegauge_kit::{
    Circuit, Gate, Input, Integer, Job, Operation, Output, Params, Scheme, SourceGroup, Timing,
};
use serde_json::Value;

/// A circuit that is being written. Each method returns the wire that it defines.
#[derive(Clone)]
pub struct Draft(pub Circuit);

impl Draft {
    pub fn new(modulus: Option<u32>) -> Self {
        Self(Circuit {
            modulus: modulus.map(Integer::from),
            slots: NonZeroUsize::MIN,
            inputs: Vec::new(),
            gates: Vec::new(),
            outputs: Vec::new(),
            operations: Vec::new(),
        })
    }

    /// All inputs must come before the first gate.
    pub fn input(&mut self, group: SourceGroup, values: &[i64]) -> usize {
        let values = integers(values);
        let (low, high) =
            (values.iter().min().unwrap().clone(), values.iter().max().unwrap().clone());
        let wire = self.0.inputs.len();
        self.0.inputs.push(Input { name: wire.to_string(), values, low, high, group: Some(group) });
        wire
    }

    pub fn gate(&mut self, gate: Gate) -> usize {
        self.0.gates.push(gate);
        self.0.inputs.len() + self.0.gates.len() - 1
    }

    /// A gate that is also timed on its own.
    pub fn operation(&mut self, name: &str, gate: Gate) -> usize {
        let first = self.0.gates.len();
        self.0.operations.push(Operation { name: name.into(), first, end: first + 1 });
        self.gate(gate)
    }

    /// The output has the number of its wire for a name.
    pub fn output(&mut self, wire: usize, low: i64, high: i64) {
        self.0.outputs.push(Output {
            name: wire.to_string(),
            wire,
            low: low.into(),
            high: high.into(),
        });
    }

    /// A job on one thread that runs each phase once.
    pub fn job(&self, curve: &str, params: Value) -> Job {
        let mut params = params.as_object().cloned().unwrap_or_default();
        params.insert("curve".into(), curve.into());
        Job {
            params,
            seed: 1,
            threads: NonZeroUsize::MIN,
            timing: Timing::ONCE,
            circuit: self.0.clone(),
        }
    }
}

pub fn integers(values: &[i64]) -> Vec<Integer> {
    values.iter().map(|&value| value.into()).collect()
}

pub fn rerandomize(a: usize) -> Gate {
    Gate::Extra { a, name: "rerandomize".into() }
}

/// `values` in G1, in G2 and in GT, as the outputs 0, 1 and 3.
pub fn in_each_group(modulus: Option<u32>, values: &[i64], low: i64, high: i64) -> Draft {
    let mut draft = Draft::new(modulus);
    let [x, y, one] =
        [(G1, values), (G2, values), (G2, &[1])].map(|(group, values)| draft.input(group, values));
    let z = draft.gate(Gate::Mul { a: x, b: one });
    [x, y, z].into_iter().for_each(|wire| draft.output(wire, low, high));
    draft
}

pub fn setup<S: Scheme>(job: &Job) -> S {
    S::setup(&mut Params::new(job.params.clone()), &job.circuit).unwrap()
}
