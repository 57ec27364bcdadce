//! The homomorphic operations.

use hegauge_kit::{Error, Integer, Result};

use super::levels::Place;
use super::{Bgv, Ciphertext, PublicKey};
use crate::encoding::centred;
use crate::ring::{Prime, Sum, product};

/// A released modulus has so many bits more than t √n. Rounding takes under 1/16 of its room.
const RELEASE_BITS: u32 = 6;

impl Bgv {
    /// Σ k a, at the place where the terms meet. The noise is as the sum of k times theirs.
    pub(crate) fn linear(&self, terms: &[(&Ciphertext, Integer)]) -> Ciphertext {
        let highest = Place::at(self.levels.top());
        let place = terms.iter().map(|(a, _)| a.place).fold(highest, Place::meet);
        let term = |(a, k): &(&Ciphertext, Integer)| {
            let (c, multiplier) = self.term_at(a, place);
            (c, multiplier * k)
        };
        Ciphertext::new(self.combine(place.level, &Vec::from_iter(terms.iter().map(term))), place)
    }

    pub(crate) fn add_values(&self, a: &Ciphertext, m: &[Integer]) -> Ciphertext {
        let Self { ring, .. } = self;
        let (basis, factor) = (self.basis(a.place.level), self.levels.factor(a.place));
        let c0 = if let Some(k) = constant(m) {
            let k = centred(&(k * factor), &self.settings.t);
            ring.poly(&basis, |p| Sum::constant(p.residue(&k)).scaled(&a.c[0][p.index], 1))
        } else {
            ring.reduce(&self.encoding.encode(ring, m, &factor), &basis, |p, m| {
                ring.row(p, &Sum::default().scaled(&a.c[0][p.index], 1).scaled(&m, 1))
            })
        };
        let c1 = ring.poly(&basis, |p| Sum::default().scaled(&a.c[1][p.index], 1));
        Ciphertext::new([c0, c1], a.place)
    }

    /// The noise grows by a constant's centred size, or by about t √n for a vector.
    pub(crate) fn multiply_values(&self, a: &Ciphertext, m: &[Integer]) -> Ciphertext {
        if let Some(k) = constant(m) {
            return self.linear(&[(a, centred(k, &self.settings.t))]);
        }
        let (Self { ring, .. }, basis) = (self, self.basis(a.place.level));
        let m = ring.reduce(&self.encoding.encode(ring, m, &1.into()), &basis, |_, row| row);
        let c = ring.both(|half| {
            ring.poly(&basis, |p| Sum::default().product(&a.c[half][p.index], &m[p.index]))
        });
        Ciphertext::new(c, a.place)
    }

    /// Σ a b + Σ terms, with one relinearisation at the level of the lowest factor. Unless rescaling
    /// is lazy, the result has lost that level.
    pub(crate) fn multiply(
        &self,
        pk: &PublicKey,
        products: &[[&Ciphertext; 2]],
        terms: &[&Ciphertext],
    ) -> Ciphertext {
        let levels = products.as_flattened().iter().map(|a| a.place.settled().level);
        let level = levels.fold(self.levels.top(), usize::min);
        let power = |a: &Ciphertext| if a.place.level == level { a.place.power } else { 1 };
        let powers = products.iter().map(|[a, b]| power(a).saturating_add(power(b)));
        let place = Place { level, power: powers.fold(2, u32::max) };
        let factors = |&[a, b]: &[&Ciphertext; 2]| {
            [(a, place.power - power(b)), (b, power(b))]
                .map(|(x, power)| self.pair_at(x, Place { level, power }))
        };
        let products: Vec<_> = products.iter().map(factors).collect();
        let (above, below): (Vec<_>, Vec<_>) =
            terms.iter().partition(|term| place.meet(term.place) == place);
        let above: Vec<_> = above.into_iter().map(|term| self.term_at(term, place)).collect();

        // The coefficient of s^degree in Σ (a0 + a1 s)(b0 + b1 s) + Σ (c0 + c1 s).
        let tensor = |degree: usize, prime: &Prime| {
            let (mut sum, i) = (Sum::default(), prime.index);
            for [a, b] in &products {
                for half in degree.saturating_sub(1)..=degree.min(1) {
                    sum = sum.product(&a[half][i], &b[degree - half][i]);
                }
            }
            let terms = above.iter().filter_map(|(c, k)| Some((&c.get(degree)?[i], k)));
            terms.fold(sum, |sum, (row, k)| sum.scaled(row, prime.residue(k)))
        };
        let d = self.ring.poly(&self.basis(level), |prime| tensor(2, prime));
        let place = if self.settings.lazy { place } else { place.settled() };
        let c = self.switch_key(&pk.relinearisation, &d, tensor, self.levels.primes(place.level));
        let sum = Ciphertext::new(c, place);
        if below.is_empty() {
            return sum;
        }
        self.linear(&Vec::from_iter(below.into_iter().chain([&sum]).map(|term| (term, 1.into()))))
    }

    /// The plaintext m(X^g). It adds the noise of key switching.
    pub(crate) fn substitute(
        &self,
        pk: &PublicKey,
        a: &Ciphertext,
        g: usize,
    ) -> Result<Ciphertext> {
        let missing = || Error::Faulty(format!("there is no key for X -> X^{g}"));
        let automorphism = pk.automorphisms.get(&g).ok_or_else(missing)?;
        let place = a.place.settled();
        let c = self.pair_at(a, place);
        let [c0, d] = self.ring.both(|half| self.ring.permuted(&c[half], &automorphism.places));
        let rest = |half, prime: &Prime| match half {
            0 => Sum::default().scaled(&c0[prime.index], 1),
            _ => Sum::default(),
        };
        Ok(Ciphertext::new(self.switch_key(&automorphism.key, &d, rest, d.len()), place))
    }

    /// `a` over the fewest primes that decrypt, if those are fewer than it has.
    pub(crate) fn shrink(&self, a: &Ciphertext) -> Option<Ciphertext> {
        let basis = self.basis(a.place.level);
        let least = (&self.settings.t << RELEASE_BITS) * self.ring.n.isqrt();
        let keep = (1..basis.len()).find(|&keep| product(&basis[..keep]) >= least)?;
        Some(Ciphertext::new(self.switch_modulus(&basis, &a.c, &1.into(), keep), a.place))
    }
}

/// The value of every slot, if they are all the same.
fn constant(m: &[Integer]) -> Option<&Integer> {
    m.first().filter(|&first| m.iter().all(|value| value == first))
}
