#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod device;

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use tradepost_screen::Cue;

/// Plays a screen's sounds on the default device. With no device it is silent, and never fails.
#[derive(Debug)]
pub struct Speaker(Sender<(Instant, Cue)>);

impl Speaker {
    /// Opens the device on a thread of its own, so that a slow sound server holds nothing up.
    pub fn open() -> Self {
        let (sender, cues) = mpsc::channel::<(Instant, Cue)>();
        let serve = move || {
            let (_stream, mixer) = device::open()?;
            let mut waiting = Vec::<(Instant, Cue)>::new();
            loop {
                let next = waiting
                    .iter()
                    .map(|(due, _)| due.saturating_duration_since(Instant::now()))
                    .min();
                match cues.recv_timeout(next.unwrap_or(Duration::MAX)) {
                    Ok(cue) => waiting.push(cue),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return Some(()),
                }
                for (_, cue) in waiting.extract_if(.., |(due, _)| *due <= Instant::now()) {
                    mixer.lock().ok()?.play(&cue);
                }
            }
        };
        // Without a thread there is no sound, as without a device.
        drop(std::thread::Builder::new().name("tradepost-sound".into()).spawn(serve));
        Self(sender)
    }

    /// Plays each cue when it is due, given the screen's clock.
    pub fn play(&mut self, cues: &[Cue], now_ms: f64) {
        for cue in cues {
            let delay =
                Duration::try_from_secs_f64((cue.at_ms() - now_ms) / 1000.0).unwrap_or_default();
            drop(self.0.send((Instant::now() + delay, cue.clone())));
        }
    }
}
