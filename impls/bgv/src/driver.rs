//! The scheme as the kit calls it.

use hegauge_kit::{Circuit, Input, Integer, Library, Output, Params, Result, Rng, Scheme};

use crate::encoding::{rotation, row_swap};
use crate::scheme::{Bgv, Ciphertext, PublicKey, SecretKey};

impl Scheme for Bgv {
    type PublicKey = PublicKey;
    type SecretKey = SecretKey;
    type Ciphertext = Ciphertext;

    fn library() -> Library {
        let flags = "tfhe-ntt 0.7.1".into();
        Library { name: "hegauge", version: env!("CARGO_PKG_VERSION").into(), flags }
    }

    fn setup(params: &mut Params, circuit: &Circuit) -> Result<Self> {
        Self::new(params, circuit)
    }

    fn overlaps_gates(&self) -> bool {
        self.settings.overlaps_gates
    }

    fn forget(&self) {
        self.forget_lowered();
    }

    fn keygen(&self, rng: &mut Rng) -> Result<(PublicKey, SecretKey)> {
        Ok(self.generate_keys(rng))
    }

    fn encrypt(
        &self,
        pk: &PublicKey,
        _: &Input,
        m: &[Integer],
        rng: &mut Rng,
    ) -> Result<Ciphertext> {
        Ok(self.encrypt_values(pk, m, rng))
    }

    fn add(
        &self,
        _: &PublicKey,
        a: &Ciphertext,
        b: &Ciphertext,
        _: &mut Rng,
    ) -> Result<Ciphertext> {
        Ok(self.linear(&[(a, 1.into()), (b, 1.into())]))
    }

    fn neg(&self, _: &PublicKey, a: &Ciphertext) -> Result<Ciphertext> {
        Ok(self.linear(&[(a, (-1).into())]))
    }

    fn sub(
        &self,
        _: &PublicKey,
        a: &Ciphertext,
        b: &Ciphertext,
        _: &mut Rng,
    ) -> Result<Ciphertext> {
        Ok(self.linear(&[(a, 1.into()), (b, (-1).into())]))
    }

    fn add_plain(
        &self,
        _: &PublicKey,
        a: &Ciphertext,
        m: &[Integer],
        _: &mut Rng,
    ) -> Result<Ciphertext> {
        Ok(self.add_values(a, m))
    }

    fn mul_plain(
        &self,
        _: &PublicKey,
        a: &Ciphertext,
        m: &[Integer],
        _: &mut Rng,
    ) -> Result<Ciphertext> {
        Ok(self.multiply_values(a, m))
    }

    fn mul(
        &self,
        pk: &PublicKey,
        a: &Ciphertext,
        b: &Ciphertext,
        _: &mut Rng,
    ) -> Result<Ciphertext> {
        Ok(self.multiply(pk, &[[a, b]], &[]))
    }

    fn sum_of_products(
        &self,
        pk: &PublicKey,
        products: &[[&Ciphertext; 2]],
        terms: &[&Ciphertext],
        _: &mut Rng,
    ) -> Result<Ciphertext> {
        Ok(match products {
            [] => self.linear(&Vec::from_iter(terms.iter().map(|&term| (term, 1.into())))),
            _ => self.multiply(pk, products, terms),
        })
    }

    fn rotate(&self, pk: &PublicKey, a: &Ciphertext, steps: usize) -> Result<Ciphertext> {
        self.substitute(pk, a, rotation(self.ring.n, steps))
    }

    fn swap_rows(&self, pk: &PublicKey, a: &Ciphertext) -> Result<Ciphertext> {
        self.substitute(pk, a, row_swap(self.ring.n))
    }

    fn release(&self, _: &PublicKey, a: &Ciphertext, _: &mut Rng) -> Result<Option<Ciphertext>> {
        Ok(self.shrink(a))
    }

    fn decrypt(&self, sk: &SecretKey, _: &Output, c: &Ciphertext) -> Result<Vec<Integer>> {
        Ok(self.decrypt_values(sk, c))
    }

    fn encoding(&self) -> String {
        "residues packed to their primes' bit lengths; the uniform half of a key as a seed".into()
    }

    fn write(&self, _: &PublicKey, c: &Ciphertext) -> Result<Vec<u8>> {
        Ok(self.write_ciphertext(c))
    }

    fn read(&self, _: &PublicKey, bytes: &[u8]) -> Result<Ciphertext> {
        self.read_ciphertext(bytes)
    }

    fn key_sizes(&self, pk: &PublicKey, sk: &SecretKey) -> Result<Vec<(&'static str, usize)>> {
        Ok(self.written_sizes(pk, sk))
    }

    fn noise_bits(&self, sk: &SecretKey, c: &Ciphertext) -> Option<f64> {
        Some(self.noise_budget(sk, c))
    }
}
