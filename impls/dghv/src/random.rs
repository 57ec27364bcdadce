//! Random integers, from ChaCha20.

pub use hegauge_gmp::{index, of_bits};
use hegauge_kit::{Rng, RngCore, SeedableRng};
use rug::Integer;

/// The key of ChaCha20, whose streams are independent generators.
#[derive(Clone, Copy)]
pub struct Seed(pub [u8; 32]);

impl Seed {
    pub fn draw(rng: &mut Rng) -> Self {
        let mut key = [0; 32];
        rng.fill_bytes(&mut key);
        Self(key)
    }

    pub fn stream(self, index: usize) -> Rng {
        let mut rng = Rng::from_seed(self.0);
        rng.set_stream(index as u64);
        rng
    }
}

/// The generator's words without end: the limbs of an integer, from the least significant.
pub fn limbs(rng: &mut Rng) -> impl Iterator<Item = u64> {
    std::iter::repeat_with(|| rng.next_u64())
}

/// An integer in (-2^`bits`, 2^`bits`).
pub fn noise(bits: u32, rng: &mut Rng) -> Integer {
    loop {
        let shifted = of_bits(bits + 1, rng);
        if shifted != 0 {
            return shifted - (Integer::from(1) << bits);
        }
    }
}

/// A prime in [2^(`bits` - 1), 2^`bits`).
pub fn prime(bits: u32, rng: &mut Rng) -> Integer {
    loop {
        let prime = (of_bits(bits, rng) | (Integer::from(1) << (bits - 1))).next_prime();
        if prime.significant_bits() == bits {
            return prime;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_first_stream_of_the_zero_seed_is_that_of_rfc_8439() {
        let first = of_bits(64, &mut Seed([0; 32]).stream(0));
        assert_eq!(first, u64::from_le_bytes([0x76, 0xb8, 0xe0, 0xad, 0xa0, 0xf1, 0x3d, 0x90]));
    }

    #[test]
    fn noise_fills_the_open_interval() {
        let rng = &mut Rng::seed_from_u64(1);
        let seen: BTreeSet<_> = (0..200).map(|_| noise(2, rng)).collect();
        assert!(seen.into_iter().eq(-3..=3));
    }
}
