//! The scheme as the kit sees it. A gate recrypts an operand only if its result would not decrypt.

use hegauge_gmp::{Integer as Big, read, read_header, with_header, write};
use hegauge_kit::{
    Circuit, Error, Input, Integer, Library, Output, Params, PerWalk, Result, Rng, Scheme, Walks,
};

use crate::recrypt::{RecryptKey, S1, S2};
use crate::somewhat::{Bit, ETA_BITS, PublicKey, RADIUS_BITS, SecretKey, key_gen};

pub(crate) const MAX_LOG_N: u32 = 8;

pub struct SmartVercauteren {
    n: usize,
    walks: Walks,
}

pub struct Keys {
    public: PublicKey,
    recrypt: RecryptKey,
    walks: Walks,
}

pub struct Ciphertext {
    bit: Bit,
    /// Shared by all the gates that need it.
    recrypted: PerWalk<Bit>,
}

impl From<Bit> for Ciphertext {
    fn from(bit: Bit) -> Self {
        Self { bit, recrypted: PerWalk::default() }
    }
}

impl Keys {
    /// Applies `gate`, after recrypting the noisier operand, or both, if the norm demands it.
    fn apply(
        &self,
        gate: fn(&PublicKey, &Bit, &Bit) -> Bit,
        a: &Ciphertext,
        b: &Ciphertext,
    ) -> Result<Ciphertext> {
        let (noisy, quiet) = if a.bit.norm < b.bit.norm { (b, a) } else { (a, b) };
        let attempt = |a: &Bit, b: &Bit| {
            Some(gate(&self.public, a, b)).filter(|bit| bit.norm.significant_bits() <= RADIUS_BITS)
        };
        attempt(&noisy.bit, &quiet.bit)
            .or_else(|| attempt(&self.recrypted(noisy), &quiet.bit))
            .or_else(|| attempt(&self.recrypted(noisy), &self.recrypted(quiet)))
            .map(Ciphertext::from)
            .ok_or_else(|| Error::Faulty("recrypt left too much noise for one gate".into()))
    }

    fn recrypted(&self, c: &Ciphertext) -> Bit {
        let cell = c.recrypted.cell(&self.walks);
        cell.get_or_init(|| self.recrypt.recrypt(&self.public, &c.bit)).clone()
    }
}

impl Scheme for SmartVercauteren {
    type PublicKey = Keys;
    type SecretKey = SecretKey;
    type Ciphertext = Ciphertext;

    fn library() -> Library {
        hegauge_gmp::library()
    }

    fn setup(params: &mut Params, circuit: &Circuit) -> Result<Self> {
        circuit.require_modulus(Some(2.into()))?;
        circuit.require_slots(1)?;
        params.choice("preset", &["toy"], "toy")?;
        params.report("eta_bits", ETA_BITS);
        params.report("s1", S1);
        params.report("s2", S2);
        Ok(Self { n: 1 << params.within_or("log_n", 2..=MAX_LOG_N, 5)?, walks: Walks::default() })
    }

    fn forget(&self) {
        self.walks.begin();
    }

    fn keygen(&self, rng: &mut Rng) -> Result<(Keys, SecretKey)> {
        let (public, sk) = key_gen(self.n, rng);
        Ok((
            Keys { recrypt: RecryptKey::new(&public, &sk, rng), public, walks: self.walks.clone() },
            sk,
        ))
    }

    fn encrypt(&self, pk: &Keys, _: &Input, m: &[Integer], rng: &mut Rng) -> Result<Ciphertext> {
        Ok(pk.public.encrypt(m[0].bit(0), rng).into())
    }

    fn add(&self, pk: &Keys, a: &Ciphertext, b: &Ciphertext, _: &mut Rng) -> Result<Ciphertext> {
        pk.apply(PublicKey::add, a, b)
    }

    fn sub(&self, pk: &Keys, a: &Ciphertext, b: &Ciphertext, rng: &mut Rng) -> Result<Ciphertext> {
        self.add(pk, a, b, rng)
    }

    fn neg(&self, _: &Keys, a: &Ciphertext) -> Result<Ciphertext> {
        Ok(a.bit.clone().into())
    }

    fn add_plain(
        &self,
        pk: &Keys,
        a: &Ciphertext,
        m: &[Integer],
        _: &mut Rng,
    ) -> Result<Ciphertext> {
        pk.apply(PublicKey::add, a, &Bit::constant(m[0].bit(0)).into())
    }

    fn mul_plain(
        &self,
        pk: &Keys,
        a: &Ciphertext,
        m: &[Integer],
        _: &mut Rng,
    ) -> Result<Ciphertext> {
        pk.apply(PublicKey::mul, a, &Bit::constant(m[0].bit(0)).into())
    }

    fn mul(&self, pk: &Keys, a: &Ciphertext, b: &Ciphertext, _: &mut Rng) -> Result<Ciphertext> {
        pk.apply(PublicKey::mul, a, b)
    }

    fn extra(
        &self,
        pk: &Keys,
        name: &str,
        a: &Ciphertext,
        _: &mut Rng,
    ) -> Result<Option<Ciphertext>> {
        Ok((name == "recrypt").then(|| pk.recrypt.recrypt(&pk.public, &a.bit).into()))
    }

    fn decrypt(&self, sk: &SecretKey, _: &Output, c: &Ciphertext) -> Result<Vec<Integer>> {
        Ok(vec![sk.decrypt(&c.bit).into()])
    }

    fn encoding(&self) -> String {
        "the bits of the noise's bound, then a residue in whole bytes".into()
    }

    fn write(&self, pk: &Keys, c: &Ciphertext) -> Result<Vec<u8>> {
        Ok(with_header(c.bit.norm.significant_bits() as usize, &write([&c.bit.c], &pk.public.p)))
    }

    fn read(&self, pk: &Keys, bytes: &[u8]) -> Result<Ciphertext> {
        let (bits, body) = read_header(bytes, RADIUS_BITS as usize)?;
        let c = read(body, 1, &pk.public.p)?.swap_remove(0);
        Ok(Bit { c, norm: (Big::from(1) << bits) - 1 }.into())
    }

    fn key_sizes(&self, pk: &Keys, sk: &SecretKey) -> Result<Vec<(&'static str, usize)>> {
        let (PublicKey { p, powers }, RecryptKey { hints, subset }) = (&pk.public, &pk.recrypt);
        let two_p = p.clone() * 2;
        let subset = write(subset.iter().map(|bit| &bit.c), p);
        Ok(vec![
            ("public_key", write([p, &powers[1]], p).len()),
            ("recrypt_key", write(hints, &two_p).len() + subset.len()),
            ("secret_key", write([&sk.b], &two_p).len()),
        ])
    }

    fn report(&self, pk: &Keys, _: &SecretKey, params: &mut Params) {
        params.report("log_p", pk.public.p.significant_bits());
    }

    fn noise_bits(&self, sk: &SecretKey, c: &Ciphertext) -> Option<f64> {
        Some(sk.noise_bits(&c.bit))
    }
}
