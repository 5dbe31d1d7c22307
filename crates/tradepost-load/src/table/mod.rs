//! Items from `[table]`, as spreadsheets and data tools really save them.

mod cells;
mod def;
mod grid;
mod header;
mod json;
mod numeral;
mod open;
mod rows;
mod starter;
mod text;
#[cfg(feature = "workbooks")]
mod workbook;

use indexmap::map::Entry;
use tradepost_core::definition::{CurrencyDef, Definition};
use tradepost_core::problem::{Key, listed, suggest};

use crate::diagnostic::{Diagnostic, Place};
use crate::files::MEBIBYTE;
use crate::tree::Document;
pub(crate) use def::TableDef;
use grid::{Grid, MAX_ROWS};
use header::{Header, KEYS};
use rows::Rows;
pub use starter::shop_for_table;

pub(crate) const MAX_FILE: usize = 64 * MEBIBYTE;
const MAX_FOUND: usize = 100;

/// The tables read so far, kept to point at their cells.
#[derive(Debug, Default)]
pub(crate) struct Tables(Vec<(Grid, Header)>);

/// One `[table.ID]` of a shop file.
pub(crate) struct Job<'a> {
    pub(crate) document: &'a Document,
    pub(crate) key: &'a Key,
    pub(crate) def: &'a TableDef,
}

impl Job<'_> {
    fn at(&self, key: &Key, message: String, fix: String) -> Diagnostic {
        Diagnostic::at(self.document.place(key, None), message, fix)
    }

    /// The header, if it has every column that it must. All that is wrong with it goes in `found`.
    fn header(&self, grid: &Grid, found: &mut Vec<Diagnostic>) -> Option<Header> {
        let (stated, before) = (&self.def.columns, found.len());
        let Some(header) = Header::find(grid, &header::wanted(stated.iter())) else {
            found.push(self.at(
                &self.key.at("file"),
                format!("`{}` is empty", grid.name),
                "give it a header and a row for each item".into(),
            ));
            return None;
        };
        let row = if header.columns.is_empty() {
            (0..grid.len().min(10))
                .rev()
                .max_by_key(|&row| grid.cells(row).filter(|cell| !cell.is_empty()).count())?
        } else {
            header.row
        };
        let titles = Vec::from_iter(grid.cells(row).filter(|title| !title.is_empty()));
        for (key, title) in stated {
            let place = self.key.at("columns").at(key);
            if !KEYS.contains(&key.as_str()) && !key.starts_with("data.") {
                found.push(self.at(
                    &place,
                    format!("items have no key `{key}`"),
                    format!("{} (a column of your own is `\"data.{key}\"`)", suggest(key, KEYS)),
                ));
            } else if !title.is_empty() && !header.columns.contains_key(key) {
                found.push(self.at(
                    &place,
                    format!("`{}` has no column `{title}`", grid.name),
                    suggest(title, titles.iter().copied()),
                ));
            }
        }
        let lacking = |what: &str| {
            let message = format!(
                "`{}` has no column `{what}`; its headers are {}",
                grid.name,
                listed(&titles, 12)
            );
            self.at(
                self.key,
                message,
                format!(
                    "name the column, as in `columns = {{ {what} = {:?} }}`",
                    starter::likely(what, &titles).unwrap_or("Header")
                ),
            )
        };
        if !header.has_id() && found.len() == before {
            found.push(lacking("id"));
        }
        for (key, &column) in &header.columns {
            if let Some(twin) = header.twin(grid, column, stated.get(key)) {
                let fix = format!(
                    "rename one, or name the right one exactly, as in `columns = {{ {key} = {:?} }}`",
                    header.title(grid, column)
                );
                found.push(Diagnostic::at(
                    grid.place(header.row, twin),
                    format!("two columns could be `{key}`"),
                    fix,
                ));
            }
        }
        let is_sound = found.len() == before;
        if is_sound
            && !header.columns.keys().chain(stated.keys()).any(|key| key.starts_with("price"))
            && starter::likely("price", &titles).is_some()
        {
            found.push(lacking("price").into_warning());
        }
        is_sound.then_some(header)
    }
}

impl Tables {
    /// Adds a table's items to a definition. False if none could be read.
    pub(crate) fn add(
        &mut self,
        job: &Job,
        bytes: &[u8],
        definition: &mut Definition,
        found: &mut Vec<Diagnostic>,
    ) -> bool {
        let at_key = |name: &str, message, fix| job.at(&job.key.at(name), message, fix);
        let opened = open::open(job.def, bytes, &header::wanted(job.def.columns.iter()), &at_key);
        let Ok(open::Opened { grid, warning, .. }) = opened.map_err(|error| found.push(error))
        else {
            return false;
        };
        found.extend(warning);
        let Some(header) = job.header(&grid, found) else { return false };
        let size: usize = self.0.iter().map(|(grid, _)| grid.size()).sum();
        let body = Vec::from_iter(header.body(&grid));
        if definition.item.len() + body.len() > MAX_ROWS || size + grid.size() > 3 * MAX_FILE {
            found.push(at_key("file", format!("with this table the shop passes the limit of {MAX_ROWS} items or 192 MiB of cells"), "split the shop".into()));
            return false;
        }
        self.0.push((grid, header));
        self.read_last(job, &body, definition, found)
    }

    fn read_last(
        &self,
        job: &Job,
        body: &[usize],
        definition: &mut Definition,
        found: &mut Vec<Diagnostic>,
    ) -> bool {
        let ((grid, header), none) = (&self.0[self.0.len() - 1], CurrencyDef::default());
        let currency = definition
            .currency
            .values()
            .find(|currency| currency.default || definition.currency.len() == 1);
        let mut rows = Rows::new(
            grid,
            header,
            body,
            job.def.decimal,
            currency.unwrap_or(&none),
            &definition.rarity,
        );
        definition.item.reserve(grid.len());
        for &row in body {
            if found.len() > MAX_FOUND {
                found.push(Diagnostic::new(
                    &grid.name,
                    format!("reading stopped at row {}", grid.line(row)),
                    "mend these problems to see the rest",
                ));
                return false;
            }
            let Some((id, item)) = rows.item(row, found) else { continue };
            let other = match definition.item.entry(id.clone()) {
                Entry::Occupied(other) => other.into_mut(),
                Entry::Vacant(place) => {
                    place.insert(item);
                    continue;
                }
            };
            let (key, here) = (Key::root("item").at(&id), grid.place(row, header.columns["id"]));
            let first = self.place(&key).filter(|first| *first != here);
            // `--set item.rope.price=9` changes a row; it does not add a second rope.
            if first.is_none() && job.document.find(&key).0.source > 0 {
                *other = std::mem::take(other).over(item);
                continue;
            }
            let first = first.unwrap_or_else(|| job.document.place(&key, None));
            let message =
                format!("two items have the id `{id}`: rows {} and {}", first.line, here.line);
            let message = if first.file == here.file {
                message
            } else {
                format!("two items have the id `{id}`")
            };
            found.push(
                Diagnostic::at(here, message, "give each its own id, or remove one")
                    .and_at(Some(first)),
            );
        }
        true
    }

    /// The cell behind a key such as `item.rope.price`.
    pub(crate) fn place(&self, key: &Key) -> Option<Place> {
        let [root, id, rest @ ..] = &key.0[..] else { return None };
        self.0.iter().filter(|_| root == "item").find_map(|(grid, header)| {
            let ids = header.columns["id"];
            let row = (header.row + 1..grid.len())
                .find(|&row| id == grid.cell(row, ids) && header.is_item(grid, row))?;
            let column = rest.first().and_then(|field| {
                header.columns.iter().find(|(key, _)| key.starts_with(field.as_str()))
            });
            Some(grid.place(row, column.map_or(ids, |(_, &column)| column)))
        })
    }
}
