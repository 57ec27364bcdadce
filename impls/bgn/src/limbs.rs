//! GMP's routines on natural numbers of a fixed length, made safe. The low limb comes first.
//!
//! Operands are meant to have equal lengths. If they do not, each is cut to the shortest.

use gmp_mpfr_sys::gmp;

/// a += b. Returns the carry.
pub fn add(a: &mut [u64], b: &[u64]) -> bool {
    let (length, a) = (a.len().min(b.len()) as gmp::size_t, a.as_mut_ptr());
    // SAFETY: both operands have `length` limbs, and GMP allows the result to be the first.
    length > 0 && unsafe { gmp::mpn_add_n(a, a, b.as_ptr(), length) } != 0
}

/// a -= b. Returns the borrow.
pub fn sub(a: &mut [u64], b: &[u64]) -> bool {
    let (length, a) = (a.len().min(b.len()) as gmp::size_t, a.as_mut_ptr());
    // SAFETY: as in `add`.
    length > 0 && unsafe { gmp::mpn_sub_n(a, a, b.as_ptr(), length) } != 0
}

/// a += kb. Returns the limb that is carried.
pub fn add_multiple(a: &mut [u64], b: &[u64], k: u64) -> u64 {
    match a.len().min(b.len()) as gmp::size_t {
        0 => 0,
        // SAFETY: both operands have `length` limbs, and cannot overlap.
        length => unsafe { gmp::mpn_addmul_1(a.as_mut_ptr(), b.as_ptr(), length, k) },
    }
}

/// Writes ab to `product`, which is twice as long. GMP squares if `a` and `b` are the same slice.
pub fn mul(product: &mut [u64], a: &[u64], b: &[u64]) {
    let length = a.len().min(b.len()).min(product.len() / 2) as gmp::size_t;
    let product = product.as_mut_ptr();
    // SAFETY: the factors have `length` limbs, and the product has twice as many, elsewhere.
    unsafe {
        match length {
            0 => {}
            _ if std::ptr::eq(a, b) => gmp::mpn_sqr(product, a.as_ptr(), length),
            _ => gmp::mpn_mul_n(product, a.as_ptr(), b.as_ptr(), length),
        }
    }
}

pub fn is_less(a: &[u64], b: &[u64]) -> bool {
    a.iter().rev().lt(b.iter().rev())
}
