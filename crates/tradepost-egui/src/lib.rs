//! Shows Tradepost's shop screen in [egui](https://docs.rs/egui), through speakers, or in a picture.
//!
//! ```
//! use tradepost::screen::{Play, Settings, Theme};
//! use tradepost_egui::{Speaker, Surface};
//!
//! let file = tradepost::Loader::new().open("cards")?;
//! let session = tradepost::Session::new(file.catalog(), 7);
//! let mut play = Play::new(session, Theme::of(&file)?, Settings::default(), 0.0);
//! let context = egui::Context::default();
//! let mut surface = Surface::new(&context);
//!
//! // In each pass of the app:
//! let mut pass = |ui: &mut egui::Ui, speaker: &mut Speaker| {
//!     let now = ui.input(|input| input.time) * 1000.0;
//!     surface.intents(ui).into_iter().for_each(|intent| play.input(intent, now));
//!     let frame = play.frame(Surface::viewport(ui), now);
//!     speaker.play(&frame.sounds, now);
//!     surface.show(ui, &frame);
//! };
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod access;
mod camera;
mod input;
mod raster;
mod speaker;
mod surface;

pub use camera::{Camera, Picture};
pub use speaker::Speaker;
pub use surface::Surface;
