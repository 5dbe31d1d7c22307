//! What is held down goes on working.

use crate::input::control::Control;
use crate::input::focus::Focus;
use crate::input::intent::PadButton;

const FIRST_MS: f64 = 400.0;
const EVERY_MS: f64 = 80.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Hold {
    /// A control under the pointer, or else a pad's button.
    what: Result<Control, PadButton>,
    due: f64,
    pub(super) times: u32,
}

impl Focus {
    pub(crate) fn hold(&mut self, what: Option<Result<Control, PadButton>>, now: f64) {
        self.held = what.map(|what| Hold { what, due: now + FIRST_MS, times: 0 });
    }

    pub(crate) fn lift(&mut self, button: PadButton) {
        self.held.take_if(|held| held.what == Err(button));
    }

    /// What is due to work again.
    pub(crate) fn repeat(&mut self, now: f64) -> Option<Result<Control, PadButton>> {
        let held = self.held.as_mut().filter(|held| now >= held.due)?;
        (held.due, held.times) = (now + EVERY_MS, held.times + 1);
        Some(held.what)
    }

    /// How far a quantity goes in one step: the longer it is held, the further.
    pub(crate) fn stride(&self) -> i64 {
        10_i64.pow(self.held.map_or(0, |held| held.times / 19).min(3))
    }

    /// When a flung list or something held next needs a frame.
    pub(crate) fn due(&self, now: f64) -> Option<f64> {
        self.glide.map(|_| now).or(self.held.map(|held| held.due))
    }
}
