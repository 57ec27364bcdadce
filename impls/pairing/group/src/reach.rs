//! How far decryption searches, and with how large a table.

use std::ops::RangeInclusive;

use hegauge_kit::{Error, Integer, Params, Result};

use crate::{Fingerprint, Logarithm};

/// The manifests state the same limits.
const MAX_MESSAGE_BITS: u32 = 40;
const MAX_TABLE_BITS: u32 = 28;
/// A range of either sign is one bit wider than its magnitudes.
const MAX_SEARCH_BITS: u32 = MAX_MESSAGE_BITS + 1;

#[derive(Clone, Copy, Debug)]
pub struct Reach {
    /// If set, the search covers magnitudes below 2^`message_bits`, whatever the outputs' ranges.
    message_bits: Option<u32>,
    table_bits: u32,
}

impl Reach {
    /// Reads `message_bits` and `table_bits`. Both default to what the widest of
    /// `search_bits` calls for.
    pub fn read(
        params: &mut Params,
        search_bits: impl IntoIterator<Item = Option<u32>>,
    ) -> Result<Self> {
        let message_bits = params.within("message_bits", 1..=MAX_MESSAGE_BITS)?;
        let widest = search_bits.into_iter().flatten().max().unwrap_or(0);
        let bits = message_bits.unwrap_or(widest.max(1));
        if bits > MAX_SEARCH_BITS {
            let what = format!("decryption would search {bits} bits");
            return Err(Error::infeasible(
                what,
                format!("narrow the outputs to {MAX_MESSAGE_BITS}, or set message_bits"),
            ));
        }
        if message_bits.is_none() {
            params.report("message_bits", bits.min(MAX_MESSAGE_BITS));
        }
        // One look-up while that takes a small table, then about the range's square root.
        let balanced = bits.min(12.max(bits / 2 + 1));
        let table_bits = params.within_or("table_bits", 0..=MAX_TABLE_BITS, balanced)?;
        Ok(Self { message_bits, table_bits })
    }

    /// The logarithms to search for a value in [`low`, `high`].
    pub fn range(&self, low: &Integer, high: &Integer) -> Result<RangeInclusive<i64>> {
        match (self.message_bits, i64::try_from(low), i64::try_from(high)) {
            (Some(bits), ..) => Ok(1 - (1 << bits)..=(1 << bits) - 1),
            (None, Ok(low), Ok(high)) if high.abs_diff(low) >> MAX_SEARCH_BITS == 0 => {
                Ok(low..=high)
            }
            _ => Err(Error::infeasible(
                format!("[{low}, {high}] is out of reach"),
                "narrow it, within 64-bit integers",
            )),
        }
    }

    /// The log2 of the number of baby steps, and the length of the logarithms, for a group whose
    /// widest range has `search_bits`.
    pub fn size(&self, search_bits: u32) -> (u32, u32) {
        (self.table_bits, self.message_bits.unwrap_or(search_bits))
    }

    pub fn table<X: Fingerprint>(&self, base: X, search_bits: u32) -> Result<Logarithm<X>> {
        let (table_bits, bits) = self.size(search_bits);
        Logarithm::new(base, table_bits, bits)
    }

    /// The logarithm of `x`, which is expected in [`low`, `high`].
    pub fn find<X: Fingerprint>(
        &self,
        table: &Logarithm<X>,
        x: &X,
        low: &Integer,
        high: &Integer,
    ) -> Result<i64> {
        let range = self.range(low, high)?;
        table.find(x, range.clone()).ok_or_else(|| Error::OutOfRange {
            low: (*range.start()).into(),
            high: (*range.end()).into(),
        })
    }
}
