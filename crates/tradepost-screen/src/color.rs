use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

/// Red, green, blue and alpha in sRGB, not premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Color(pub [u8; 4]);

impl Color {
    pub(crate) const WHITE: Self = Self([255; 4]);
    pub(crate) const BLACK: Self = Self([0, 0, 0, 255]);

    /// `hue` is in turns; the others go from 0 to 1.
    pub(crate) fn hsv(hue: f32, saturation: f32, value: f32) -> Self {
        let channel = |start: f32| {
            let k = (start + (hue + 8.0) * 6.0) % 6.0;
            (255.0 * value * (1.0 - saturation * k.min(4.0 - k).clamp(0.0, 1.0))) as u8
        };
        Self([channel(5.0), channel(3.0), channel(1.0), 255])
    }

    pub(crate) fn faded(mut self, opacity: f32) -> Self {
        self.0[3] = (f32::from(self.0[3]) * opacity + 0.5) as u8;
        self
    }

    pub(crate) fn mix(self, other: Self, share: f32) -> Self {
        let share = (share.clamp(0.0, 1.0) * 256.0) as u32;
        let channel = |at: usize| {
            (u32::from(self.0[at]) * (256 - share) + u32::from(other.0[at]) * share) >> 8
        };
        Self(std::array::from_fn(|at| channel(at) as u8))
    }

    /// Toward white, or toward black if `share` is negative. Alpha stays.
    pub(crate) fn lit(self, share: f32) -> Self {
        let end = if share < 0.0 { 0 } else { 255 };
        self.mix(Self([end, end, end, self.0[3]]), share.abs())
    }
}

impl TryFrom<String> for Color {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = format!("{:F<8}", text.trim_start_matches('#'));
        Ok(Self(u32::from_str_radix(&digits, 16)?.to_be_bytes()))
    }
}

impl JsonSchema for Color {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Color".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "pattern": "^#([0-9a-fA-F]{2}){3,4}$", "examples": ["#4ADE80"] })
    }
}
