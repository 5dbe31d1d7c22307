//! The shop as the screen shows it: read once after each change, in the player's language.

use tradepost_core::{
    Catalog, Command, Counter, Game, Id, Instance, Item, Number, OfferId, Quote, Rarity, Refusal,
    Session, Shelf, Shop, Step, Trait, TraitValue,
};

use crate::color::Color;
use crate::control::{Held, Spot};
use crate::figure::Figure;
use crate::geometry::Shape;
use crate::state::State;
use crate::theme::Keys;

/// Text is cut to this, since no box could show more.
const LONGEST_TEXT: usize = 400;

/// How an item, or one copy of it, appears.
#[derive(Clone, Debug, Default)]
pub(crate) struct Look {
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) kind: String,
    pub(crate) symbol: Shape,
    pub(crate) rarity: String,
    /// 0 without a rarity.
    pub(crate) rank: usize,
    pub(crate) tags: Vec<(String, Shape, Color)>,
    pub(crate) stats: String,
    pub(crate) seed: u64,
    pub(crate) kind_seed: u64,
    pub(crate) figure: Option<Figure>,
    pub(crate) tint: Option<Color>,
    pub(crate) image: Option<Id>,
}

#[derive(Clone, Debug)]
pub(crate) struct Price {
    pub(crate) amount: Result<i64, Refusal>,
    pub(crate) steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub(crate) struct Card {
    pub(crate) offer: OfferId,
    pub(crate) item: Id,
    pub(crate) look: Look,
    pub(crate) price: Price,
    pub(crate) stock: Option<i64>,
    pub(crate) is_low: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) id: Id,
    pub(crate) name: String,
    pub(crate) cards: Vec<Card>,
    pub(crate) reroll: Option<i64>,
    /// Rank, name and share, the plainest first.
    pub(crate) odds: Vec<(usize, String, f32)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) held: Held,
    pub(crate) item: Id,
    pub(crate) look: Look,
    pub(crate) count: i64,
    pub(crate) bid: Price,
    pub(crate) demand: Number,
    pub(crate) parts: Vec<Look>,
    pub(crate) on_roster: bool,
}

/// A recipe or an assembly that the player can try.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub(crate) id: Id,
    pub(crate) is_assembly: bool,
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
    pub(crate) currency: String,
    pub(crate) money: i64,
    pub(crate) shelves: Vec<Row>,
    /// Assemblies, and then all else.
    pub(crate) pack: Vec<Entry>,
    pub(crate) jobs: Vec<Job>,
    pub(crate) week: i64,
    /// Wants and the glut, with their factors.
    pub(crate) news: Vec<(Look, Number)>,
    pub(crate) language: String,
    pub(crate) world: Option<World>,
}

/// FNV-1a. An item's emblem comes from this, so it stays the same everywhere.
pub(crate) fn seed_of(text: &str) -> u64 {
    text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    })
}

pub(crate) fn rank_of(rarity: Option<&Rarity>) -> usize {
    rarity.map_or(0, |rarity| rarity.rank().clamp(1, 5) as usize)
}

impl Card {
    pub(crate) fn is_sold(&self) -> bool {
        self.stock == Some(0)
    }
}

impl View {
    pub(crate) fn new(
        shop: &Shop,
        game: &dyn Game,
        session: Option<&Session>,
        state: &State,
    ) -> Self {
        let (catalog, counter) = (shop.catalog(), shop.counter(game));
        let reader = Reader::new(catalog, state);
        let between = catalog.run().and_then(|run| run.between()).filter(|_| session.is_some());
        let vendor = counter.vendor().filter(|vendor| Some(vendor.id()) != between);
        let shelves = vendor.into_iter().flat_map(|vendor| vendor.shelves());
        let news = counter.wanted().into_iter().chain(counter.glut());
        Self {
            catalog: catalog.clone(),
            title: reader.text(catalog.name()),
            vendor: vendor.map(|vendor| reader.vendor(vendor)),
            vendor_money: counter.vendor_money(),
            can_sell: catalog.items().iter().any(|item| counter.buys(item.id())),
            currency: reader.label(catalog.currency().name()),
            money: counter.money(),
            shelves: shelves.map(|shelf| reader.shelf(counter, shelf)).collect(),
            pack: reader.pack(counter, game),
            jobs: reader.jobs(shop, game),
            week: counter.week(),
            news: news
                .map(|item| (reader.look(item, None, &[]), counter.demand(item.id())))
                .collect(),
            language: state.settings.language.clone(),
            world: session.map(|session| reader.world(session)),
        }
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

    pub(crate) fn show(&self, amount: i64) -> String {
        self.catalog.currency().show(amount)
    }

    /// How many units a purchase takes when the player wants this many, and their total.
    pub(crate) fn purchase(&self, card: &Card, wanted: i64) -> Result<(i64, i64), Refusal> {
        let price = card.price.amount?;
        let wanted = if wanted == i64::MAX { self.money / price.max(1) } else { wanted };
        let quantity = wanted.min(card.stock.unwrap_or(i64::MAX)).max(1);
        Ok((quantity, price.saturating_mul(quantity)))
    }

    /// The same for a sale.
    pub(crate) fn sale(&self, entry: &Entry, wanted: i64) -> Result<(i64, i64), Refusal> {
        let bid = entry.bid.amount?;
        let payable =
            self.vendor_money.and_then(|money| money.checked_div(bid)).unwrap_or(i64::MAX);
        let quantity = wanted.min(entry.count).min(payable);
        if quantity < 1 {
            Err(Refusal::VendorBroke)
        } else {
            Ok((quantity, bid.saturating_mul(quantity)))
        }
    }
}

pub(crate) struct Reader<'a> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) state: &'a State,
    pub(crate) theme: &'a Keys,
}

fn price(quote: Result<Quote, Refusal>) -> Price {
    Price {
        amount: quote.map(|quote| quote.amount()),
        steps: quote.map(|quote| quote.breakdown()).unwrap_or_default(),
    }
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
            seed,
            kind_seed,
            figure: theme.figures.get(id).or(theme.figures.get(kind)).copied(),
            tint: theme.tints.get(id).or(theme.tints.get(kind)).copied(),
            image: item.image().cloned(),
        }
    }

    fn marker(&self, tag: &str) -> (String, Shape, Color) {
        let (seed, tint) = (seed_of(tag), self.theme.tints.get(tag).copied());
        let color = tint.unwrap_or_else(|| Color::hsv((seed % 359) as f32 / 359.0, 0.6, 0.92));
        (self.label(tag), Shape::ALL[(seed % 3) as usize], color)
    }

    /// A copy's look, even if its item has left the catalog.
    fn look_of(&self, copy: &Instance) -> Look {
        let rarity = copy.rarity.as_ref().and_then(|id| self.catalog.rarity(id));
        let known = self.catalog.item(&copy.item).map(|item| self.look(item, rarity, &copy.traits));
        known.unwrap_or_else(|| self.badge(&copy.item, &copy.item, ""))
    }

    /// A look for what is not an item.
    fn badge(&self, id: &str, name: &str, description: &str) -> Look {
        let (name, description, seed) = (self.label(name), self.text(description), seed_of(id));
        let theme = self.theme;
        let (figure, tint) = (theme.figures.get(id).copied(), theme.tints.get(id).copied());
        Look {
            name,
            description,
            symbol: Shape::Hexagon,
            seed,
            kind_seed: seed,
            figure,
            tint,
            ..Look::default()
        }
    }

    fn vendor(&self, vendor: &tradepost_core::Vendor) -> (Id, Look) {
        (vendor.id().clone(), self.badge(vendor.id(), vendor.name(), vendor.description()))
    }

    fn shelf(&self, counter: Counter, shelf: &Shelf) -> Row {
        let offers = || counter.offers().filter(|offer| offer.shelf().id() == shelf.id());
        let is_last =
            offers().count() > 1 && offers().filter(|offer| !offer.is_sold_out()).count() == 1;
        let cards = offers().map(|offer| Card {
            offer: offer.id(),
            item: offer.item().id().clone(),
            look: self.look(offer.item(), offer.rarity(), offer.traits()),
            price: price(offer.ask()),
            stock: offer.stock(),
            is_low: offer.stock().is_some_and(|left| {
                left > 0 && (is_last || (left == 1 && shelf.stock() > Some(1)))
            }),
        });
        let total: f32 = shelf.odds().map(|(_, weight)| weight as f32).sum();
        let mut odds = Vec::from_iter(shelf.odds().filter_map(|(id, weight)| {
            let rarity = self.catalog.rarity(id)?;
            Some((rank_of(Some(rarity)), self.label(rarity.name()), weight as f32 / total))
        }));
        odds.sort_by_key(|odds| odds.0);
        let reroll = counter.reroll_price(shelf.id()).ok().map(|price| price.amount());
        Row {
            id: shelf.id().clone(),
            name: self.label(shelf.name()),
            cards: cards.collect(),
            reroll,
            odds,
        }
    }

    fn pack<'a>(&self, counter: Counter<'a>, game: &'a dyn Game) -> Vec<Entry> {
        let bid = |quote| price(counter.vendor().ok_or(Refusal::NoVendor).and(quote));
        let copies = game.instances().iter().rev().map(|copy| Entry {
            held: Held::Copy(copy.id),
            item: copy.item.clone(),
            look: self.look_of(copy),
            count: 1,
            bid: bid(counter.bid_for(copy)),
            demand: counter.demand(&copy.item),
            parts: copy.parts.iter().map(|part| self.look_of(part)).collect(),
            on_roster: copy.on_roster,
        });
        let held =
            self.catalog.items().iter().enumerate().filter(|(_, item)| game.count(item.id()) > 0);
        let stacks = held.map(|(at, item)| Entry {
            held: Held::Stack(at),
            item: item.id().clone(),
            look: self.look(item, self.catalog.rarity_of(item), &[]),
            count: game.count(item.id()),
            bid: bid(counter.bid(item.id())),
            demand: counter.demand(item.id()),
            parts: Vec::new(),
            on_roster: false,
        });
        let mut pack = Vec::from_iter(copies.chain(stacks));
        pack.sort_by_key(|entry| {
            (entry.parts.is_empty(), entry.parts.is_empty() && entry.bid.amount.is_err())
        });
        pack
    }

    fn jobs(&self, shop: &Shop, game: &dyn Game) -> Vec<Job> {
        let ready = |command| shop.plan(command, game).map(drop);
        let assemblies =
            self.catalog.items().iter().filter(|item| item.part_count() > 0).map(|item| Job {
                id: item.id().clone(),
                is_assembly: true,
                look: self.look(item, None, &[]),
                ready: ready(Command::assemble(item.id(), [])),
            });
        let look = |id: &Id| self.catalog.item(id).map(|item| self.look(item, None, &[]));
        let recipes = self.catalog.recipes().iter().map(|recipe| {
            let inputs = recipe
                .inputs()
                .iter()
                .filter_map(|(id, count)| Some(format!("{count} {}", look(id)?.name)));
            let currency = self.catalog.currency();
            let fee = (recipe.fee() > 0).then(|| {
                format!("{} {}", currency.show(recipe.fee()), self.label(currency.name()))
            });
            let made = recipe
                .outputs()
                .first()
                .and_then(|(id, _)| look(id))
                .filter(|_| recipe.outputs().len() == 1);
            let look = made.unwrap_or_else(|| self.badge(recipe.id(), recipe.id(), ""));
            Job {
                id: recipe.id().clone(),
                is_assembly: false,
                look: Look { description: Vec::from_iter(inputs.chain(fee)).join(" + "), ..look },
                ready: ready(Command::craft(recipe.id(), 1)),
            }
        });
        assemblies.chain(recipes).collect()
    }

    fn world(&self, session: &Session) -> World {
        let run = self.catalog.run();
        let vendors = self
            .catalog
            .vendors()
            .iter()
            .filter(|vendor| run.is_none_or(|run| run.between() != Some(vendor.id())));
        let dials =
            self.catalog.vars().iter().filter(|var| self.catalog.depends_on(var.id())).filter_map(
                |var| {
                    let value = session.counter().var(var.id())?;
                    let step = var
                        .step()
                        .cloned()
                        .or_else(|| (var.max() - var.min()).checked_div(&10.into()))?;
                    let steps = [
                        (value > *var.min()).then(|| &value - &step),
                        (value < *var.max()).then(|| &value + &step),
                    ];
                    let name = self
                        .state
                        .words
                        .find(&format!("name-{}", var.id()), None)
                        .unwrap_or_else(|| self.label(var.id()));
                    Some(Dial { id: var.id().clone(), name, value, steps })
                },
            );
        World {
            vendors: vendors.map(|vendor| self.vendor(vendor)).collect(),
            dials: dials.collect(),
            run: run.map(|run| (session.stage(), run.visits())),
            reward: session.next_reward().ok(),
            slots: session.player.slots(),
            seed: session.shop.seed(),
        }
    }
}
