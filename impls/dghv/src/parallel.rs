//! Loops on the job's threads.

pub use hegauge_kit::parallel_map as map;
use rayon::prelude::*;
use rug::Integer;

/// The sum of the tasks' results, of which only a few are in memory at once.
pub fn sum(count: usize, task: impl Fn(usize) -> Integer + Sync) -> Integer {
    match hegauge_kit::threads() {
        1 => (0..count).map(task).sum(),
        _ => (0..count).into_par_iter().with_max_len(1).map(&task).sum(),
    }
}

/// One product in two halves. That is more work in all, so it is for when other threads would idle.
pub fn product(a: &Integer, b: &Integer) -> Integer {
    if hegauge_kit::threads() == 1 {
        return Integer::from(a * b);
    }
    let half = a.significant_bits() / 2;
    let (high, low) = rayon::join(
        || (Integer::from(a >> half) * b) << half,
        || Integer::from(a.keep_bits_ref(half)) * b,
    );
    high + low
}
