//! Threads inside one operation of a scheme.

use rayon::prelude::*;

/// How many threads the calling operation may use. With 1 there is no pool, and a scheme must not
/// call rayon, which would start one.
pub fn threads() -> usize {
    rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads())
}

/// The results of the tasks 0 to `count - 1`, on the job's threads if it has more than one.
/// They are handed out singly, since they tend to be few and uneven.
///
/// The caller may hold a lock, or be filling a `OnceLock`, that other gates wait for. A task must
/// not wait for such a lock: the thread that holds it may be the one that runs the task.
pub fn parallel_map<T: Send>(count: usize, task: impl Fn(usize) -> T + Sync) -> Vec<T> {
    match threads() {
        1 => (0..count).map(task).collect(),
        _ => (0..count).into_par_iter().with_max_len(1).map(&task).collect(),
    }
}
