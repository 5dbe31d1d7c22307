//! What a screen remembers between frames. Motion is never in here, only when things happened.

use crate::input::control::{Control, Panel, Spot};
use crate::input::focus::Focus;
use crate::model::settings::Settings;
use crate::model::words::Words;
use crate::theme::Theme;

/// Something that motion is timed from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Beat {
    Entered,
    Left,
    Bought(Spot),
    Gained,
    Emptied,
    Rerolled(usize),
    Sold,
    Drawn,
    MoneyChanged,
    MoneyLacking,
    Pressed(Control),
    Denied(Control),
    PanelOpened,
    Toast,
}

pub(crate) struct State {
    pub(crate) theme: Theme,
    pub(crate) settings: Settings,
    pub(crate) words: Words,
    pub(crate) focus: Focus,
    pub(crate) panel: Option<Panel>,
    /// The latest time of each beat.
    pub(crate) beats: Vec<(Beat, f64)>,
    /// The latest news to show, and whether it is bad.
    pub(crate) toast: (String, bool),
    /// The latest news for a screen reader.
    pub(crate) announcement: String,
    /// A designer's mistake, shown over everything.
    pub(crate) notice: Option<String>,
}

impl State {
    pub(crate) fn new(theme: Theme, settings: Settings) -> Self {
        let words = Words::new(&settings, theme.0.wording);
        let (focus, panel, beats, toast, announcement, notice) = Default::default();
        Self { theme, settings, words, focus, panel, beats, toast, announcement, notice }
    }

    pub(crate) fn mark(&mut self, beat: Beat, now: f64) {
        self.beats.retain(|(old, _)| *old != beat);
        self.beats.push((beat, now));
    }

    pub(crate) fn when(&self, beat: Beat) -> Option<f64> {
        self.beats.iter().find(|(known, _)| *known == beat).map(|&(_, at)| at)
    }
}
