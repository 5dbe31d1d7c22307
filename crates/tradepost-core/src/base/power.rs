//! Whole powers in bounded time and memory. Prices follow from this, so it may never change.

use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

/// A power of up to this many bits is exact.
const EXACT_BITS: u64 = 512;
/// Beyond that, each step keeps this many.
const KEPT_BITS: u64 = 128;
/// Its size then lies between 2 to the minus this and 2 to this.
const MOST_BITS: i128 = 256;

/// `None` for 0 to a power below 0.
pub(super) fn power(base: BigRational, exponent: i64) -> Option<BigRational> {
    if base.is_zero() {
        return (exponent >= 0).then(|| if exponent == 0 { BigRational::one() } else { base });
    }
    let (base, times) = (if exponent < 0 { base.recip() } else { base }, exponent.unsigned_abs());
    let (above, below) = (base.numer().abs(), base.denom());
    if above.bits().max(below.bits()).saturating_mul(times) <= EXACT_BITS {
        return Some(base.pow(times as i32));
    }

    // Digits, and the power of 2 that they are multiplied by.
    let shift = KEPT_BITS + below.bits();
    let digits = (above << shift) / below;
    let one = BigRational::one().to_integer();
    let mut result = (one.clone(), 0_i128);
    for bit in (0..u64::BITS - times.leading_zeros()).rev() {
        result = (&result.0 * &result.0, 2 * result.1);
        if times >> bit & 1 == 1 {
            result = (result.0 * &digits, result.1 - i128::from(shift));
        }
        let dropped = result.0.bits().saturating_sub(KEPT_BITS);
        result = (result.0 >> dropped, result.1 + i128::from(dropped));
    }
    let (digits, scale) = match i128::from(result.0.bits()) + result.1 {
        size if size.abs() > MOST_BITS => (one, MOST_BITS * size.signum()),
        _ => result,
    };
    let size = BigRational::from(digits) * BigRational::from_integer(2.into()).pow(scale as i32);
    Some(if base.is_negative() && times % 2 == 1 { -size } else { size })
}
