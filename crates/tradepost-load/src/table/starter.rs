//! Writes a first shop file for some tables, by guessing what their columns mean.

use std::collections::BTreeSet;

use tradepost_core::Id;
use tradepost_core::internals::definition::Written;
use tradepost_core::internals::problem::listed;

use super::def::{Mark, Of, TableDef};
use super::grid::Grid;
use super::header::{Header, Wanted, plain};
use super::numeral::{self, is_null};
use super::open::{Opened, open, sheets};
use crate::diagnostic::Diagnostic;

const SELL: &str = "bid|sell|sell price|selling price|sells for|resale|resale price|卖价";
const BUY: &str = "price|ask|cost|buy price|item price|shop price|purchase price|base price|buy|buy cost|cost.quantity|value|gold|价格";

/// Headers that each key often has, the likeliest first.
fn guesses(of: Of) -> &'static [(&'static str, &'static str)] {
    match of {
        Of::Items => &[
            ("id", "id|item id|code|key|index|sku|slug|identifier|编号|name|item|item name"),
            ("name", "name|item name|display name|title|identifier|item|名称"),
            ("description", "description|desc|flavor|flavour|text"),
            ("price", BUY),
            ("price_min", "price_min|min price|min cost|min"),
            ("price_max", "price_max|max price|max cost|max"),
            ("bid", SELL),
            ("unit", "cost.unit|price.unit|coin"),
            ("fraction", "fraction"),
            ("kind", "kind|type|category|equipment_category.index"),
            ("rarity", "rarity|quality"),
            ("tags", "tags"),
        ],
        Of::Prices => &[
            ("vendor", "vendor|vendor id|npc|npc id|merchant|trader|shop|shop id|store|town|port"),
            ("item", "item|item id|good|goods|product|item name"),
            ("ask", BUY),
            ("bid", SELL),
            ("stock", "stock|quantity|qty"),
            ("name", "name|item name"),
        ],
        Of::Recipes => &[
            ("id", "id|recipe|recipe id|name"),
            ("in", "in|input|inputs|ingredient|ingredients|materials"),
            ("out", "out|output|outputs|result|product|makes"),
            ("fee", "fee|cost|gold"),
            (
                "in_count",
                "in_count|input count|input qty|ingredient count|count|quantity|qty|amount",
            ),
            ("out_count", "out_count|output count|output qty|result count|yield"),
        ],
    }
}

const COINS: [(&str, i64); 5] = [("pp", 1000), ("gp", 100), ("ep", 50), ("sp", 10), ("cp", 1)];

/// The header that most likely means a key.
pub(super) fn likely<'a>(of: Of, key: &str, titles: &[&'a str]) -> Option<&'a str> {
    let (_, guesses) = guesses(of).iter().find(|(known, _)| *known == key)?;
    guesses
        .split('|')
        .find_map(|guess| titles.iter().copied().find(|title| plain(title) == plain(guess)))
}

fn quoted(text: &str) -> String {
    // JSON's escapes are all TOML's too.
    serde_json::Value::from(text).to_string()
}

/// A table, and what its columns seem to mean.
struct Guess<'a> {
    file: &'a str,
    sheet: Option<String>,
    grid: Grid,
    header: Header,
}

impl<'a> Guess<'a> {
    /// Items come last, since a price list or a recipe would pass for one.
    fn of(file: &'a str, bytes: &[u8], sheet: Option<&str>) -> Result<Option<Self>, Diagnostic> {
        for of in [Of::Recipes, Of::Prices, Of::Items] {
            let keys = guesses(of)
                .iter()
                .map(|(key, all)| (Id::from(*key), all.split('|').map(Into::into).collect()));
            let wanted = Wanted { of, numbered: of == Of::Recipes, keys: keys.collect() };
            let sheet = sheet.map(|name| Written(name.into()));
            let def = TableDef { file: file.to_owned(), of, sheet, ..TableDef::default() };
            let Opened { grid, sheet, .. } =
                open(&def, bytes, &wanted, &|_, message, fix| Diagnostic::new(file, message, fix))?;
            let header = Header::find(&grid, &wanted).filter(Header::is_whole);
            let Some(mut header) = header else { continue };
            let has = |key| header.columns.contains_key(key);
            if of == Of::Prices && !has("ask") && !has("bid") {
                continue;
            }
            let has_price = has("price");
            header.numbered &= !has("id");
            header.columns.retain(|key, _| !(has_price && key.starts_with("price_")));
            return Ok(Some(Self { file, sheet, grid, header }));
        }
        Ok(None)
    }

    fn toml(&self, id: &str) -> String {
        let mut text = format!("[table.{id}]\nfile = {}\n", quoted(self.file));
        text.extend(self.sheet.iter().map(|sheet| format!("sheet = {}\n", quoted(sheet))));
        text.extend(
            (self.header.of != Of::Items)
                .then(|| format!("of = {}\n", quoted(self.header.of.name()))),
        );
        text.extend(self.header.numbered.then_some("numbered = true\n"));
        text += &format!("\n[table.{id}.columns]\n");
        for (key, &column) in &self.header.columns {
            let key = if key.contains('.') { quoted(key) } else { key.to_string() };
            text += &format!("{key} = {}\n", quoted(self.header.title(&self.grid, column)));
        }
        text
    }
}

/// A commented shop file for tables of items, prices and recipes, each under its name beside that
/// file. It comes with a warning if none has prices.
///
/// # Errors
/// If a table cannot be read, or has no column that could be an id.
pub fn shop_for_tables(
    files: &[(&str, &[u8])],
) -> Result<(String, Option<Diagnostic>), Diagnostic> {
    let mut tables = Vec::new();
    for (file, bytes) in files {
        let found =
            sheets(file, bytes).into_iter().map(|sheet| Guess::of(file, bytes, sheet.as_deref()));
        let mut found = Vec::from_iter(found.collect::<Result<Vec<_>, _>>()?.into_iter().flatten());
        // A workbook's lesser lists of names are not its items.
        let width = |it: &Guess| (it.header.of == Of::Items).then_some(it.header.columns.len());
        let widest = found.iter().filter_map(width).max();
        found.retain(|it| width(it).is_none() || width(it) == widest);
        if found.is_empty() {
            let message = "no column of this table looks like an id or a name";
            return Err(Diagnostic::new(file, message, "head one of them `id`"));
        }
        tables.extend(found);
    }
    tables.sort_by_key(|table| table.header.of);
    let mut text = Vec::new();
    for alike in tables.chunk_by(|one, other| one.header.of == other.header.of) {
        let name =
            if alike[0].header.of == Of::Items { "goods" } else { alike[0].header.of.name() };
        let ids = (1..).map(|at| if at == 1 { name.to_owned() } else { format!("{name}{at}") });
        text.extend(alike.iter().zip(ids).map(|(table, id)| table.toml(&id)));
    }
    let rarities = BTreeSet::from_iter(cells(&tables, &["rarity"]).map(str::to_lowercase));
    if !rarities.is_empty() {
        let each = rarities.iter().take(64).map(|id| format!("{} = {{ rank = 1 }}\n", quoted(id)));
        text.push(format!(
            "# Rank these from 1 for the plainest.\n[rarity]\n{}",
            String::from_iter(each)
        ));
    }
    let warning = tables
        .first()
        .filter(|_| cells(&tables, &["price", "ask"]).next().is_none())
        .map(|first| {
            let titles = Vec::from_iter(first.grid.cells(first.header.row));
            let message =
                format!("no column looks like a price; the headers are {}", listed(&titles, 12));
            let fix =
                "name it under the table's `columns` in the shop file, as in `price = \"Header\"`";
            Diagnostic::new(first.file, message, fix).into_warning()
        });
    let has_vendors = tables.iter().any(|table| table.header.of == Of::Prices);
    let parts = include_str!("../../shops/from-table.toml").split_inclusive("\n\n");
    let shop =
        String::from_iter(parts.filter(|part| !(has_vendors && part.starts_with("[vendor"))));
    Ok((
        shop.replace("# CURRENCY\n", &currency(&tables)).replace("# TABLES\n", &text.join("\n")),
        warning,
    ))
}

/// The cells of the columns whose keys begin with one of these.
fn cells<'a>(tables: &'a [Guess], keys: &'a [&str]) -> impl Iterator<Item = &'a str> {
    let each = tables.iter().flat_map(move |Guess { grid, header, .. }| {
        let columns =
            header.columns.iter().filter(move |(key, _)| keys.iter().any(|it| key.starts_with(it)));
        columns
            .flat_map(move |(_, &column)| header.body(grid).map(move |row| grid.cell(row, column)))
    });
    each.filter(|cell| !is_null(cell))
}

/// The currency's keys that the prices call for.
fn currency(tables: &[Guess]) -> String {
    let amounts = cells(tables, &["price", "ask", "bid", "fee"]).filter_map(numeral::scan);
    let terms = Vec::from_iter(amounts.flat_map(|scanned| scanned.ends).flatten());
    let words = terms.iter().map(|term| term.word.as_str()).chain(cells(tables, &["unit"]));
    let words = BTreeSet::from_iter(words.map(str::to_lowercase));
    if COINS.iter().any(|(coin, _)| words.contains(*coin)) {
        let coins = COINS
            .iter()
            .filter(|(coin, worth)| words.contains(*coin) || [1, 10, 100].contains(worth));
        return format!(
            "units = {{ {} }}\n",
            Vec::from_iter(coins.map(|(coin, worth)| format!("{coin} = {worth}"))).join(", ")
        );
    }
    let has_cents = |numeral: &str| {
        [Mark::Point, Mark::Comma]
            .iter()
            .filter_map(|&mark| numeral::read(numeral, mark).ok())
            .all(|value| value.floor() != value)
    };
    if terms.iter().any(|term| has_cents(&term.numeral)) {
        "decimals = 2\n".into()
    } else {
        String::new()
    }
}
