use serde::Deserialize;
use serde_json::json;
use tradepost::screen::{Direction, Intent, PadButton, Painter, Play, Screen, Settings, Viewport};
use tradepost::{Event, Number, Refusal, Script, Session, Statement};
use wasm_bindgen::prelude::*;

use crate::core::Core;
use crate::files::Rules;
use crate::picture::Picture;
use crate::{Thrown, read};

/// The screen of a game's shop, or of the stand-in's small game.
enum Page {
    Screen(Box<Screen>),
    Play(Box<Play>),
}

#[wasm_bindgen]
pub struct Stage {
    page: Page,
    painter: Painter,
    viewport: Viewport,
    /// The lines of its history that no longer work, from 1.
    skipped: Vec<usize>,
}

/// Places and distances are in pixels.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Input {
    Point(Option<[f32; 2]>),
    Press([f32; 2]),
    Touch([f32; 2]),
    Release([f32; 2]),
    Scroll(f32),
    Key(String),
    /// By its number in the browser's standard layout.
    Pad(u8, bool),
    Focus(String),
}

impl Input {
    fn intent(self, viewport: Viewport) -> Option<Intent> {
        use PadButton::*;
        let at = |[x, y]: [f32; 2]| viewport.to_screen(x, y);
        Some(match self {
            Self::Point(place) => Intent::Point(place.map(at)),
            Self::Press(place) => Intent::Press(at(place)),
            Self::Touch(place) => Intent::Touch(at(place)),
            Self::Release(place) => Intent::Release(at(place)),
            Self::Scroll(by) => Intent::Scroll(by / viewport.scale()),
            Self::Focus(id) => Intent::Focus(id.parse().ok()?),
            Self::Pad(number @ ..8, is_down) => {
                let all =
                    [South, East, West, North, LeftBumper, RightBumper, LeftTrigger, RightTrigger];
                Intent::Pad(all[usize::from(number)], is_down)
            }
            Self::Pad(number, is_down) => Intent::Pad(
                *[Up, Down, Left, Right].get(usize::from(number.checked_sub(12)?))?,
                is_down,
            ),
            Self::Key(key) => match key.as_str() {
                "ArrowUp" => Intent::Move(Direction::Up),
                "ArrowDown" => Intent::Move(Direction::Down),
                "ArrowLeft" => Intent::Move(Direction::Left),
                "ArrowRight" => Intent::Move(Direction::Right),
                "Enter" => Intent::Confirm,
                "Escape" => Intent::Cancel,
                "Home" => Intent::Home,
                "End" => Intent::End,
                "Backspace" => Intent::Type('\u{8}'),
                letter => Intent::Type(letter.parse().ok()?),
            },
        })
    }
}

/// English stands in for a language that no font can show.
fn settings(rules: &Rules, json: &str) -> Result<Settings, Thrown> {
    let mut settings: Settings = read(json)?;
    if !rules.theme.offers(&settings.language) {
        settings.language = "en".into();
    }
    Ok(settings)
}

#[wasm_bindgen]
impl Stage {
    /// The screen of a shop that the game runs.
    pub fn of(rules: &Rules, core: &Core, preferences: &str) -> Result<Self, Thrown> {
        let Session { shop, player, .. } = core.host.session();
        let screen = Screen::new(shop, player, rules.theme.clone(), settings(rules, preferences)?);
        Ok(Self::new(Page::Screen(screen.into())))
    }

    /// The stand-in's game, after `setup`, and then its beginning and any `history`. Lines that no
    /// longer work are passed over.
    pub fn play(
        rules: &Rules,
        seed: u64,
        preferences: &str,
        setup: &str,
        history: Option<String>,
        now: f64,
    ) -> Result<Self, Thrown> {
        let mut session = Session::new(rules.file.catalog(), seed);
        let act = |session: &mut Session, script: &str| {
            let fails =
                |it: &Statement| !it.run(session, None).is_ok_and(|it| it.refused.is_none());
            Script::parse("script", script)
                .map(|it| it.statements().filter(fails).map(|it| it.line()).collect())
        };
        let mut skipped = act(&mut session, setup)?;
        if let Some(history) = &history {
            let _ = session.begin();
            skipped = act(&mut session, history)?;
        }
        let mut play = Play::new(session, rules.theme.clone(), settings(rules, preferences)?, now);
        play.history = history;
        Ok(Self { skipped, ..Self::new(Page::Play(play.into())) })
    }

    fn new(page: Page) -> Self {
        Self { page, painter: Painter::new(), viewport: Viewport::default(), skipped: Vec::new() }
    }

    fn screen(&mut self) -> &mut Screen {
        match &mut self.page {
            Page::Screen(screen) => screen,
            Page::Play(play) => play.screen(),
        }
    }

    pub fn update(&mut self, core: &Core, events: &str, now: f64) -> Result<(), Thrown> {
        let (Session { shop, player, .. }, events) =
            (core.host.session(), read::<Vec<Event>>(events)?);
        self.screen().update(shop, player, &events, now);
        Ok(())
    }

    pub fn refused(&mut self, code: &str, now: f64) {
        self.screen()
            .refused(serde_json::from_value(code.into()).unwrap_or(Refusal::StalePlan), now);
    }

    pub fn set_equipped(&mut self, kind: &str, columns: Vec<String>, values: Vec<f64>) {
        let values = values.iter().map(|it| Number::from_millionths((it * 1e6).round() as i64));
        self.screen().set_equipped(kind, columns.iter().map(String::as_str).zip(values));
    }

    pub fn input(&mut self, input: &str, now: f64) -> Result<(), Thrown> {
        match (read::<Input>(input)?.intent(self.viewport), &mut self.page) {
            (Some(intent), Page::Screen(screen)) => screen.input(intent, now),
            (Some(intent), Page::Play(play)) => play.input(intent, now),
            (None, _) => {}
        }
        Ok(())
    }

    /// Plays one line of a script on the stand-in's screen.
    pub fn act(&mut self, line: &str, now: f64) -> Result<(), Thrown> {
        let (script, Page::Play(play)) = (Script::parse("script", line)?, &mut self.page) else {
            return Ok(());
        };
        for statement in script.statements() {
            play.point_at(
                statement.subject().filter(|_| statement.verb() == "buy").unwrap_or_default(),
                now,
            );
            let run = |session: &mut Session| {
                statement.run(session, None).map(|it| (it.events, it.refused))
            };
            play.replay(now, run).map_err(|error| error.diagnostic().clone())?;
        }
        Ok(())
    }

    pub fn skipped(&self) -> Vec<usize> {
        self.skipped.clone()
    }

    /// For a new surface, which has none of the textures.
    pub fn forget_textures(&mut self) {
        self.painter = Painter::new();
    }

    pub fn picture(
        &mut self,
        width: f32,
        height: f32,
        pixels_per_point: f32,
        margins: &[f32],
        now: f64,
    ) -> Picture {
        self.viewport =
            Viewport { width: width.clamp(1.0, 16_384.0), height: height.clamp(1.0, 16_384.0) };
        self.screen().set_display(pixels_per_point, margins.try_into().unwrap_or_default());
        let (frame, run) = match &mut self.page {
            Page::Screen(screen) => (screen.frame(self.viewport, now), None),
            Page::Play(play) => {
                let frame = play.frame(self.viewport, now);
                (
                    frame,
                    Some(
                        json!({"seed": play.session().shop.seed().to_string(), "history": play.history}),
                    ),
                )
            }
        };
        let more = json!({"run": run, "settings": self.screen().settings()});
        Picture::new(&frame, self.painter.paint(&frame, self.viewport), self.viewport, more)
    }
}
