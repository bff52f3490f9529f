//! From tones to songs: one tone sets the root, and the next three are the notes.

use hullsong_ship::{Note, Song};

use crate::{Tone, contour::semitones_between, tone::speech_score};

/// Tones farther apart than this are not of one song.
const PATIENCE_S: f64 = 3.0;
/// A root is longer than the shortest syllables.
const ROOT_S: f32 = 0.155;
/// A tone below this share of the last one's level is an echo, or something else in the room.
const FAINT: f32 = 0.15;
/// Tones whose [`speech_score`] is above this are talk. Those that are only the start of a song get
/// more room, since the rest may make up for one rough note.
const TALK_SCORE: f32 = 4.0;
const TALK_SCORE_SO_FAR: f32 = 5.0;
const NOTES_IN_A_SONG: usize = 3;
/// The notes are at least two semitones apart, so this is as far as a tone can be from its own.
const TOLERANCE: f32 = 1.0;

/// The note that a pitch is, in any octave, if it is one.
pub fn note_of(hz: f32, root_hz: f32) -> Option<Note> {
    let above = 12.0 * (hz / root_hz).log2();
    Note::ALL.into_iter().find(|note| semitones_between(note.semitones(), above).abs() < TOLERANCE)
}

/// Follows a singer through a song.
#[derive(Clone, Debug, Default)]
pub struct Listener {
    /// A root that needs no humming.
    given_hz: Option<f32>,
    /// The tones of the song so far, beginning with the root if that is hummed.
    tones: Vec<Tone>,
    notes: Vec<Note>,
}

impl Listener {
    /// One who knows the root already.
    pub fn with_root(hz: f32) -> Self {
        Self { given_hz: Some(hz), ..Self::default() }
    }

    /// The root, once there is one.
    pub fn root_hz(&self) -> Option<f32> {
        self.given_hz.or(self.tones.first().map(|root| root.hz))
    }

    /// The notes of the song so far.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Gives up on a song that has not gone on by this time.
    pub fn wait_until(&mut self, now_s: f64) {
        if self.tones.last().is_some_and(|last| !(0.0..=PATIENCE_S).contains(&(now_s - last.at_s)))
        {
            self.start_over();
        }
    }

    /// Takes a tone, and returns the song that it ends.
    pub fn hear(&mut self, tone: Tone) -> Option<Song> {
        self.wait_until(tone.at_s);
        if self.tones.last().is_some_and(|last| tone.level < FAINT * last.level) {
            return None;
        }
        self.tones.push(tone);
        self.notes = self.notes_if_sung().unwrap_or_else(|| self.begin_again(tone));
        let song = Song(*self.notes.first_chunk()?);
        self.start_over();
        Some(song)
    }

    /// The notes of the tones so far, unless they are talk or not the start of a song.
    fn notes_if_sung(&self) -> Option<Vec<Note>> {
        let root_hz = self.root_hz()?;
        let tones = if self.given_hz.is_some() {
            &self.tones[..]
        } else {
            let (root, tones) = self.tones.split_first()?;
            (root.is_after_breath && root.held_s >= ROOT_S).then_some(tones)?
        };
        let limit = if tones.len() == NOTES_IN_A_SONG { TALK_SCORE } else { TALK_SCORE_SO_FAR };
        if speech_score(&self.tones) > limit {
            return None;
        }
        tones.iter().map(|tone| note_of(tone.hz, root_hz)).collect()
    }

    /// Drops the song so far, and begins another with `tone` if it can.
    fn begin_again(&mut self, tone: Tone) -> Vec<Note> {
        self.tones = vec![tone];
        let notes = self.notes_if_sung();
        if notes.is_none() {
            self.tones.clear();
        }
        notes.unwrap_or_default()
    }

    fn start_over(&mut self) {
        self.tones.clear();
        self.notes.clear();
    }
}
