//! What the kit asks of a scheme, seen by one that keeps notes.

#![allow(clippy::unwrap_used)]

use std::cell::RefCell;
use std::collections::HashSet;

use hegauge_kit::{
    Circuit, Input, Integer, Library, Output, Params, Report, Result, Rng, RngCore, Scheme, run,
};
use serde_json::{Value, json};

#[derive(Default)]
struct Notes {
    /// The numbers of products and terms in each sum.
    sums: Vec<(usize, usize)>,
    draws: Vec<u64>,
    alive: usize,
    most_alive: usize,
    /// What was done with outputs, in order.
    outputs: Vec<&'static str>,
}

thread_local! {
    /// With one thread, the kit stays on the caller's.
    static NOTES: RefCell<Notes> = RefCell::default();
}

struct Counted(Vec<Integer>);

impl Counted {
    fn new(slots: impl IntoIterator<Item = Integer>, rng: Option<&mut Rng>) -> Result<Self> {
        NOTES.with_borrow_mut(|notes| {
            notes.draws.extend(rng.map(RngCore::next_u64));
            notes.alive += 1;
            notes.most_alive = notes.most_alive.max(notes.alive);
        });
        Ok(Self(slots.into_iter().collect()))
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        NOTES.with_borrow_mut(|notes| notes.alive -= 1);
    }
}

/// Slots in the clear.
struct Spy;

impl Scheme for Spy {
    type PublicKey = ();
    type SecretKey = ();
    type Ciphertext = Counted;

    const SCALES_FACTORS: bool = true;

    fn library() -> Library {
        Library { name: "spy", version: String::new(), flags: String::new() }
    }

    fn setup(params: &mut Params, _: &Circuit) -> Result<Self> {
        params.within_or("window", 1..=16, 8)?;
        params.choice("mode", &["fast", "slow"], "fast")?;
        params.integer("t")?;
        Ok(Self)
    }

    fn keygen(&self, rng: &mut Rng) -> Result<((), ())> {
        Counted::new([], Some(rng)).map(|_| ((), ()))
    }

    fn encrypt(&self, _: &(), _: &Input, m: &[Integer], rng: &mut Rng) -> Result<Counted> {
        Counted::new(m.to_vec(), Some(rng))
    }

    fn add(&self, _: &(), a: &Counted, b: &Counted, rng: &mut Rng) -> Result<Counted> {
        self.add_plain(&(), a, &b.0, rng)
    }

    fn neg(&self, _: &(), a: &Counted) -> Result<Counted> {
        Counted::new(a.0.iter().map(|x| -x), None)
    }

    fn add_plain(&self, _: &(), a: &Counted, m: &[Integer], rng: &mut Rng) -> Result<Counted> {
        Counted::new(a.0.iter().zip(m.iter().cycle()).map(|(x, y)| x + y), Some(rng))
    }

    fn mul_plain(&self, _: &(), a: &Counted, m: &[Integer], rng: &mut Rng) -> Result<Counted> {
        Counted::new(a.0.iter().zip(m.iter().cycle()).map(|(x, y)| x * y), Some(rng))
    }

    fn mul(&self, _: &(), a: &Counted, b: &Counted, rng: &mut Rng) -> Result<Counted> {
        self.mul_plain(&(), a, &b.0, rng)
    }

    fn sum_of_products(
        &self,
        _: &(),
        products: &[[&Counted; 2]],
        terms: &[&Counted],
        rng: &mut Rng,
    ) -> Result<Counted> {
        NOTES.with_borrow_mut(|notes| notes.sums.push((products.len(), terms.len())));
        hegauge_kit::unfused(self, &(), products, terms, rng)
    }

    fn release(&self, _: &(), _: &Counted, _: &mut Rng) -> Result<Option<Counted>> {
        NOTES.with_borrow_mut(|notes| notes.outputs.push("release"));
        Ok(None)
    }

    fn noise_bits(&self, _: &(), c: &Counted) -> Option<f64> {
        NOTES.with_borrow_mut(|notes| notes.outputs.push("noise"));
        i8::try_from(&c.0[0]).ok().map(f64::from)
    }

    fn decrypt(&self, _: &(), _: &Output, c: &Counted) -> Result<Vec<Integer>> {
        Ok(c.0.clone())
    }

    fn encoding(&self) -> String {
        "a byte a slot".into()
    }

    fn write(&self, _: &(), c: &Counted) -> Result<Vec<u8>> {
        Ok(c.0.iter().map(|x| i8::try_from(x).unwrap() as u8).collect())
    }

    fn read(&self, _: &(), bytes: &[u8]) -> Result<Counted> {
        Counted::new(bytes.iter().map(|&x| (x as i8).into()), None)
    }

    fn key_sizes(&self, _: &(), _: &()) -> Result<Vec<(&'static str, usize)>> {
        Ok(Vec::new())
    }
}

/// Inputs x and y of three ciphertexts with two slots, and the outputs `wires`.
fn job(gates: Value, wires: &[usize]) -> Value {
    let input = |name, values| json!({"name": name, "values": values, "low": 0, "high": 6});
    let outputs = Value::from_iter(
        wires
            .iter()
            .map(|wire| json!({"name": wire.to_string(), "wire": wire, "low": -99, "high": 99})),
    );
    let inputs = [input("x", [1, 2, 3, 4, 5, 6]), input("y", [1, 0, 2, 0, 3, 1])];
    json!({"params": {}, "seed": 7, "threads": 1, "timing": {"seconds": 0, "max_samples": 9},
           "circuit": {"modulus": null, "slots": 2, "inputs": inputs, "gates": gates, "outputs": outputs}})
}

fn watch(job: Value) -> (Result<Report>, Notes) {
    (run::<Spy>(&serde_json::from_value(job).unwrap()), NOTES.take())
}

#[test]
fn noise_is_read_once_and_before_release() {
    let mut twice = job(json!([{"op": "neg", "a": 0}]), &[2]);
    twice["timing"] = json!({"seconds": 3600, "max_samples": 2});
    let (report, notes) = watch(twice);
    assert_eq!(report.unwrap().noise_bits, Some(-5.0));
    assert_eq!(notes.outputs, [["noise"; 3], ["release"; 3], ["release"; 3]].concat());
}

#[test]
fn a_tree_of_linear_gates_over_products_is_one_sum() {
    let gates = json!([
        {"op": "mul", "a": 0, "b": 1}, {"op": "mul_plain", "a": 2, "values": [2, 3]}, {"op": "sub", "a": 0, "b": 3},
        {"op": "mul", "a": 1, "b": 1}, {"op": "neg", "a": 5}, {"op": "add", "a": 4, "b": 6}, {"op": "sum", "a": 7},
    ]);
    let (report, notes) = watch(job(gates, &[8]));
    assert_eq!(notes.sums, [(6, 3)]);
    let report = report.unwrap();
    assert_eq!(report.outputs["8"], [(9 - 2 * 22 - 14).into(), (12 - 3 * 6 - 1).into()]);
    assert_eq!((report.bytes.inputs["x"], report.bytes.outputs["8"]), (6, 2));
}

#[test]
fn a_product_that_is_read_twice_is_computed_once() {
    let gates =
        json!([{"op": "mul", "a": 0, "b": 1}, {"op": "sum", "a": 2}, {"op": "neg", "a": 2}]);
    assert_eq!(watch(job(gates.clone(), &[3, 4])).1.sums, [(0, 3)]);
    assert_eq!(watch(job(json!([gates[0], gates[1]]), &[2, 3])).1.sums, [(0, 3)]);
}

#[test]
fn an_operation_is_not_fused_with_the_gates_around_it() {
    let mut job = job(json!([{"op": "mul", "a": 0, "b": 1}, {"op": "sum", "a": 2}]), &[3]);
    job["circuit"]["operations"] = json!([{"name": "total", "first": 1, "end": 2}]);
    let (report, notes) = watch(job);
    assert_eq!(notes.sums, [(3, 0), (0, 3)]);
    assert_eq!(
        Vec::from_iter(report.unwrap().operations.into_keys()),
        ["decrypt 3", "encrypt x", "encrypt y", "total"]
    );
}

#[test]
fn ciphertexts_are_freed_after_their_last_use() {
    let chain = Value::from_iter((1..=100).map(|a| json!({"op": "neg", "a": a})));
    let most_alive = |timing: Value| {
        let mut job = job(chain.clone(), &[101]);
        job["timing"] = timing;
        let (_, notes) = watch(job);
        assert_eq!(notes.alive, 0);
        notes.most_alive
    };
    assert_eq!(most_alive(json!({"seconds": 1e9, "max_samples": 3})), 4 * 3);
    // A run that is sure to be the last frees the inputs too.
    assert_eq!(most_alive(json!({"seconds": 0, "max_samples": 3})), 2 * 3);
    assert_eq!(most_alive(json!({"seconds": 1e9, "max_samples": 1})), 2 * 3);
}

#[test]
fn a_single_plain_value_stands_for_every_slot() {
    let gates = json!([
        {"op": "add_plain", "a": 0, "values": [1]}, {"op": "mul", "a": 2, "b": 1},
        {"op": "mul_plain", "a": 3, "values": [-2]}, {"op": "sum", "a": 4},
    ]);
    let outputs = watch(job(gates, &[2, 5])).0.unwrap().outputs;
    assert_eq!(outputs["2"], [2, 3, 4, 5, 6, 7].map(Integer::from));
    assert_eq!(outputs["5"], [-2 * (2 + 8 + 18), -2 * 7].map(Integer::from));
}

#[test]
fn randomness_is_fresh_each_time_and_follows_the_seed() {
    let draws = |seed: u64| {
        let mut job = job(json!([{"op": "add", "a": 0, "b": 1}]), &[2]);
        job["seed"] = seed.into();
        job["timing"] = json!({"seconds": 1e9, "max_samples": 4});
        let (report, notes) = watch(job);
        let seconds = report.unwrap().seconds;
        assert_eq!(
            [seconds.setup, seconds.keygen, seconds.evaluate].map(|samples| samples.len()),
            [1, 4, 4]
        );
        notes.draws
    };
    assert_eq!(draws(1), draws(1));
    assert_eq!(HashSet::<u64>::from_iter([draws(1), draws(2)].concat()).len(), 2 * 4 * (1 + 6 + 3));
}

#[test]
fn parameters_are_echoed_or_refused_by_name() {
    let with = |params: Value| {
        let mut job = job(json!([]), &[0]);
        job["params"] = params;
        watch(job).0
    };
    let t = "340282366920938463463374607431768211507";
    assert_eq!(
        Value::from(with(json!({"t": t, "mode": "slow"})).unwrap().params),
        json!({"t": t, "mode": "slow", "window": 8})
    );
    for (name, value, status) in [
        ("windw", json!(4), "unsupported"),
        ("window", json!(17), "infeasible"),
        ("window", json!(true), "infeasible"),
        ("mode", json!("quick"), "infeasible"),
        ("t", json!("1_000"), "infeasible"),
    ] {
        let error = with(json!({name: value})).unwrap_err();
        assert!(
            error.status() == Some(status) && error.to_string().contains(&format!("`{name}`")),
            "{error}"
        );
    }
}
