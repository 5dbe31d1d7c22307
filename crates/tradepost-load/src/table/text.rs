//! Tables in text: their encoding, and their separator.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::grid::Grid;
use crate::diagnostic::Diagnostic;
use crate::source::Source;

pub(super) const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// The text, and a warning if its encoding could only be guessed.
pub(super) fn decode(
    name: &str,
    bytes: &[u8],
    stated: Option<&'static Encoding>,
) -> Result<(Source, Option<Diagnostic>), Diagnostic> {
    let zeros =
        |parity| bytes.iter().take(400).skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let certain = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(stated).or_else(|| {
        match (zeros(0), zeros(1)) {
            (0, 0) => str::from_utf8(bytes).is_ok().then_some(UTF_8),
            (even, odd) => Some(if odd > even { UTF_16LE } else { UTF_16BE }),
        }
    });
    let encoding = certain.unwrap_or_else(|| guess(bytes));
    let (text, _, has_faults) = encoding.decode(bytes);
    let source = Source::new(name, text.trim_end_matches(['\0', '\u{1a}']));
    let fault =
        if has_faults { source.text.find(['\0', '\u{fffd}']) } else { source.text.find('\0') };
    if let Some(at) = fault {
        let fix = "save it as UTF-8, or give the table its `encoding`";
        return Err(Diagnostic::at(
            source.place(at..at + 1),
            format!("this is not text in {}", encoding.name()),
            fix,
        ));
    }
    let doubtful = if certain.is_none() { source.text.find(|c: char| !c.is_ascii()) } else { None };
    let warning = doubtful.map(|at| {
        let length = source.text[at..].find(|c: char| c.is_ascii()).unwrap_or(1);
        let message = format!("this table is not in UTF-8, and was read as {}", encoding.name());
        let fix = format!("if the marked text is right, give the table `encoding = \"{}\"`; if not, name its true encoding", encoding.name());
        Diagnostic::at(source.place(at..at + length), message, fix).into_warning()
    });
    Ok((source, warning))
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // A few hundred lines say as much as all of them, and the detector is slow.
    let telling = bytes
        .split_inclusive(|&byte| byte == b'\n')
        .filter(|line| !line.is_ascii() && line.len() < 10_000);
    let sample = Vec::from_iter(telling.take(500).flatten().copied());
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, true);
    // The detector needs more than a word or two, so a guess that gives nonsense is passed over.
    let detected = detector.guess(None, Utf8Detection::Deny);
    let makes_sense = |encoding: &&'static Encoding| {
        encoding
            .decode_without_bom_handling_and_without_replacement(&sample)
            .is_some_and(|text| is_wordlike(&text))
    };
    [detected, WINDOWS_1252, GBK].into_iter().find(makes_sense).unwrap_or(detected)
}

/// No rare symbols, no half-width kana, and no Han letter joined to a small one of an alphabet.
fn is_wordlike(text: &str) -> bool {
    let is_han = |c: char| ('\u{4e00}'..='\u{9fff}').contains(&c);
    let is_usual = |c: char| {
        let is_letter = c.is_alphabetic() && !('\u{ff61}'..='\u{ff9f}').contains(&c);
        c.is_ascii() || is_letter || "\u{a0}€£¥’‘“”«»–—…°×·、。，；：！？（）・".contains(c)
    };
    let mixes =
        |(a, b): (char, char)| (is_han(a) && b.is_lowercase()) || (a.is_lowercase() && is_han(b));
    text.chars().all(is_usual) && !text.chars().zip(text.chars().skip(1)).any(mixes)
}

/// The separator that a `sep=` line states, as Excel writes it.
pub(super) fn stated_separator(text: &str) -> Option<char> {
    let first = text.lines().next()?.trim_matches('"');
    first
        .get(..4)
        .filter(|start| start.eq_ignore_ascii_case("sep="))
        .and_then(|_| first[4..].chars().next())
        .filter(char::is_ascii)
}

pub(super) fn check_lines(source: &Source) -> Result<(), Diagnostic> {
    let long = source.text.lines().zip(1..).find(|(line, _)| line.len() > 1 << 20);
    long.map_or(Ok(()), |(_, line)| {
        Err(Grid::new(&source.name, None).too_large(line, "1 MiB a line"))
    })
}

pub(super) fn read(source: &Source, separator: char, most_rows: usize) -> Result<Grid, Diagnostic> {
    // The reader takes a quote that is never closed to the end of the file, and so would eat this line.
    const END: &str = "\u{1}";
    let text = std::io::Read::chain(source.text.as_bytes(), &b"\n\x01"[..]);
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text);
    let (mut grid, mut record, mut seen) =
        (Grid::new(&source.name, Some(separator)), csv::StringRecord::new(), (0, 1));

    while grid.len() < most_rows
        && reader.read_record(&mut record).unwrap_or(false)
        && record.as_slice() != END
    {
        let after_last =
            record.position().map_or(0, |at| at.byte() as usize).min(source.text.len());
        let start = source.text.len() - source.text[after_last..].trim_start_matches('\n').len();
        seen = (start, seen.1 + source.text[seen.0..start].matches('\n').count());
        if record.as_slice().ends_with(END) {
            let fix = "close it, and write a quote within quotes twice: \"12\"\" Ruler\"";
            return Err(Diagnostic::at(
                source.place(start..source.text.len()),
                "a quote in this row is never closed",
                fix,
            ));
        }
        grid.push(seen.1, record.iter().map(unquoted))?;
    }
    Ok(grid)
}

/// Takes off quotes that follow a space, and Excel's `="007"`.
fn unquoted(cell: &str) -> Cow<'_, str> {
    let quoted = cell
        .strip_prefix([' ', '='])
        .and_then(|rest| rest.trim().strip_prefix('"')?.strip_suffix('"'));
    quoted.map_or(cell.into(), |inner| inner.replace("\"\"", "\"").into())
}
