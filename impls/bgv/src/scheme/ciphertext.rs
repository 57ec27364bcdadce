//! A ciphertext, its versions at lower levels, and its bytes.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use hegauge_kit::{Error, Integer, Result};

use super::levels::Place;
use super::{Bgv, Pair};
use crate::ring::{Sum, product};

pub struct Ciphertext {
    /// Over the primes of its level, or over fewer once it is released.
    pub(super) c: Arc<Pair>,
    pub(super) place: Place,
    lowered: Mutex<Vec<Lowered>>,
}

struct Lowered {
    c: Arc<Pair>,
    place: Place,
    walk: u64,
}

impl Ciphertext {
    pub(super) fn new(c: Pair, place: Place) -> Self {
        Self { c: Arc::new(c), place, lowered: Mutex::default() }
    }

    pub(super) fn primes(&self) -> usize {
        self.c[0].len()
    }
}

/// A pair that is yet to be multiplied by a constant.
pub(super) type Term = (Arc<Pair>, Integer);

impl Bgv {
    pub(crate) fn forget_lowered(&self) {
        self.walk.fetch_add(1, Relaxed);
    }

    /// `a` as it is at `place`, which must be no higher than its own.
    pub(super) fn term_at(&self, a: &Ciphertext, place: Place) -> Term {
        if a.place.level == place.level {
            return (a.c.clone(), self.levels.multiplier(a.place, place, &1.into()));
        }
        let lower = || {
            let keep = self.levels.primes(place.level);
            let divisor = product(&self.ring.basis(keep..a.primes()));
            let multiplier = self.levels.multiplier(a.place, place, &divisor);
            Arc::new(self.switch_modulus(&self.basis(a.place.level), &a.c, &multiplier, keep))
        };
        if !self.settings.cache {
            return (lower(), 1.into());
        }
        let walk = self.walk.load(Relaxed);
        let mut versions = a.lowered.lock().unwrap_or_else(PoisonError::into_inner);
        versions.retain(|version| version.walk == walk);
        let known = versions.iter().position(|version| version.place == place);
        let index = known.unwrap_or_else(|| {
            versions.push(Lowered { c: lower(), place, walk });
            versions.len() - 1
        });
        (versions[index].c.clone(), 1.into())
    }

    pub(super) fn pair_at(&self, a: &Ciphertext, place: Place) -> Arc<Pair> {
        match self.term_at(a, place) {
            (c, multiplier) if multiplier == 1.into() => c,
            term => Arc::new(self.combine(place.level, &[term])),
        }
    }

    pub(super) fn combine(&self, level: usize, terms: &[Term]) -> Pair {
        let basis = self.basis(level);
        self.ring.both(|half| {
            self.ring.poly(&basis, |prime| {
                terms.iter().fold(Sum::default(), |sum, (c, multiplier)| {
                    sum.scaled(&c[half][prime.index], prime.residue(multiplier))
                })
            })
        })
    }

    /// A byte each for the level and the number of primes, four for the power, then c0 and c1.
    pub(crate) fn write_ciphertext(&self, a: &Ciphertext) -> Vec<u8> {
        let mut bytes = vec![a.place.level as u8, a.primes() as u8];
        bytes.extend(a.place.power.to_le_bytes());
        a.c.iter().for_each(|c| self.ring.write(c, &mut |row| bytes.extend_from_slice(row)));
        bytes
    }

    pub(crate) fn read_ciphertext(&self, bytes: &[u8]) -> Result<Ciphertext> {
        let unreadable = |fault| Error::Unreadable { what: "a ciphertext", fault };
        let (&[level, primes, ref power @ ..], mut rest) =
            bytes.split_first_chunk::<6>().ok_or(unreadable("it has no header"))?;
        let place = Place { level: level.into(), power: u32::from_le_bytes(*power) };
        let powers = 1..=if level == 0 { u32::MAX } else { 2 };
        if place.level > self.levels.top()
            || !(1..=self.levels.primes(place.level)).contains(&primes.into())
            || !powers.contains(&place.power)
        {
            return Err(unreadable("it is at no level of this modulus"));
        }
        let basis = self.ring.basis(0..primes.into());
        let c = [self.ring.read(&basis, &mut rest)?, self.ring.read(&basis, &mut rest)?];
        rest.is_empty().then(|| Ciphertext::new(c, place)).ok_or(unreadable("bytes are left over"))
    }
}
