//! From keys, buttons and humming to notes and songs.

use hullsong_ship::{Note, Song};
use hullsong_sound::{PitchReading, SongRecogniser};

use crate::{
    Request,
    input::{Action, Device},
};

/// The action that plays each of `Note::ALL`.
pub(crate) const NOTE_ACTIONS: [Action; 4] =
    [Action::Note1, Action::Note2, Action::Note3, Action::Note4];
/// A button that is held for longer than this was not tapped.
const TAP_S: f32 = 0.3;
/// The microphone is ignored for this long after the game plays a note, which it could pick up.
const ECHO_S: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MicrophoneState {
    Closed,
    Open,
    /// A microphone is wanted, and none answers.
    Missing,
}

#[derive(Debug, Default)]
pub(crate) struct Singing {
    /// Whether the microphone is wanted now.
    is_listening: bool,
    /// Whether the microphone is lost. It outlasts a pause, so that one loss is reported once.
    is_microphone_missing: bool,
    /// How long the button of the notes' layer has been down, while it may still be a tap.
    tap_s: Option<f32>,
    /// How much longer a note of the game's own rings, which the microphone may pick up.
    echo_s: f32,
    pub(crate) recogniser: SongRecogniser,
    /// What the microphone heard last.
    pub(crate) reading: PitchReading,
    pub(crate) last_hummed: Option<Song>,
}

impl Singing {
    /// What a press in flight asks for, if it is about songs.
    pub(crate) fn press(&mut self, action: Action, device: Device) -> Option<Request> {
        if let Some(index) = NOTE_ACTIONS.iter().position(|&note| note == action) {
            self.tap_s = None;
            return Some(Request::Note(Note::ALL[index]));
        }
        if action == Action::NoteLayer && device == Device::Pad {
            self.tap_s = Some(0.0);
        }
        (action == Action::Reprise).then_some(Request::Reprise)
    }

    /// The button that puts the notes on the face buttons has come up. Returns whether it was only
    /// tapped, which asks for the last song again.
    pub(crate) fn release_note_layer(&mut self) -> bool {
        self.tap_s.take().is_some()
    }

    pub(crate) fn expect_echo(&mut self) {
        self.echo_s = ECHO_S;
    }

    pub(crate) fn age(&mut self, seconds: f32) {
        self.echo_s = (self.echo_s - seconds).max(0.0);
        self.tap_s = self.tap_s.map(|held_s| held_s + seconds).filter(|&held_s| held_s < TAP_S);
    }

    pub(crate) fn microphone(&self) -> MicrophoneState {
        match (self.is_listening, self.is_microphone_missing) {
            (false, _) => MicrophoneState::Closed,
            (true, false) => MicrophoneState::Open,
            (true, true) => MicrophoneState::Missing,
        }
    }

    pub(crate) fn set_listening(&mut self, is_listening: bool) {
        self.is_listening = is_listening;
        if !is_listening {
            self.forget_humming();
        }
    }

    pub(crate) fn lose_microphone(&mut self) {
        self.is_microphone_missing = true;
        self.forget_humming();
    }

    fn forget_humming(&mut self) {
        self.recogniser = SongRecogniser::default();
        self.reading = PitchReading::default();
    }

    /// Takes in what the microphone hears, and returns the song that it completes.
    pub(crate) fn hear(&mut self, reading: PitchReading) -> Option<Song> {
        self.is_microphone_missing = false;
        if !self.is_listening {
            return None;
        }
        self.reading = reading;
        self.recogniser.expire(reading.at_s);
        let song = self.recogniser.push(reading.tone.filter(|_| self.echo_s == 0.0)?)?;
        self.last_hummed = Some(song);
        Some(song)
    }
}
