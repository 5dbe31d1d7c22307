//! The interface's words and numbers, in any language.

mod file;
mod numerals;
mod words;

pub(crate) use file::{faults, text, unused};
pub(crate) use words::Words;

use crate::theme::Keys;

const BUILT_IN: [(&str, &str); 7] = [
    ("en", include_str!("../../locales/en.ftl")),
    ("de", include_str!("../../locales/de.ftl")),
    ("es", include_str!("../../locales/es.ftl")),
    ("ru", include_str!("../../locales/ru.ftl")),
    ("ar", include_str!("../../locales/ar.ftl")),
    ("ja", include_str!("../../locales/ja.ftl")),
    ("zh-CN", include_str!("../../locales/zh-CN.ftl")),
];

/// One that the player can choose.
#[derive(Debug)]
pub(crate) struct Language {
    pub(crate) tag: String,
    /// In itself.
    pub(crate) name: String,
}

fn primary(tag: &str) -> &str {
    tag.split(['-', '_']).next().unwrap_or(tag)
}

/// Whether two tags are of one language, as `pt` and `pt-BR` are.
pub(crate) fn speaks(one: &str, other: &str) -> bool {
    primary(one).eq_ignore_ascii_case(primary(other))
}

/// How well what is written under a tag serves a language: its own best, and another region's worst.
pub(crate) fn closeness(tag: &str, wanted: &str) -> Option<u8> {
    let is_own = tag.eq_ignore_ascii_case(wanted);
    speaks(tag, wanted).then(|| if is_own { 2 } else { u8::from(primary(tag) == tag) })
}

impl Keys {
    /// Those of `languages`, or else all that there are words for.
    pub(crate) fn languages(&self) -> &[Language] {
        self.loaded.languages.get_or_init(|| {
            let mut tags = Vec::from_iter(self.languages.iter().map(String::as_str));
            let own = self.words.keys().chain(&self.loaded.translated).map(String::as_str);
            let all = BUILT_IN.iter().map(|(tag, _)| *tag).chain(own);
            for tag in all.filter(|_| self.languages.is_empty()) {
                if tags.iter().all(|listed| closeness(tag, listed) < Some(1)) {
                    tags.push(tag);
                }
            }
            let named =
                |tag: &str| Language { tag: tag.into(), name: Words::new(tag, self).name() };
            // A web page has no system fonts to fall back on.
            let can_show = |it: &Language| {
                let typesetter = || self.loaded.typesetter.lock();
                !cfg!(target_family = "wasm")
                    || typesetter().is_ok_and(|mut own| own.can_write(&it.name, &it.tag))
            };
            tags.into_iter().take(100).map(named).filter(can_show).collect()
        })
    }
}
