//! The one trait that a driver implements.

use crate::{Circuit, Error, Input, Integer, Library, Output, Params, Result, Rng};

/// A homomorphic encryption scheme. A value of the type holds what `setup` made.
///
/// Every operation returns a usable ciphertext: relinearised, or past its final exponentiation. The
/// place to share such work between products is [`Scheme::sum_of_products`]. A plaintext is a slice
/// of one value for each slot.
///
/// With several threads, the kit calls every method inside the job's rayon pool, many at a time. An
/// operation may share out its own work there: see [`parallel_map`](crate::parallel_map).
pub trait Scheme: Sized + Sync {
    /// All that encryption and evaluation need, with whatever is precomputed from it.
    type PublicKey: Sync;
    type SecretKey: Sync;
    type Ciphertext: Send + Sync;

    /// Whether the kit may compute k(ab) as (ka)b, so that scaled products are fused too.
    const SCALES_FACTORS: bool = false;

    fn library() -> Library;

    /// Reads every parameter, and prepares what depends on no key. The circuit says which keys and
    /// tables will be needed.
    fn setup(params: &mut Params, circuit: &Circuit) -> Result<Self>;

    /// Whether independent gates may run at the same time. The ciphertexts of one wire always may.
    fn overlaps_gates(&self) -> bool {
        true
    }

    /// Called before each walk of gates. What the scheme has cached in a ciphertext must not be used
    /// after it, or a timed repeat would find its work done. [`crate::PerWalk`] is such a cache.
    fn forget(&self) {}

    fn keygen(&self, rng: &mut Rng) -> Result<(Self::PublicKey, Self::SecretKey)>;

    /// Encrypts one plaintext of `input`.
    fn encrypt(
        &self,
        pk: &Self::PublicKey,
        input: &Input,
        m: &[Integer],
        rng: &mut Rng,
    ) -> Result<Self::Ciphertext>;

    /// Encrypts several plaintexts of `input`, for a scheme that can share work between them.
    fn encrypt_batch(
        &self,
        pk: &Self::PublicKey,
        input: &Input,
        plaintexts: &[&[Integer]],
        rng: &mut Rng,
    ) -> Result<Vec<Self::Ciphertext>> {
        plaintexts.iter().map(|m| self.encrypt(pk, input, m, rng)).collect()
    }

    fn add(
        &self,
        pk: &Self::PublicKey,
        a: &Self::Ciphertext,
        b: &Self::Ciphertext,
        rng: &mut Rng,
    ) -> Result<Self::Ciphertext>;

    fn neg(&self, pk: &Self::PublicKey, a: &Self::Ciphertext) -> Result<Self::Ciphertext>;

    fn sub(
        &self,
        pk: &Self::PublicKey,
        a: &Self::Ciphertext,
        b: &Self::Ciphertext,
        rng: &mut Rng,
    ) -> Result<Self::Ciphertext> {
        self.add(pk, a, &self.neg(pk, b)?, rng)
    }

    /// `m` is a plaintext, or a single value that stands for itself in every slot.
    fn add_plain(
        &self,
        pk: &Self::PublicKey,
        a: &Self::Ciphertext,
        m: &[Integer],
        rng: &mut Rng,
    ) -> Result<Self::Ciphertext>;

    /// `m` is as in [`Scheme::add_plain`].
    fn mul_plain(
        &self,
        pk: &Self::PublicKey,
        a: &Self::Ciphertext,
        m: &[Integer],
        rng: &mut Rng,
    ) -> Result<Self::Ciphertext>;

    /// A scheme of degree 1 leaves this out.
    fn mul(
        &self,
        _pk: &Self::PublicKey,
        _a: &Self::Ciphertext,
        _b: &Self::Ciphertext,
        _rng: &mut Rng,
    ) -> Result<Self::Ciphertext> {
        Err(Error::unsupported("this scheme has no mul", "write it, or declare degree: 1"))
    }

    /// The sum of all `products` and `terms`, of which there are at least two in all.
    ///
    /// The kit collects here every `sum`, and every tree of `add`, `sub`, `neg` and `sum` over
    /// products that nothing else reads.
    fn sum_of_products(
        &self,
        pk: &Self::PublicKey,
        products: &[[&Self::Ciphertext; 2]],
        terms: &[&Self::Ciphertext],
        rng: &mut Rng,
    ) -> Result<Self::Ciphertext> {
        unfused(self, pk, products, terms, rng)
    }

    /// Turns each row of slots to the left.
    fn rotate(
        &self,
        _pk: &Self::PublicKey,
        _a: &Self::Ciphertext,
        _steps: usize,
    ) -> Result<Self::Ciphertext> {
        Err(no_slots())
    }

    fn swap_rows(&self, _pk: &Self::PublicKey, _a: &Self::Ciphertext) -> Result<Self::Ciphertext> {
        Err(no_slots())
    }

    /// One of the manifest's `operations`. Returns none if the scheme has no such operation.
    fn extra(
        &self,
        _pk: &Self::PublicKey,
        _name: &str,
        _a: &Self::Ciphertext,
        _rng: &mut Rng,
    ) -> Result<Option<Self::Ciphertext>> {
        Ok(None)
    }

    /// The last step of evaluation: what to send in place of the output `a`, or none to send it as it is.
    fn release(
        &self,
        _pk: &Self::PublicKey,
        _a: &Self::Ciphertext,
        _rng: &mut Rng,
    ) -> Result<Option<Self::Ciphertext>> {
        Ok(None)
    }

    /// Decrypts one ciphertext of `output` to a value for each slot.
    fn decrypt(
        &self,
        sk: &Self::SecretKey,
        output: &Output,
        c: &Self::Ciphertext,
    ) -> Result<Vec<Integer>>;

    /// The name of the encoding that `write` and `read` use.
    fn encoding(&self) -> String;

    fn write(&self, pk: &Self::PublicKey, c: &Self::Ciphertext) -> Result<Vec<u8>>;

    /// Inputs and outputs go through `write` and `read`, untimed, on their way to the next phase.
    fn read(&self, pk: &Self::PublicKey, bytes: &[u8]) -> Result<Self::Ciphertext>;

    /// The serialised size of each kind of key: `public_key`, `secret_key`, `relin_keys`, ...
    fn key_sizes(
        &self,
        pk: &Self::PublicKey,
        sk: &Self::SecretKey,
    ) -> Result<Vec<(&'static str, usize)>>;

    /// Adds the effective parameters that are known only once there are keys.
    fn report(&self, _pk: &Self::PublicKey, _sk: &Self::SecretKey, _params: &mut Params) {}

    /// The noise budget left in the output `c` before [`Scheme::release`], for a scheme that has noise.
    fn noise_bits(&self, _sk: &Self::SecretKey, _c: &Self::Ciphertext) -> Option<f64> {
        None
    }
}

/// [`Scheme::sum_of_products`] by `mul` and `add`, one at a time, the products first.
pub fn unfused<S: Scheme>(
    scheme: &S,
    pk: &S::PublicKey,
    products: &[[&S::Ciphertext; 2]],
    terms: &[&S::Ciphertext],
    rng: &mut Rng,
) -> Result<S::Ciphertext> {
    let (mut sum, products, terms) = match (products, terms) {
        ([[a, b], products @ ..], terms) => (scheme.mul(pk, a, b, rng)?, products, terms),
        ([], [a, b, terms @ ..]) => (scheme.add(pk, a, b, rng)?, products, terms),
        _ => return Err(Error::Faulty("a sum needs a product or two terms".into())),
    };
    for [a, b] in products {
        let product = scheme.mul(pk, a, b, rng)?;
        sum = scheme.add(pk, &sum, &product, rng)?;
    }
    terms.iter().try_fold(sum, |sum, term| scheme.add(pk, &sum, term, rng))
}

fn no_slots() -> Error {
    Error::unsupported("this scheme has no slots to rotate", "lay the circuit out with one slot")
}
