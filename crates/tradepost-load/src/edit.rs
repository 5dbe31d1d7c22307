//! Writes settings into a shop file's text, and leaves all else as it was.

use tradepost_core::Id;
use tradepost_core::internals::problem::dotted;

use crate::diagnostic::Diagnostic;
use crate::shop_file::ShopFile;
use crate::source::Source;
use crate::tree::{Node, Value, parse};

fn tree(text: &str) -> Option<Node> {
    parse(&Source { name: String::new(), text: text.to_owned() }, 0).ok()
}

/// The parts of a dotted key.
pub(crate) fn parts(key: &str) -> Option<Vec<Id>> {
    let (mut node, mut parts) = (tree(&format!("{key}=0"))?, Vec::new());
    while let Value::Table(entries) = node.value {
        let (part, rest) = entries.into_iter().next()?;
        parts.push(part);
        node = rest;
    }
    Some(parts)
}

impl ShopFile {
    /// Its text with each `KEY=VALUE` in it: in the old value's place, or else in the nearest table.
    /// The text is passed, since it keeps line ends that this has not.
    pub fn rewritten(&self, text: &str, settings: &[String]) -> Result<String, Diagnostic> {
        let loads = |text: &String| self.again.0(Source::new("", text), &[]).is_ok();
        let write = |text: String, setting: &String| with(&text, setting);
        settings.iter().try_fold(text.to_owned(), write).filter(loads).ok_or_else(|| {
            let message =
                format!("`{}` cannot be written into the shop file", settings.join("` and `"));
            Diagnostic::new("--write", message, "what comes from a table is changed in that table")
        })
    }
}

fn with(text: &str, setting: &str) -> Option<String> {
    let (key, value) = setting.split_once('=')?;
    let (root, parts, value) = (tree(text)?, parts(key)?, value.trim());
    let end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let put = |from: usize, to: usize, new: &str| [&text[..from], new, &text[to..]].concat();
    let under = |node: &Node, line: &str| {
        let at = text[node.span.end..].find(end).map_or(text.len(), |at| node.span.end + at);
        put(at, at, &[end, line].concat())
    };
    let places = (1..=parts.len()).rev().filter_map(|depth| {
        let (node, line) =
            (root.at(&parts[..depth])?, format!("{} = {value}", dotted(&parts[depth..])));
        let (from, to) = (node.span.start, node.span.end);
        Some(match &node.value {
            _ if depth == parts.len() => put(from, to, value),
            Value::Table(entries) if text[from..].starts_with('{') => match entries.is_empty() {
                true => put(from, to, &format!("{{ {line} }}")),
                false => put(from + 1, from + 1, &format!(" {line},")),
            },
            _ => under(node, &line),
        })
    });
    let (last, table) = parts.split_last()?;
    let others = [
        under(root.get("format")?, &format!("{} = {value}", dotted(&parts))),
        format!(
            "{text}{end}[{}]{end}{} = {value}{end}",
            dotted(table),
            dotted(std::slice::from_ref(last))
        ),
    ];
    // Whether a table may be added to in a place is for the parser to say.
    let has_it = |new: &String| {
        tree(new)
            .is_some_and(|root| root.at(&parts).is_some_and(|it| new[it.span.clone()] == *value))
    };
    places.chain(others).find(has_it)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_setting_changes_its_own_line_or_adds_one() {
        let text = "\u{feff}format = 1 # one\r\nplayer.money = 5 # five\r\n[item]\r\na = { price = 1 }\r\nb = {}\r\n[run] # go\r\nvisits = 2";
        let cases = [
            ("player.money=70", "= 5 #", "= 70 #"),
            ("item.a.price=2.5", "price = 1", "price = 2.5"),
            ("item.a.weight=3", "{ price", "{ weight = 3, price"),
            ("item.b.price=3", "{}", "{ price = 3 }"),
            ("item.\"c d\".price=3", "[item]", "[item]\r\n\"c d\".price = 3"),
            ("run.reward=\"2 * visit\"", "# go", "# go\r\nreward = \"2 * visit\""),
            ("player.slots=4", "# one", "# one\r\nplayer.slots = 4"),
            ("pricing.fraction=0.4", "# one", "# one\r\npricing.fraction = 0.4"),
        ];
        for (setting, old, new) in cases {
            assert_eq!(super::with(text, setting).unwrap(), text.replacen(old, new, 1));
        }
        assert!(super::with(text, "player.money.gold=1").is_none());
    }
}
