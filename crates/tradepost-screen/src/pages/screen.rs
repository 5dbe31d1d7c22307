use std::fmt;

use tradepost_core::{Event, Game, Number, Refusal, Session, Shop};

use crate::draw::frame::{Frame, Request, Viewport};
use crate::input::control::{Control, Intent};
use crate::model::scene::Scene;
use crate::model::settings::Settings;
use crate::model::speech::Occasion;
use crate::model::survey::survey;
use crate::model::view::Choices;
use crate::pages::shell::Shell;
use crate::paint;
use crate::theme::Theme;

/// The screen of one shop, for a game that has its own money and inventory.
///
/// Each tick, pass on the player's [`input`](Self::input) and draw a [`frame`](Self::frame). Carry
/// out the frame's requests, and answer with [`update`](Self::update) or
/// [`refused`](Self::refused). Times are milliseconds on any steady clock. Once the player has
/// left and the counter has faded, frames are empty.
pub struct Screen {
    pub(crate) shell: Shell,
    pub(crate) scene: Scene,
    /// The control behind the latest request.
    pub(crate) worked: Option<Control>,
}

impl Screen {
    /// Shows the shop as it stands. An `Entered` event, given to `update`, plays the opening.
    pub fn new(shop: &Shop, game: &dyn Game, theme: Theme, settings: Settings) -> Self {
        let shell = Shell::new(theme, settings);
        Self {
            scene: Scene::new(survey(shop, game, None, &shell.state, &Choices::default())),
            shell,
            worked: None,
        }
    }

    /// Reads the shop again, and animates the events that have changed it. Call it after anything
    /// changes the shop or the game's side of it, and on [`Request::Refresh`].
    pub fn update(&mut self, shop: &Shop, game: &dyn Game, events: &[Event], now_ms: f64) {
        self.read(shop, game, None, events, now_ms);
    }

    pub(crate) fn read(
        &mut self,
        shop: &Shop,
        game: &dyn Game,
        session: Option<&Session>,
        events: &[Event],
        now: f64,
    ) {
        // A basket is spent once it settles, and does not follow the player to another counter.
        if events.iter().any(|event| {
            matches!(
                event,
                Event::Bought { .. }
                    | Event::Sold { .. }
                    | Event::BoughtBack { .. }
                    | Event::Left { .. }
            )
        }) {
            self.scene.choices.basket = None;
        }
        let view = survey(shop, game, session, &self.shell.state, &self.scene.choices);
        self.scene.advance(view, events, self.worked.take(), &mut self.shell, now);
        self.settle(now, false);
    }

    /// Shows why the latest request came to nothing.
    pub fn refused(&mut self, refusal: Refusal, now_ms: f64) {
        let control = self.worked.take();
        self.scene.confirming = control.filter(|_| refusal == Refusal::OverCap);
        self.deny(control, refusal, now_ms);
    }

    fn deny(&mut self, control: Option<Control>, refusal: Refusal, now: f64) {
        let Scene { view, speech, .. } = &mut self.scene;
        let item = control.and_then(|control| view.look_at(control)?.item.as_ref());
        speech.react(view.trader(), Occasion::Refusal, item);
        self.shell.deny(control, refusal, now);
    }

    /// Gives the stats of what the player has equipped of a kind, by their `data` columns. The stat
    /// rows of that kind's items are compared with them, and a column that is left out counts as 0.
    pub fn set_equipped<'a>(
        &mut self,
        kind: &str,
        stats: impl IntoIterator<Item = (&'a str, Number)>,
    ) {
        let stats = stats.into_iter().map(|(column, number)| (column.to_owned(), number));
        self.shell.state.equipped.insert(kind.to_owned(), stats.collect());
    }

    /// Takes one action of the player's. Animation never blocks it.
    pub fn input(&mut self, intent: Intent, now_ms: f64) {
        self.settle(now_ms, false);
        let way_out =
            if self.scene.choices.basket.is_some() { Control::Undo } else { Control::Leave };
        // No key gives up a choice that has been paid for.
        let cancel = self
            .scene
            .view
            .vendor
            .as_ref()
            .map(|_| way_out)
            .filter(|_| self.scene.view.choice.is_empty());
        let cancel = if self.scene.drawn.is_empty() { cancel } else { Some(Control::Dismiss) };
        if let Some(control) = self.shell.input(intent, now_ms, cancel) {
            if let Some(refusal) = self.scene.basket_obstacle(control) {
                self.deny(Some(control), refusal, now_ms);
            } else if let Some(request) = self.scene.work(control) {
                self.worked = Some(control);
                self.shell.requests.push(request);
            } else {
                self.shell.click(now_ms);
            }
        }
        if self.scene.view.words.language != self.settings().language {
            self.shell.requests.push(Request::Refresh);
        }
        self.settle(now_ms, true);
    }

    /// Lays the screen out afresh, so that input never meets controls that have moved or gone.
    pub(crate) fn settle(&mut self, now: f64, aloud: bool) {
        self.shell.lay_out(Viewport::default(), now, |ui| {
            ui.faded(0.0, |ui| paint::shop(ui, &self.scene))
        });
        self.shell.warm(now, aloud);
        let hot = self.shell.state.focus.hot.map(|(control, _)| control);
        let is_thing = |control: &Control| {
            matches!(
                control,
                Control::Offer(_)
                    | Control::Sell(_)
                    | Control::Pick(_)
                    | Control::Roster(_)
                    | Control::TakeApart(_)
                    | Control::Job(_)
            )
        };
        self.scene.inspected = hot.filter(is_thing).or(self.scene.inspected);
    }

    /// The screen at one instant, with the sounds and requests since the frame before.
    pub fn frame(&mut self, viewport: Viewport, now_ms: f64) -> Frame {
        self.shell.frame(viewport, now_ms, |ui| paint::shop(ui, &self.scene))
    }

    /// The player's preferences, which the screen's own panel changes.
    pub fn settings(&self) -> &Settings {
        &self.shell.state.settings
    }

    /// Shows a report over the screen, such as the diagnostics of a file that failed to reload.
    pub fn set_notice(&mut self, notice: Option<String>) {
        self.shell.state.notice = notice;
    }
}

impl fmt::Debug for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Screen").field("settings", self.settings()).finish_non_exhaustive()
    }
}
