//! The scheme as the kit sees it.

use hegauge_gmp::{log2, read, read_header, with_header, write};
use hegauge_kit::{Circuit, Input, Integer, Library, Output, Params, Result, Rng, Scheme};

use crate::scheme::{Bgv, Ciphertext, PublicKey, SecretKey, TOSSES};

impl Scheme for Bgv {
    type PublicKey = PublicKey;
    type SecretKey = SecretKey;
    type Ciphertext = Ciphertext;

    fn library() -> Library {
        hegauge_gmp::library()
    }

    fn setup(params: &mut Params, circuit: &Circuit) -> Result<Self> {
        circuit.require_modulus(Some(2.into()))?;
        circuit.require_slots(1)?;
        let n = params.within_or("n", 2..=128, 16)?;
        let depth = params.within_or("depth", 0..=10_000, 1)?;
        let log_q = params.within_or("log_q", 16..=10_000, (40 * (depth + 2)).min(10_000))?;
        let digit_bits = params.within_or("digit_bits", 1..=32, 16)?;
        let bgv = Self::new(n as usize, depth, log_q, digit_bits)?;

        params.report("stddev", (f64::from(TOSSES) / 2.0).sqrt());
        Ok(bgv)
    }

    fn keygen(&self, rng: &mut Rng) -> Result<(PublicKey, SecretKey)> {
        Ok(self.key_gen(rng))
    }

    fn encrypt(
        &self,
        pk: &PublicKey,
        _: &Input,
        m: &[Integer],
        rng: &mut Rng,
    ) -> Result<Ciphertext> {
        Ok(self.enc(pk, m[0].bit(0), rng))
    }

    fn add(
        &self,
        _: &PublicKey,
        a: &Ciphertext,
        b: &Ciphertext,
        _: &mut Rng,
    ) -> Result<Ciphertext> {
        Ok(self.xor(a, b))
    }

    fn neg(&self, _: &PublicKey, a: &Ciphertext) -> Result<Ciphertext> {
        Ok(a.clone())
    }

    fn add_plain(
        &self,
        _: &PublicKey,
        a: &Ciphertext,
        m: &[Integer],
        _: &mut Rng,
    ) -> Result<Ciphertext> {
        let mut c = a.c.clone();
        c[0] += u32::from(m[0].bit(0));
        Ok(self.reduced(a.level, c))
    }

    fn mul_plain(
        &self,
        _: &PublicKey,
        a: &Ciphertext,
        m: &[Integer],
        _: &mut Rng,
    ) -> Result<Ciphertext> {
        Ok(self.reduced(a.level, a.c.iter().map(|x| x.clone() * u32::from(m[0].bit(0)))))
    }

    fn mul(
        &self,
        pk: &PublicKey,
        a: &Ciphertext,
        b: &Ciphertext,
        _: &mut Rng,
    ) -> Result<Ciphertext> {
        self.and(pk, a, b)
    }

    fn release(&self, _: &PublicKey, a: &Ciphertext, _: &mut Rng) -> Result<Option<Ciphertext>> {
        Ok((a.level > 0).then(|| self.scale(a, 0)))
    }

    fn decrypt(&self, sk: &SecretKey, _: &Output, c: &Ciphertext) -> Result<Vec<Integer>> {
        Ok(vec![self.phase(sk, c).is_odd().into()])
    }

    fn encoding(&self) -> String {
        "the level, then residues in whole bytes".into()
    }

    fn write(&self, _: &PublicKey, c: &Ciphertext) -> Result<Vec<u8>> {
        Ok(with_header(c.level, &write(&c.c, &self.q[c.level])))
    }

    fn read(&self, _: &PublicKey, bytes: &[u8]) -> Result<Ciphertext> {
        let (level, body) = read_header(bytes, self.q.len() - 1)?;
        Ok(Ciphertext { level, c: read(body, self.n + 1, &self.q[level])? })
    }

    fn key_sizes(&self, pk: &PublicKey, sk: &SecretKey) -> Result<Vec<(&'static str, usize)>> {
        let size = |row| write(row, self.top()).len();
        let digits: Vec<_> = sk.s[1..].iter().map(|&s| (s + 1).into()).collect();
        Ok(vec![
            ("public_key", pk.a.iter().map(size).sum()),
            ("relin_keys", pk.tau.iter().flatten().map(size).sum()),
            ("secret_key", write(&digits, &3.into()).len()),
        ])
    }

    fn noise_bits(&self, sk: &SecretKey, c: &Ciphertext) -> Option<f64> {
        Some(log2(&self.q[c.level]) - 1.0 - log2(&self.phase(sk, c)))
    }
}
