//! Which offers show, and in what order: tabs, the search and the sort.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use tradepost_core::Id;

use crate::model::view::{Card, View};

/// A vendor with more offers than this has the tools.
const FEW: usize = 16;
const LONGEST_SEARCH: usize = 60;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sort {
    #[default]
    Shelf,
    Name,
    Cheapest,
    Dearest,
    Rarest,
}

#[derive(Debug)]
enum Tab {
    All,
    Shelf(usize),
    Kind(Id),
}

/// It is worked out when the player changes it or the shelves are stocked, and never by a trade.
#[derive(Debug, Default)]
pub(crate) struct Listing {
    pub(crate) has_tools: bool,
    tabs: Vec<Tab>,
    pub(crate) tab_names: Vec<String>,
    pub(crate) tab: usize,
    pub(crate) search: String,
    pub(crate) sort: Sort,
    /// For each shelf, the places of its cards that show.
    pub(crate) shown: Vec<Vec<usize>>,
}

impl Listing {
    /// The shelf and place of the first offer that shows.
    pub(crate) fn first(&self) -> Option<(usize, usize)> {
        self.shown.iter().enumerate().find_map(|(at, shown)| Some((at, *shown.first()?)))
    }

    pub(crate) fn type_in(&mut self, letter: char) {
        match letter {
            '\u{8}' => _ = self.search.pop(),
            _ if letter.is_control() || self.search.chars().count() >= LONGEST_SEARCH => {}
            _ => self.search.push(letter),
        }
    }

    pub(crate) fn turn_tab(&mut self, up: bool) {
        let count = self.tabs.len().max(1);
        self.tab = (self.tab + if up { 1 } else { count - 1 }) % count;
    }

    pub(crate) fn next_sort(&mut self, view: &View) {
        self.sort = match self.sort {
            Sort::Shelf => Sort::Name,
            Sort::Name => Sort::Cheapest,
            Sort::Cheapest => Sort::Dearest,
            Sort::Dearest if !view.reader.catalog.rarities().is_empty() => Sort::Rarest,
            Sort::Dearest | Sort::Rarest => Sort::Shelf,
        };
    }

    /// By shelf if there are several, and else by kind.
    fn find_tabs(&mut self, view: &View) {
        let (reader, shelves) = (&view.reader, view.shelves.iter().enumerate());
        let shelves = shelves.filter(|(_, row)| !row.cards.is_empty());
        let mut tabs = Vec::from_iter(shelves.map(|(at, row)| (Tab::Shelf(at), row.name.clone())));
        if tabs.len() < 2 {
            let kinds =
                view.cards().filter_map(|(_, card)| reader.catalog.item(&card.item)?.kind());
            let tab = |kind: &Id| (Tab::Kind(kind.clone()), reader.label(kind));
            tabs = BTreeSet::from_iter(kinds).into_iter().map(tab).collect();
        }
        let all = [(Tab::All, reader.words.get("tab-all"))];
        let has_tabs = self.has_tools && tabs.len() > 1;
        (self.tabs, self.tab_names) = all.into_iter().chain(tabs).filter(|_| has_tabs).unzip();
    }

    pub(crate) fn arrange(&mut self, view: &View) {
        if view.card_count() <= FEW {
            *self = Self::default();
        }
        self.has_tools = view.card_count() > FEW;
        self.find_tabs(view);
        self.tab = if self.tab < self.tabs.len() { self.tab } else { 0 };
        let (reader, search) = (&view.reader, self.search.to_lowercase());
        let item = |card: &Card| reader.catalog.item(&card.item);
        let name =
            |card: &Card| item(card).map(|it| reader.name(it).to_lowercase()).unwrap_or_default();
        let is_shown = |shelf: usize, card: &Card| {
            let is_in_tab = match self.tabs.get(self.tab) {
                Some(Tab::Shelf(at)) => *at == shelf,
                Some(Tab::Kind(kind)) => item(card).and_then(|it| it.kind()) == Some(kind),
                _ => true,
            };
            let has_words =
                |name: String| search.split_whitespace().all(|word| name.contains(word));
            is_in_tab && (search.is_empty() || has_words(name(card)))
        };
        let shown = view.shelves.iter().enumerate().map(|(shelf, row)| {
            let cards = &row.cards;
            let mut shown =
                Vec::from_iter((0..cards.len()).filter(|&at| is_shown(shelf, &cards[at])));
            match self.sort {
                Sort::Shelf => {}
                Sort::Name => shown.sort_by_cached_key(|&at| name(&cards[at])),
                Sort::Cheapest => {
                    shown.sort_by_key(|&at| cards[at].price.amount.unwrap_or(i64::MAX))
                }
                Sort::Dearest => shown.sort_by_key(|&at| Reverse(cards[at].price.amount.ok())),
                Sort::Rarest => shown.sort_by_key(|&at| Reverse(cards[at].rank)),
            }
            shown
        });
        self.shown = shown.collect();
    }
}
