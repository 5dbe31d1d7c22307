//! The shop as the screen shows it.

use std::sync::{Arc, OnceLock};

use tradepost_core::{
    Catalog, Command, Currency, Id, Number, OfferId, Rarity, Refusal, Step, Vendor,
};

use crate::art::emblem::{Design, Emblem};
use crate::draw::color::Color;
use crate::draw::outline::Shape;
use crate::draw::sprite::{Icon, Picture};
use crate::input::control::{Control, Held, Spot};
use crate::language::Words;
use crate::text::rich::Rich;
use crate::theme::Image;

/// How an item, or one copy of it, appears.
#[derive(Clone, Debug, Default)]
pub(crate) struct Look {
    pub(crate) item: Option<Id>,
    pub(crate) name: String,
    pub(crate) description: Rich,
    /// Those that its description has.
    pub(crate) keywords: Vec<Explained>,
    pub(crate) rows: Vec<Stat>,
    pub(crate) kind_id: String,
    pub(crate) kind: String,
    pub(crate) symbol: Shape,
    pub(crate) rarity: String,
    /// 0 without a rarity.
    pub(crate) rank: usize,
    pub(crate) tags: Vec<(String, Shape, Color)>,
    pub(crate) stats: String,
    pub(crate) design: Design,
    pub(crate) image: Option<Picture>,
    pub(crate) art: Image,
    pub(crate) frame: Image,
    /// Only a vendor ever is.
    pub(crate) is_closed: bool,
    /// Carved when it is first laid out, since most of a long list never is.
    pub(crate) emblem: OnceLock<Arc<Emblem>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Explained {
    pub(crate) name: String,
    pub(crate) text: Rich,
    pub(crate) color: Color,
}

#[derive(Clone, Debug)]
pub(crate) struct Stat {
    pub(crate) column: String,
    pub(crate) name: String,
    pub(crate) value: String,
    pub(crate) number: Option<Number>,
}

#[derive(Clone, Debug)]
pub(crate) struct Price {
    pub(crate) amount: Result<i64, Refusal>,
    pub(crate) steps: Vec<Step>,
}

/// What the player has chosen that a view depends on.
#[derive(Clone, Debug)]
pub(crate) struct Choices {
    /// How many units a row trades; `i64::MAX` for all that it can.
    pub(crate) quantity: i64,
    /// While a basket is open, its lines and the controls that added them.
    pub(crate) basket: Option<Vec<(Control, Deal)>>,
}

impl Choices {
    /// The units that a control has added to the open basket.
    pub(crate) fn in_basket(&self, control: Control) -> i64 {
        let lines = self.basket.iter().flatten().filter(|(added, _)| *added == control);
        lines.fold(0, |units, (_, deal)| units.saturating_add(deal.quantity))
    }

    pub(crate) fn settlement(&self) -> Command {
        Command::basket(self.basket.iter().flatten().map(|(_, deal)| deal.command.clone()))
    }
}

impl Default for Choices {
    fn default() -> Self {
        Self { quantity: 1, basket: None }
    }
}

/// What a buy or sell button would do.
#[derive(Clone, Debug)]
pub(crate) struct Deal {
    pub(crate) command: Command,
    pub(crate) quantity: i64,
    pub(crate) total: Option<i64>,
    pub(crate) obstacle: Option<Refusal>,
}

#[derive(Clone, Debug)]
pub(crate) struct Card {
    pub(crate) offer: OfferId,
    pub(crate) item: Id,
    pub(crate) look: Look,
    pub(crate) price: Price,
    pub(crate) stock: Option<i64>,
    pub(crate) is_low: bool,
    /// What its price counts, if not money.
    pub(crate) paid_in: Option<Look>,
    pub(crate) deal: Deal,
    /// What a screen reader says of it, but for its stock and any obstacle.
    pub(crate) spoken: String,
    pub(crate) is_on_sale: bool,
    /// Its slot and whether it is locked, if it can be.
    pub(crate) lock: Option<(usize, bool)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) id: Id,
    pub(crate) name: String,
    pub(crate) cards: Vec<Card>,
    pub(crate) reroll: Option<i64>,
    /// Whether all of its offers are locked, if they can be.
    pub(crate) is_locked: Option<bool>,
    /// The plainest first.
    pub(crate) odds: Vec<Chance>,
}

#[derive(Clone, Debug)]
pub(crate) struct Chance {
    pub(crate) rank: usize,
    pub(crate) name: String,
    pub(crate) share: f32,
    pub(crate) percent: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) held: Held,
    pub(crate) deal: Deal,
    /// What its sell button shows, and what a screen reader says of that.
    pub(crate) labels: [String; 2],
    pub(crate) look: Look,
    pub(crate) count: i64,
    pub(crate) bid: Price,
    pub(crate) demand: Number,
    pub(crate) parts: Vec<Look>,
    pub(crate) on_roster: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    Assemble,
    Craft,
    /// A sale's number and total.
    BuyBack(usize, i64),
}

/// A recipe, an assembly or a buyback that the player can try.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub(crate) id: Id,
    pub(crate) task: Task,
    pub(crate) look: Look,
    pub(crate) ready: Result<(), Refusal>,
}

/// A variable with the values that its two buttons set.
#[derive(Clone, Debug)]
pub(crate) struct Dial {
    pub(crate) id: Id,
    pub(crate) name: String,
    pub(crate) value: Number,
    pub(crate) steps: [Option<Number>; 2],
}

/// What only the stand-in game has.
#[derive(Clone, Debug, Default)]
pub(crate) struct World {
    pub(crate) vendors: Vec<(Id, Look)>,
    pub(crate) dials: Vec<Dial>,
    /// The visits begun, and all of the run's.
    pub(crate) run: Option<(u64, u64)>,
    pub(crate) reward: Option<i64>,
    pub(crate) slots: Option<i64>,
    pub(crate) seed: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct View {
    pub(crate) catalog: Catalog,
    pub(crate) title: String,
    /// Whose counter is shown. The run's buyer between visits has none.
    pub(crate) vendor: Option<(Id, Look)>,
    pub(crate) vendor_money: Option<i64>,
    /// Whether anything at all can be sold here.
    pub(crate) can_sell: bool,
    /// The id of what this counter deals in. The two after it are about that.
    pub(crate) coin: Id,
    pub(crate) money: i64,
    pub(crate) spendable: i64,
    /// Other currencies, and credit.
    pub(crate) purse: Vec<(String, Option<Icon>)>,
    /// What the open basket would gain.
    pub(crate) basket: Result<i64, Refusal>,
    pub(crate) shelves: Vec<Row>,
    /// Assemblies, and then all else.
    pub(crate) pack: Vec<Entry>,
    pub(crate) jobs: Vec<Job>,
    /// The items of the open choice.
    pub(crate) choice: Vec<Look>,
    pub(crate) week: i64,
    /// Wants and the glut, with their factors.
    pub(crate) news: Vec<(Look, Number)>,
    pub(crate) words: Arc<Words>,
    pub(crate) world: Option<World>,
}

/// FNV-1a. An item's emblem comes from this, so it stays the same everywhere.
pub(crate) fn seed_of(text: &str) -> u64 {
    text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    })
}

/// In the language's numerals, and with any units translated.
pub(crate) fn amount(catalog: &Catalog, words: &Words, currency: &Currency, amount: i64) -> String {
    let shown = currency.show(amount);
    if currency.units().is_empty() {
        return words.number(shown);
    }
    let each = shown.split(' ').map(|word| words.number(catalog.translate(&words.language, word)));
    tradepost_load::printable(&Vec::from_iter(each).join(" ")).into_owned()
}

pub(crate) fn rank_of(rarity: Option<&Rarity>) -> usize {
    rarity.map_or(0, |rarity| rarity.rank().clamp(1, 5) as usize)
}

impl Look {
    /// Rarity, kind, tags and numbers in one line.
    pub(crate) fn facts(&self) -> String {
        let tags = self.tags.iter().map(|(name, ..)| name);
        let facts = [&self.rarity, &self.kind].into_iter().chain(tags).chain([&self.stats]);
        let mut line = String::with_capacity(64);
        for fact in facts.filter(|fact| !fact.is_empty()) {
            line.extend([if line.is_empty() { "" } else { " · " }, fact]);
        }
        line
    }
}

impl Card {
    pub(crate) fn is_sold(&self) -> bool {
        self.stock == Some(0)
    }
}

impl View {
    pub(crate) fn has_assemblies(&self) -> bool {
        self.jobs.iter().any(|job| job.task == Task::Assemble)
    }

    pub(crate) fn card(&self, (shelf, slot): Spot) -> Option<&Card> {
        self.shelves.get(shelf)?.cards.get(slot)
    }

    pub(crate) fn cards(&self) -> impl Iterator<Item = (Spot, &Card)> {
        let shelves = self.shelves.iter().enumerate();
        shelves.flat_map(|(shelf, row)| {
            row.cards.iter().enumerate().map(move |(slot, card)| ((shelf, slot), card))
        })
    }

    pub(crate) fn entry(&self, held: Held) -> Option<&Entry> {
        self.pack.iter().find(|entry| entry.held == held)
    }

    pub(crate) fn coin(&self) -> &Currency {
        self.catalog
            .currencies()
            .find(|it| *it.id() == self.coin)
            .unwrap_or(self.catalog.currency())
    }

    pub(crate) fn show(&self, amount: i64) -> String {
        self::amount(&self.catalog, &self.words, self.coin(), amount)
    }

    pub(crate) fn trader(&self) -> Option<&Vendor> {
        self.catalog.vendor(&self.vendor.as_ref()?.0)
    }

    /// What a control is about.
    pub(crate) fn look_at(&self, control: Control) -> Option<&Look> {
        Some(match control {
            Control::Offer(spot) => &self.card(spot).filter(|card| !card.is_sold())?.look,
            Control::Sell(held) => &self.entry(held)?.look,
            Control::Pick(id) => &self.entry(Held::Copy(id))?.look,
            Control::Job(at) => &self.jobs.get(at)?.look,
            Control::Keep(number) => self.choice.get(number? - 1)?,
            _ => return None,
        })
    }
}
