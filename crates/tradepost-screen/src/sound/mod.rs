//! Sound, made from a theme's numbers alone.

mod mixer;
mod synth;

pub use mixer::Mixer;
pub use synth::Cue;
pub(crate) use synth::{Notes, Sound};
