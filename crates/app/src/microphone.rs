//! The microphone. It is open only while it is wanted, and its samples go only to the pitch
//! tracker.

use std::{
    sync::mpsc::{self, Receiver, SyncSender},
    thread,
    time::{Duration, Instant},
};

use hullsong_sound::{PitchReading, PitchTracker};
use hullsong_ui::InputEvent;
use kira::backend::cpal::cpal::{
    self, ErrorKind,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use crate::audio::silence_alsa_errors;

/// How many readings of pitch, each a hundredth of a second, may wait. Later ones are dropped.
const MAX_QUEUED_READINGS: usize = 128;
const TIMING: Timing = Timing {
    silence: Duration::from_secs(2),
    closing: Duration::from_secs(1),
    retry: Duration::from_millis(500),
};

#[derive(Clone, Copy)]
struct Timing {
    /// A stream that sends nothing for this long has ended.
    silence: Duration,
    /// The longest wait for a stream to close.
    closing: Duration,
    /// The wait before each attempt to reopen.
    retry: Duration,
}

/// What a stream's callbacks report.
enum StreamEvent {
    Heard(PitchReading),
    Failed(ErrorKind),
}

/// What the listening thread reports.
enum Report {
    Heard(PitchReading),
    /// The stream has ended, and another will be tried before the player is told.
    Reopening,
    /// Reopening has failed too. It is tried again all the same.
    Lost,
}

#[derive(Default)]
pub(crate) struct Microphone {
    /// `None` while the microphone is closed. Dropping the receiver ends the listening thread.
    reports: Option<Receiver<Report>>,
}

impl Microphone {
    /// Opens or closes the microphone as `is_wanted` says, and returns what has been heard.
    pub(crate) fn poll(&mut self, is_wanted: bool) -> Vec<InputEvent> {
        if !is_wanted {
            self.reports = None;
            return Vec::new();
        }
        let reports = self.reports.get_or_insert_with(|| {
            let (sender, reports) = mpsc::sync_channel(MAX_QUEUED_READINGS);
            thread::spawn(move || listen(open_stream, TIMING, &sender));
            reports
        });
        let input = |report| match report {
            Report::Heard(hum) => Some(InputEvent::Heard(hum)),
            Report::Reopening => None,
            Report::Lost => Some(InputEvent::MicrophoneLost),
        };
        reports.try_iter().filter_map(input).collect()
    }
}

/// Keeps a stream open until the receiver of `reports` is dropped. cpal ends a stream for good when its
/// device is unplugged, or when the default device or the sample rate changes.
fn listen<Stream: Send + 'static>(
    mut open: impl FnMut(SyncSender<StreamEvent>) -> Option<Stream>,
    timing: Timing,
    reports: &SyncSender<Report>,
) {
    let mut has_failed = false;
    loop {
        let (sender, events) = mpsc::sync_channel(MAX_QUEUED_READINGS);
        if let Some(stream) = open(sender) {
            while let Some(hum) = next_hum(&events, timing.silence) {
                has_failed = false;
                if reports.send(Report::Heard(hum)).is_err() {
                    return;
                }
            }
            close(stream, timing.closing);
        }
        let report = if has_failed { Report::Lost } else { Report::Reopening };
        has_failed = true;
        thread::sleep(timing.retry);
        // Sending after the wait finds out whether the microphone is still wanted before it reopens.
        if reports.send(report).is_err() {
            return;
        }
    }
}

/// Closes a `stream`, or gives up on it after a `timeout`. PulseAudio's library can deadlock when its
/// server dies, and the stream then never closes.
fn close(stream: impl Send + 'static, timeout: Duration) {
    let (closed, wait) = mpsc::channel::<()>();
    thread::spawn(move || drop((stream, closed)));
    wait.recv_timeout(timeout).ok();
}

/// Waits for the next reading, and returns `None` once the stream has ended.
fn next_hum(events: &Receiver<StreamEvent>, silence: Duration) -> Option<PitchReading> {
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
    silence_alsa_errors();
    let device = cpal::default_host().default_input_device()?;
    let config = device.default_input_config().ok()?.config();
    let mut tracker = PitchTracker::new(config.sample_rate)?;
    let channels = usize::from(config.channels).max(1);
    let errors = events.clone();
    let on_error = move |error: cpal::Error| _ = errors.try_send(StreamEvent::Failed(error.kind()));
    let on_samples = move |samples: &[f32], _: &_| {
        for frame in samples.chunks(channels) {
            if let Some(hum) = tracker.push(frame.iter().sum::<f32>() / channels as f32) {
                events.try_send(StreamEvent::Heard(hum)).ok();
            }
        }
    };
    let stream =
        device.build_input_stream(config, on_samples, on_error, Some(TIMING.silence)).ok()?;
    stream.play().ok()?;
    Some(stream)
}

/// For `doctor`: describes the default input device without listening to it.
pub(crate) fn diagnose() -> Result<String, String> {
    silence_alsa_errors();
    let device = cpal::default_host().default_input_device();
    let config = device
        .and_then(|device| device.default_input_config().ok())
        .ok_or("none was found. Songs are played by keys or a gamepad")?;
    Ok(format!("{} Hz. It is off until you turn it on in Options", config.sample_rate()))
}

/// These tests replace cpal, and send the events that its source shows it to send:
/// `StreamInvalidated` when the rate or the default device changes, `DeviceNotAvailable` when the
/// device is unplugged, and `Xrun` when samples were lost and the stream goes on.
#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    const QUICK: Timing = Timing {
        silence: Duration::from_millis(5),
        closing: Duration::from_secs(60),
        retry: Duration::ZERO,
    };

    /// What each attempt to open gives: no device, or a stream that sends some events and stalls.
    type Attempt = Option<Vec<StreamEvent>>;

    fn hum() -> StreamEvent {
        StreamEvent::Heard(PitchReading::default())
    }

    /// The reports that these `attempts` give. After the last, the microphone is no longer wanted.
    fn reports_of(attempts: Vec<Attempt>) -> Vec<&'static str> {
        let (sender, receiver) = mpsc::sync_channel(MAX_QUEUED_READINGS);
        let mut receiver = Some(receiver);
        let mut attempts = attempts.into_iter();
        let mut reports = Vec::new();
        let streams = Arc::new(());
        let open = |events: SyncSender<StreamEvent>| {
            assert_eq!(Arc::strong_count(&streams), 1, "the last stream is still open");
            let attempt = attempts.next().unwrap_or_else(|| {
                let receiver = receiver.take().expect("it is not reopened once it is unwanted");
                reports.extend(receiver.try_iter());
                Some(vec![hum()])
            });
            for event in attempt? {
                events.send(event).unwrap();
            }
            Some((events, streams.clone()))
        };
        listen(open, QUICK, &sender);
        assert_eq!(Arc::strong_count(&streams), 1, "an unwanted stream is still open");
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

    #[test]
    fn a_stream_that_never_closes_does_not_keep_the_next_from_opening() {
        struct Stuck(Receiver<()>);
        impl Drop for Stuck {
            fn drop(&mut self) {
                self.0.recv().ok();
            }
        }
        let (_release, stuck) = mpsc::channel();
        let mut stream = Some(Stuck(stuck));
        let (sender, reports) = mpsc::sync_channel(MAX_QUEUED_READINGS);
        let timing = Timing { closing: Duration::ZERO, ..QUICK };
        thread::spawn(move || listen(|_| stream.take(), timing, &sender));
        let attempts = [(); 2].map(|()| reports.recv_timeout(QUICK.closing));
        assert!(matches!(attempts, [Ok(Report::Reopening), Ok(Report::Lost)]));
    }
}
