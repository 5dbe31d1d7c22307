use bevy::prelude::*;
use tradepost::screen::Viewport;

pub(super) fn now_ms(time: &Time<Real>) -> f64 {
    time.elapsed_secs_f64() * 1000.0
}

pub(super) fn viewport(window: Option<&Window>) -> Viewport {
    let size = window.map(|window| window.physical_size().as_vec2());
    size.map_or_else(Viewport::default, |size| Viewport { width: size.x, height: size.y })
}
