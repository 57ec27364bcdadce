//! BGV over the ring. A ciphertext of m has c0 + c1 s = f m + t e, for a known factor f mod t.

mod ciphertext;
mod encryption;
mod evaluation;
mod keys;
mod levels;
mod settings;
mod switching;

use std::collections::BTreeSet;
use std::sync::atomic::AtomicU64;

use hegauge_kit::{Circuit, Error, Gate, Params, Result};

pub use ciphertext::Ciphertext;
pub use keys::{PublicKey, SecretKey};

use crate::encoding::{self, Encoding};
use crate::ring::{Poly, Prime, Ring, product};
use levels::Levels;
use settings::Settings;

/// (c0, c1).
type Pair = [Poly; 2];

pub struct Bgv {
    pub(crate) settings: Settings,
    pub(crate) ring: Ring,
    encoding: Box<dyn Encoding>,
    levels: Levels,
    /// Whether the circuit needs a key for s^2.
    multiplies: bool,
    /// Each g for which it needs a key for s(X^g).
    automorphisms: BTreeSet<usize>,
    /// Counts the walks of gates. What an earlier one has cached is stale.
    walk: AtomicU64,
}

impl Bgv {
    pub(crate) fn new(params: &mut Params, circuit: &Circuit) -> Result<Self> {
        let settings = Settings::read(params)?;
        params.refuse_unknown()?;
        let Settings { n, ref t, .. } = settings;
        circuit.require_modulus(Some(t.clone()))?;
        let encoding = encoding::encoding(n, t, settings.batching)?;
        circuit.require_slots(encoding.slots())?;

        let multiplies = circuit.gates.iter().any(|gate| matches!(gate, Gate::Mul { .. }));
        let automorphism = |gate: &Gate| match *gate {
            Gate::Rotate { steps, .. } => Some(encoding::rotation(n, steps)),
            Gate::SwapRows { .. } => Some(encoding::row_swap(n)),
            _ => None,
        };
        let automorphisms: BTreeSet<_> = circuit.gates.iter().filter_map(automorphism).collect();
        if !automorphisms.is_empty() && encoding.slots() != n {
            let way_out = format!("batch with a prime t = 1 mod {}", 2 * n);
            return Err(Error::unsupported("these slots do not rotate", way_out));
        }
        if (multiplies || !automorphisms.is_empty()) && settings.special_primes == 0 {
            let way_out = "give it two primes or more, and set special_primes to 1 or more";
            return Err(Error::unsupported("the circuit switches keys", way_out));
        }

        let ring = Ring::new(n, &settings.prime_bits, settings.splits_operations)?;
        if let Some(prime) = ring.all().iter().find(|prime| prime.residue(t) == 0) {
            let what = format!("the prime {} of q divides t", prime.q);
            return Err(Error::infeasible(what, "change prime_bits or t"));
        }
        params.report("log_q", product(&ring.all()).bits());
        let primes = ring.all().into_iter().map(|prime| prime.q.to_string());
        params.report("primes", Vec::from_iter(primes));
        let levels = Levels::new(&ring, t, &settings.level_primes);
        let walk = AtomicU64::new(0);
        Ok(Self { settings, ring, encoding, levels, multiplies, automorphisms, walk })
    }

    /// The primes of Q up to `level`.
    fn basis(&self, level: usize) -> Vec<&Prime> {
        self.ring.basis(0..self.levels.primes(level))
    }

    /// The primes of P, which serve key switching.
    fn special(&self) -> Vec<&Prime> {
        self.ring.basis(self.levels.primes(self.levels.top())..self.settings.prime_bits.len())
    }
}
