//! Keeps users' text from acting where it is shown.

use std::borrow::Cow;

/// Text that is safe to print: nothing in it can move a terminal's cursor or reorder its line.
pub fn printable(text: &str) -> Cow<'_, str> {
    let acts =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(acts) {
        return text.into();
    }
    let shown = |c: char| if c.is_whitespace() { ' ' } else { char::REPLACEMENT_CHARACTER };
    text.chars().map(|c| if acts(c) { shown(c) } else { c }).collect()
}

/// Text for a CSV cell. A spreadsheet runs one that begins like a formula, unless `'` comes first.
pub fn spreadsheet_text(cell: &str) -> String {
    let cell = printable(cell);
    if cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{cell}")
    } else {
        cell.into_owned()
    }
}
