//! Why a lead is neither ruled out nor shown.

use crate::outline::{Input, Name, Source};
use tradepost::Refusal;
use tradepost_core::internals::definition::FindingKind;

use crate::model::action::Deed;
use crate::model::courses::Course;
use crate::model::economy::Economy;
use crate::proof::lead::Lead;

pub(super) fn doubt(economy: &Economy, lead: &Lead, obstacle: Option<Refusal>) -> String {
    let (catalog, deeds) = (economy.catalog, lead.deeds());
    let terms =
        Vec::from_iter(deeds.iter().chain([&lead.culprit]).flat_map(|&deed| economy.terms(deed)));
    let loose = terms.iter().find_map(|term| {
        let mut inputs = term.inputs().into_iter();
        inputs.find_map(|(input, _)| Some((term.word(&input)?, looseness(economy, &input)?)))
    });
    let refills = |deed: &Deed| matches!(*deed, Deed::Buy { vendor, shelf, .. } if economy.supplies[vendor][shelf].refills);
    match (obstacle, loose) {
        (Some(Refusal::OverCap | Refusal::CannotAfford), _)
            if catalog.currencies().any(|it| it.cap().is_some()) =>
        {
            "the cap on money keeps it from being replayed".into()
        }
        (Some(Refusal::NoRoom), _) => "the pack is too small to replay it".into(),
        (Some(Refusal::TooLarge), _) => "its amounts are too large to replay".into(),
        (_, Some((word, why))) => {
            format!("its terms follow `{word}`, which the proof takes at its best: {why}")
        }
        _ if lead.kind == FindingKind::Farm => {
            "its mean is known only as a bound, and sampled runs showed no gain".into()
        }
        (Some(refusal), _) => format!("its replay was refused with `{}`", refusal.code()),
        _ if deeds.iter().any(refills) => "the proof counts a shelf that refills as endless".into(),
        _ => "no seed that was tried gave its best prices together".into(),
    }
}

/// Why the proof lets an input have values that a player may not be able to bring about.
fn looseness(economy: &Economy, input: &Input) -> Option<String> {
    Some(match (&input.name, economy.courses.get(input).map(|it| &it.course)) {
        (_, Some(Course::Free(why))) => why.clone(),
        (_, Some(Course::Climb | Course::Walk)) => {
            "it does so wherever a trade reads it and does not surely move it".into()
        }
        (_, Some(Course::Machine(_))) => {
            "no script took it through the values that the lap needs".into()
        }
        (&Name::Var(at), _) if economy.outline.is_forward(at) => {
            "it only goes forward, and the lap may need it back".into()
        }
        (Name::Owned(_) | Name::Money(_) | Name::Copies, _) => {
            "the game can change it at any time".into()
        }
        (name, _) if name.source() == Source::History => "it is not followed trade by trade".into(),
        _ => return None,
    })
}
