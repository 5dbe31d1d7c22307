//! What every page shares: input, settings, sound and the making of frames.

use tradepost_core::Refusal;

use crate::draw::frame::{Frame, Request, Viewport};
use crate::draw::mirror::mirror;
use crate::input::control::{Control, Intent, List, Panel, id_of};
use crate::model::settings::Settings;
use crate::model::state::{Beat, State};
use crate::paint;
use crate::sound::{Cue, Sound};
use crate::theme::Theme;
use crate::ui::Ui;

pub(crate) struct Shell {
    pub(crate) state: State,
    pub(crate) requests: Vec<Request>,
    sounds: Vec<Cue>,
}

impl Shell {
    pub(crate) fn new(theme: Theme, settings: Settings) -> Self {
        Self { state: State::new(theme, settings), requests: Vec::new(), sounds: Vec::new() }
    }

    /// Draws a page, and keeps its controls for the input that follows.
    pub(crate) fn lay_out(
        &mut self,
        viewport: Viewport,
        now: f64,
        page: impl FnOnce(&mut Ui),
    ) -> Frame {
        let mut ui = Ui::new(&self.state, viewport, now);
        page(&mut ui);
        paint::overlays(&mut ui);
        let Ui { canvas, targets, panes, .. } = ui;
        let mut frame = canvas.finish();
        self.state.focus.lay_out(targets, panes);
        if self.state.words.is_right_to_left {
            mirror(&mut frame);
        }
        frame
    }

    /// Takes an intent from the player's screen to the layout's, or back.
    pub(crate) fn turned(&self, intent: Intent) -> Intent {
        if self.state.words.is_right_to_left { intent.mirrored() } else { intent }
    }

    pub(crate) fn frame(
        &mut self,
        viewport: Viewport,
        now: f64,
        page: impl FnOnce(&mut Ui),
    ) -> Frame {
        let frame = self.lay_out(viewport, now, page);
        let focus = &self.state.focus;
        let points_at_control = focus.pointer.is_some_and(|at| {
            focus.under(at).is_some_and(|on| on.enabled && on.trigger.contains(at))
        });
        let (sounds, requests) =
            (std::mem::take(&mut self.sounds), std::mem::take(&mut self.requests));
        Frame { sounds, requests, points_at_control, ..frame }
    }

    /// Returns a control of the page's own that the player has worked. `cancel` is what Escape works.
    pub(crate) fn input(
        &mut self,
        intent: Intent,
        now: f64,
        cancel: Option<Control>,
    ) -> Option<Control> {
        let (intent, focus, mut worked) = (self.turned(intent), &mut self.state.focus, None);
        match intent {
            Intent::Point(at) => {
                (focus.pointer, focus.keyboard) = (at, focus.keyboard && at.is_none())
            }
            Intent::Click(at) => {
                (focus.pointer, focus.keyboard) = (Some(at), false);
                let target = focus.under(at).filter(|target| target.trigger.contains(at));
                if target.is_some() || !focus.click_bar(at) {
                    focus.focused = focus.under(at).or(focus.focused);
                }
                worked = target.map(|target| target.control);
            }
            Intent::Scroll(by) => focus.scroll(by),
            Intent::Move(direction) => focus.move_toward(direction),
            Intent::Next | Intent::Previous => focus.step(intent == Intent::Next),
            Intent::Focus(id) => focus
                .go_to(focus.targets.iter().find(|target| id_of(target.control) == id).copied()),
            // Enter never works a control whose focus the player cannot see: it shows it first.
            Intent::Confirm if !focus.keyboard || focus.focused.is_none() => match focus.focused {
                Some(target) => focus.go_to(Some(target)),
                None => focus.step(true),
            },
            Intent::Confirm => worked = focus.focused.map(|target| target.control),
            Intent::Cancel => worked = self.state.panel.map(|_| Control::ClosePanel).or(cancel),
        }
        let control = worked?;
        self.state.mark(Beat::Pressed(control), now);
        (!self.work(control, now)).then_some(control)
    }

    /// Notes what has come under the pointer or the focus, with a sound if the player moved there.
    pub(crate) fn warm(&mut self, now: f64, aloud: bool) {
        let theme = self.state.theme.clone();
        match self.state.focus.warm(now).filter(|target| target.sounds && aloud) {
            Some(target) if target.enabled => self.play("hover", &theme.0.sound.hover, 0, now),
            Some(_) => self.play("dear", &theme.0.sound.dear, 0, now),
            None => {}
        }
    }

    /// False if the control is not one of the shell's.
    fn work(&mut self, control: Control, now: f64) -> bool {
        let State { settings, focus, panel, theme, .. } = &mut self.state;
        let step = |value: u8, by: u8, up: bool| {
            if up { value.saturating_add(by) } else { value.saturating_sub(by) }
        };
        match control {
            Control::Open(panel) => self.open(panel, now),
            Control::ClosePanel => focus.wanted = panel.take().map(Control::Open),
            Control::Close => self.requests.push(Request::Close),
            Control::Language(at) => {
                settings.language.clone_from(&theme.0.languages()[at].tag);
                self.state.reword();
            }
            Control::TextSize { up } => {
                settings.text_size = step(settings.text_size, 15, up).clamp(100, 130)
            }
            Control::Volume { up } => settings.volume = step(settings.volume, 10, up).min(100),
            Control::ReducedMotion => settings.reduced_motion ^= true,
            Control::Mute => settings.muted ^= true,
            _ => return false,
        }
        self.click(now);
        true
    }

    pub(crate) fn open(&mut self, panel: Panel, now: f64) {
        self.state.panel = Some(panel);
        self.state.focus.focused = None;
        self.state.focus.offsets[List::Pack as usize] = 0.0;
        self.state.mark(Beat::PanelOpened, now);
    }

    pub(crate) fn play(&mut self, name: &'static str, sound: &Sound, rank: usize, at: f64) {
        let rank = self.state.theme.0.rank(rank);
        self.sounds.extend(sound.cue(
            name,
            at,
            self.state.settings.loudness(),
            &rank.notes,
            rank.overtone,
        ));
    }

    pub(crate) fn click(&mut self, now: f64) {
        let theme = self.state.theme.clone();
        self.play("click", &theme.0.sound.click, 0, now);
    }

    pub(crate) fn tell(&mut self, news: String, is_bad: bool, now: f64) {
        self.state.announcement.clone_from(&news);
        self.state.toast = (news, is_bad);
        self.state.mark(Beat::Toast, now);
    }

    pub(crate) fn deny(&mut self, control: Option<Control>, refusal: Refusal, now: f64) {
        let theme = self.state.theme.clone();
        if let Some(control) = control {
            self.state.beats.retain(|(beat, _)| *beat != Beat::Pressed(control));
            self.state.mark(Beat::Denied(control), now);
        }
        if refusal == Refusal::CannotAfford {
            self.state.mark(Beat::MoneyLacking, now);
        }
        self.play("deny", &theme.0.sound.deny, 0, now);
        self.tell(self.state.words.refusal(refusal), true, now);
    }
}
