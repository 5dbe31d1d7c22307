//! From words to placed glyphs.

pub(crate) mod markup;
pub(crate) mod rich;
pub(crate) mod typesetter;
