//! Residues on GMP, for schemes on the Rust kit: drawing, writing and reading them.

use std::ffi::CStr;

use gmp_mpfr_sys::gmp;
use hegauge_kit::{Error, Library, Result, Rng, RngCore};
pub use rug::Integer;
use rug::integer::Order;

/// The GMP that is loaded, which need not be the one of the headers.
pub fn library() -> Library {
    // SAFETY: GMP defines `version` as a constant C string.
    let version = unsafe { CStr::from_ptr(gmp::version) };
    Library { name: "GMP", version: version.to_string_lossy().into(), flags: String::new() }
}

/// A uniform integer in [0, 2^`bits`).
pub fn of_bits(bits: u32, rng: &mut Rng) -> Integer {
    let limbs: Vec<_> = (0..bits.div_ceil(64)).map(|_| rng.next_u64()).collect();
    Integer::from_digits(&limbs, Order::Lsf).keep_bits(bits)
}

/// A uniform integer in [0, `q`), for a positive `q`.
pub fn uniform(q: &Integer, rng: &mut Rng) -> Integer {
    loop {
        let x = of_bits(q.significant_bits(), rng);
        if x < *q {
            return x;
        }
    }
}

/// A uniform index below `count`.
pub fn index(count: usize, rng: &mut Rng) -> usize {
    uniform(&count.into(), rng).to_usize_wrapping()
}

/// -1, 0 or 1, uniformly.
pub fn ternary(rng: &mut Rng) -> i32 {
    index(3, rng) as i32 - 1
}

/// log2 |x|, where 0 counts as 1.
pub fn log2(x: &Integer) -> f64 {
    let (mantissa, exponent) = x.to_f64_exp();
    (mantissa.abs().log2() + f64::from(exponent)).max(0.0)
}

/// Residues in [0, `q`), each in as many bytes as `q` has.
pub fn write<'a>(residues: impl IntoIterator<Item = &'a Integer>, q: &Integer) -> Vec<u8> {
    let mut bytes = Vec::new();
    for residue in residues {
        let start = bytes.len();
        bytes.resize(start + width(q), 0);
        residue.write_digits(&mut bytes[start..], Order::Lsf);
    }
    bytes
}

/// The `count` residues that [`write`] made into `bytes`.
pub fn read(bytes: &[u8], count: usize, q: &Integer) -> Result<Vec<Integer>> {
    if bytes.len() != count * width(q) {
        return Err(unreadable("its length is wrong"));
    }
    let residue = |digits| Some(Integer::from_digits(digits, Order::Lsf)).filter(|x| x < q);
    let residues: Option<_> = bytes.chunks(width(q)).map(residue).collect();
    residues.ok_or(unreadable("a residue is not below its modulus"))
}

/// A small number and the rest of `bytes`, if they begin with one that is at most `most`.
pub fn read_header(bytes: &[u8], most: usize) -> Result<(usize, &[u8])> {
    let (header, rest) = bytes.split_first_chunk().ok_or(unreadable("it is too short"))?;
    let number = usize::from(u16::from_le_bytes(*header));
    if number > most { Err(unreadable("its header is out of range")) } else { Ok((number, rest)) }
}

/// `body` after a number below 2^16.
pub fn with_header(number: usize, body: &[u8]) -> Vec<u8> {
    [&(number as u16).to_le_bytes(), body].concat()
}

fn width(q: &Integer) -> usize {
    q.significant_digits::<u8>()
}

fn unreadable(fault: &'static str) -> Error {
    Error::Unreadable { what: "a ciphertext", fault }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use hegauge_kit::SeedableRng;

    use super::*;

    #[test]
    fn draws_fill_their_ranges() {
        let rng = &mut Rng::seed_from_u64(0);
        assert!(BTreeSet::from_iter((0..5000).map(|_| index(257, rng))).into_iter().eq(0..257));
        assert!(BTreeSet::from_iter((0..50).map(|_| ternary(rng))).into_iter().eq(-1..=1));
    }

    #[test]
    fn only_what_was_written_is_read() -> Result<()> {
        let (q, residues) = (Integer::from(0x0301), [0, 0x0300].map(Integer::from));
        let bytes = with_header(5, &write(&residues, &q));
        assert_eq!(bytes, [5, 0, 0, 0, 0, 3]);
        let (number, body) = read_header(&bytes, 5)?;
        assert_eq!((number, read(body, 2, &q)?), (5, residues.to_vec()));
        assert!(read_header(&bytes, 4).is_err() && read_header(&[5], 5).is_err());
        assert!(read(&body[1..], 2, &q).is_err() && read(&[1, 3], 1, &q).is_err());
        Ok(())
    }
}
