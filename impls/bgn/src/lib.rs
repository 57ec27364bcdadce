//! The scheme of Boneh, Goh and Nissim (TCC 2005), with a pairing of its own on GMP.
//!
//! Each layer uses only those before it: `limbs`, `field`, `point` and `extension`, `pairing`,
//! `encoding`, `scheme`. Nothing runs in constant time.

mod ciphertext;
mod demand;
mod encoding;
mod extension;
mod field;
mod limbs;
mod pairing;
mod point;
mod primes;
mod scheme;

pub use scheme::Bgn;
