//! Writes a first shop file for a table, by guessing what its columns mean.

use std::collections::BTreeSet;

use tradepost_core::Id;

use super::def::{Mark, TableDef};
use super::grid::Grid;
use super::header::{Header, Wanted, plain};
use super::numeral::{self, is_null};
use super::open::{Opened, open};
use crate::diagnostic::Diagnostic;

/// Headers that each key often has, the likeliest first.
const GUESSES: [(&str, &[&str]); 11] = [
    (
        "id",
        &[
            "id",
            "item id",
            "code",
            "key",
            "index",
            "sku",
            "slug",
            "identifier",
            "编号",
            "name",
            "item",
            "item name",
        ],
    ),
    ("name", &["name", "item name", "display name", "title", "identifier", "item", "名称"]),
    ("description", &["description", "desc", "flavor", "flavour", "text"]),
    (
        "price",
        &[
            "price",
            "cost",
            "buy price",
            "base price",
            "buy",
            "cost.quantity",
            "value",
            "gold",
            "价格",
        ],
    ),
    ("price_min", &["price_min", "min price", "min cost", "min"]),
    ("price_max", &["price_max", "max price", "max cost", "max"]),
    ("unit", &["cost.unit", "price.unit", "coin"]),
    ("fraction", &["fraction"]),
    ("kind", &["kind", "type", "category", "equipment_category.index"]),
    ("rarity", &["rarity", "quality"]),
    ("tags", &["tags"]),
];

const COINS: [(&str, i64); 5] = [("pp", 1000), ("gp", 100), ("ep", 50), ("sp", 10), ("cp", 1)];

/// The header that most likely means a key.
pub(super) fn likely<'a>(key: &str, titles: &[&'a str]) -> Option<&'a str> {
    let (_, guesses) = GUESSES.iter().find(|(known, _)| *known == key)?;
    guesses
        .iter()
        .find_map(|guess| titles.iter().copied().find(|title| plain(title) == plain(guess)))
}

fn quoted(text: &str) -> String {
    // JSON's escapes are all TOML's too.
    serde_json::Value::from(text).to_string()
}

/// A commented shop file that sells the items of a table. `file` is the table's name beside it.
///
/// # Errors
/// If the table cannot be read, or has no column that could be an id.
pub fn shop_for_table(file: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    let wanted = Wanted::from_iter(GUESSES.map(|(key, guesses)| {
        (Id::from(key), guesses.iter().map(|&guess| guess.to_owned()).collect())
    }));
    let def = TableDef { file: file.to_owned(), ..TableDef::default() };
    let Opened { grid, sheet, .. } =
        open(&def, bytes, &wanted, &|_, message, fix| Diagnostic::new(file, message, fix))?;
    let mut header = Header::find(&grid, &wanted).filter(Header::has_id).ok_or_else(|| {
        Diagnostic::new(
            file,
            "no column of this table looks like an id or a name",
            "head one of them `id`",
        )
    })?;
    if header.columns.contains_key("price") {
        header.columns.retain(|key, _| !key.starts_with("price_"));
    }
    let columns = header.columns.iter().map(|(key, &column)| {
        format!(
            "{} = {}\n",
            if key.contains('.') { quoted(key) } else { key.to_string() },
            quoted(header.title(&grid, column))
        )
    });
    let mut table = format!("file = {}\n", quoted(file));
    table.extend(sheet.map(|sheet| format!("sheet = {}\n", quoted(&sheet))));
    table += "\n# Which column holds each key. These are guesses: check them. Your own go in as \"data.NAME\".\n[table.goods.columns]\n";
    table.extend(columns);
    let rarities = BTreeSet::from_iter(cells(&grid, &header, "rarity").map(str::to_lowercase));
    if !rarities.is_empty() {
        table += "\n# Rank these from 1 for the plainest.\n[rarity]\n";
        table.extend(
            rarities.iter().take(64).map(|id| format!("{} = {{ rank = 1 }}\n", quoted(id))),
        );
    }
    Ok(include_str!("../../shops/from-table.toml")
        .replace("# CURRENCY\n", &currency(&grid, &header))
        .replace("# TABLE\n", &table))
}

fn cells<'a>(grid: &'a Grid, header: &'a Header, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let columns = header.columns.iter().filter(move |(key, _)| key.starts_with(prefix));
    columns
        .flat_map(move |(_, &column)| header.body(grid).map(move |row| grid.cell(row, column)))
        .filter(|cell| !is_null(cell))
}

/// The currency's keys that the prices call for.
fn currency(grid: &Grid, header: &Header) -> String {
    let terms = Vec::from_iter(
        cells(grid, header, "price")
            .filter_map(numeral::scan)
            .flat_map(|scanned| scanned.ends)
            .flatten(),
    );
    let words = terms.iter().map(|term| term.word.as_str()).chain(cells(grid, header, "unit"));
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
