use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::number::MAX_AMOUNT;

macro_rules! refusals {
    ($($name:ident $code:literal $text:literal)*) => {
        /// Why nothing happened. A refusal is a normal answer to a player, and changes nothing.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
        #[non_exhaustive]
        pub enum Refusal {
            $(#[doc = $text] #[serde(rename = $code)] $name,)*
        }

        impl Refusal {
            /// Every refusal.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The stable code that scripts and translations use, such as `cannot_afford`.
            pub fn code(self) -> &'static str {
                match self {
                    $(Self::$name => $code,)*
                }
            }
        }

        impl fmt::Display for Refusal {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self {
                    $(Self::$name => $text,)*
                })
            }
        }
    };
}

refusals! {
    NoVendor "no_vendor" "Nobody is behind the counter."
    NotOffered "not_offered" "That is not for sale here."
    SoldOut "sold_out" "There are not that many left."
    CannotAfford "cannot_afford" "You cannot afford that."
    NoRoom "no_room" "There is no room in your pack."
    NotBought "not_bought" "This vendor does not buy that."
    NotHeld "not_held" "You do not have that."
    VendorBroke "vendor_broke" "The vendor cannot pay for that."
    OverCap "over_cap" "That would pass the most money you can hold. Confirm to lose the excess."
    PriceChanged "price_changed" "The price has changed."
    BadQuantity "bad_quantity" "The quantity must be at least 1."
    TooLarge "too_large" "That is too large an amount."
    OfferGone "offer_gone" "That offer is no longer on the shelf."
    StalePlan "stale_plan" "Something changed before the trade went through."
    VisitForgotten "visit_forgotten" "That visit is too long ago."
    NoReroll "no_reroll" "That shelf cannot be rerolled."
    NoPrice "no_price" "No price can be worked out for that."
    FittedPart "fitted_part" "That part is fitted. Take its assembly apart first."
    OnRoster "on_roster" "That is on the roster. Take it off first."
    MissingPart "missing_part" "A part is missing."
    WrongParts "wrong_parts" "Those parts do not fit together."
    NotAnAssembly "not_an_assembly" "That is not made of parts."
    OverQuota "over_quota" "This vendor has had enough of that for now."
    OverLimit "over_limit" "You cannot buy so many of that for now."
    NoLock "no_lock" "That shelf cannot be locked."
    BadBasket "bad_basket" "A basket holds 1 to 100 purchases and sales."
    UnknownId "unknown_id" "The shop has nothing by that name."
    RunOver "run_over" "There are no more visits in this run."
    NotRemoved "not_removed" "That cannot be taken out of your pack."
    NotAvailable "not_available" "That is not available just now."
    Closed "closed" "This vendor is closed."
    ChoiceOpen "choice_open" "Make your choice first."
    NoChoice "no_choice" "There is nothing to choose."
    OneAtATime "one_at_a_time" "That depends on what is drawn, so buy one at a time."
    NoUndo "no_undo" "There is nothing that can be taken back."
}

impl std::error::Error for Refusal {}

#[inline]
pub(crate) fn within_limit(amount: i64) -> Result<i64, Refusal> {
    if amount.unsigned_abs() <= MAX_AMOUNT.unsigned_abs() {
        Ok(amount)
    } else {
        Err(Refusal::TooLarge)
    }
}
