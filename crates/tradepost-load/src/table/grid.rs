use crate::diagnostic::Place;

/// The cells of a table as text, whatever kind of file they came from.
#[derive(Debug, Default)]
pub(super) struct Grid {
    pub(super) name: String,
    /// Put between cells when a row is shown.
    pub(super) separator: &'static str,
    text: String,
    /// Where each cell ends in `text`.
    ends: Vec<usize>,
    /// Each row's line in its file, and its first cell in `ends`.
    rows: Vec<(usize, usize)>,
}

impl Grid {
    pub(super) fn new(name: &str, separator: &'static str) -> Self {
        Self { name: name.to_owned(), separator, ..Self::default() }
    }

    /// Adds a row, unless it is blank.
    pub(super) fn push(&mut self, line: usize, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        let (first, length) = (self.ends.len(), self.text.len());
        let mut filled = first;
        for cell in cells {
            let cell = cell.as_ref().trim();
            self.text.push_str(cell);
            self.ends.push(self.text.len());
            filled = if cell.is_empty() { filled } else { self.ends.len() };
        }
        self.ends.truncate(filled);
        if self.text.len() > length {
            self.rows.push((line, first));
        }
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn line(&self, row: usize) -> usize {
        self.rows[row].0
    }

    /// The cells up to the last one that is filled.
    pub(super) fn width(&self, row: usize) -> usize {
        self.rows.get(row + 1).map_or(self.ends.len(), |next| next.1) - self.rows[row].1
    }

    pub(super) fn cell(&self, row: usize, column: usize) -> &str {
        if column >= self.width(row) {
            return "";
        }
        let at = self.rows[row].1 + column;
        &self.text[at.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[at]]
    }

    pub(super) fn cells(&self, row: usize) -> impl Iterator<Item = &str> {
        (0..self.width(row)).map(move |column| self.cell(row, column))
    }

    pub(super) fn place(&self, row: usize, column: usize) -> Place {
        let start =
            self.cells(row).take(column).map(|cell| cell.len() + self.separator.len()).sum();
        let text = Vec::from_iter(self.cells(row)).join(self.separator).replace(['\n', '\r'], " ");
        Place::new(&self.name, self.line(row), &text, start..start + self.cell(row, column).len())
    }
}
