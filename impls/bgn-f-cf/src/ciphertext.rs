//! Ciphertexts of the four levels, and their bytes.

use std::sync::Arc;

use hegauge_kit::{Error, Result};
use hegauge_pairing::{Curve, Element, Space};

/// A ciphertext β of Freeman's scheme. Its logarithm D(β) is an integer from 0 to `bound`, of which
/// only the parity counts. The group's order is odd, so D grows with every operation.
#[derive(Clone, Debug, PartialEq)]
pub struct Inner {
    pub element: Element,
    pub bound: u64,
}

/// The factors whose product is left to decryption.
pub type Pair = [Arc<Inner>; 2];

#[derive(Clone, Debug, PartialEq)]
pub enum Ciphertext {
    /// Levels 1 and 2: the bit a + D(β).
    Masked { a: bool, beta: Arc<Inner> },
    /// Levels 3 and 4: the bit D(α) + Σ D(β1) D(β2).
    Paired { alpha: Inner, pairs: Vec<Pair> },
}

/// Each inner ciphertext follows a header in LEB128. From its low bit up: the mask a, two bits for
/// the space, whether this is an α, and the bound. The pairs follow their α, to the end.
impl Ciphertext {
    pub fn to_bytes(&self, curve: &Curve) -> Vec<u8> {
        let mut bytes = Vec::new();
        match self {
            Self::Masked { a, beta } => write(curve, if *a { MASK } else { 0 }, beta, &mut bytes),
            Self::Paired { alpha, pairs } => {
                write(curve, ALPHA, alpha, &mut bytes);
                pairs.iter().flatten().for_each(|beta| write(curve, 0, beta, &mut bytes));
            }
        }
        bytes
    }

    pub fn from_bytes(curve: &Curve, mut bytes: &[u8]) -> Result<Self> {
        let (flags, first) = read(curve, &mut bytes)?;
        if flags & ALPHA == 0 && bytes.is_empty() {
            return Ok(Self::Masked { a: flags == MASK, beta: Arc::new(first) });
        }
        if flags != ALPHA || first.element.space() != Space::T || bytes.is_empty() {
            return Err(unreadable("its first header fits no level"));
        }
        let mut pairs = Vec::new();
        while !bytes.is_empty() {
            match (read(curve, &mut bytes)?, read(curve, &mut bytes)?) {
                ((0, left), (0, right)) if right.element.space() == Space::T => {
                    pairs.push([left, right].map(Arc::new))
                }
                _ => return Err(unreadable("the headers of a pair fit no level")),
            }
        }
        Ok(Self::Paired { alpha: first, pairs })
    }
}

const MASK: u8 = 0b0001;
const ALPHA: u8 = 0b1000;
/// Enough for the four low bits and a 64-bit bound.
const MAX_HEADER_BYTES: usize = 10;

fn write(curve: &Curve, flags: u8, inner: &Inner, bytes: &mut Vec<u8>) {
    let mut header =
        u128::from(inner.bound) << 4 | u128::from(flags | (inner.element.space() as u8) << 1);
    while header >= 0x80 {
        bytes.push(header as u8 | 0x80);
        header >>= 7;
    }
    bytes.push(header as u8);
    bytes.extend(inner.element.to_bytes(curve));
}

fn read(curve: &Curve, bytes: &mut &[u8]) -> Result<(u8, Inner)> {
    let last = bytes.iter().take(MAX_HEADER_BYTES).position(|&byte| byte < 0x80);
    let header = match last.and_then(|last| bytes.split_off(..=last)) {
        None | Some([_, .., 0]) => return Err(unreadable("a header is not a canonical number")),
        Some(digits) => {
            digits.iter().rev().fold(0, |high, digit| high << 7 | u128::from(digit & 0x7f))
        }
    };
    let (Some(&space), Ok(bound)) =
        (Space::ALL.get((header >> 1 & 3) as usize), u64::try_from(header >> 4))
    else {
        return Err(unreadable("a header is out of range"));
    };
    Ok((
        header as u8 & (MASK | ALPHA),
        Inner { element: Element::read(curve, space, bytes)?, bound },
    ))
}

fn unreadable(fault: &'static str) -> Error {
    Error::Unreadable { what: "a ciphertext", fault }
}
