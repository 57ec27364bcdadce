//! The ring Z_Q[X]/(X^n + 1) in a residue number system. It knows nothing of keys or slots.

mod lift;
mod packing;
mod prime;
mod row;
mod sampling;
mod sum;

use std::ops::Range;

use hegauge_kit::Result;

pub use lift::Lift;
pub use packing::pack;
pub use prime::{MAX_PRIME_BITS, Prime, product};
pub use row::Row;
pub use sampling::Seed;
pub use sum::Sum;

use sum::{BLOCK, Kernel};

/// A polynomial's values at the roots of X^n + 1: a row for each prime of some basis.
pub type Poly = Vec<Row>;

pub struct Ring {
    pub n: usize,
    primes: Vec<Prime>,
    kernel: Kernel,
    parallel: bool,
}

impl Ring {
    /// If `parallel`, work is shared out in the thread pool that a method is called from, if any.
    pub fn new(n: usize, prime_bits: &[u32], parallel: bool) -> Result<Self> {
        let kernel = Kernel::for_width(prime_bits.iter().copied().max().unwrap_or(0));
        Ok(Self { n, primes: Prime::chain(n, prime_bits)?, kernel, parallel })
    }

    pub fn basis(&self, primes: Range<usize>) -> Vec<&Prime> {
        self.primes[primes].iter().collect()
    }

    pub fn all(&self) -> Vec<&Prime> {
        self.primes.iter().collect()
    }

    /// The results of the tasks 0 to `count - 1`.
    pub fn map<T: Send>(&self, count: usize, task: impl Fn(usize) -> T + Sync) -> Vec<T> {
        if self.parallel {
            hegauge_kit::parallel_map(count, task)
        } else {
            (0..count).map(task).collect()
        }
    }

    pub fn both<T: Send>(&self, task: impl Fn(usize) -> T + Sync) -> [T; 2] {
        if self.is_shared() { rayon::join(|| task(0), || task(1)).into() } else { [0, 1].map(task) }
    }

    /// The polynomial whose row for each prime is `sum` of it.
    pub fn poly<'a>(&self, basis: &[&Prime], sum: impl Fn(&Prime) -> Sum<'a> + Sync) -> Poly {
        self.map(basis.len(), |i| self.row(basis[i], &sum(basis[i])))
    }

    pub fn row(&self, prime: &Prime, sum: &Sum) -> Row {
        let mut row = self.blank();
        for start in (0..self.n).step_by(BLOCK) {
            self.kernel.run(prime.q, sum, &mut row, start);
        }
        row
    }

    /// Several rows, block by block, so that operands which they share are fetched once.
    pub fn rows(&self, sums: &[(&Prime, Sum)]) -> Vec<Row> {
        let mut rows: Vec<_> = sums.iter().map(|_| self.blank()).collect();
        for start in (0..self.n).step_by(BLOCK) {
            for ((prime, sum), row) in sums.iter().zip(&mut rows) {
                self.kernel.run(prime.q, sum, row, start);
            }
        }
        rows
    }

    /// A row with any contents.
    pub fn blank(&self) -> Row {
        Row::blank(self.n)
    }

    pub fn filled(&self, mut word: impl FnMut(usize) -> u64) -> Row {
        let mut row = self.blank();
        row.iter_mut().enumerate().for_each(|(i, place)| *place = word(i));
        row
    }

    /// The map X -> X^g, for an odd g, as the place that each value of a row comes from.
    pub fn automorphism(&self, g: usize) -> Vec<u32> {
        let exponent = |place| 2 * bit_reversed(place, self.n) + 1;
        (0..self.n).map(|place| place_of(exponent(place) * g, self.n) as u32).collect()
    }

    pub fn permuted(&self, x: &[Row], places: &[u32]) -> Poly {
        self.map(x.len(), |i| self.filled(|place| x[i][places[place] as usize]))
    }

    fn is_shared(&self) -> bool {
        self.parallel && hegauge_kit::threads() > 1
    }
}

pub fn bit_reversed(index: usize, n: usize) -> usize {
    index.reverse_bits() >> (usize::BITS - n.ilog2())
}

/// Where a transform of length n leaves the value at ζ^`exponent`, for its root ζ of order 2n.
pub fn place_of(exponent: usize, n: usize) -> usize {
    bit_reversed(exponent / 2 % n, n)
}
