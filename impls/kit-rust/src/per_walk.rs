//! Work that the gates of one walk share, and that a timed repeat must do again.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// A count of walks, which its clones share.
#[derive(Clone, Default)]
pub struct Walks(Arc<AtomicU64>);

impl Walks {
    /// Empties every [`PerWalk`] that is read with this count. Call it from `Scheme::forget`.
    pub fn begin(&self) {
        self.0.fetch_add(1, Relaxed);
    }
}

/// A value that is computed at most once in each walk.
pub struct PerWalk<T>(Mutex<(u64, Arc<OnceLock<T>>)>);

impl<T> Default for PerWalk<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> PerWalk<T> {
    /// The current walk's cell.
    pub fn cell(&self, walks: &Walks) -> Arc<OnceLock<T>> {
        let walk = walks.0.load(Relaxed);
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.0 != walk {
            *kept = (walk, Arc::default());
        }
        kept.1.clone()
    }
}
