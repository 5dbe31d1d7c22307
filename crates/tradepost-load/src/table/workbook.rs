use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, Xlsx};

use super::grid::{Grid, MAX_COLUMNS, exact_number};
use crate::diagnostic::Diagnostic;
use crate::files::MEBIBYTE;

const MAX_UNPACKED: u64 = 128 * MEBIBYTE as u64;
/// For each part that is not a sheet, since those are held in memory whole.
const MAX_PART: u64 = 32 * MEBIBYTE as u64;
const MAX_SHEETS: usize = 256;

pub(super) struct Workbook<'a> {
    name: &'a str,
    book: Xlsx<Cursor<&'a [u8]>>,
}

fn unreadable(name: &str, why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(
        name,
        format!("this workbook cannot be read: {why}"),
        "save it again as .xlsx without a password, or as CSV",
    )
}

/// The reader is not ours, and a damaged workbook must not bring a game down.
fn guarded<T>(name: &str, read: impl FnOnce() -> Result<T, Diagnostic>) -> Result<T, Diagnostic> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(read))
        .unwrap_or_else(|_| Err(unreadable(name, "it is damaged")))
}

/// Unpacks everything into nothing first, since the sizes that an archive states can lie.
fn check_unpacked_size(name: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
    let mut archive =
        zip::ZipArchive::new(Cursor::new(bytes)).map_err(|why| unreadable(name, why))?;
    let mut left = MAX_UNPACKED;
    for at in 0..archive.len() {
        let part = archive.by_index(at).map_err(|why| unreadable(name, why))?;
        let most =
            if part.name_raw().starts_with(b"xl/worksheets/") { left } else { left.min(MAX_PART) };
        let size = io::copy(&mut part.take(most + 1), &mut io::sink())
            .map_err(|why| unreadable(name, why))?;
        if size > most {
            let message =
                "this workbook unpacks to more than the limit of 128 MiB, or 32 MiB of shared text";
            return Err(Diagnostic::new(
                name,
                message,
                "copy the items into a workbook of their own, or save them as CSV",
            ));
        }
        left -= size;
    }
    Ok(())
}

impl<'a> Workbook<'a> {
    pub(super) fn open(name: &'a str, bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        if !bytes.starts_with(b"PK") {
            return Err(unreadable(name, "it is in the old .xls format, or has a password"));
        }
        check_unpacked_size(name, bytes)?;
        guarded(name, || Xlsx::new(Cursor::new(bytes)).map_err(|why| unreadable(name, why)))
            .map(|book| Self { name, book })
    }

    pub(super) fn sheets(&self) -> Vec<String> {
        let sheets =
            self.book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        sheets.take(MAX_SHEETS).map(|sheet| sheet.name.clone()).collect()
    }

    /// Cell by cell, so that one cell in a far corner does not make a sheet of billions.
    pub(super) fn read(&mut self, sheet: &str, most_rows: usize) -> Result<Grid, Diagnostic> {
        guarded(self.name, || {
            let mut grid = Grid::new(&format!("{} ({sheet})", self.name), None);
            let mut reader = self
                .book
                .worksheet_cells_reader(sheet)
                .map_err(|why| unreadable(self.name, why))?;
            let (mut line, mut cells, mut size) = (0, Vec::<String>::new(), 0);
            while let Some(cell) =
                reader.next_cell_with_formula().map_err(|why| unreadable(self.name, why))?
            {
                let (row, column) = (cell.pos.0 as usize + 1, cell.pos.1 as usize);
                if row != line {
                    grid.push(line, cells.drain(..))?;
                    (line, size) = (row, 0);
                }
                if grid.len() >= most_rows {
                    return Ok(grid);
                }
                let text = text(cell.value, cell.formula);
                size += text.len();
                if size > MEBIBYTE || (column >= MAX_COLUMNS && !text.is_empty()) {
                    return Err(
                        grid.too_large(line, &format!("{MAX_COLUMNS} columns or 1 MiB a row"))
                    );
                }
                if !text.is_empty() {
                    cells.resize(cells.len().max(column + 1), String::new());
                    cells[column] = text;
                }
            }
            grid.push(line, cells).map(|()| grid)
        })
    }
}

fn text(value: DataRef, formula: Option<String>) -> String {
    match value {
        DataRef::Int(whole) => whole.to_string(),
        DataRef::Float(number) => exact_number(&number.to_string()),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text,
        DataRef::SharedString(text) => text.to_owned(),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        DataRef::Error(error) => error.to_string(),
        // A formula that was never worked out must not pass for an empty cell.
        DataRef::Empty => formula.map_or_else(String::new, |formula| format!("={formula}")),
    }
}
