use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

use ecow::{EcoString, eco_format};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The stable name of an item, vendor, shelf or anything else in a shop file. Cheap to clone.
#[derive(Clone, Default, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, description = "")]
pub struct Id(#[schemars(with = "String")] EcoString);

impl Id {
    /// The id as text.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn written(text: impl fmt::Display) -> Self {
        Self(eco_format!("{text}"))
    }

    /// The order of items in a catalog: numbers by value, then all other ids by their bytes.
    pub(crate) fn sort_key(&self) -> (usize, Self) {
        let numeric = self.bytes().all(|byte| byte.is_ascii_digit());
        (if numeric { self.len() } else { usize::MAX }, self.clone())
    }
}

impl Deref for Id {
    type Target = str;
    #[inline]
    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Id {
    fn borrow(&self) -> &str {
        self
    }
}

impl From<&str> for Id {
    #[inline]
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<String> for Id {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.as_str().to_owned()
    }
}

impl AsRef<str> for Id {
    fn as_ref(&self) -> &str {
        self
    }
}

impl PartialEq for Id {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        *self == **other
    }
}

impl std::hash::Hash for Id {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl PartialEq<str> for Id {
    #[inline]
    fn eq(&self, other: &str) -> bool {
        self.as_str() == other
    }
}

impl PartialEq<&str> for Id {
    #[inline]
    fn eq(&self, other: &&str) -> bool {
        *self == **other
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.as_str(), f)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_of_any_length_differ_by_any_byte() {
        for length in 0..40 {
            let text = "a".repeat(length);
            let id = Id::from(text.as_str());
            assert!(id == *text && id != *format!("{text}a"));
            for at in 0..length {
                assert!(id != *format!("{}b{}", &text[..at], &text[at + 1..]), "{length} {at}");
            }
        }
    }
}
