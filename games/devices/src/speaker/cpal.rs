//! The default output of Windows and macOS, both of which mix in floats.

use super::desktop::{LINGER_SECONDS, Shared};
use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::time::Duration;

/// `None` if there is no device, or it fails.
pub(super) fn play_until_silent(mixer: &Shared) -> Option<()> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let (channels, rate, played) = (usize::from(config.channels), config.sample_rate, mixer.clone());
    let fill = move |frames: &mut [f32], _: &cpal::OutputCallbackInfo| played.lock().fill(frames, channels, rate);
    let (fail, failure) = sync_channel(1);
    let on_error = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied) {
            _ = fail.try_send(());
        }
    };
    let stream = device.build_output_stream(config, fill, on_error, None).ok()?;
    stream.play().ok()?;
    while mixer.lock().silent_seconds() < LINGER_SECONDS {
        (failure.recv_timeout(Duration::from_millis(250)) == Err(RecvTimeoutError::Timeout)).then_some(())?;
    }
    Some(())
}
