//! Items from `[table]`.

mod grid;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use tradepost_core::Id;
use tradepost_core::definition::{Datum, Definition, Ends, ItemDef, Table, Written};
use tradepost_core::problem::{Key, suggest};

use crate::diagnostic::{Diagnostic, Place};
use crate::files::MEBIBYTE;
use crate::source::Source;
use crate::tree::Document;
use grid::Grid;

pub(crate) const MAX_FILE: usize = 64 * MEBIBYTE;
const KEYS: [&str; 8] =
    ["id", "name", "description", "price", "fraction", "kind", "rarity", "tags"];

/// A table of items.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["file"]))]
pub(crate) struct TableDef {
    /// The table's path, from the folder of this file.
    pub(crate) file: String,
    /// The header of each key's column, as in `{ id = "Code", "data.resale" = "Sell" }`.
    columns: Table<String>,
}

pub(crate) struct Job<'a> {
    pub(crate) document: &'a Document,
    pub(crate) key: &'a Key,
    pub(crate) def: &'a TableDef,
    pub(crate) found: &'a mut Vec<Diagnostic>,
}

/// The tables read so far, kept to point at their cells.
#[derive(Debug, Default)]
pub(crate) struct Tables(Vec<(Grid, BTreeMap<Id, usize>)>);

impl Tables {
    pub(crate) fn add(
        &mut self,
        job: Job,
        bytes: &[u8],
        definition: &mut Definition,
    ) -> Result<(), Diagnostic> {
        let source = Source::decode(&job.def.file, bytes)?;
        let mut grid = Grid::new(&source.name, ",");
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .from_reader(source.text.as_bytes());
        for record in reader.records().flatten() {
            grid.push(record.position().map_or(0, |at| at.line() as usize), &record);
        }
        let headers = Vec::from_iter((0..grid.len().min(1)).flat_map(|row| grid.cells(row)));
        let position = |header: &str| headers.iter().position(|known| *known == header);
        let mut columns = BTreeMap::from_iter(
            KEYS.into_iter().filter_map(|key| Some((Id::from(key), position(key)?))),
        );
        for (key, header) in &job.def.columns {
            let fail = |message, fix| {
                Diagnostic::at(
                    job.document.place(&job.key.at("columns").at(key), None),
                    message,
                    fix,
                )
            };
            if !KEYS.contains(&key.as_str()) && !key.starts_with("data.") {
                return Err(fail(format!("items have no key `{key}`"), suggest(key, KEYS)));
            }
            let missing = || {
                fail(
                    format!("the table has no column `{header}`"),
                    suggest(header, headers.clone()),
                )
            };
            columns.insert(key.clone(), position(header).ok_or_else(missing)?);
        }
        let Some(&ids) = columns.get("id") else {
            let place = job.document.place(job.key, None);
            return Err(Diagnostic::at(
                place,
                "the table has no column `id`",
                "name one, as in `columns = { id = \"Code\" }`",
            ));
        };
        for row in 1..grid.len() {
            let (id, mut item) = (Id::from(grid.cell(row, ids)), ItemDef::default());
            for (key, &column) in
                columns.iter().filter(|&(_, &column)| !grid.cell(row, column).is_empty())
            {
                let cell = grid.cell(row, column);
                match key.as_str() {
                    "id" => {}
                    "name" => item.name = Some(cell.into()),
                    "description" => item.description = cell.into(),
                    "price" => item.price = Some(Ends::One(Written(cell.into()))),
                    "kind" => item.kind = Some(cell.into()),
                    "rarity" => item.rarity = Some(cell.into()),
                    "tags" => item.tags = cell.split(',').map(|tag| tag.trim().into()).collect(),
                    "fraction" => match cell.parse() {
                        Ok(fraction) => item.fraction = Some(fraction),
                        Err(why) => job.found.push(Diagnostic::at(
                            grid.place(row, column),
                            format!("`{cell}` {why}"),
                            "write a decimal such as 0.5",
                        )),
                    },
                    data => {
                        let datum =
                            cell.parse().map_or_else(|_| Datum::Text(cell.into()), Datum::Number);
                        item.data.insert(data.trim_start_matches("data.").into(), datum);
                    }
                }
            }
            if definition.item.insert(id.clone(), item).is_some() {
                let first =
                    (1..row).find(|&row| id == grid.cell(row, ids)).map(|row| grid.place(row, ids));
                let twice = Diagnostic::at(
                    grid.place(row, ids),
                    format!("two items have the id `{id}`"),
                    "give each its own",
                );
                job.found.push(twice.and_at(first));
            }
        }
        self.0.push((grid, columns));
        Ok(())
    }

    /// The cell behind a key such as `item.rope.price`.
    pub(crate) fn place(&self, key: &Key) -> Option<Place> {
        let [root, id, rest @ ..] = &key.0[..] else { return None };
        self.0.iter().filter(|_| root == "item").find_map(|(grid, columns)| {
            let row = (1..grid.len()).find(|&row| id == grid.cell(row, columns["id"]))?;
            Some(grid.place(
                row,
                *rest.first().and_then(|key| columns.get(key)).unwrap_or(&columns["id"]),
            ))
        })
    }
}
