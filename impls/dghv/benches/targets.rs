//! Times Encrypt and Recrypt against GMP alone, for `benchmarks/dghv_targets.py`.
//!
//! It reads one set of parameters as JSON, since a process has one peak of memory, and writes JSON.
//! Times are wall-clock, so it needs two idle cores.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;
use std::{fs, io};

use dghv::{Ciphertext, Dghv, Evaluator};
use hegauge_kit::{Circuit, Params, Rng, Scheme, SeedableRng};
use rayon::{ThreadPool, ThreadPoolBuilder};
use rug::Integer;
use serde_json::{Map, Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// An operation gets rounds for this many seconds, and at least one.
const BUDGET: f64 = 8.0;

fn main() -> Result<()> {
    let params: Map<_, _> = serde_json::from_reader(io::stdin())?;
    let gamma = params.get("gamma").and_then(Value::as_u64).ok_or("no gamma")?;
    let circuit: Circuit = serde_json::from_value(json!({
        "modulus": 2, "slots": 1, "gates": [],
        "inputs": [{"name": "x", "values": [1], "low": 0, "high": 1}],
        "outputs": [{"name": "y", "wire": 0, "low": 0, "high": 1}],
    }))?;
    let pool = ThreadPoolBuilder::new().num_threads(2).build()?;
    let scheme = Dghv::setup(&mut Params::new(params), &circuit)?;
    let (rng, input) = (|| Rng::seed_from_u64(1), &circuit.inputs[0]);
    let (pk, sk) = pool.install(|| scheme.keygen(&mut rng()))?;
    let encrypt = || scheme.encrypt(&pk, input, &input.values, &mut rng()).ok();
    let c = encrypt().ok_or("Encrypt failed")?;
    let recrypt = || scheme.extra(&pk, "recrypt", &c, &mut rng()).ok().flatten();
    let check = |c: Option<Ciphertext>| {
        let m = c.and_then(|c| scheme.decrypt(&sk, &circuit.outputs[0], &c).ok());
        assert_eq!(m.as_ref(), Some(&input.values));
    };

    let floor = Floor::new(gamma, &mut rng());
    let operations = json!({
        "Encrypt": race(&pk, &floor, &pool, encrypt, check),
        "Recrypt": race(&pk, &floor, &pool, recrypt, check),
    });
    let public = scheme.key_sizes(&pk, &sk)?.into_iter().filter(|(key, _)| *key != "secret_key");
    let report = json!({
        "operations": operations,
        "key_bytes": public.map(|(_, bytes)| bytes).sum::<usize>(),
        "peak_bytes": peak_bytes()?,
        "gmp": Dghv::library().version,
    });
    println!("{report}");
    Ok(())
}

/// The operation's work, and the medians of its rounds' ratios.
fn race<T: Send>(
    pk: &Evaluator,
    floor: &Floor,
    pool: &ThreadPool,
    operation: impl Fn() -> T + Sync,
    check: impl Fn(T),
) -> Value {
    let checked = |run: &dyn Fn() -> T| {
        let start = Instant::now();
        let (result, seconds) = (run(), start.elapsed().as_secs_f64());
        check(result);
        seconds
    };
    let (start, mut work) = (Instant::now(), [0; 2]);
    let (mut over_floor, mut speed_up, mut ceiling) = (Vec::new(), Vec::new(), Vec::new());
    while over_floor.is_empty() || start.elapsed().as_secs_f64() < BUDGET {
        let before = pk.work();
        let alone = checked(&operation);
        work = [pk.work().products - before.products, pk.work().reductions - before.reductions];
        over_floor.push(alone / floor.seconds(work));
        speed_up.push(alone / checked(&|| pool.install(&operation)));
        ceiling.push(floor.speed_up(pool));
    }
    json!({
        "products": work[0], "reductions": work[1], "rounds": over_floor.len(),
        "over_floor": median(over_floor), "speed_up": median(speed_up), "ceiling": median(ceiling),
    })
}

/// Random integers of gamma bits, for GMP alone to work on.
struct Floor {
    factors: [Integer; 2],
    product: Integer,
    modulus: Integer,
}

impl Floor {
    fn new(gamma: u64, rng: &mut Rng) -> Self {
        let [a, b, modulus] = [(); 3].map(|()| hegauge_gmp::of_bits(gamma as u32, rng));
        Self { product: Integer::from(&a * &b), factors: [a, b], modulus }
    }

    /// A reduction costs GMP's division or the two products of Barrett's, whichever is less.
    fn seconds(&self, [products, reductions]: [usize; 2]) -> f64 {
        let typical = |count: usize, task: &dyn Fn() -> Integer| {
            median((0..count).map(|_| seconds(task)).collect())
        };
        let [a, b] = &self.factors;
        let product = typical(5 + products / 8, &|| Integer::from(a * b));
        let division =
            typical(3 + reductions / 8, &|| Integer::from(&self.product % &self.modulus));
        products as f64 * product + reductions as f64 * division.min(2.0 * product)
    }

    /// What a second thread gives this machine at the moment, on work that splits evenly.
    fn speed_up(&self, pool: &ThreadPool) -> f64 {
        let [a, b] = &self.factors;
        let half = || (0..6).for_each(|_| drop(black_box(Integer::from(a * b))));
        seconds(|| (half(), half())) / seconds(|| pool.join(half, half))
    }
}

fn seconds<T>(task: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(task());
    start.elapsed().as_secs_f64()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The kernel's high-water mark of this process's memory.
fn peak_bytes() -> Result<u64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let mark = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    Ok(1024 * mark.ok_or("the kernel gives no VmHWM")?.trim().parse::<u64>()?)
}
