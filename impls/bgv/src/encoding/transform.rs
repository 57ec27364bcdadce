//! Evaluation at the roots of X^n + 1, and interpolation, over any field that has them.
//!
//! Node 1 of a binary tree is X^n + 1. A node X^2m - w^2 has the children X^m - w and X^m + w.

use hegauge_kit::Integer;

use super::field::Field;
use crate::ring::bit_reversed;

/// Half of a field's elements give a root, so this many failures mean that t is not prime.
const ATTEMPTS: u32 = 256;

pub struct Transform<F: Field> {
    field: F,
    /// The w of each node.
    pub roots: Vec<F::Element>,
}

impl<F: Field> Transform<F> {
    /// `units` is the order of the field's group, a multiple of 2n. `candidate` lists constants.
    pub fn new(
        field: F,
        n: usize,
        units: &Integer,
        candidate: impl Fn(u32) -> F::Element,
    ) -> Option<Self> {
        let (one, cofactor) = (field.one(), units / (2 * n));
        let minus_one = field.sub(field.sub(one, one), one);
        let zeta = (0..ATTEMPTS)
            .map(|attempt| field.pow(candidate(attempt), &cofactor))
            .find(|&zeta| field.pow(zeta, &n.into()) == minus_one)?;
        let (mut roots, mut power) = (vec![one; n], one);
        for exponent in 1..n {
            power = field.mul(power, zeta);
            roots[bit_reversed(exponent, n)] = power;
        }
        Some(Self { field, roots })
    }

    /// From the coefficients of a polynomial mod `node` to its values at the leaves below.
    pub fn evaluate(&self, node: usize, x: &mut [F::Element]) {
        let f = &self.field;
        for depth in 0..x.len().ilog2() {
            let half = x.len() >> (depth + 1);
            for (block, &w) in x.chunks_exact_mut(2 * half).zip(&self.roots[node << depth..]) {
                let (low, high) = block.split_at_mut(half);
                for (a, b) in low.iter_mut().zip(high) {
                    let turned = f.mul(*b, w);
                    (*a, *b) = (f.add(*a, turned), f.sub(*a, turned));
                }
            }
        }
    }

    /// The inverse of `evaluate`, times the length of x.
    pub fn interpolate(&self, node: usize, x: &mut [F::Element]) {
        let f = &self.field;
        for depth in (0..x.len().ilog2()).rev() {
            let half = x.len() >> (depth + 1);
            // -1/w is the w of the node's mirror image in its layer.
            let mirror = (3 << (node.ilog2() + depth)) - (node << depth);
            let inverses = self.roots[..mirror].iter().rev();
            for (block, &w) in x.chunks_exact_mut(2 * half).zip(inverses) {
                let (low, high) = block.split_at_mut(half);
                for (a, b) in low.iter_mut().zip(high) {
                    (*a, *b) = (f.add(*a, *b), f.mul(f.sub(*b, *a), w));
                }
            }
        }
    }
}
