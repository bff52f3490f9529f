//! From tones to songs: one tone sets the root, and the next three are the notes.

use hullsong_ship::{Note, Song};

use crate::{Tone, ear::semitones_between};

/// Tones farther apart than this are not of one song.
const PATIENCE_S: f64 = 3.0;
/// A root comes after a breath, which the middle of a sentence does not.
const BREATH_S: f32 = 0.4;
/// And it is longer than most syllables.
const ROOT_S: f32 = 0.17;
/// The notes are at least two semitones apart, so this is as far as a tone can be from its own.
const TOLERANCE: f32 = 1.0;

/// The note that a pitch is, in any octave, if it is one.
pub fn note_of(hz: f32, root_hz: f32) -> Option<Note> {
    let above = 12.0 * (hz / root_hz).log2();
    Note::ALL.into_iter().find(|it| semitones_between(it.semitones(), above).abs() < TOLERANCE)
}

/// Follows a singer through a song.
#[derive(Clone, Debug, Default)]
pub struct Listener {
    /// A root that needs no humming.
    given_hz: Option<f32>,
    hummed_hz: Option<f32>,
    notes: Vec<Note>,
    last_s: f64,
}

impl Listener {
    /// One who knows the root already.
    pub fn with_root(hz: f32) -> Self {
        Self { given_hz: Some(hz), ..Self::default() }
    }

    /// The root, once there is one.
    pub fn root_hz(&self) -> Option<f32> {
        self.given_hz.or(self.hummed_hz)
    }

    /// The notes of the song so far.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Gives up on a song that has not gone on by this time.
    pub fn wait_until(&mut self, now_s: f64) {
        if !(0.0..=PATIENCE_S).contains(&(now_s - self.last_s)) {
            self.start_over();
        }
    }

    /// Takes a tone, and returns the song that it ends. One that is no note begins again.
    pub fn hear(&mut self, tone: Tone) -> Option<Song> {
        self.wait_until(tone.at_s);
        self.last_s = tone.at_s;
        let Some(note) = self.root_hz().and_then(|root| note_of(tone.hz, root)) else {
            self.start_over();
            self.hummed_hz = (tone.after_s >= BREATH_S && tone.held_s >= ROOT_S).then_some(tone.hz);
            return None;
        };
        self.notes.push(note);
        let song = Song(*self.notes.first_chunk()?);
        self.start_over();
        Some(song)
    }

    fn start_over(&mut self) {
        self.hummed_hz = None;
        self.notes.clear();
    }
}
