//! The interface's text, through Fluent.

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use tradepost_core::Refusal;

use crate::model::settings::Settings;
use crate::theme::Base;

const ENGLISH: &str = include_str!("../../locales/en.ftl");
const CHINESE: &str = include_str!("../../locales/zh-CN.ftl");

pub(crate) struct Words {
    bundle: FluentBundle<FluentResource>,
    /// The attribute that a message can have for this theme.
    wording: &'static str,
}

impl Words {
    pub(crate) fn new(settings: &Settings, wording: Base) -> Self {
        let (tag, text) = if settings.is_chinese() { ("zh-CN", CHINESE) } else { ("en", ENGLISH) };
        let mut bundle = FluentBundle::new_concurrent(tag.parse().into_iter().collect());
        // Hosts' fonts draw the isolation marks as boxes.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(
            FluentResource::try_new(text.to_owned()).unwrap_or_else(|(read, _)| read),
        );
        let wording = match wording {
            Base::Ledger => "ledger",
            Base::Prism => "prism",
            Base::Casino => "casino",
        };
        Self { bundle, wording }
    }

    pub(crate) fn find(&self, key: &str, args: Option<&FluentArgs>) -> Option<String> {
        let message = self.bundle.get_message(key)?;
        let pattern =
            message.get_attribute(self.wording).map(|worded| worded.value()).or(message.value())?;
        Some(self.bundle.format_pattern(pattern, args, &mut Vec::new()).into_owned())
    }

    pub(crate) fn get(&self, key: &str) -> String {
        self.or_key(key, None)
    }

    pub(crate) fn with<const N: usize>(&self, key: &str, args: [(&str, FluentValue); N]) -> String {
        self.or_key(key, Some(&FluentArgs::from_iter(args)))
    }

    fn or_key(&self, key: &str, args: Option<&FluentArgs>) -> String {
        let found = self.find(key, args);
        debug_assert!(found.is_some(), "no message `{key}`");
        found.unwrap_or_else(|| key.to_owned())
    }

    pub(crate) fn refusal(&self, refusal: Refusal) -> String {
        self.find(&["refused-", refusal.code()].concat(), None)
            .unwrap_or_else(|| refusal.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_languages_parse_and_have_the_same_messages() {
        let keys = |text: &'static str| {
            FluentResource::try_new(text.to_owned()).unwrap();
            Vec::from_iter(text.lines().filter_map(|line| Some(line.split_once(" =")?.0)))
        };
        assert_eq!(keys(ENGLISH), keys(CHINESE));
        for refusal in Refusal::ALL {
            assert!(
                keys(ENGLISH).contains(&format!("refused-{}", refusal.code()).as_str()),
                "{refusal:?}"
            );
        }
    }
}
