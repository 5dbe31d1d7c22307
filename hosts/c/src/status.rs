use tradepost::{Mistake, Refusal};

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

pub(crate) struct Failure(pub(crate) TradepostStatus, pub(crate) String, pub(crate) &'static str);

pub(crate) type Called<T = ()> = Result<T, Failure>;

impl TradepostStatus {
    pub(crate) fn because(self, message: impl ToString) -> Failure {
        Failure(self, message.to_string(), "")
    }
}

impl From<Mistake> for Failure {
    fn from(mistake: Mistake) -> Self {
        TradepostStatus::BadArgument.because(mistake)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self(TradepostStatus::Refused, refusal.to_string(), refusal.code())
    }
}
