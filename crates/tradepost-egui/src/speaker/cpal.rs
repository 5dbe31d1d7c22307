use std::sync::{Arc, Mutex};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use tradepost_screen::Mixer;

/// A stream that plays for as long as it is kept, and the mixer that feeds it.
pub(super) fn open() -> Option<(impl Sized, Arc<Mutex<Mixer>>)> {
    let device = cpal::default_host().default_output_device()?;
    let config: cpal::StreamConfig = device.default_output_config().ok()?.into();
    let mixer = Arc::new(Mutex::new(Mixer::new(config.sample_rate)));
    let (source, channels) = (Arc::clone(&mixer), usize::from(config.channels).max(1));
    // The default devices of CoreAudio and WASAPI both take floats.
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        let Ok(mut mixer) = source.lock() else { return };
        samples.chunks_mut(channels).for_each(|frame| frame.fill(mixer.next_sample()));
    };
    let stream = device.build_output_stream(config, fill, |_| {}, None).ok()?;
    stream.play().ok()?;
    Some((stream, mixer))
}
