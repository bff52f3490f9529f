//! The microphone. It is open only while the player has it on, and its samples go nowhere but to
//! the ear.

use std::{sync::mpsc, time::Duration};

use hullsong_sound::Ear;
use hullsong_ui::Signal;
use kira::backend::cpal::cpal::{
    self,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use crate::audio::hush_alsa;

/// A device that sends nothing for this long has gone.
const PATIENCE: Duration = Duration::from_secs(2);
/// The hundredths of a second that may wait. Later ones are dropped.
const BACKLOG: usize = 128;

#[derive(Default)]
pub(crate) struct Microphone(Option<mpsc::Receiver<Signal>>);

impl Microphone {
    /// Opens or closes it as `is_wanted` says, and returns what has been heard.
    pub(crate) fn poll(&mut self, is_wanted: bool) -> Vec<Signal> {
        self.0.take_if(|_| !is_wanted);
        let open = || {
            let (sender, signals) = mpsc::sync_channel(BACKLOG);
            std::thread::spawn(move || {
                listen(&sender);
                sender.send(Signal::MicrophoneLost).ok();
            });
            signals
        };
        if is_wanted { self.0.get_or_insert_with(open).try_iter().collect() } else { Vec::new() }
    }
}

/// Returns once there is no device, or nobody to tell.
fn listen(signals: &mpsc::SyncSender<Signal>) -> Option<()> {
    hush_alsa();
    let device = cpal::default_host().default_input_device()?;
    let config = device.default_input_config().ok()?.config();
    let (mut ear, channels) = (Ear::new(config.sample_rate)?, usize::from(config.channels).max(1));
    let (sender, hums) = mpsc::sync_channel(BACKLOG);
    let on_samples = move |samples: &[f32], _: &_| {
        let mono =
            samples.chunks(channels).map(|frame| frame.iter().sum::<f32>() / channels as f32);
        mono.filter_map(|sample| ear.hear(sample)).for_each(|hum| _ = sender.try_send(hum));
    };
    let stream = device.build_input_stream(config, on_samples, |_| {}, Some(PATIENCE)).ok()?;
    stream.play().ok()?;
    loop {
        signals.send(Signal::Heard(hums.recv_timeout(PATIENCE).ok()?)).ok()?;
    }
}

/// For `doctor`, which does not listen.
pub(crate) fn check() -> Result<String, String> {
    hush_alsa();
    let config =
        cpal::default_host().default_input_device().and_then(|it| it.default_input_config().ok());
    config
        .map(|it| format!("{} Hz. It is off until you turn it on in Options", it.sample_rate()))
        .ok_or_else(|| "none was found. Songs are played by keys or a gamepad".into())
}
