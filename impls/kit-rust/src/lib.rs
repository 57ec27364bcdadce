//! The driver kit for Rust: the protocol of `docs/protocol.md`, the circuit walk and the timing loop.
//!
//! A driver implements [`Scheme`], and its `main` returns [`serve::<TheScheme>()`](serve). The
//! driver `clear` is the shortest example.

mod circuit;
mod crew;
mod describe;
mod error;
mod gates;
mod inside;
mod integer;
mod job;
mod params;
mod per_walk;
mod phases;
mod plan;
mod run;
mod schedule;
mod scheme;
mod serve;
mod walk;
mod workers;

pub use circuit::{Circuit, Gate, Input, Operation, Output, SourceGroup};
pub use describe::Library;
pub use error::{Error, Result};
pub use gates::Wire;
pub use inside::{parallel_map, threads};
pub use integer::Integer;
pub use job::{Job, Timing};
pub use params::Params;
pub use per_walk::{PerWalk, Walks};
pub use phases::Phases;
pub use rand_chacha::rand_core::{RngCore, SeedableRng};
pub use run::{Report, Seconds, Sizes, run};
pub use scheme::{Scheme, unfused};
pub use serve::{answer, serve};
pub use workers::Rng;
