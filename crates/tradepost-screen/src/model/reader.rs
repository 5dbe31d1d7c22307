//! Puts a catalog's things into words and looks, in the player's language.

use tradepost_core::{Catalog, Id, Instance, Item, Loot, Rarity, Trait, TraitValue};

use crate::art::emblem::Design;
use crate::draw::color::Color;
use crate::draw::outline::Shape;
use crate::model::state::State;
use crate::model::view::{Look, rank_of, seed_of};
use crate::theme::Keys;

/// Text is cut to this, since no box could show more.
const LONGEST_TEXT: usize = 400;

pub(crate) struct Reader<'a> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) state: &'a State,
    pub(crate) theme: &'a Keys,
}

impl<'r> Reader<'r> {
    pub(crate) fn new(catalog: &'r Catalog, state: &'r State) -> Self {
        Self { catalog, state, theme: &state.theme.0 }
    }

    pub(crate) fn text(&self, text: &str) -> String {
        let text = self.catalog.translate(&self.state.settings.language, text);
        tradepost_load::printable(&text[..text.floor_char_boundary(LONGEST_TEXT)]).into_owned()
    }

    /// An id as a word: `fire_rate` is "Fire rate".
    pub(crate) fn label(&self, id: &str) -> String {
        let text = self.text(id).replace('_', " ");
        let mut letters = text.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    pub(crate) fn look(&self, item: &Item, rarity: Option<&Rarity>, traits: &[Trait]) -> Look {
        let (kind, seed) = (item.kind().map_or("", Id::as_str), seed_of(item.id()));
        let (theme, id) = (self.theme, item.id().as_str());
        let kind_seed = if kind.is_empty() { seed } else { seed_of(kind) };
        let (mut tags, mut stats) = (Vec::from_iter(item.tags()), Vec::new());
        for rolled in traits {
            match &rolled.value {
                TraitValue::Pick(pick) => tags.push(pick),
                TraitValue::Number(number) => {
                    stats.push(format!("{} {number}", self.label(&rolled.name)))
                }
            }
        }
        Look {
            name: if item.name() == item.id().as_str() {
                self.label(item.name())
            } else {
                self.text(item.name())
            },
            description: self.text(item.description()),
            kind: self.label(kind),
            symbol: theme.kinds.get(kind).copied().unwrap_or(Shape::ALL[(kind_seed % 3) as usize]),
            rarity: rarity.map_or_else(String::new, |rarity| self.label(rarity.name())),
            rank: rank_of(rarity),
            tags: tags.into_iter().take(8).map(|tag| self.marker(tag)).collect(),
            stats: stats.join(" · "),
            design: Design {
                seed,
                kind_seed,
                figure: theme.figures.get(id).or(theme.figures.get(kind)).copied(),
                tint: theme.tints.get(id).or(theme.tints.get(kind)).copied(),
            },
            image: item.image().cloned(),
            is_closed: false,
            emblem: Default::default(),
        }
    }

    fn marker(&self, tag: &str) -> (String, Shape, Color) {
        let (seed, tint) = (seed_of(tag), self.theme.tints.get(tag).copied());
        let color = tint.unwrap_or_else(|| Color::hsv((seed % 359) as f32 / 359.0, 0.6, 0.92));
        (self.label(tag), Shape::ALL[(seed % 3) as usize], color)
    }

    /// A copy's look, even if its item has left the catalog.
    pub(crate) fn look_of(&self, copy: &Instance) -> Look {
        let rarity = copy.rarity.as_ref().and_then(|id| self.catalog.rarity(id));
        let known = self.catalog.item(&copy.item).map(|item| self.look(item, rarity, &copy.traits));
        known.unwrap_or_else(|| self.badge(&copy.item, &copy.item, ""))
    }

    /// A look for what is not an item.
    pub(crate) fn badge(&self, id: &str, name: &str, description: &str) -> Look {
        let (name, description, seed) = (self.label(name), self.text(description), seed_of(id));
        let theme = self.theme;
        let (figure, tint) = (theme.figures.get(id).copied(), theme.tints.get(id).copied());
        Look {
            name,
            description,
            symbol: Shape::Hexagon,
            design: Design { seed, kind_seed: seed, figure, tint },
            ..Look::default()
        }
    }

    pub(crate) fn vendor(&self, vendor: &tradepost_core::Vendor) -> (Id, Look) {
        (vendor.id().clone(), self.badge(vendor.id(), vendor.name(), vendor.description()))
    }

    /// A number of an item or of draws, or an amount of a currency.
    pub(crate) fn goods(&self, id: &Id, count: i64) -> String {
        match self.catalog.currencies().find(|currency| currency.id() == id) {
            Some(currency) => format!("{} {}", currency.show(count), self.label(currency.name())),
            None => {
                let loot =
                    || self.catalog.loot().iter().find(|loot| loot.id() == id).map(Loot::name);
                format!(
                    "{count} {}",
                    self.label(self.catalog.item(id).map(Item::name).or_else(loot).unwrap_or(id))
                )
            }
        }
    }
}
