//! The field F_p, for a prime p = 3 mod 4 that is known only at run time, in Montgomery's form.

use std::ops::{Add, Mul, Neg, Sub};

use rug::Integer;
use rug::integer::Order;

use crate::limbs;

/// A product of elements of up to this many limbs is formed on the stack.
const STACK_LIMBS: usize = 65;

#[derive(Debug, PartialEq)]
pub struct Field {
    pub p: Integer,
    /// -1/p mod 2^64.
    minus_inverse: u64,
    /// R and R^2 mod p, where R is 2^64 to the number of limbs of p.
    r: Box<[u64]>,
    r_squared: Box<[u64]>,
}

impl Field {
    /// The field lasts as long as the process, at a cost of three numbers. Elements can then refer
    /// to it without a reference count, for which threads would contend at every operation.
    pub fn new(p: Integer) -> &'static Self {
        let (length, low) = (p.as_limbs().len(), p.to_u64_wrapping());
        // Each of Newton's steps doubles the number of correct bits.
        let inverse =
            (0..6).fold(1_u64, |x, _| x.wrapping_mul(2_u64.wrapping_sub(low.wrapping_mul(x))));
        let power = |k: usize| padded(&((Integer::from(1) << (64 * length * k)) % &p), length);
        let (r, r_squared) = (power(1), power(2));
        Box::leak(Box::new(Self { p, minus_inverse: inverse.wrapping_neg(), r, r_squared }))
    }

    pub fn zero(&'static self) -> Fp {
        Fp { field: self, limbs: vec![0; self.r.len()].into() }
    }

    pub fn one(&'static self) -> Fp {
        Fp { field: self, limbs: self.r.clone() }
    }

    /// x mod p.
    pub fn element(&'static self, x: Integer) -> Fp {
        self.product(&padded(&x.modulo(&self.p), self.r.len()), &self.r_squared)
    }

    /// ab/R mod p.
    fn product(&'static self, a: &[u64], b: &[u64]) -> Fp {
        let p = self.p.as_limbs();
        let (mut stack, mut heap) = ([0; 2 * STACK_LIMBS], Vec::new());
        let wide = stack.get_mut(..2 * p.len()).unwrap_or_else(|| {
            heap.resize(2 * p.len(), 0);
            &mut heap
        });
        limbs::mul(wide, a, b);
        // Each pass clears one low limb, which then keeps that pass's carry until the end.
        for i in 0..p.len() {
            let k = wide[i].wrapping_mul(self.minus_inverse);
            wide[i] = limbs::add_multiple(&mut wide[i..], p, k);
        }
        let (carries, high) = wide.split_at_mut(p.len());
        let carry = limbs::add(high, carries);
        Fp { field: self, limbs: (&*high).into() }.reduced(carry)
    }
}

fn padded(x: &Integer, length: usize) -> Box<[u64]> {
    x.as_limbs().iter().copied().chain(std::iter::repeat(0)).take(length).collect()
}

/// The element x, held as xR mod p.
#[derive(Clone, Debug)]
pub struct Fp {
    field: &'static Field,
    limbs: Box<[u64]>,
}

impl Fp {
    pub fn field(&self) -> &'static Field {
        self.field
    }

    /// The representative in [0, p).
    pub fn to_integer(&self) -> Integer {
        let one = padded(Integer::ONE, self.limbs.len());
        Integer::from_digits(&self.field.product(&self.limbs, &one).limbs, Order::Lsf)
    }

    pub fn is_zero(&self) -> bool {
        self.limbs.iter().all(|&limb| limb == 0)
    }

    /// Some bits of the element, for a hash table.
    pub fn low_bits(&self) -> u32 {
        self.limbs[0] as u32
    }

    /// The memory that the element takes on the heap.
    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.limbs)
    }

    pub fn twice(&self) -> Self {
        self + self
    }

    pub fn square(&self) -> Self {
        self * self
    }

    /// 1/x, or zero for zero.
    pub fn inverse(&self) -> Self {
        self.field.element(self.to_integer().invert(&self.field.p).unwrap_or_default())
    }

    /// The square root whose representative is odd or even, as asked, if there is one.
    pub fn sqrt(&self, odd: bool) -> Option<Self> {
        let (x, p) = (self.to_integer(), &self.field.p);
        if x.jacobi(p) < 0 || (x == 0 && odd) {
            return None;
        }
        let root = x.pow_mod(&(Integer::from(p + 1) >> 2), p).ok()?;
        Some(self.field.element(if root.is_odd() == odd { root } else { -root }))
    }

    /// Brings a value below 2p, whose top bit is `carry`, below p.
    fn reduced(mut self, carry: bool) -> Self {
        let p = self.field.p.as_limbs();
        if carry || !limbs::is_less(&self.limbs, p) {
            limbs::sub(&mut self.limbs, p);
        }
        self
    }
}

impl PartialEq for Fp {
    fn eq(&self, other: &Self) -> bool {
        self.limbs == other.limbs
    }
}

impl Add<&Fp> for Fp {
    type Output = Fp;

    fn add(mut self, other: &Fp) -> Fp {
        let carry = limbs::add(&mut self.limbs, &other.limbs);
        self.reduced(carry)
    }
}

impl Sub<&Fp> for Fp {
    type Output = Fp;

    fn sub(mut self, other: &Fp) -> Fp {
        if limbs::sub(&mut self.limbs, &other.limbs) {
            limbs::add(&mut self.limbs, self.field.p.as_limbs());
        }
        self
    }
}

impl Mul<&Fp> for Fp {
    type Output = Fp;

    fn mul(self, other: &Fp) -> Fp {
        &self * other
    }
}

impl Add for &Fp {
    type Output = Fp;

    fn add(self, other: &Fp) -> Fp {
        self.clone() + other
    }
}

impl Sub for &Fp {
    type Output = Fp;

    fn sub(self, other: &Fp) -> Fp {
        self.clone() - other
    }
}

impl Mul for &Fp {
    type Output = Fp;

    fn mul(self, other: &Fp) -> Fp {
        self.field.product(&self.limbs, &other.limbs)
    }
}

impl Neg for &Fp {
    type Output = Fp;

    fn neg(self) -> Fp {
        self.field.zero() - self
    }
}

#[cfg(test)]
mod tests {
    use hegauge_kit::{Rng, SeedableRng};

    use super::*;

    /// Primes that fill their top limb, that barely enter it, and that outgrow the stack.
    fn fields() -> [&'static Field; 3] {
        [(256, 189), (521, 1), (4253, 1)].map(|(k, c)| Field::new((Integer::from(1) << k) - c))
    }

    #[test]
    fn arithmetic_agrees_with_that_of_integers() {
        let rng = &mut Rng::seed_from_u64(1);
        for field in fields() {
            let p = &field.p;
            let mut values = vec![0.into(), 1.into(), Integer::from(p - 1)];
            values.extend((0..12).map(|_| hegauge_gmp::uniform(p, rng)));
            for (a, b) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {
                let (x, y) = (field.element(a.clone()), field.element(b.clone()));
                assert_eq!((&x + &y).to_integer(), Integer::from(a + b).modulo(p));
                assert_eq!((&x - &y).to_integer(), Integer::from(a - b).modulo(p));
                assert_eq!((&x * &y).to_integer(), Integer::from(a * b).modulo(p));
                assert_eq!(x.square(), &x * &x.clone());
                assert!(y.is_zero() || &x * &y * &y.inverse() == x);
            }
        }
    }

    #[test]
    fn only_squares_have_roots_and_zero_has_no_odd_one() {
        for field in fields() {
            let x = field.element(12345.into());
            assert_eq!(x.square().sqrt(true), Some(x.clone()));
            assert_eq!(x.square().sqrt(false), Some(-&x));
            assert_eq!((-&x.square()).sqrt(true), None);
            assert_eq!(field.zero().sqrt(false), Some(field.zero()));
            assert_eq!(field.zero().sqrt(true), None);
        }
    }
}
