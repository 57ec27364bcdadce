//! The paper's products with the pairings that they need, and no more.
//!
//! Z is uniform in the kernel of the projection, so it absorbs the randomness of every EG and EH
//! beside it, and that of any other Z. What remains of a product of level 2 is
//!
//! ```text
//! β = e(β1 + a1 u, β2 + a2 v) + (s - a1 a2) e(u, v) + Z
//! ```
//!
//! and a whole sum of products needs one s, one Z and four final exponentiations.

use std::sync::Arc;

use hegauge_kit::{Result, Rng};
use hegauge_pairing::freeman::PublicKey;
use hegauge_pairing::{Element, G, H, Space};

use crate::Ciphertext::{self, Masked, Paired};
use crate::{Inner, Pair, at_one_level, bounds, factors, masked, random_bit, times};

/// An inner ciphertext that is being collected.
#[derive(Default)]
struct Sum<'a> {
    products: Vec<(G, H)>,
    terms: Vec<&'a Element>,
    constant: i64,
    bound: u64,
}

impl<'a> Sum<'a> {
    fn add(&mut self, x: &'a Inner) {
        self.terms.push(&x.element);
        self.grow(x.bound);
    }

    fn add_bit(&mut self, bit: bool) {
        self.constant += i64::from(bit);
        self.grow(1);
    }

    /// Adds a1 a2 + a1 β2 + a2 β1: all of (a1 + β1)(a2 + β2) but the pair.
    fn add_cross_terms(&mut self, [(a1, beta1), (a2, beta2)]: [(bool, &'a Arc<Inner>); 2]) {
        self.constant += i64::from(a1 & a2);
        self.terms.extend(a1.then_some(&beta2.element));
        self.terms.extend(a2.then_some(&beta1.element));
        self.grow(bounds::of_alpha(beta1.bound, beta2.bound));
    }

    fn grow(&mut self, bound: u64) {
        self.bound = self.bound.saturating_add(bound);
    }

    /// The blinded sum, lifted if it is to be an α.
    fn finish(self, pk: &PublicKey, is_alpha: bool, rng: &mut Rng) -> Inner {
        let products: Vec<_> = self.products.iter().map(|(x, y)| (x, y)).collect();
        let sum = if is_alpha {
            pk.units.sum_at_level_2(&products, &self.terms).into()
        } else {
            pk.units.sum(&products, &self.terms)
        };
        let constant = pk.encrypt(sum.space(), &self.constant.into(), rng);
        Inner { element: pk.units.add(&sum, &constant), bound: self.bound }
    }
}

pub fn sum_of_products(
    pk: &PublicKey,
    products: &[[&Ciphertext; 2]],
    terms: &[&Ciphertext],
    rng: &mut Rng,
) -> Result<Ciphertext> {
    let mut sum = Sum::default();
    let mut pairs: Vec<Pair> = Vec::new();
    // The sum of the masks, if anything has one.
    let mut mask = None;
    let mut add_mask = |a: bool| mask = Some(mask.unwrap_or(false) ^ a);

    for [c1, c2] in products {
        let both @ [(a1, beta1), (a2, beta2)] = factors(c1, c2)?;
        if beta2.element.space() == Space::T {
            sum.add_cross_terms(both);
            pairs.push([beta1.clone(), beta2.clone()]);
        } else {
            let (x, y) = Element::factors(&beta1.element, &beta2.element)?;
            sum.products.push((*x + times(a1, &pk.units.u), *y + times(a2, &pk.units.v)));
            sum.constant -= i64::from(a1 & a2);
            sum.grow(bounds::of_beta(beta1.bound, beta2.bound) - 1);
            add_mask(a1 & a2);
        }
    }
    if !sum.products.is_empty() {
        let s = random_bit(rng);
        sum.add_bit(s);
        add_mask(s);
    }
    for term in terms {
        match term {
            Masked { a, beta } => {
                sum.add(beta);
                add_mask(*a);
            }
            Paired { alpha, pairs: more } => {
                sum.add(alpha);
                pairs.extend_from_slice(more);
            }
        }
    }

    if pairs.is_empty() {
        return Ok(Masked { a: mask.unwrap_or(false), beta: Arc::new(sum.finish(pk, false, rng)) });
    }
    if let Some(a) = mask {
        sum.add_bit(a);
    }
    Ok(Paired { alpha: sum.finish(pk, true, rng), pairs: at_one_level(pk, pairs) })
}

/// Adds a random encryption of a fresh bit to each β, and makes up for it in the mask or in α.
pub fn rerandomize(pk: &PublicKey, c: &Ciphertext, rng: &mut Rng) -> Ciphertext {
    let shifted = |beta: &Inner, s: bool, rng: &mut Rng| Inner {
        element: pk.units.add(&beta.element, &pk.encrypt(beta.element.space(), &s.into(), rng)),
        bound: beta.bound.saturating_add(1),
    };
    match c {
        Masked { a, beta } => {
            let s = random_bit(rng);
            let Inner { element, bound } = shifted(beta, s, rng);
            masked(a ^ s, element, bound)
        }
        Paired { alpha, pairs } => {
            let mut sum = Sum::default();
            sum.add(alpha);
            let mut fresh = Vec::with_capacity(pairs.len());
            for [beta1, beta2] in pairs {
                let shifts = [(random_bit(rng), beta1), (random_bit(rng), beta2)];
                sum.add_cross_terms(shifts);
                fresh.push(shifts.map(|(s, beta)| Arc::new(shifted(beta, s, rng))));
            }
            Paired { alpha: sum.finish(pk, true, rng), pairs: fresh }
        }
    }
}
