//! The microphone. It is open only while it is wanted, and its samples go nowhere but to the ear.

use std::{
    sync::mpsc::{self, Receiver, SyncSender},
    thread,
    time::{Duration, Instant},
};

use hullsong_sound::{Ear, Hum};
use hullsong_ui::Signal;
use kira::backend::cpal::cpal::{
    self, ErrorKind,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use crate::audio::hush_alsa;

/// The hundredths of a second that may wait. Later ones are dropped.
const BACKLOG: usize = 128;
const TIMING: Timing =
    Timing { silence: Duration::from_secs(2), retry: Duration::from_millis(500) };

#[derive(Clone, Copy)]
struct Timing {
    /// A stream that sends nothing for this long has ended.
    silence: Duration,
    /// The wait before each attempt to reopen.
    retry: Duration,
}

/// What a stream's callbacks report.
enum StreamEvent {
    Heard(Hum),
    Failed(ErrorKind),
}

/// What the listening thread reports.
enum Report {
    Heard(Hum),
    /// The stream has ended, and one more will be tried before the player is troubled.
    Reopening,
    Lost,
}

#[derive(Default)]
pub(crate) struct Microphone(Option<Receiver<Report>>);

impl Microphone {
    /// Opens or closes it as `is_wanted` says, and returns what has been heard.
    pub(crate) fn poll(&mut self, is_wanted: bool) -> Vec<Signal> {
        if !is_wanted {
            self.0 = None;
            return Vec::new();
        }
        let reports = self.0.get_or_insert_with(|| {
            let (sender, reports) = mpsc::sync_channel(BACKLOG);
            thread::spawn(move || listen(open_stream, TIMING, &sender));
            reports
        });
        let signal = |report| match report {
            Report::Heard(hum) => Some(Signal::Heard(hum)),
            Report::Reopening => None,
            Report::Lost => Some(Signal::MicrophoneLost),
        };
        reports.try_iter().filter_map(signal).collect()
    }
}

/// Keeps a stream open until nobody takes the reports. cpal ends a stream for good when its device
/// is unplugged, the default device changes or the sample rate does.
fn listen<Stream>(
    mut open: impl FnMut(SyncSender<StreamEvent>) -> Option<Stream>,
    timing: Timing,
    reports: &SyncSender<Report>,
) {
    let mut has_failed = false;
    loop {
        let (sender, events) = mpsc::sync_channel(BACKLOG);
        if let Some(_stream) = open(sender) {
            while let Some(hum) = next_hum(&events, timing.silence) {
                has_failed = false;
                if reports.send(Report::Heard(hum)).is_err() {
                    return;
                }
            }
        }
        let report = if has_failed { Report::Lost } else { Report::Reopening };
        has_failed = true;
        thread::sleep(timing.retry);
        // This comes after the wait, so that a microphone that is no longer wanted stays closed.
        if reports.send(report).is_err() {
            return;
        }
    }
}

/// Returns nothing once the stream has ended.
fn next_hum(events: &Receiver<StreamEvent>, silence: Duration) -> Option<Hum> {
    let deadline = Instant::now() + silence;
    loop {
        match events.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()? {
            StreamEvent::Heard(hum) => return Some(hum),
            StreamEvent::Failed(
                ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied,
            ) => {}
            StreamEvent::Failed(_) => return None,
        }
    }
}

fn open_stream(events: SyncSender<StreamEvent>) -> Option<cpal::Stream> {
    hush_alsa();
    let device = cpal::default_host().default_input_device()?;
    let config = device.default_input_config().ok()?.config();
    let mut ear = Ear::new(config.sample_rate)?;
    let channels = usize::from(config.channels).max(1);
    let errors = events.clone();
    let on_error = move |error: cpal::Error| _ = errors.try_send(StreamEvent::Failed(error.kind()));
    let on_samples = move |samples: &[f32], _: &_| {
        for frame in samples.chunks(channels) {
            if let Some(hum) = ear.hear(frame.iter().sum::<f32>() / channels as f32) {
                events.try_send(StreamEvent::Heard(hum)).ok();
            }
        }
    };
    let stream =
        device.build_input_stream(config, on_samples, on_error, Some(TIMING.silence)).ok()?;
    stream.play().ok()?;
    Some(stream)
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

/// These run just above cpal, with the events that its source says it sends: `StreamInvalidated`
/// when the rate or the default device changes, `DeviceNotAvailable` when the device is unplugged,
/// and `Xrun` when samples were lost and the stream goes on.
#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;

    const QUICK: Timing = Timing { silence: Duration::from_millis(5), retry: Duration::ZERO };

    /// What each attempt to open gives: no device, or a stream that sends some events and stalls.
    type Attempt = Option<Vec<StreamEvent>>;

    fn hum() -> StreamEvent {
        StreamEvent::Heard(Hum::default())
    }

    /// The reports of some attempts, after which the microphone is no longer wanted.
    fn reports_of(attempts: Vec<Attempt>) -> Vec<&'static str> {
        let (sender, receiver) = mpsc::sync_channel(BACKLOG);
        let mut receiver = Some(receiver);
        let mut attempts = attempts.into_iter();
        let mut reports = Vec::new();
        let streams = Rc::new(());
        let open = |events: SyncSender<StreamEvent>| {
            assert_eq!(Rc::strong_count(&streams), 1, "the last stream is still open");
            let attempt = attempts.next().unwrap_or_else(|| {
                let receiver = receiver.take().expect("it is not reopened once it is unwanted");
                reports.extend(receiver.try_iter());
                Some(vec![hum()])
            });
            attempt?.into_iter().for_each(|event| events.send(event).unwrap());
            Some((events, streams.clone()))
        };
        listen(open, QUICK, &sender);
        assert_eq!(Rc::strong_count(&streams), 1, "an unwanted stream is still open");
        let name = |report| match report {
            Report::Heard(_) => "heard",
            Report::Reopening => "reopening",
            Report::Lost => "lost",
        };
        reports.into_iter().map(name).collect()
    }

    #[test]
    fn a_stream_that_ends_or_stalls_is_reopened_without_a_complaint() {
        let invalidated = vec![hum(), StreamEvent::Failed(ErrorKind::StreamInvalidated), hum()];
        let overrun = vec![hum(), StreamEvent::Failed(ErrorKind::Xrun), hum()];
        assert_eq!(
            reports_of(vec![Some(invalidated), Some(overrun), Some(vec![hum()])]),
            ["heard", "reopening", "heard", "heard", "reopening", "heard", "reopening"]
        );
    }

    #[test]
    fn an_unplugged_microphone_is_lost_until_it_is_plugged_in_again() {
        let unplugged = vec![hum(), StreamEvent::Failed(ErrorKind::DeviceNotAvailable)];
        assert_eq!(
            reports_of(vec![Some(unplugged), None, None, Some(vec![hum()])]),
            ["heard", "reopening", "lost", "lost", "heard", "reopening"]
        );
    }
}
