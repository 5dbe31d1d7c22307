use std::ops::Range;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::diagnostic::{Diagnostic, Place};

/// The text of a shop file, a script, a table or a `--set`.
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

    /// Decodes bytes to text. A byte order mark overrides `encoding`.
    pub(crate) fn decode(
        name: &str,
        bytes: &[u8],
        encoding: &'static Encoding,
    ) -> Result<Self, Diagnostic> {
        let (text, encoding, has_faults) = encoding.decode(bytes);
        let source = Self::new(name, text.trim_end_matches(['\0', '\u{1a}']));
        let Some(at) = source.text.find(|c| c == '\0' || has_faults && c == '\u{fffd}') else {
            return Ok(source);
        };
        let message = match source.text[at..].starts_with('\0') {
            true => format!("this file has a NUL character, or is not in {}", encoding.name()),
            false => format!("this file is not in {}", encoding.name()),
        };
        Err(Diagnostic::at(
            source.place(at..at + 1),
            message,
            "if this is the right file, mend the marked place and save it again as UTF-8",
        ))
    }

    /// Decodes a table that does not state its encoding. Guessing any but UTF-8 adds a warning.
    pub(crate) fn detect(
        name: &str,
        bytes: &[u8],
    ) -> Result<(Self, Option<Diagnostic>), Diagnostic> {
        // The detector is slow, and a quarter of a megabyte is enough for it.
        let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + (1 << 18))];
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(sample, sample.len() == bytes.len());
        let guess = detector.guess(None, Utf8Detection::Allow);
        let source = Self::decode(name, bytes, guess).map_err(|error| {
            error.with_fix(
                "mend the marked place and save it as UTF-8; or give the table its `encoding`, such as \"utf-16le\"",
            )
        })?;
        let warning = (guess != UTF_8 && Encoding::for_bom(bytes).is_none()).then(|| {
            let at = source.text.find(|c: char| !c.is_ascii()).unwrap_or(0);
            let length = source.text[at..].find(|c: char| c.is_ascii()).unwrap_or(1);
            let message = format!("this table is not in UTF-8, and was read as {}", guess.name());
            let fix = format!("if the marked text is right, give the table `encoding = \"{}\"`; if not, name its true encoding", guess.name());
            Diagnostic::at(source.place(at..at + length), message, fix).into_warning()
        });
        Ok((source, warning))
    }

    pub(crate) fn place(&self, span: Range<usize>) -> Place {
        let (before, _) = self.text.split_at(self.text.floor_char_boundary(span.start));
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = self.text[start..].lines().next().unwrap_or_default();
        let marked = before.len() - start..span.end.saturating_sub(start);
        Place::new(&self.name, before.matches('\n').count() + 1, line, marked)
    }
}

/// A shop file's bytes as text, for a host that reads its own files.
///
/// # Errors
/// If they are not UTF-8, or UTF-16 with a byte order mark.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    Ok(Source::decode(name, bytes, UTF_8)?.text)
}
