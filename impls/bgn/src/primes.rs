//! Large primes, found by sieving an arithmetic progression before any costly test.

use hegauge_kit::Rng;
use rug::Integer;
use rug::integer::IsPrime;

/// At this count GMP runs the Baillie-PSW test and one more round of Miller-Rabin.
const REPETITIONS: u32 = 25;

/// A prime of `bits` bits whose top two are set, so that the lengths of two such primes add up.
pub fn random_prime(bits: u32, rng: &mut Rng) -> Integer {
    loop {
        let start = hegauge_gmp::of_bits(bits, rng) | (Integer::from(3) << (bits - 2)) | 1;
        let q = first_prime(start, &2.into());
        if q.significant_bits() == bits {
            return q;
        }
    }
}

/// The first prime among `start`, `start + step`, ... The two must be positive and coprime.
pub fn first_prime(mut start: Integer, step: &Integer) -> Integer {
    let bits = start.significant_bits() as usize;
    // The dearer a test, the deeper the sieve that pays. The bound is always below `start`.
    let small_primes = primes_below(bits * bits / 8);
    let length = 2 * bits;
    loop {
        let mut composite = vec![false; length];
        for &s in &small_primes {
            if let Some(first) = first_multiple(start.mod_u(s), step.mod_u(s), s) {
                composite.iter_mut().skip(first).step_by(s as usize).for_each(|flag| *flag = true);
            }
        }
        let mut survivors =
            (0..length).filter(|&k| !composite[k]).map(|k| Integer::from(step * k) + &start);
        if let Some(prime) = survivors.find(|x| x.is_probably_prime(REPETITIONS) != IsPrime::No) {
            return prime;
        }
        start += Integer::from(step * length);
    }
}

/// The least k with start + k step = 0 mod the prime s, given both mod s. None if `step` is zero.
fn first_multiple(start: u32, step: u32, s: u32) -> Option<usize> {
    let [start, step, s] = [start, step, s].map(i64::from);
    // Euclid's algorithm, keeping r = t step mod s.
    let (mut earlier, mut later) = ((s, 0), (step, 1));
    while later.0 != 0 {
        let quotient = earlier.0 / later.0;
        (earlier, later) = (later, (earlier.0 % later.0, earlier.1 - quotient * later.1));
    }
    let (gcd, inverse) = earlier;
    (gcd == 1).then(|| (-start * inverse).rem_euclid(s) as usize)
}

fn primes_below(bound: usize) -> Vec<u32> {
    let mut composite = vec![false; bound];
    let mut primes = Vec::new();
    for s in 2..bound {
        if !composite[s] {
            primes.push(s as u32);
            (s * s..bound).step_by(s).for_each(|multiple| composite[multiple] = true);
        }
    }
    primes
}

#[cfg(test)]
mod tests {
    use hegauge_kit::SeedableRng;

    use super::*;

    #[test]
    fn the_sieve_skips_no_prime() {
        let rng = &mut Rng::seed_from_u64(2);
        for bits in 4..200 {
            let step: Integer = (hegauge_gmp::of_bits(bits, rng) + 1) * 4;
            let mut expected = Integer::from(&step - 1);
            let found = first_prime(expected.clone(), &step);
            while expected.is_probably_prime(REPETITIONS) == IsPrime::No {
                expected += &step;
            }
            assert_eq!(found, expected);
        }
    }
}
