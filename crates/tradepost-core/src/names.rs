//! The names that formulas can read. Each is declared here, and nowhere else.

use crate::base::id::Id;
use crate::base::number::{MAX_AMOUNT, Number};
use crate::base::problem::suggest;
use crate::catalog::{About, Contents, Item, TraitRule};
use crate::formula::Interval;
use crate::price::limits::{Limits, Span};
use crate::state::{Context, Subject};

/// What a formula is about, which decides the names that it can read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Price,
    Item,
    Shelf,
    Vendor,
    Run,
    /// A counter's `fade`.
    Fade,
}

impl Scope {
    pub(crate) fn about(self) -> About {
        let item = matches!(self, Self::Price | Self::Item);
        About { vendor: !matches!(self, Self::Run | Self::Fade), item, loot: false }
    }
}

const PRICES: &[Scope] = &[Scope::Price];
const GOODS: &[Scope] = &[Scope::Price, Scope::Item];
const SHELVES: &[Scope] = &[Scope::Price, Scope::Shelf];
const ALL: &[Scope] = &[Scope::Price, Scope::Item, Scope::Shelf, Scope::Vendor, Scope::Run];
/// What is fixed for a good can decide how its counter fades, too.
const FIXED: &[Scope] = &[Scope::Price, Scope::Item, Scope::Fade];
const EVERYWHERE: &[Scope] =
    &[Scope::Price, Scope::Item, Scope::Shelf, Scope::Vendor, Scope::Run, Scope::Fade];

/// What decides a name's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The item and its rarity alone.
    Good,
    /// The seed.
    Luck,
    /// What the game sets, holds or takes.
    Game,
    /// What the player has done in this run.
    History,
}

macro_rules! names {
    (@or $first:expr $(, $other:expr)?) => { $first };
    (|$rest:ident, $touches:ident, $catalog:ident, $own:ident, $now:ident, $of:ident, $ever:ident| $(
        $(#[$doc:meta])*
        $name:ident $(($($field:ident: $type:ty),*))? {
            $(word: $word:literal $(=> $parse:expr)?,)?
            scopes: $scopes:expr, source: $source:ident, shared: $shared:expr, moves: $moves:expr,
            looted: $looted:expr,
            value: $value:expr,
            range: $range:expr,
            span: $span:expr,
        }
    )*) => {
        /// What a name in a formula stands for.
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Name {
            $($(#[$doc])* $name $(($($type),*))?,)*
        }

        #[expect(unused_variables, reason = "not every property needs every field")]
        impl Name {
            /// How the built-in names begin.
            pub const WORDS: &[&str] = &[$($($word,)?)*];

            fn parse_parts(first: &str, $rest: &mut Rest) -> Result<Self, Option<Fault>> {
                Ok(match first {
                    $($($word => names!(@or $($parse,)? Self::$name),)?)*
                    _ => return Err(None),
                })
            }

            /// The kinds of formula that can read it.
            pub(crate) fn scopes(&self) -> &'static [Scope] {
                match self { $(Self::$name $(($($field),*))? => $scopes,)* }
            }

            /// What decides its value.
            pub fn source(&self) -> Source {
                match self { $(Self::$name $(($($field),*))? => Source::$source,)* }
            }

            /// Whether it is the same for all of a vendor's offers, also while they are drawn.
            pub(crate) fn is_shared(&self) -> bool {
                match self { $(Self::$name $(($($field),*))? => $shared,)* }
            }

            /// Whether it can change with each unit of a trade that touches these items.
            pub(crate) fn moves(&self, $touches: &dyn Fn(usize) -> bool) -> bool {
                match self { $(Self::$name $(($($field),*))? => $moves,)* }
            }

            /// Whether what loot gives can change it, in a formula about this item.
            pub(crate) fn follows_loot(&self, $catalog: &Contents, $own: Option<usize>) -> bool {
                match self { $(Self::$name $(($($field),*))? => $looted,)* }
            }

            /// What it is as things stand.
            pub(crate) fn value(&self, $now: &Context, $of: &Subject) -> Option<Number> {
                Some(match self { $(Self::$name $(($($field),*))? => $value.into(),)* })
            }

            /// What the guard takes it to lie within. Bids follow from that, so it may never change.
            pub(crate) fn range(&self, $ever: &Limits) -> Option<Interval> {
                Some(match self { $(Self::$name $(($($field),*))? => $range.into(),)* })
            }

            /// The values that the audit tries, which may be fewer. `None` if it has just one.
            pub(crate) fn span(&self, $ever: &Limits) -> Option<Span> {
                match self { $(Self::$name $(($($field),*))? => $span.into(),)* }
            }
        }
    };
}

names! {
    |rest, touches, catalog, own, now, of, ever|

    /// A `[var]`, by its position. The file gives it its word.
    Var(at: usize) {
        scopes: EVERYWHERE, source: Game, shared: true, moves: false, looted: false,
        value: now.var(*at),
        range: ever.var_range(*at),
        span: ever.var_span(*at),
    }
    /// An offer's rolled price. Away from an offer it is the good's value.
    Price {
        word: "price", scopes: PRICES, source: Luck, shared: false, moves: false, looted: false,
        value: of.slot.map(|slot| now.catalog.currency().number(slot.price)).or_else(|| now.worth(of)?.price())?,
        range: ever.price()?,
        span: ever.shelf.and(ever.price()),
    }
    /// The middle of the band.
    Value {
        word: "value", scopes: GOODS, source: Good, shared: false, moves: false, looted: false,
        value: now.worth(of)?.value()?,
        range: ever.worth()?.value()?,
        span: None,
    }
    /// The share of the value that is paid.
    Fraction {
        word: "fraction", scopes: PRICES, source: Good, shared: false, moves: false, looted: false,
        value: now.worth(of)?.fraction(),
        range: ever.worth()?.fraction(),
        span: None,
    }
    /// This week's factor.
    Demand {
        word: "demand", scopes: GOODS, source: Luck, shared: false, moves: false, looted: false,
        value: now.demand(of.good?.item),
        range: ever.demand_range(),
        span: ever.demand_span(),
    }
    /// What standing does to asks.
    AskCurve {
        word: "ask_curve", scopes: SHELVES, source: Game, shared: true, moves: false, looted: false,
        value: now.curve(&now.pricing().curves.ask),
        range: ever.curve(&ever.pricing().curves.ask),
        span: None,
    }
    /// What standing does to bids.
    BidCurve {
        word: "bid_curve", scopes: SHELVES, source: Game, shared: true, moves: false, looted: false,
        value: now.curve(&now.pricing().curves.bid),
        range: ever.curve(&ever.pricing().curves.bid),
        span: None,
    }
    /// This shelf's rerolls in this visit.
    Rerolls {
        word: "rerolls", scopes: SHELVES, source: History, shared: false, moves: false, looted: false,
        value: of.shelf.map_or(0, |shelf| now.rerolls(Some(shelf))),
        range: Interval::COUNT,
        span: Span::count_if(ever.shelf.is_some_and(|shelf| shelf.reroll.is_some())),
    }
    /// This shelf's restocks so far.
    Restocks {
        word: "restocks", scopes: PRICES, source: History, shared: false, moves: false, looted: false,
        value: of.shelf.map_or(0, |shelf| now.restocks(shelf)),
        range: Interval::COUNT,
        span: Span::count_if(ever.shelf.is_some()),
    }
    /// Whether the offer is its vendor's sale.
    Sale {
        word: "sale", scopes: PRICES, source: Luck, shared: false, moves: false, looted: false,
        value: i64::from(of.slot.is_some_and(|slot| slot.sale)),
        range: Span::whole(0, 1),
        span: Span::whole(0, ever.vendor.zip(ever.shelf).is_some_and(|(at, it)| at.sale.contains(&it.at)).into()),
    }
    /// Units bought from this offer.
    Taken {
        word: "taken", scopes: PRICES, source: History, shared: false, moves: true, looted: false,
        value: of.slot.map_or(0, |slot| slot.taken),
        range: Interval::COUNT,
        span: ever.taken(),
    }
    /// The rank of the good's rarity.
    Rank {
        word: "rank", scopes: FIXED, source: Good, shared: false, moves: false, looted: false,
        value: now.catalog.rank(of.good?),
        range: Number::from(ever.catalog.rank(ever.good?)),
        span: None,
    }
    /// How many are held of the named item, or else of the one at hand.
    Owned(item: Option<usize>) {
        word: "owned" => Self::Owned(rest.item()?),
        scopes: if item.is_some() { ALL } else { GOODS }, source: Game,
        shared: item.is_some(), moves: item.is_none_or(touches),
        looted: item.or(own).is_some_and(|item| catalog.items[item].is_loot),
        value: item.or(of.item()).map(|item| now.owned(item).saturating_sub(of.leaving(item)).max(0))?,
        range: Interval::COUNT,
        span: Span::count_if(true),
    }
    /// How many of it were bought in the run.
    Bought(item: Option<usize>) {
        word: "bought" => Self::Bought(rest.item()?),
        scopes: if item.is_some() { ALL } else { GOODS }, source: History,
        shared: item.is_some(), moves: item.is_none_or(touches), looted: false,
        value: now.counts(item.or(of.item())?).bought,
        range: Interval::COUNT,
        span: Span::count_if(true),
    }
    /// How often it was offered in the run.
    Seen {
        word: "seen", scopes: GOODS, source: History, shared: false, moves: false, looted: false,
        value: now.counts(of.item()?).seen,
        range: Interval::COUNT,
        span: Span::count_if(true),
    }
    /// What is left of its pool.
    Copies {
        word: "copies", scopes: GOODS, source: Game, shared: false, moves: true,
        looted: own.is_some_and(|item| catalog.items[item].is_loot),
        value: now.copies(of.item()?).unwrap_or(1),
        range: Interval::COUNT,
        span: ever.item()?.copies.map_or(Span::whole(1, 1), |all| Span::whole(0, all)),
    }
    /// Units bought from this vendor, less those sold to it.
    Traded {
        word: "traded", scopes: GOODS, source: History, shared: false, moves: true, looted: false,
        value: of.item().map(|item| now.traded(item).saturating_sub(of.leaving(item)))?,
        range: Interval::ANYTHING,
        span: Span::whole(-MAX_AMOUNT, MAX_AMOUNT),
    }
    /// The visit's number.
    Visit {
        word: "visit", scopes: ALL, source: Game, shared: true, moves: false, looted: false,
        value: i64::try_from(now.visit).ok()?,
        range: Interval::COUNT,
        span: Span::count_if(true),
    }
    /// The ranks of all parts on the roster, added up.
    Roster {
        word: "roster", scopes: ALL, source: History, shared: true, moves: false, looted: false,
        value: now.roster(),
        range: Interval::COUNT,
        span: Span::count_if(true),
    }
    /// One of the item's own columns.
    Data(column: Id) {
        word: "data" => Self::Data(rest.word()?.into()),
        scopes: FIXED, source: Good, shared: false, moves: false, looted: false,
        value: now.catalog.items[of.item()?].number(column)?,
        range: ever.item()?.number(column)?,
        span: None,
    }
    /// A trait's number, or whether it has this pick.
    Trait(id: Id, pick: Option<Id>) {
        word: "trait" => rest.rolled()?,
        scopes: PRICES, source: Luck, shared: false, moves: false, looted: false,
        value: of.rolled(id, pick.as_ref()),
        range: ever.trait_range(id)?,
        span: ever.trait_span(id),
    }
    /// Whether the item is of this kind.
    Kind(kind: Id) {
        word: "kind" => Self::Kind(rest.label("kind", |item| item.kind.as_slice())?),
        scopes: FIXED, source: Good, shared: false, moves: false, looted: false,
        value: i64::from(now.catalog.items[of.item()?].kind.as_ref() == Some(kind)),
        range: Number::from(i64::from(ever.item()?.kind.as_ref() == Some(kind))),
        span: None,
    }
    /// Whether it has this tag.
    Tag(tag: Id) {
        word: "tag" => Self::Tag(rest.label("tag", |item| &item.tags)?),
        scopes: FIXED, source: Good, shared: false, moves: false, looted: false,
        value: i64::from(now.catalog.items[of.item()?].tags.contains(tag)),
        range: Number::from(i64::from(ever.item()?.tags.contains(tag))),
        span: None,
    }
    /// What the player holds of a currency, by its position.
    Money(currency: usize) {
        word: "money" => Self::Money(rest.currency()?),
        scopes: ALL, source: Game, shared: true, moves: true, looted: catalog.loot_gives_money,
        value: now.money(&now.catalog.currencies[*currency]),
        range: ever.money(*currency),
        span: ever.money(*currency),
    }
    /// A `[counter]`, by its position. The file gives it its word, and `per` says where it is read.
    /// A trade that changes a counter goes unit by unit whatever reads it.
    Counter(at: usize) {
        scopes: EVERYWHERE, source: History, shared: false, moves: false,
        looted: catalog.counters[*at].follows_loot,
        value: now.counter(*at, of),
        range: ever.counter(*at),
        span: ever.catalog.counters[*at].reach(ever.catalog).clone(),
    }
    /// The days since a counter's last change. The counter supplies them.
    Days {
        word: "days", scopes: &[Scope::Fade], source: Game, shared: false, moves: false, looted: false,
        value: Number::ZERO,
        range: Interval::COUNT,
        span: Span::count_if(true),
    }
}

/// What is wrong with a name, and the fix.
pub(crate) type Fault = (String, String);

impl Name {
    /// Whether a named formula hides it even within named formulas.
    pub(crate) fn is_hidden_in_full(&self) -> bool {
        matches!(self, Self::Kind(_) | Self::Tag(_) | Self::Money(_) | Self::Days)
    }

    /// A built-in name. The error is `None` for a word that is not even like one.
    pub(crate) fn parse(catalog: &Contents, word: &str) -> Result<Self, Option<Fault>> {
        let (first, text) = word.split_once('.').map_or((word, None), |it| (it.0, Some(it.1)));
        let mut rest = Rest { catalog, text };
        Self::parse_parts(first, &mut rest)
            .and_then(|name| rest.text.map_or(Ok(name), |_| Err(None)))
    }
}

/// What follows a name's first dot, until it has been read.
struct Rest<'a> {
    catalog: &'a Contents,
    text: Option<&'a str>,
}

impl<'a> Rest<'a> {
    fn word(&mut self) -> Result<&'a str, Option<Fault>> {
        self.text.take().ok_or(None)
    }

    fn item(&mut self) -> Result<Option<usize>, Fault> {
        let known = self.catalog.items.iter().map(|item| item.id.as_str());
        let fault = |id| (format!("there is no item `{id}`"), suggest(id, known));
        self.text.take().map(|id| self.catalog.find_item(id).ok_or_else(|| fault(id))).transpose()
    }

    fn currency(&mut self) -> Result<usize, Fault> {
        let Some(id) = self.text.take() else { return Ok(0) };
        let known = self.catalog.currencies.iter().map(|currency| currency.id.as_str());
        let found = self.catalog.find_currency(id).map(|currency| currency.at);
        found.ok_or_else(|| (format!("there is no currency `{id}`"), suggest(id, known)))
    }

    /// A kind or a tag that some item has.
    fn label(&mut self, what: &str, of: fn(&Item) -> &[Id]) -> Result<Id, Option<Fault>> {
        let (word, known) = (self.word()?, self.catalog.items.iter().flat_map(of));
        let fault = || {
            (
                format!("no item has the {what} `{word}`"),
                suggest(word, known.clone().map(Id::as_str)),
            )
        };
        known.clone().find(|label| **label == word).cloned().ok_or_else(|| Some(fault()))
    }

    fn rolled(&mut self) -> Result<Name, Option<Fault>> {
        let word = format!("trait.{}", self.word()?);
        let known = Vec::from_iter(self.catalog.traits.iter().flat_map(TraitRule::names));
        let found = known.iter().find(|(known, _)| *known == word).map(|(_, name)| name.clone());
        let fix = || suggest(&word, known.iter().map(|(known, _)| known.as_str()));
        found.ok_or_else(|| Some((format!("there is no `{word}`"), fix())))
    }
}
