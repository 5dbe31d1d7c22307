use serde::{Deserialize, Serialize};

use crate::base::id::Id;
use crate::formula::Formula;

/// When something starts afresh.
#[derive(Clone, Debug, Default)]
pub enum Period {
    #[default]
    Never,
    Visit,
    Days(i64),
    /// Its value, rounded down, names the period.
    Formula(Box<Formula>),
}

/// A period as a save has it. Numbers that were counted by another rule mean nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PeriodRule {
    #[default]
    Never,
    Visit,
    Days(i64),
    Formula(Id),
}

impl Period {
    pub(crate) fn rule(&self) -> PeriodRule {
        match self {
            Self::Never => PeriodRule::Never,
            Self::Visit => PeriodRule::Visit,
            Self::Days(days) => PeriodRule::Days(*days),
            Self::Formula(formula) => PeriodRule::Formula(formula.text.as_str().into()),
        }
    }

    pub fn ends(&self) -> bool {
        !matches!(self, Self::Never)
    }
}
