//! The bilinear group of a given odd order n.
//!
//! G is the subgroup of order n of the curve over F_p, where p = ln - 1, and G1 is that of F_p[i].
//! The pairing is Tate's, made symmetric by the distortion map (x, y) -> (-x, iy).

use hegauge_group::Group;
use hegauge_kit::{Rng, RngCore};
use rug::Integer;

use crate::extension::{Fp2, Unitary};
use crate::field::{Field, Fp};
use crate::point::{Point, Slope};
use crate::primes;

#[derive(Clone, Debug)]
pub struct BilinearGroup {
    pub n: Integer,
    /// The least multiple of 4 that makes p prime. Then p = 3 mod 4.
    pub l: Integer,
    pub field: &'static Field,
}

impl BilinearGroup {
    pub fn new(n: Integer) -> Self {
        let step = Integer::from(&n * 4);
        let p = primes::first_prime(Integer::from(&step - 1), &step);
        Self { l: Integer::from(&p + 1) / &n, n, field: Field::new(p) }
    }

    /// A random point of G. It generates G, except with probability below 1/q1 + 1/q2.
    pub fn random_point(&self, rng: &mut Rng) -> Point {
        loop {
            let x = self.field.element(hegauge_gmp::uniform(&self.field.p, rng));
            if let Some(point) = Point::from_x(x, rng.next_u32() & 1 == 1) {
                return point.times(self.l.as_limbs()).normalized();
            }
        }
    }

    /// Whether a point is in G, or an element of norm 1 is in G1.
    pub fn contains(&self, x: &impl Group) -> bool {
        x.times(self.n.as_limbs()) == x.zero()
    }

    /// The sum of e(P, Q) over `pairs`, by one Miller loop and one final exponentiation.
    pub fn e<'a>(&self, pairs: impl IntoIterator<Item = [&'a Point; 2]>) -> Unitary {
        let mut walks: Vec<_> = pairs.into_iter().filter_map(|[p, q]| Walk::new(p, q)).collect();
        let mut f = Fp2::one(self.field);
        // Digit i - 1 of the non-adjacent form of n is bit i of 3n less bit i of n.
        let thrice = Integer::from(&self.n * 3);
        for i in (1..thrice.significant_bits() - 1).rev() {
            f = f.square();
            for walk in &mut walks {
                let tangent = walk.t.double_along_tangent();
                walk.multiply(&mut f, tangent);
                let chord = match (thrice.get_bit(i), self.n.get_bit(i)) {
                    (true, false) => walk.t.add_along_chord(&walk.p),
                    (false, true) => walk.t.add_along_chord(&walk.minus_p),
                    _ => None,
                };
                walk.multiply(&mut f, chord);
            }
        }
        // The final exponent is (p^2 - 1)/n = (p - 1)l.
        Unitary::from_quotient(&f).times(self.l.as_limbs())
    }
}

/// One pair's part in the Miller loop: T runs through multiples of P, and lines are evaluated at Q.
struct Walk {
    t: Point,
    p: Point,
    minus_p: Point,
    q: (Fp, Fp),
}

impl Walk {
    /// None if Q is at infinity, where the pairing is trivial.
    fn new(p: &Point, q: &Point) -> Option<Self> {
        let p = p.normalized();
        Some(Self { q: q.affine()?, t: p.clone(), minus_p: -p.clone(), p })
    }

    /// Multiplies f by the line that gave T. A vertical line has its value in F_p, which the final
    /// exponentiation sends to 1, so it is left out, and so are all of Miller's denominators.
    fn multiply(&self, f: &mut Fp2, slope: Option<Slope>) {
        if let Some(slope) = slope {
            *f = &*f * &self.t.line(&slope, &self.q);
        }
    }
}

#[cfg(test)]
mod tests {
    use hegauge_kit::SeedableRng;

    use super::*;

    fn groups() -> impl Iterator<Item = (BilinearGroup, [Integer; 2], Rng)> {
        [128, 159, 256].into_iter().map(|bits| {
            let mut rng = Rng::seed_from_u64(bits.into());
            let [q1, q2] = [(); 2].map(|()| primes::random_prime(bits, &mut rng));
            (BilinearGroup::new(Integer::from(&q1 * &q2)), [q1, q2], rng)
        })
    }

    #[test]
    fn the_pairing_is_bilinear_and_symmetric() {
        for (group, _, ref mut rng) in groups() {
            for _ in 0..4 {
                let [p, q] = [(); 2].map(|()| group.random_point(rng));
                let [a, b] = [(); 2].map(|()| hegauge_gmp::uniform(&group.n, rng));
                let (a, b) = (a.as_limbs(), b.as_limbs());
                let z = group.e([[&p, &q]]);
                assert_eq!(group.e([[&p.times(a), &q.times(b)]]), z.times(a).times(b));
                assert_eq!(group.e([[&q, &p]]), z);
            }
        }
    }

    #[test]
    fn a_generator_pairs_with_itself_to_order_n_and_the_subgroups_are_orthogonal() {
        for (group, factors, ref mut rng) in groups() {
            let g = group.random_point(rng);
            let g1 = group.e([[&g, &g]]);
            assert!(group.contains(&g) && group.contains(&g1));
            assert!(factors.iter().all(|q| g1.times(q.as_limbs()) != g1.zero()));
            let [p, q] = factors.map(|q| g.times(q.as_limbs()));
            assert_eq!(group.e([[&p, &q]]), g1.zero());
        }
    }

    #[test]
    fn a_multi_pairing_is_the_sum_of_its_pairings() {
        for (group, _, ref mut rng) in groups() {
            let [p, q, r] = [(); 3].map(|()| group.random_point(rng));
            let infinity = p.zero();
            let mut sum = group.e([[&p, &q]]);
            sum += &group.e([[&r, &r]]);
            assert_eq!(group.e([[&p, &q], [&infinity, &p], [&r, &r], [&q, &infinity]]), sum);
            assert_eq!(group.e([]), sum.zero());
        }
    }

    /// In so small a group the Miller loop meets infinity and equal points on its way.
    #[test]
    fn the_pairing_is_bilinear_on_every_pair_of_a_small_group() {
        let (group, rng) = (BilinearGroup::new(35.into()), &mut Rng::seed_from_u64(3));
        let generates = |g: &Point| g.times(&[5]) != g.zero() && g.times(&[7]) != g.zero();
        for g in (0..8).map(|_| group.random_point(rng)).filter(generates) {
            let g1 = group.e([[&g, &g]]);
            for (a, b) in (0..35).flat_map(|a| (0..35).map(move |b| (a, b))) {
                let z = group.e([[&g.times(&[a]), &g.times(&[b])]]);
                assert_eq!(z, g1.times(&[a * b]));
                assert_eq!(z == z.zero(), a * b % 35 == 0);
            }
        }
    }
}
