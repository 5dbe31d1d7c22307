//! Finds a table's header row, and the column of each key.

use std::collections::BTreeMap;

use tradepost_core::Id;

use super::grid::Grid;

/// How far down a header may lie.
pub(super) const SEARCHED_ROWS: usize = 50;

/// The keys that a column can give, besides `data.NAME`.
pub(super) const KEYS: [&str; 12] = [
    "id",
    "name",
    "description",
    "price",
    "price_min",
    "price_max",
    "unit",
    "fraction",
    "kind",
    "rarity",
    "tags",
    "image",
];

/// What a spreadsheet puts in a cell whose formula failed.
pub(super) const SHEET_ERRORS: [&str; 7] =
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];

/// The headers that each key may have, the likeliest first.
pub(super) type Wanted = Vec<(Id, Vec<String>)>;

#[derive(Debug)]
pub(super) struct Header {
    pub(super) row: usize,
    pub(super) columns: BTreeMap<Id, usize>,
}

/// A header without its case, spaces, punctuation, or a note in brackets.
pub(super) fn plain(header: &str) -> String {
    let name =
        header.split(['(', '[', '（']).next().filter(|name| !name.is_empty()).unwrap_or(header);
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn wanted<'a>(stated: impl Iterator<Item = (&'a Id, &'a String)>) -> Wanted {
    let mut wanted =
        Wanted::from_iter(stated.map(|(key, header)| (key.clone(), vec![header.clone()])));
    let has_price = wanted.iter().any(|(key, _)| key.starts_with("price"));
    // Many tables have an `image` or a `unit` that means something else, so those must be asked for.
    for key in KEYS
        .into_iter()
        .filter(|key| !(["image", "unit"].contains(key) || has_price && key.starts_with("price")))
    {
        if wanted.iter().all(|(known, _)| known != key) {
            let reversed = key.split_once('_').map(|(a, b)| format!("{b}{a}"));
            wanted.push((key.into(), [key.to_owned()].into_iter().chain(reversed).collect()));
        }
    }
    wanted
}

impl Header {
    /// The row with the most wanted headers. Of equals it is the first that is not a comment.
    pub(super) fn find(grid: &Grid, wanted: &Wanted) -> Option<Self> {
        let rows = (0..grid.len().min(SEARCHED_ROWS)).rev().map(|row| Self::at(grid, row, wanted));
        rows.max_by_key(|header| {
            (header.has_id(), header.columns.len(), !grid.cell(header.row, 0).starts_with('#'))
        })
    }

    fn at(grid: &Grid, row: usize, wanted: &Wanted) -> Self {
        let (plains, mut columns) = (Vec::from_iter(grid.cells(row).map(plain)), BTreeMap::new());
        for (key, headers) in wanted {
            let find = |header: &String| {
                let (exact, loose) =
                    (grid.cells(row).position(|cell| cell == header), plain(header));
                exact.or_else(|| plains.iter().position(|cell| *cell == loose && !loose.is_empty()))
            };
            columns.extend(
                headers
                    .iter()
                    .filter(|header| !header.is_empty())
                    .find_map(find)
                    .map(|column| (key.clone(), column)),
            );
        }
        for (column, cell) in grid.cells(row).enumerate() {
            if let Some((_, name)) =
                cell.split_once('.').filter(|(prefix, _)| prefix.eq_ignore_ascii_case("data"))
            {
                let key = Id::from(
                    format!(
                        "data.{}",
                        if cell.starts_with("data") {
                            name.to_owned()
                        } else {
                            name.to_lowercase()
                        }
                    )
                    .as_str(),
                );
                if wanted.iter().all(|(stated, _)| *stated != key) {
                    columns.insert(key, column);
                }
            }
        }
        Self { row, columns }
    }

    pub(super) fn has_id(&self) -> bool {
        self.columns.contains_key("id")
    }

    pub(super) fn title<'g>(&self, grid: &'g Grid, column: usize) -> &'g str {
        grid.cell(self.row, column)
    }

    /// Another column that a key could equally mean, unless `stated` spells the chosen one exactly.
    pub(super) fn twin(
        &self,
        grid: &Grid,
        column: usize,
        stated: Option<&String>,
    ) -> Option<usize> {
        let title = self.title(grid, column);
        let alike = |other: &str| {
            if stated.is_some_and(|stated| stated == title) {
                other == title
            } else {
                plain(other) == plain(title)
            }
        };
        grid.cells(self.row).enumerate().position(|(at, other)| at != column && alike(other))
    }

    /// The rows below that are neither comments nor the header again.
    pub(super) fn body<'g>(&'g self, grid: &'g Grid) -> impl Iterator<Item = usize> + Clone + 'g {
        (self.row + 1..grid.len()).filter(move |&row| self.is_item(grid, row))
    }

    pub(super) fn is_item(&self, grid: &Grid, row: usize) -> bool {
        let first = grid.cell(row, 0);
        // `#1 Fan` can be a name.
        let is_name = || {
            let has_id = self
                .columns
                .get("id")
                .is_some_and(|&ids| ids > 0 && !grid.cell(row, ids).is_empty());
            has_id
                && self.columns.get("name") == Some(&0)
                && first.chars().nth(1).is_some_and(char::is_alphanumeric)
        };
        let is_comment = first.starts_with('#') && !is_name() && !SHEET_ERRORS.contains(&first);
        (grid.is_json || !is_comment) && !grid.cells(row).eq(grid.cells(self.row))
    }
}
