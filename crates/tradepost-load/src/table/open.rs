//! From a file's bytes to the one grid in it that is wanted.

use encoding_rs::Encoding;
use tradepost_core::internals::problem::{listed, suggest};

use super::def::TableDef;
use super::grid::Grid;
use super::header::{Header, SEARCHED_ROWS, Wanted, plain};
use super::{json, text};
use crate::diagnostic::Diagnostic;
use crate::source::Source;

/// Makes a diagnostic at one of the table's keys in the shop file.
pub(super) type AtKey<'a> = &'a dyn Fn(&str, String, String) -> Diagnostic;

pub(super) struct Opened {
    pub(super) grid: Grid,
    /// Which sheet it is, where there are several.
    pub(super) sheet: Option<String>,
    pub(super) warning: Option<Diagnostic>,
}

fn score(grid: &Grid, wanted: &Wanted) -> (bool, usize) {
    Header::find(grid, wanted)
        .map_or((false, 0), |header| (header.is_whole(), header.columns.len()))
}

#[cfg(feature = "workbooks")]
fn open_workbook(
    def: &TableDef,
    bytes: &[u8],
    wanted: &Wanted,
    at_key: AtKey,
) -> Result<Opened, Diagnostic> {
    let mut book = super::workbook::Workbook::open(&def.file, bytes)?;
    let (names, shown): (Vec<_>, Vec<_>) = book.sheets().into_iter().unzip();
    let at = choose(def, &names, at_key, |at| {
        let (is_whole, columns) =
            book.read(&names[at], SEARCHED_ROWS).map_or((false, 0), |top| score(&top, wanted));
        // However many columns a hidden sheet has, one that is shown beats it.
        (is_whole, columns + usize::from(shown[at]) * super::grid::MAX_COLUMNS)
    })?;
    let (grid, sheet) =
        (book.read(&names[at], usize::MAX)?, (names.len() > 1).then(|| names[at].clone()));
    Ok(Opened { grid, sheet, warning: None })
}

#[cfg(not(feature = "workbooks"))]
fn open_workbook(_: &TableDef, _: &[u8], _: &Wanted, at_key: AtKey) -> Result<Opened, Diagnostic> {
    let fix = "save it as CSV, or build the game with Tradepost's `workbooks` feature";
    Err(at_key("file", "this program was built not to read workbooks".into(), fix.into()))
}

/// The sheets that a workbook shows, if it has several. Anything else is one table.
pub(super) fn sheets(file: &str, bytes: &[u8]) -> Vec<Option<String>> {
    #[cfg(feature = "workbooks")]
    if let Ok(sheets) = super::workbook::Workbook::open(file, bytes).map(|book| book.sheets())
        && sheets.len() > 1
    {
        return sheets
            .into_iter()
            .filter(|(_, is_shown)| *is_shown)
            .map(|(name, _)| Some(name))
            .collect();
    }
    let _ = (file, bytes);
    vec![None]
}

pub(super) fn open(
    def: &TableDef,
    bytes: &[u8],
    wanted: &Wanted,
    at_key: AtKey,
) -> Result<Opened, Diagnostic> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return open_workbook(def, bytes, wanted, at_key);
    }
    let stated = def.encoding.as_ref().map(|label| {
        let fix = "write a name such as \"windows-1252\", \"gbk\", \"shift_jis\" or \"utf-16\"";
        Encoding::for_label(label.as_bytes()).ok_or_else(|| {
            at_key("encoding", format!("there is no encoding `{label}`"), fix.into())
        })
    });
    let (source, warning) = match stated {
        Some(encoding) => (Source::decode(&def.file, bytes, encoding?)?, None),
        None => Source::detect(&def.file, bytes)?,
    };
    let extension = def.file.rsplit('.').next().unwrap_or_default().to_lowercase();
    let start = String::from_iter(source.text.chars().filter(|c| !c.is_whitespace()).take(2));
    if extension.contains("json") || ["[{", "{\"", "``"].contains(&start.as_str()) {
        let (names, mut grids): (Vec<_>, Vec<_>) = json::read(&source)?.into_iter().unzip();
        let at = choose(def, &names, at_key, |at| score(&grids[at], wanted))?;
        return Ok(Opened {
            grid: grids.swap_remove(at),
            sheet: (names.len() > 1).then(|| names[at].clone()),
            warning,
        });
    }
    if def.sheet.is_some() {
        return Err(at_key(
            "sheet",
            "only workbooks and JSON files have sheets".into(),
            "remove `sheet`".into(),
        ));
    }
    text::check_lines(&source)?;
    let stated = def
        .separator
        .as_ref()
        .and_then(|text| text.chars().next())
        .or_else(|| text::stated_separator(&source.text));
    let fit = |separator: &char| match text::read(&source, *separator, SEARCHED_ROWS) {
        Ok(top) => (score(&top, wanted), false, (0..top.len()).map(|row| top.width(row)).sum()),
        // If no other finds the header, this one's error is the news.
        Err(_) => ((false, 0), true, 0_usize),
    };
    let separator =
        stated.or_else(|| text::SEPARATORS.into_iter().rev().max_by_key(fit)).unwrap_or(',');
    Ok(Opened { grid: text::read(&source, separator, usize::MAX)?, sheet: None, warning })
}

/// The sheet that the file names, or else the one that best has the columns.
fn choose(
    def: &TableDef,
    names: &[String],
    at_key: AtKey,
    mut score: impl FnMut(usize) -> (bool, usize),
) -> Result<usize, Diagnostic> {
    if let Some(sheet) = def.sheet.as_ref().map(|written| written.0.as_str()) {
        let named = names
            .iter()
            .position(|name| name == sheet)
            .or_else(|| names.iter().position(|name| plain(name) == plain(sheet)));
        let numbered =
            || sheet.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < names.len());
        let unknown = || {
            at_key(
                "sheet",
                format!("`{}` has no sheet `{sheet}`", def.file),
                suggest(sheet, names.iter().map(String::as_str)),
            )
        };
        return named.or_else(numbered).ok_or_else(unknown);
    }
    let scores = Vec::from_iter((0..names.len()).map(&mut score));
    let best =
        Vec::from_iter((0..names.len()).filter(|&at| Some(&scores[at]) == scores.iter().max()));
    match best[..] {
        [] => Err(at_key(
            "file",
            format!("`{}` holds no table", def.file),
            "give it a header and some rows".into(),
        )),
        [first, _, ..] if scores[first].0 => {
            let names = Vec::from_iter(best.iter().map(|&at| &names[at]));
            Err(at_key(
                "file",
                format!("the {} could be in {}", def.of.name(), listed(&names, 8)),
                format!("choose one, as in `sheet = {:?}`", names[0]),
            ))
        }
        [first, ..] => Ok(first),
    }
}
