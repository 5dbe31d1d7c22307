//! What every call shares: its status, its message, and the wall that no panic passes.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use tradepost::Refusal;

use crate::memory::{Kept, TradepostText};

/// How a call went.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TradepostStatus {
    /// It was done.
    Ok = 0,
    /// The shop said no, which is a normal answer to a player. See `tradepost_refusal`.
    Refused = 1,
    /// Nothing is waiting.
    Empty = 2,
    /// A pointer that is needed is null.
    NullPointer = 3,
    /// A handle is null, freed, of another kind or made up.
    BadHandle = 4,
    /// Some text is not UTF-8.
    BadUtf8 = 5,
    /// A number or a name is not one that this call takes.
    BadArgument = 6,
    /// A shop file or a script is wrong. The message has every problem, with its place and a fix.
    BadFile = 7,
    /// A save is newer, cut or damaged.
    BadSave = 8,
    /// A fault in Tradepost. The shop that it happened in can only be freed.
    Panic = 9,
}

pub(crate) struct Failure(pub(crate) TradepostStatus, pub(crate) String, &'static str);

pub(crate) type Called<T = ()> = Result<T, Failure>;

impl TradepostStatus {
    pub(crate) fn because(self, message: impl ToString) -> Failure {
        Failure(self, message.to_string(), "")
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self(TradepostStatus::Refused, refusal.to_string(), refusal.code())
    }
}

thread_local! {
    /// The message and the refusal's code of this thread's latest failure.
    static LATEST: RefCell<(Kept, [TradepostText; 2])> = RefCell::default();
}

pub(crate) fn call(body: impl FnOnce() -> Called) -> TradepostStatus {
    let result = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let said =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(TradepostStatus::Panic.because(format!("Tradepost panicked: {}", said.unwrap_or("?"))))
    });
    let Err(Failure(status, message, code)) = result else { return TradepostStatus::Ok };
    let mut kept = Kept::default();
    let texts = [kept.text(&message), kept.text(code)];
    // A thread that is ending has nowhere to keep a message.
    let _ = LATEST.try_with(|latest| latest.replace((kept, texts)));
    status
}

/// Why this thread's latest failed call failed, in English. It lasts until the next one does.
#[unsafe(no_mangle)]
pub extern "C" fn tradepost_message() -> TradepostText {
    LATEST.try_with(|latest| latest.borrow().1[0]).unwrap_or_default()
}

/// The stable code of that failure if it was a refusal, such as `cannot_afford`; else empty.
#[unsafe(no_mangle)]
pub extern "C" fn tradepost_refusal() -> TradepostText {
    LATEST.try_with(|latest| latest.borrow().1[1]).unwrap_or_default()
}
