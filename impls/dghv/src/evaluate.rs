//! Gates on ciphertexts that carry a bound on their noise. An operand is recrypted only when the
//! result would be over the limit, and then once for all its readers.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hegauge_kit::{PerWalk, Result, Walks};
use rug::Integer;

use crate::parameters::Parameters;
use crate::recrypt::RecryptKey;
use crate::somewhat::PublicKey;

#[derive(Clone)]
pub struct Ciphertext {
    pub(crate) c: Integer,
    /// log2 of a bound on |c mod p|. It is never over `Parameters::noise_limit`.
    pub noise: f64,
    /// The z_i, if it has been expanded.
    pub(crate) z: Option<Vec<u8>>,
    /// Shared with its copies and its complement: an encryption of the bit xor `complemented`.
    recrypted: Arc<PerWalk<Integer>>,
    complemented: bool,
}

impl Ciphertext {
    pub(crate) fn new(c: Integer, noise: f64) -> Self {
        Self { c, noise, z: None, recrypted: Arc::default(), complemented: false }
    }

    pub(crate) fn expanded(&self, key: &RecryptKey) -> Self {
        Self { z: Some(key.hint.expand(&key.boxes, &self.c)), ..self.clone() }
    }
}

/// How much has been computed under a key. Products and reductions count only if they are long.
#[derive(Clone, Copy, Debug)]
pub struct Work {
    pub products: usize,
    pub reductions: usize,
    pub recrypts: usize,
}

/// All that is public.
pub struct Evaluator {
    pub(crate) parameters: Parameters,
    pub(crate) pk: PublicKey,
    pub(crate) recrypt_key: Option<RecryptKey>,
    recrypts: AtomicUsize,
    walks: Walks,
}

impl Evaluator {
    pub(crate) fn new(
        parameters: Parameters,
        pk: PublicKey,
        key: Option<RecryptKey>,
        walks: Walks,
    ) -> Self {
        Self { parameters, pk, recrypt_key: key, recrypts: 0.into(), walks }
    }

    pub fn work(&self) -> Work {
        Work {
            products: self.pk.modulus.products.load(Relaxed),
            reductions: self.pk.modulus.reductions.load(Relaxed),
            recrypts: self.recrypts.load(Relaxed),
        }
    }

    /// XOR. The bounds add up.
    pub(crate) fn add(&self, a: &Ciphertext, b: &Ciphertext) -> Result<Ciphertext> {
        let ([a, b], noise) = self.fit(a, b, noise_of_sum)?;
        Ok(Ciphertext::new(self.pk.modulus.reduce(Integer::from(&a.c + &b.c)), noise))
    }

    /// NOT. The bound grows by 1, which no number of gates could make matter beside the limit.
    pub(crate) fn not(&self, a: &Ciphertext) -> Ciphertext {
        Ciphertext {
            c: self.pk.modulus.reduce(Integer::from(&a.c + 1)),
            noise: noise_of_sum(a.noise, 0.0),
            z: None,
            recrypted: a.recrypted.clone(),
            complemented: !a.complemented,
        }
    }

    /// AND. The bounds multiply.
    pub(crate) fn mul(&self, a: &Ciphertext, b: &Ciphertext) -> Result<Ciphertext> {
        let (product, noise) = self.product(a, b)?;
        Ok(Ciphertext::new(self.pk.modulus.reduce(product), noise))
    }

    /// The products share one reduction for as long as their sum is within the limit.
    pub(crate) fn sum_of_products(
        &self,
        products: &[[&Ciphertext; 2]],
        terms: &[&Ciphertext],
    ) -> Result<Ciphertext> {
        let mut total = Ciphertext::new(Integer::new(), 0.0);
        let (mut sum, mut noise) = (Integer::new(), 0.0);
        let reduced = |sum, noise| Ciphertext::new(self.pk.modulus.reduce(sum), noise);
        for [a, b] in products {
            let (product, its_noise) = self.product(a, b)?;
            if noise_of_sum(noise, its_noise) > self.parameters.noise_limit() {
                total = self.add(&total, &reduced(sum, noise))?;
                (sum, noise) = (product, its_noise);
            } else {
                (sum, noise) = (sum + product, noise_of_sum(noise, its_noise));
            }
        }
        total = self.add(&total, &reduced(sum, noise))?;
        terms.iter().try_fold(total, |total, term| self.add(&total, term))
    }

    /// Expands first, unless that has been done.
    pub(crate) fn recrypt(&self, key: &RecryptKey, a: &Ciphertext) -> Ciphertext {
        let z = a.z.clone().unwrap_or_else(|| key.hint.expand(&key.boxes, &a.c));
        self.recrypts.fetch_add(1, Relaxed);
        let c = key.recrypt(&self.pk.modulus, &a.c, &z);
        Ciphertext::new(c, self.parameters.recrypted_noise(&key.boxes))
    }

    fn product(&self, a: &Ciphertext, b: &Ciphertext) -> Result<(Integer, f64)> {
        let ([a, b], noise) = self.fit(a, b, |a, b| a + b)?;
        Ok((self.pk.modulus.product(&a.c, &b.c), noise))
    }

    /// Operands on which a gate stays within the limit, and its noise. The noisier goes first.
    fn fit<'a>(
        &self,
        a: &'a Ciphertext,
        b: &'a Ciphertext,
        gate: fn(f64, f64) -> f64,
    ) -> Result<([Cow<'a, Ciphertext>; 2], f64)> {
        let mut operands = [a, b].map(Cow::Borrowed);
        let noise = |[a, b]: &[Cow<Ciphertext>; 2]| gate(a.noise, b.noise);
        if let Some(key) = &self.recrypt_key {
            // A recryption that another gate has paid for is free.
            for operand in
                operands.iter_mut().filter(|a| a.recrypted.cell(&self.walks).get().is_some())
            {
                *operand = Cow::Owned(self.recrypt_once(key, operand));
            }
            operands.sort_by(|a, b| b.noise.total_cmp(&a.noise));
            for index in 0..2 {
                if noise(&operands) > self.parameters.noise_limit() {
                    operands[index] = Cow::Owned(self.recrypt_once(key, &operands[index]));
                }
            }
        }
        let noise = noise(&operands);
        self.parameters.require_room("a gate's result", noise)?;
        Ok((operands, noise))
    }

    fn recrypt_once(&self, key: &RecryptKey, a: &Ciphertext) -> Ciphertext {
        let flip =
            |c: &Integer| self.pk.modulus.reduce(Integer::from(c + u8::from(a.complemented)));
        let cell = a.recrypted.cell(&self.walks);
        let c = cell.get_or_init(|| flip(&self.recrypt(key, a).c));
        Ciphertext::new(flip(c), self.parameters.recrypted_noise(&key.boxes))
    }
}

/// log2(2^a + 2^b).
fn noise_of_sum(a: f64, b: f64) -> f64 {
    a.max(b) + (1.0 + (-(a - b).abs()).exp2()).log2()
}
