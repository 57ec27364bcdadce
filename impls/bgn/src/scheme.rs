//! The scheme, in the symbols of Boneh, Goh and Nissim, but with both groups written additively.
//!
//! G and G1 have order n = q1 q2. The point g generates G, and h its subgroup of order q1. Their
//! counterparts in G1 are g1 = e(g, g) and h1 = e(g, h).

use std::sync::Arc;

use hegauge_group::{FixedBase, Group, Logarithm, Reach};
use hegauge_kit::{Circuit, Error, Input, Integer, Library, Output, Params, Result, Rng, Scheme};

use crate::ciphertext::Ciphertext::{self, G, G1};
use crate::demand::Need;
use crate::encoding;
use crate::extension::Unitary;
use crate::pairing::BilinearGroup;
use crate::point::Point;
use crate::primes::random_prime;

/// The settings. Even the group depends on the key, so `setup` computes nothing.
pub struct Bgn {
    order_bits: u32,
    window: usize,
    blind_gates: bool,
    rerandomize: bool,
    /// Of G and of G1.
    needs: [Need; 2],
    reach: Reach,
}

pub struct PublicKey {
    group: Arc<BilinearGroup>,
    g: FixedBase<Point>,
    h: FixedBase<Point>,
    /// Each costs a pairing, so it is made only if the circuit needs it.
    g1: Option<FixedBase<Unitary>>,
    h1: Option<FixedBase<Unitary>>,
}

pub struct SecretKey {
    q1: rug::Integer,
    /// Logarithms to the bases q1 g and q1 g1, at the levels that have outputs.
    log_g: Option<Logarithm<Point>>,
    log_g1: Option<Logarithm<Unitary>>,
}

impl Scheme for Bgn {
    type PublicKey = PublicKey;
    type SecretKey = SecretKey;
    type Ciphertext = Ciphertext;

    const SCALES_FACTORS: bool = true;

    fn library() -> Library {
        hegauge_gmp::library()
    }

    fn setup(params: &mut Params, circuit: &Circuit) -> Result<Self> {
        circuit.require_slots(1)?;
        circuit.require_modulus(None)?;
        let rerandomize = params.flag("rerandomize", false)?;
        let blind_gates = params.flag("blind_gates", true)?;
        let needs = Need::by_level(circuit, blind_gates, rerandomize);
        Ok(Self {
            order_bits: params.within_or("order_bits", 256..=4096, 3072)?,
            window: params.within_or("window", 1..=12, 5)? as usize,
            reach: Reach::read(params, needs.map(|need| need.search_bits))?,
            blind_gates,
            rerandomize,
            needs,
        })
    }

    /// Public n, g and h = q2 u, for random generators g and u. Secret q1.
    fn keygen(&self, rng: &mut Rng) -> Result<(PublicKey, SecretKey)> {
        let q1 = random_prime(self.order_bits / 2, rng);
        let q2 = random_prime(self.order_bits.div_ceil(2), rng);
        let group = Arc::new(BilinearGroup::new((&q1 * &q2).into()));
        let (g, u) = (group.random_point(rng), group.random_point(rng));
        let h = u.times(q2.as_limbs());

        let [in_g, in_g1] = self.needs;
        let needs_g1 = in_g1.message_bits.is_some() || in_g1.search_bits.is_some();
        let g1 = needs_g1.then(|| group.e([[&g, &g]]));
        let h1 = in_g1.blinded.then(|| group.e([[&g, &h]]));

        let log_g = in_g.search_bits.map(|bits| self.reach.table(g.times(q1.as_limbs()), bits));
        let log_g1 = in_g1.search_bits.zip(g1.as_ref());
        let log_g1 = log_g1.map(|(bits, g1)| self.reach.table(g1.times(q1.as_limbs()), bits));
        let sk = SecretKey { q1, log_g: log_g.transpose()?, log_g1: log_g1.transpose()? };
        let r_bits = Some(self.order_bits as usize);
        let pk = PublicKey {
            g: self.table(g, in_g.message_bits)?,
            h: self.table(h, r_bits)?,
            g1: g1.map(|g1| self.table(g1, in_g1.message_bits)).transpose()?,
            h1: h1.map(|h1| self.table(h1, r_bits)).transpose()?,
            group,
        };
        Ok((pk, sk))
    }

    /// C = mg + rh, for a random r below n.
    fn encrypt(
        &self,
        pk: &PublicKey,
        _: &Input,
        m: &[Integer],
        rng: &mut Rng,
    ) -> Result<Ciphertext> {
        let mut c = pk.h.times(hegauge_gmp::uniform(&pk.group.n, rng).as_limbs());
        pk.g.add_integer_to(&mut c, &m[0]);
        Ok(G(c.normalized()))
    }

    /// C1 + C2 + rh, or the same in G1 with h1.
    fn add(
        &self,
        pk: &PublicKey,
        a: &Ciphertext,
        b: &Ciphertext,
        rng: &mut Rng,
    ) -> Result<Ciphertext> {
        self.sum_of_products(pk, &[], &[a, b], rng)
    }

    fn neg(&self, _: &PublicKey, a: &Ciphertext) -> Result<Ciphertext> {
        Ok(a.negated())
    }

    fn add_plain(
        &self,
        pk: &PublicKey,
        a: &Ciphertext,
        m: &[Integer],
        _: &mut Rng,
    ) -> Result<Ciphertext> {
        let mut sum = a.clone();
        match &mut sum {
            G(c) => pk.g.add_integer_to(c, &m[0]),
            G1(c) => prepared(&pk.g1, "g1")?.add_integer_to(c, &m[0]),
        }
        Ok(sum)
    }

    fn mul_plain(
        &self,
        _: &PublicKey,
        a: &Ciphertext,
        m: &[Integer],
        _: &mut Rng,
    ) -> Result<Ciphertext> {
        Ok(a.scaled(&m[0]))
    }

    /// e(C1, C2) + r h1.
    fn mul(
        &self,
        pk: &PublicKey,
        a: &Ciphertext,
        b: &Ciphertext,
        rng: &mut Rng,
    ) -> Result<Ciphertext> {
        self.sum_of_products(pk, &[[a, b]], &[], rng)
    }

    /// One random term blinds the whole sum.
    fn sum_of_products(
        &self,
        pk: &PublicKey,
        products: &[[&Ciphertext; 2]],
        terms: &[&Ciphertext],
        rng: &mut Rng,
    ) -> Result<Ciphertext> {
        let sum = sum(pk, products, terms)?;
        if self.blind_gates { rerandomize(pk, &sum, rng) } else { Ok(sum) }
    }

    fn extra(
        &self,
        pk: &PublicKey,
        name: &str,
        a: &Ciphertext,
        rng: &mut Rng,
    ) -> Result<Option<Ciphertext>> {
        (name == "rerandomize").then(|| rerandomize(pk, a, rng)).transpose()
    }

    fn release(&self, pk: &PublicKey, a: &Ciphertext, rng: &mut Rng) -> Result<Option<Ciphertext>> {
        self.rerandomize.then(|| rerandomize(pk, a, rng)).transpose()
    }

    /// q1 C = m (q1 g), since q1 h = 0. Likewise in G1.
    fn decrypt(&self, sk: &SecretKey, output: &Output, c: &Ciphertext) -> Result<Vec<Integer>> {
        let (q1, Output { low, high, .. }) = (sk.q1.as_limbs(), output);
        let m = match c {
            G(c) => self.reach.find(prepared(&sk.log_g, "q1 g")?, &c.times(q1), low, high),
            G1(c) => self.reach.find(prepared(&sk.log_g1, "q1 g1")?, &c.times(q1), low, high),
        };
        Ok(vec![m?.into()])
    }

    fn encoding(&self) -> String {
        encoding::NAME.into()
    }

    fn write(&self, pk: &PublicKey, c: &Ciphertext) -> Result<Vec<u8>> {
        Ok(encoding::write(&pk.group, c))
    }

    fn read(&self, pk: &PublicKey, bytes: &[u8]) -> Result<Ciphertext> {
        encoding::read(&pk.group, bytes)
    }

    fn key_sizes(&self, pk: &PublicKey, sk: &SecretKey) -> Result<Vec<(&'static str, usize)>> {
        Ok(vec![
            ("public_key", encoding::write_public_key(&pk.group, pk.g.base(), pk.h.base()).len()),
            ("secret_key", encoding::write_integer(&sk.q1).len()),
        ])
    }

    fn report(&self, pk: &PublicKey, sk: &SecretKey, params: &mut Params) {
        params.report("order_bits", pk.group.n.significant_bits());
        params.report("field_bits", pk.group.field.p.significant_bits());
        let tables = [
            Some(pk.g.bytes() + pk.h.bytes()),
            pk.g1.as_ref().map(FixedBase::bytes),
            pk.h1.as_ref().map(FixedBase::bytes),
            sk.log_g.as_ref().map(Logarithm::bytes),
            sk.log_g1.as_ref().map(Logarithm::bytes),
        ];
        params.report("table_bytes", tables.into_iter().flatten().sum::<usize>());
    }
}

impl Bgn {
    fn table<X: Group>(&self, base: X, bits: Option<usize>) -> Result<FixedBase<X>> {
        FixedBase::new(base, bits.unwrap_or(0).min(self.order_bits as usize), self.window)
    }
}

/// The terms of level 1 are summed first. If the result has level 2, their sum C is lifted to
/// e(C, g), within the one multi-pairing that computes the products.
fn sum(pk: &PublicKey, products: &[[&Ciphertext; 2]], terms: &[&Ciphertext]) -> Result<Ciphertext> {
    let mut pairs: Vec<_> = products.iter().map(factors).collect::<Result<_>>()?;
    let (mut in_g, mut in_g1) = (None, None);
    for term in terms {
        match term {
            G(c) => accumulate(&mut in_g, c),
            G1(c) => accumulate(&mut in_g1, c),
        }
    }
    if !pairs.is_empty() || in_g1.is_some() {
        pairs.extend(in_g.iter().map(|c| [c, pk.g.base()]));
    }
    if !pairs.is_empty() {
        accumulate(&mut in_g1, &pk.group.e(pairs));
    }
    Ok(match (in_g1, in_g) {
        (Some(c), _) => G1(c),
        (None, c) => G(c.unwrap_or_else(|| pk.g.base().zero())),
    })
}

/// C + rh, or C + r h1.
fn rerandomize(pk: &PublicKey, c: &Ciphertext, rng: &mut Rng) -> Result<Ciphertext> {
    let (mut fresh, r) = (c.clone(), hegauge_gmp::uniform(&pk.group.n, rng));
    match &mut fresh {
        G(c) => pk.h.add_to(c, r.as_limbs(), false),
        G1(c) => prepared(&pk.h1, "h1")?.add_to(c, r.as_limbs(), false),
    }
    Ok(fresh)
}

fn factors<'a>(product: &[&'a Ciphertext; 2]) -> Result<[&'a Point; 2]> {
    match *product {
        [G(a), G(b)] => Ok([a, b]),
        _ => Err(Error::unsupported("a factor is already a product", "keep to degree 2")),
    }
}

fn accumulate<X: Group>(sum: &mut Option<X>, term: &X) {
    match sum {
        Some(sum) => *sum += term,
        None => *sum = Some(term.clone()),
    }
}

fn prepared<'a, T>(table: &'a Option<T>, base: &str) -> Result<&'a T> {
    table.as_ref().ok_or_else(|| Error::Faulty(format!("the key has no table for {base}")))
}
