//! Tells shop files from a game's other files.

use toml::de::{DeTable, DeValue};
use tradepost_core::internals::SAVE_OPENING;

use crate::compiled::CompiledShop;
use crate::diagnostic::Diagnostic;
use crate::loader::MAX_SHOP_FILE;
use crate::schema::{ShopFile, schema_of};

/// Whether a file is a compiled shop, or is meant as a shop file even if it has errors.
///
/// A shop file has a whole number as its `format`, and a `[currency.ID]` or a `[vendor.ID]`. One
/// top-level key may be unknown, to allow for a typo.
pub fn is_shop(name: &str, bytes: &[u8]) -> bool {
    if CompiledShop::is_compiled(name, bytes) {
        return true;
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(MAX_SHOP_FILE)]);
    // The parser skips broken lines, so a half-edited shop is still recognized.
    let (keys, _) = DeTable::parse_recoverable(&text);
    let value = |key: &str| keys.get_ref().get(key).map(|it| it.get_ref());
    let has_entries = |key| {
        let entries = value(key).and_then(DeValue::as_table);
        entries.is_some_and(|all| all.values().any(|entry| entry.get_ref().is_table()))
    };
    if !value("format").is_some_and(DeValue::is_integer)
        || !["currency", "vendor"].into_iter().any(has_entries)
    {
        return false;
    }
    let known = &schema_of::<ShopFile>()["properties"];
    keys.get_ref().keys().filter(|key| known.get(key.get_ref().as_ref()).is_none()).count() <= 1
}

/// The error for a save or a table that was given in place of a shop file.
pub(crate) fn other_kind(name: &str, bytes: &[u8]) -> Option<Diagnostic> {
    const TABLES: [&str; 6] = ["csv", "tsv", "xlsx", "json", "yaml", "yml"];
    if bytes.starts_with(SAVE_OPENING.as_bytes()) {
        let fix =
            "name the shop file that it was saved from, and then load the save into that shop";
        return Some(Diagnostic::new(name, "this is a save, and not a shop file", fix));
    }
    let (_, extension) = name.rsplit_once('.')?;
    (TABLES.contains(&extension.to_lowercase().as_str()) && !is_shop(name, bytes)).then(|| {
        let fix = "name a shop file that has it as a `[table.ID]`; `tradepost new FOLDER --table FILE` writes one";
        Diagnostic::new(name, "this is a table, and not a shop file", fix)
    })
}

#[test]
fn only_shops_are_taken_for_shops() {
    let wide = "\u{feff}format = 1\r\n[currency.gold]".encode_utf16().flat_map(u16::to_le_bytes);
    assert!(is_shop("a.toml", &Vec::from_iter(wide)) && is_shop("a.tpshop", b""));
    let slips =
        ["format = 2\ncurrency.gold = {}", "format = 1\n[currency.gold]\n[items.a]\nprice = = 3"];
    for text in crate::bundled_names().filter_map(crate::bundled).chain(slips) {
        assert!(is_shop("a.toml", text.as_bytes()), "{text}");
    }
    for text in [
        "",
        "a=1",
        "format = 2\n[window]\nwidth = 3",
        "date_format = 1\n[currency.gold]",
        "format = 'json'\n[vendor.acme]",
        "format = 1\n[currency]\nname = 'Gold'",
        "format = 1\n[currency.gold]\n[enemy.rat]\n[level.one]",
        "theme = 'casino'\nimage.currency.gold = 'a.png'",
    ] {
        assert!(!is_shop("a.toml", text.as_bytes()), "{text}");
    }
}
