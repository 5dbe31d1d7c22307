use std::num::NonZeroU32;

use super::expr::Rounding;
use crate::base::fraction::Fraction;

/// The commonest ask is an offer's price times a constant, rounded. That takes no evaluation.
#[derive(Clone, Copy, Debug, Default)]
#[repr(u8)]
pub(crate) enum Markup {
    Same,
    Scaled {
        times: u32,
        plus: u32,
        over: NonZeroU32,
    },
    #[default]
    Other,
}

impl Markup {
    pub(super) fn new(Fraction(times, over): Fraction, rounding: Rounding) -> Option<Self> {
        let (times, over) = (u32::try_from(times).ok()?, NonZeroU32::try_from(over).ok()?);
        let plus = match rounding {
            _ if times == over.get() => return Some(Self::Same),
            Rounding::Floor => 0,
            Rounding::HalfUp => over.get() / 2,
            Rounding::Ceil => over.get() - 1,
            Rounding::HalfEven => return None,
        };
        Some(Self::Scaled { times, plus, over })
    }

    /// The ask, if it is easily had.
    #[inline(always)]
    pub(crate) fn ask(&self, price: i64) -> Option<i64> {
        match *self {
            Self::Same => Some(price),
            Self::Scaled { times, plus, over } => {
                let scaled = u32::try_from(price).ok()?.checked_mul(times)?.checked_add(plus)?;
                Some(i64::from(scaled / over)).filter(|&ask| ask > 0)
            }
            Self::Other => None,
        }
    }
}
