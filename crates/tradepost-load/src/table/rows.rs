//! Turns the rows under a header into items.

use tradepost_core::definition::{CurrencyDef, Datum, Ends, ItemDef, RarityDef, Table, Written};
use tradepost_core::{Id, Number};

use super::cells::{Column, Fault, Proof, fault};
use super::def::Mark;
use super::grid::Grid;
use super::header::{Header, SHEET_ERRORS, plain};
use super::numeral::{is_null, scan};
use crate::diagnostic::Diagnostic;

pub(super) struct Rows<'a> {
    grid: &'a Grid,
    header: &'a Header,
    currency: &'a CurrencyDef,
    rarities: &'a Table<RarityDef>,
    /// For each of the header's columns in turn, how to read it if it holds numbers.
    numeric: Vec<Option<Column<'a>>>,
}

/// A cell's name as a spreadsheet gives it, such as `C3`.
fn cell_name(grid: &Grid, row: usize, column: usize) -> String {
    let letter = |at: usize| char::from(b'A' + (at % 26) as u8);
    let letters = [
        (column >= 702).then(|| letter((column - 702) / 676)),
        (column >= 26).then(|| letter((column - 26) / 26)),
        Some(letter(column)),
    ];
    format!("{}{}", String::from_iter(letters.into_iter().flatten()), grid.line(row))
}

/// Placeholders that no name or label would be.
fn is_blank(cell: &str) -> bool {
    is_null(cell)
        && !["none", "nil", "na", "nan"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

fn is_numeric(key: &str) -> bool {
    key.starts_with("price") || key.starts_with("data.") || key == "fraction"
}

impl<'a> Rows<'a> {
    pub(super) fn new(
        grid: &'a Grid,
        header: &'a Header,
        body: &[usize],
        stated: Option<Mark>,
        currency: &'a CurrencyDef,
        rarities: &'a Table<RarityDef>,
    ) -> Self {
        let proofs = Vec::from_iter(header.columns.iter().map(|(key, &column)| {
            let cells = body.iter().map(|&row| grid.cell(row, column));
            is_numeric(key).then(|| (column, Proof::of(cells)))
        }));
        // One program wrote all of a text file's numbers. In a workbook, only typed-in text has marks.
        let whole = proofs
            .iter()
            .flatten()
            .filter(|_| grid.separator.is_some())
            .fold(Proof::default(), |all, found| all.and(found.1));
        let numeric = proofs.into_iter().map(|found| {
            let (column, proof) = found?;
            let title = header.title(grid, column);
            let note = title
                .split(['(', '[', ')', ']'])
                .nth(1)
                .map_or(if title.ends_with('%') { "%" } else { "" }, str::trim);
            let proven = proof.mark().or(whole.mark());
            Some(Column { stated, proven, separator: grid.separator, note, sign: None })
        });
        Self { grid, header, currency, rarities, numeric: numeric.collect() }
    }

    fn cell(&self, row: usize, key: &str) -> &'a str {
        self.header.columns.get(key).map_or("", |&column| self.grid.cell(row, column))
    }

    fn report(&self, row: usize, column: usize, (why, fix): Fault) -> Diagnostic {
        let (cell, title) = (self.grid.cell(row, column), self.header.title(self.grid, column));
        let cell = &cell[..cell.floor_char_boundary(60)];
        let at = if self.grid.is_json {
            String::new()
        } else {
            format!(", cell {}", cell_name(self.grid, row, column))
        };
        Diagnostic::at(
            self.grid.place(row, column),
            format!("`{cell}` {why} (`{title}` in row {}{at})", self.grid.line(row)),
            fix,
        )
    }

    /// A row's item, unless it is a note or a total. Whatever is wrong with it goes in `found`.
    pub(super) fn item(
        &mut self,
        row: usize,
        found: &mut Vec<Diagnostic>,
    ) -> Option<(Id, ItemDef)> {
        let (grid, ids) = (self.grid, self.header.columns["id"]);
        let id = grid.cell(row, ids);
        let whole_row = |message: &str, fix: &str| {
            Diagnostic::at(grid.place(row, ids), format!("row {} {message}", grid.line(row)), fix)
        };
        let filled = grid.cells(row).filter(|cell| !cell.is_empty());
        if row + 1 == grid.len()
            && filled.clone().next().is_some_and(|first| {
                ["total", "totals", "sum", "合计", "总计"].contains(&plain(first).as_str())
            })
        {
            found.push(
                whole_row(
                    "looks like a total, and was left out",
                    "start the row with `#`, or move it up if it is an item",
                )
                .into_warning(),
            );
            return None;
        }
        if is_blank(id) {
            let has_price =
                self.header.columns.iter().any(|(key, &column)| {
                    is_numeric(key) && scan(grid.cell(row, column)).is_some()
                });
            // Right under the header, a row without numbers gives the columns' units.
            let is_note = row == self.header.row + 1 && is_blank(self.cell(row, "name"))
                || filled.count() == 1
                || self.header.columns.values().all(|&column| is_blank(grid.cell(row, column)));
            found.extend((has_price || !is_note).then(|| {
                whole_row("has no id", "give it one, or start the row with `#` to leave it out")
            }));
            return None;
        }
        let width = grid.width(self.header.row);
        if let Some(separator) =
            grid.separator.filter(|_| grid.cells(row).skip(width).any(|cell| !cell.is_empty()))
        {
            found.push(whole_row(
                "has more cells than the header",
                &format!("put quotes around any cell that holds {separator:?}"),
            ));
        }
        let (mut item, before) = (ItemDef::default(), found.len());
        let unit = Some(self.cell(row, "unit")).filter(|unit| !is_null(unit)).unwrap_or("");
        for (at, (key, &column)) in self.header.columns.iter().enumerate() {
            if let Err(fault) = self.read(at, key, grid.cell(row, column), unit, &mut item) {
                found.push(self.report(row, column, fault));
            }
        }
        // A stand-in keeps a faulty item from also being reported as having no price.
        if found.len() > before {
            item.price.get_or_insert(Ends::One(Written("1".into())));
        }
        Some((id.into(), item))
    }

    fn read(
        &mut self,
        at: usize,
        key: &str,
        cell: &str,
        unit: &str,
        item: &mut ItemDef,
    ) -> Result<(), Fault> {
        let Some(column) = &mut self.numeric[at] else {
            return self.read_text(key, cell, item);
        };
        match key {
            _ if is_null(cell) => {}
            "fraction" => match column.number(cell)? {
                fraction if fraction < Number::ZERO => {
                    return fault("is below 0", "write a share from 0 up");
                }
                fraction => item.fraction = Some(fraction),
            },
            // Keys come in order, so `price_max` is read before `price_min`.
            "price" | "price_max" | "price_min" => {
                item.price =
                    Some(match (column.price(cell, unit, self.currency)?, item.price.take()) {
                        (price, None) => price,
                        (Ends::One(low), Some(Ends::One(high))) if key == "price_min" => {
                            Ends::Two([low, high])
                        }
                        _ => {
                            return fault(
                                "is a second price for this item",
                                "keep one, or ignore a column with `columns = { price = \"\" }`",
                            );
                        }
                    });
            }
            data => {
                let datum = match (column.number(cell), cell.to_lowercase().parse()) {
                    (Ok(number), _) => Datum::Number(number),
                    (Err(fault), _) if fault.0.starts_with("could be") => return Err(fault),
                    (_, Ok(flag)) => Datum::Flag(flag),
                    _ => Datum::Text(cell.into()),
                };
                item.data.insert(data.trim_start_matches("data.").into(), datum);
            }
        }
        Ok(())
    }

    fn read_text(&self, key: &str, cell: &str, item: &mut ItemDef) -> Result<(), Fault> {
        match key {
            _ if is_blank(cell) => {}
            _ if SHEET_ERRORS.contains(&cell) => {
                return fault("is a spreadsheet's error", "mend the cell's formula");
            }
            "id" if cell.contains("E+") && cell.parse::<f64>().is_ok() => {
                return fault(
                    "has lost digits to a spreadsheet",
                    "format the column as text, and type the id again",
                );
            }
            "name"
                if self
                    .grid
                    .separator
                    .is_some_and(|separator| cell.contains('\n') && cell.contains(separator)) =>
            {
                return fault(
                    "runs on into the next rows",
                    "close its quote, and write a quote within quotes twice",
                );
            }
            "name" => item.name = Some(cell.into()),
            "description" => item.description = cell.into(),
            "image" => item.image = Some(cell.into()),
            "kind" => item.kind = Some(cell.into()),
            "tags" => {
                item.tags = cell
                    .split([',', ';', '|', '，', '、', '\n'])
                    .map(str::trim)
                    .filter(|tag| !tag.is_empty())
                    .take(100)
                    .map(Id::from)
                    .collect()
            }
            "rarity" => {
                let is_meant = |name: &str| name.to_lowercase() == cell.to_lowercase();
                let alike = || {
                    self.rarities.iter().find(|(id, rarity)| {
                        is_meant(id) || rarity.name.as_deref().is_some_and(is_meant)
                    })
                };
                let known =
                    self.rarities.get_key_value(cell).or_else(alike).map(|(id, _)| id.clone());
                item.rarity = known.or_else(|| (!is_null(cell)).then(|| cell.into()));
            }
            _ => {}
        }
        Ok(())
    }
}
