use tradepost_core::{InstanceId, Refusal};

use crate::draw::geometry::Point;
use crate::input::control::{Control, Held, Spot};
use crate::model::speech::Speech;
use crate::model::view::{Card, Choices, Look, View};

/// The view, what the player has chosen in it, and what is still shown of earlier views.
pub(crate) struct Scene {
    pub(crate) view: View,
    /// The counter that was left, while it fades.
    pub(crate) left: Option<View>,
    /// Each rerolled shelf's old cards.
    pub(crate) flipped: Vec<(usize, Vec<Card>)>,
    /// Each bought card as it was, since its slot may have been refilled.
    pub(crate) bought: Vec<(Spot, Card)>,
    /// What loot has just given, the rarest first.
    pub(crate) drawn: Vec<Look>,
    pub(crate) money_before: i64,
    pub(crate) gained_rank: usize,
    /// The vendor to go back to.
    pub(crate) last_vendor: usize,
    /// Where the latest sale was made, and its rank.
    pub(crate) sale: (Point, usize),
    pub(crate) speech: Speech,
    pub(crate) choices: Choices,
    pub(crate) picked: Vec<InstanceId>,
    /// What the details panel is about.
    pub(crate) inspected: Option<Control>,
    /// A sale that passes the cap, and goes through if it is asked for again.
    pub(crate) confirming: Option<Control>,
}

impl Scene {
    pub(crate) fn new(view: View) -> Self {
        let (left, flipped, bought, gained_rank, last_vendor, sale, picked, inspected, confirming) =
            Default::default();
        let money_before = view.money;
        Self {
            view,
            left,
            flipped,
            bought,
            drawn: Vec::new(),
            money_before,
            gained_rank,
            last_vendor,
            sale,
            speech: Speech::default(),
            choices: Choices::default(),
            picked,
            inspected,
            confirming,
        }
    }

    fn picked_bids(&self) -> impl Iterator<Item = Result<i64, Refusal>> {
        self.picked.iter().filter_map(|&id| Some(self.view.entry(Held::Copy(id))?.bid.amount))
    }

    /// Why the picked copies cannot be sold together.
    pub(crate) fn picked_obstacle(&self) -> Option<Refusal> {
        self.picked_bids().find_map(Result::err)
    }

    /// What the picked copies fetch, leaving out any that cannot be sold.
    pub(crate) fn picked_total(&self) -> i64 {
        self.picked_bids().flatten().fold(0, i64::saturating_add)
    }
}
