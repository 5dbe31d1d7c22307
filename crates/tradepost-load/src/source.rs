use std::ops::Range;

use crate::diagnostic::{Diagnostic, Place};

/// The text of a shop file, a script or a `--set`.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl Source {
    /// Drops a byte order mark, and makes every line end in `\n`.
    pub(crate) fn new(name: &str, text: &str) -> Self {
        let mut lines = text.trim_start_matches('\u{feff}').split('\r');
        let mut text = lines.next().unwrap_or_default().to_owned();
        text.extend(lines.flat_map(|line| ["\n", line.strip_prefix('\n').unwrap_or(line)]));
        Self { name: name.to_owned(), text }
    }

    /// Reads UTF-8, or UTF-16 as Windows saves it.
    pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let (text, _, has_faults) = encoding_rs::UTF_8.decode(bytes);
        let source = Self::new(name, &text);
        match source.text.find(['\u{fffd}', '\0']).filter(|_| has_faults || text.contains('\0')) {
            None => Ok(source),
            Some(at) => Err(Diagnostic::at(
                source.place(at..at),
                "this file is not in UTF-8",
                "save it again as UTF-8",
            )),
        }
    }

    pub(crate) fn place(&self, span: Range<usize>) -> Place {
        let (before, _) = self.text.split_at(self.text.floor_char_boundary(span.start));
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = self.text[start..].lines().next().unwrap_or_default();
        let marked = before.len() - start..span.end.saturating_sub(start);
        Place::new(&self.name, before.matches('\n').count() + 1, line, marked)
    }
}
