//! The phases of a job, each of which can be run any number of times.

use std::mem::take;
use std::slice::from_ref;
use std::sync::{Arc, Mutex};

use crate::plan::Plan;
use crate::walk::Walk;
use crate::workers::{Workers, abandoned, lock, part};
use crate::{Circuit, Error, Input, Integer, Job, Operation, Output, Result, Rng, Scheme, Wire};

/// The most plaintexts that go into one call of [`Scheme::encrypt_batch`].
const BATCH: usize = 128;

/// A checked circuit, with the threads and randomness to run it.
pub struct Phases<'a, S: Scheme> {
    scheme: &'a S,
    circuit: &'a Circuit,
    lengths: Vec<usize>,
    plan: Plan,
    workers: Arc<Workers>,
}

impl<'a, S: Scheme> Phases<'a, S> {
    /// `scheme` must have been set up for this job. [`Phases::keygen`] runs on the caller's thread,
    /// and the other phases on the job's.
    pub fn new(scheme: &'a S, job: &'a Job) -> Result<Self> {
        Self::on(scheme, &job.circuit, Arc::new(Workers::new(job.threads, job.seed)?))
    }

    pub(crate) fn on(scheme: &'a S, circuit: &'a Circuit, workers: Arc<Workers>) -> Result<Self> {
        let lengths = circuit.lengths()?;
        let outputs: Vec<_> = circuit.outputs.iter().map(|output| output.wire).collect();
        let plan = Plan::new::<S>(circuit, &lengths, 0..circuit.gates.len(), &outputs);
        Ok(Self { scheme, circuit, lengths, plan, workers })
    }

    pub fn keygen(&self) -> Result<(S::PublicKey, S::SecretKey)> {
        self.scheme.keygen(&mut self.workers.round().rng(0))
    }

    /// A wire for each input.
    pub fn encrypt(&self, pk: &S::PublicKey) -> Result<Vec<Wire<S::Ciphertext>>> {
        self.encrypt_inputs(pk, &self.circuit.inputs)
    }

    pub fn encrypt_input(&self, pk: &S::PublicKey, input: &Input) -> Result<Wire<S::Ciphertext>> {
        Ok(self.encrypt_inputs(pk, from_ref(input))?.swap_remove(0))
    }

    /// A wire for each output, ready to send.
    pub fn evaluate(
        &self,
        pk: &S::PublicKey,
        inputs: &[Wire<S::Ciphertext>],
    ) -> Result<Vec<Wire<S::Ciphertext>>> {
        self.release(pk, self.consume(pk, inputs.to_vec(), || ())?)
    }

    /// A wire for each output, not yet released. Lets go of each input after its last use, and calls
    /// `tick` every few gates.
    pub(crate) fn consume(
        &self,
        pk: &S::PublicKey,
        inputs: Vec<Wire<S::Ciphertext>>,
        tick: impl Fn() + Sync,
    ) -> Result<Vec<Wire<S::Ciphertext>>> {
        self.walk_from_inputs(pk, &self.plan, inputs, tick)
    }

    /// Makes the outputs ready to send.
    pub(crate) fn release(
        &self,
        pk: &S::PublicKey,
        wires: Vec<Wire<S::Ciphertext>>,
    ) -> Result<Vec<Wire<S::Ciphertext>>> {
        let released = self.each_ciphertext(&wires, |_, c, rng| {
            Ok(self.scheme.release(pk, c, rng)?.map_or_else(|| c.clone(), Arc::new))
        })?;
        Ok(released.into_iter().map(Wire::from).collect())
    }

    /// Computes the operands of `operation`, and returns a function that runs its gates on them.
    pub fn operation<'b>(
        &'b self,
        pk: &'b S::PublicKey,
        inputs: &[Wire<S::Ciphertext>],
        operation: &Operation,
    ) -> Result<impl Fn() -> Result<Vec<Wire<S::Ciphertext>>> + use<'a, 'b, S>> {
        let last = self.circuit.inputs.len() + operation.end - 1;
        let plan =
            Plan::new::<S>(self.circuit, &self.lengths, operation.first..operation.end, &[last]);
        let end = plan.operands.last().map_or(0, |wire| (wire + 1).saturating_sub(inputs.len()));
        let before = Plan::new::<S>(self.circuit, &self.lengths, 0..end, &plan.operands);
        let operands = self.walk_from_inputs(pk, &before, inputs.to_vec(), || ())?;
        Ok(move || self.walk(pk).run(&plan, operands.clone(), || ()))
    }

    /// The values of each output.
    pub fn decrypt(
        &self,
        sk: &S::SecretKey,
        wires: &[Wire<S::Ciphertext>],
    ) -> Result<Vec<Vec<Integer>>> {
        self.decrypt_outputs(sk, &self.circuit.outputs, wires)
    }

    pub fn decrypt_output(
        &self,
        sk: &S::SecretKey,
        output: &Output,
        wire: &Wire<S::Ciphertext>,
    ) -> Result<Vec<Integer>> {
        Ok(self.decrypt_outputs(sk, from_ref(output), from_ref(wire))?.swap_remove(0))
    }

    /// Replaces `wire` by what the other party reads from its bytes, and returns their number.
    pub fn transmit(&self, pk: &S::PublicKey, wire: &mut Wire<S::Ciphertext>) -> Result<usize> {
        // Each ciphertext is freed before its copy is read, so that the wire is never in memory twice.
        let sent: Vec<_> = take(wire).iter().map(|c| Mutex::new(Some(c.clone()))).collect();
        let received = self.workers.map(sent.len(), |i, _| {
            let c = lock(&sent[i]).take().ok_or_else(abandoned)?;
            let bytes = self.scheme.write(pk, &c)?;
            drop(c);
            Ok((Arc::new(self.scheme.read(pk, &bytes)?), bytes.len()))
        })?;
        let total = received.iter().map(|(_, size)| size).sum();
        *wire = received.into_iter().map(|(c, _)| c).collect();
        Ok(total)
    }

    fn encrypt_inputs(
        &self,
        pk: &S::PublicKey,
        inputs: &[Input],
    ) -> Result<Vec<Wire<S::Ciphertext>>> {
        let slots = self.circuit.slots.get();
        let plaintexts: Vec<Vec<_>> =
            inputs.iter().map(|input| input.values.chunks(slots).collect()).collect();
        let batches = |input: usize| {
            let count = plaintexts[input].len();
            count.div_ceil(BATCH).next_multiple_of(self.workers.threads()).min(count)
        };
        let encrypted = self.workers.map_groups(
            (0..inputs.len()).map(batches).collect(),
            |input, i, rng| {
                let batch = &plaintexts[input][part(plaintexts[input].len(), i, batches(input))];
                let ciphertexts = self.scheme.encrypt_batch(pk, &inputs[input], batch, rng)?;
                if ciphertexts.len() != batch.len() {
                    let (given, made) = (batch.len(), ciphertexts.len());
                    return Err(Error::Faulty(format!(
                        "{given} plaintexts gave {made} ciphertexts"
                    )));
                }
                Ok(ciphertexts.into_iter().map(Arc::new).collect::<Vec<_>>())
            },
        )?;
        Ok(encrypted.into_iter().map(|batches| batches.into_iter().flatten().collect()).collect())
    }

    fn decrypt_outputs(
        &self,
        sk: &S::SecretKey,
        outputs: &[Output],
        wires: &[Wire<S::Ciphertext>],
    ) -> Result<Vec<Vec<Integer>>> {
        let plaintexts =
            self.each_ciphertext(wires, |wire, c, _| self.scheme.decrypt(sk, &outputs[wire], c))?;
        Ok(plaintexts.into_iter().map(|wire| wire.into_iter().flatten().collect()).collect())
    }

    /// The results of `task` on all ciphertexts at once, by wire. It is given the wire's index.
    fn each_ciphertext<T: Send>(
        &self,
        wires: &[Wire<S::Ciphertext>],
        task: impl Fn(usize, &Arc<S::Ciphertext>, &mut Rng) -> Result<T> + Sync,
    ) -> Result<Vec<Vec<T>>> {
        let lengths: Vec<_> = wires.iter().map(|wire| wire.len()).collect();
        self.workers.map_groups(lengths, |wire, i, rng| task(wire, &wires[wire][i], rng))
    }

    fn walk<'b>(&'b self, pk: &'b S::PublicKey) -> Walk<'b, S> {
        Walk { scheme: self.scheme, pk, circuit: self.circuit, workers: &self.workers }
    }

    fn walk_from_inputs(
        &self,
        pk: &S::PublicKey,
        plan: &Plan,
        inputs: Vec<Wire<S::Ciphertext>>,
        tick: impl Fn() + Sync,
    ) -> Result<Vec<Wire<S::Ciphertext>>> {
        if !inputs
            .iter()
            .map(|wire| wire.len())
            .eq(self.lengths[..self.circuit.inputs.len()].iter().copied())
        {
            return Err(Error::Faulty("these are not the circuit's inputs".into()));
        }
        let operands = plan.operands.iter().map(|&wire| inputs[wire].clone()).collect();
        drop(inputs);
        self.walk(pk).run(plan, operands, tick)
    }
}
