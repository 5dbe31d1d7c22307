//! The names that formulas can read. Each is declared here, and nowhere else.

use crate::base::id::Id;
use crate::base::number::{MAX_AMOUNT, Number};
use crate::base::problem::suggest;
use crate::catalog::{Contents, TraitRule};
use crate::formula::Interval;
use crate::price::limits::{Limits, Span};
use crate::state::{Context, Subject};

/// What a formula is about, which decides the names that it can read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Price,
    Item,
    Shelf,
    Run,
}

const PRICES: &[Scope] = &[Scope::Price];
const GOODS: &[Scope] = &[Scope::Price, Scope::Item];
const SHELVES: &[Scope] = &[Scope::Price, Scope::Shelf];
const ALL: &[Scope] = &[Scope::Price, Scope::Item, Scope::Shelf, Scope::Run];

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
    (|$rest:ident, $touches:ident, $now:ident, $of:ident, $ever:ident| $(
        $(#[$doc:meta])*
        $name:ident $(($($field:ident: $type:ty),*))? {
            $(word: $word:literal $(=> $parse:expr)?,)?
            scopes: $scopes:expr, source: $source:ident, shared: $shared:expr, moves: $moves:expr,
            value: $value:expr,
            range: $range:expr,
            span: $span:expr,
        }
    )*) => {
        /// What a name in a formula stands for.
        #[derive(Clone, Debug, PartialEq, Eq)]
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
    |rest, touches, now, of, ever|

    /// A `[var]`, by its position. The file gives it its word.
    Var(at: usize) {
        scopes: ALL, source: Game, shared: true, moves: false,
        value: now.var(*at),
        range: ever.var_range(*at),
        span: ever.var_span(*at),
    }
    /// An offer's rolled price. Away from an offer it is the good's value.
    Price {
        word: "price", scopes: PRICES, source: Luck, shared: false, moves: false,
        value: now.catalog.price(of.good?, of.slot.map(|slot| slot.price))?,
        range: ever.price()?,
        span: ever.shelf.and(ever.price()),
    }
    /// The middle of the band.
    Value {
        word: "value", scopes: GOODS, source: Good, shared: false, moves: false,
        value: now.catalog.price(of.good?, None)?,
        range: ever.catalog.price(ever.good?, None)?,
        span: None,
    }
    /// The share of the value that is paid.
    Fraction {
        word: "fraction", scopes: PRICES, source: Good, shared: false, moves: false,
        value: now.catalog.fraction(of.good?.item, now.pricing()).clone(),
        range: ever.catalog.fraction(ever.good?.item, ever.pricing()).clone(),
        span: None,
    }
    /// This week's factor.
    Demand {
        word: "demand", scopes: GOODS, source: Luck, shared: false, moves: false,
        value: now.demand(of.good?.item),
        range: ever.demand_range(),
        span: ever.demand_span(),
    }
    /// What standing does to asks.
    AskCurve {
        word: "ask_curve", scopes: SHELVES, source: Game, shared: true, moves: false,
        value: now.curve(&now.pricing().curves.ask),
        range: ever.curve(&ever.pricing().curves.ask),
        span: None,
    }
    /// What standing does to bids.
    BidCurve {
        word: "bid_curve", scopes: SHELVES, source: Game, shared: true, moves: false,
        value: now.curve(&now.pricing().curves.bid),
        range: ever.curve(&ever.pricing().curves.bid),
        span: None,
    }
    /// This shelf's rerolls in this visit.
    Rerolls {
        word: "rerolls", scopes: SHELVES, source: History, shared: false, moves: false,
        value: of.shelf.map_or(0, |shelf| now.rerolls(Some(shelf))),
        range: Interval::COUNT,
        span: Span::count_if(ever.shelf.is_some_and(|shelf| shelf.reroll.is_some())),
    }
    /// This shelf's restocks so far.
    Restocks {
        word: "restocks", scopes: PRICES, source: History, shared: false, moves: false,
        value: of.shelf.map_or(0, |shelf| now.restocks(shelf)),
        range: Interval::COUNT,
        span: Span::count_if(ever.shelf.is_some()),
    }
    /// Whether the offer is its vendor's sale.
    Sale {
        word: "sale", scopes: PRICES, source: Luck, shared: false, moves: false,
        value: i64::from(of.slot.is_some_and(|slot| slot.sale)),
        range: Span::whole(0, 1),
        span: Span::whole(0, ever.shelf.is_some_and(|it| ever.vendor.sale.contains(&it.at)).into()),
    }
    /// Units bought from this offer.
    Taken {
        word: "taken", scopes: PRICES, source: History, shared: false, moves: true,
        value: of.slot.map_or(0, |slot| slot.taken),
        range: Interval::COUNT,
        span: Span::whole(0, ever.shelf.map_or(0, |it| it.stock.map_or(MAX_AMOUNT, |n| n.max(1) - 1))),
    }
    /// The rank of the good's rarity.
    Rank {
        word: "rank", scopes: GOODS, source: Good, shared: false, moves: false,
        value: now.catalog.rank(of.good?),
        range: Number::from(ever.catalog.rank(ever.good?)),
        span: None,
    }
    /// How many are held of the named item, or else of the one at hand.
    Owned(item: Option<usize>) {
        word: "owned" => Self::Owned(rest.item()?),
        scopes: if item.is_some() { ALL } else { GOODS }, source: Game,
        shared: item.is_some(), moves: item.is_none_or(touches),
        value: item.or(of.item()).map(|item| now.owned(item).saturating_sub(of.leaving(item)).max(0))?,
        range: Interval::COUNT,
        span: Span::count_if(true),
    }
    /// How many of it were bought in the run.
    Bought(item: Option<usize>) {
        word: "bought" => Self::Bought(rest.item()?),
        scopes: if item.is_some() { ALL } else { GOODS }, source: History,
        shared: item.is_some(), moves: item.is_none_or(touches),
        value: now.counts(item.or(of.item())?).bought,
        range: Interval::COUNT,
        span: Span::count_if(true),
    }
    /// How often it was offered in the run.
    Seen {
        word: "seen", scopes: GOODS, source: History, shared: false, moves: false,
        value: now.counts(of.item()?).seen,
        range: Interval::COUNT,
        span: Span::count_if(true),
    }
    /// What is left of its pool.
    Copies {
        word: "copies", scopes: GOODS, source: Game, shared: false, moves: true,
        value: now.copies(of.item()?).unwrap_or(1),
        range: Interval::COUNT,
        span: ever.item()?.copies.map_or(Span::whole(1, 1), |all| Span::whole(0, all)),
    }
    /// Units bought from this vendor, less those sold to it.
    Traded {
        word: "traded", scopes: GOODS, source: History, shared: false, moves: true,
        value: of.item().map(|item| now.traded(item).saturating_sub(of.leaving(item)))?,
        range: Interval::ANYTHING,
        span: Span::whole(-MAX_AMOUNT, MAX_AMOUNT),
    }
    /// The visit's number.
    Visit {
        word: "visit", scopes: ALL, source: Game, shared: true, moves: false,
        value: i64::try_from(now.visit).ok()?,
        range: Interval::COUNT,
        span: Span::count_if(true),
    }
    /// The ranks of all parts on the roster, added up.
    Roster {
        word: "roster", scopes: ALL, source: History, shared: true, moves: false,
        value: now.roster(),
        range: Interval::COUNT,
        span: Span::count_if(true),
    }
    /// One of the item's own columns.
    Data(column: Id) {
        word: "data" => Self::Data(rest.word()?.into()),
        scopes: GOODS, source: Good, shared: false, moves: false,
        value: now.catalog.items[of.item()?].number(column)?,
        range: ever.item()?.number(column)?,
        span: None,
    }
    /// A trait's number, or whether it has this pick.
    Trait(id: Id, pick: Option<Id>) {
        word: "trait" => rest.rolled()?,
        scopes: PRICES, source: Luck, shared: false, moves: false,
        value: of.rolled(id, pick.as_ref()),
        range: ever.trait_range(id)?,
        span: ever.trait_span(id),
    }
}

/// What is wrong with a name, and the fix.
pub(crate) type Fault = (String, String);

impl Name {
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

    fn rolled(&mut self) -> Result<Name, Option<Fault>> {
        let word = format!("trait.{}", self.word()?);
        let known = Vec::from_iter(self.catalog.traits.iter().flat_map(TraitRule::names));
        let found = known.iter().find(|(known, _)| *known == word).map(|(_, name)| name.clone());
        let fix = || suggest(&word, known.iter().map(|(known, _)| known.as_str()));
        found.ok_or_else(|| Some((format!("there is no `{word}`"), fix())))
    }
}
