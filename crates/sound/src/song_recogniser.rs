//! Turns tones into songs: one tone sets the root, and the next three are the notes.

use hullsong_ship::{Note, Song};

use crate::{Tone, contour::semitones_between, tone::speech_score};

/// Tones farther apart than this do not belong to one song.
const MAX_PAUSE_S: f64 = 3.0;
/// A root must be held for longer than the shortest syllables of speech.
const MIN_ROOT_S: f32 = 0.155;
/// A tone below this share of the last one's level is an echo, or something else in the room.
const MIN_LEVEL_RATIO: f32 = 0.15;
/// Tones whose [`speech_score`] is above this are taken for speech.
const MAX_SPEECH_SCORE: f32 = 4.0;
/// An unfinished song may score higher, since its later notes may make up for one rough note.
const MAX_PARTIAL_SPEECH_SCORE: f32 = 5.0;
const NOTES_IN_A_SONG: usize = 3;
/// The notes are at least two semitones apart, so this is as far as a tone can be from its note.
const TOLERANCE_SEMITONES: f32 = 1.0;

/// The note that `hz` matches above `root_hz`, in any octave, if it matches one.
pub fn note_of(hz: f32, root_hz: f32) -> Option<Note> {
    let semitones = 12.0 * (hz / root_hz).log2();
    Note::ALL
        .into_iter()
        .find(|note| semitones_between(note.semitones(), semitones).abs() < TOLERANCE_SEMITONES)
}

/// Recognises songs in a sequence of hummed tones, and rejects speech.
#[derive(Clone, Debug, Default)]
pub struct SongRecogniser {
    /// A root that was given in advance. Without one, each song begins with a hummed root.
    fixed_root_hz: Option<f32>,
    /// The tones of the song so far, beginning with the root if that is hummed.
    tones: Vec<Tone>,
    notes: Vec<Note>,
}

impl SongRecogniser {
    /// A recogniser with a fixed root, so that the singer hums only the three notes.
    pub fn with_root(hz: f32) -> Self {
        Self { fixed_root_hz: Some(hz), ..Self::default() }
    }

    /// The root's pitch, once it has been given or hummed.
    pub fn root_hz(&self) -> Option<f32> {
        self.fixed_root_hz.or(self.tones.first().map(|root| root.hz))
    }

    /// The notes of the song so far.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Drops the unfinished song if the singer has paused for too long by `now_s`.
    pub fn expire(&mut self, now_s: f64) {
        if self.tones.last().is_some_and(|last| !(0.0..=MAX_PAUSE_S).contains(&(now_s - last.at_s)))
        {
            self.reset();
        }
    }

    /// Takes a tone, and returns the song that it completes, if any.
    pub fn push(&mut self, tone: Tone) -> Option<Song> {
        self.expire(tone.at_s);
        if self.tones.last().is_some_and(|last| tone.level < MIN_LEVEL_RATIO * last.level) {
            return None;
        }
        self.tones.push(tone);
        self.notes = self.notes_if_sung().unwrap_or_else(|| self.restart_with(tone));
        let song = Song(*self.notes.first_chunk()?);
        self.reset();
        Some(song)
    }

    /// The notes of the tones so far, unless they are speech or not the start of a song.
    fn notes_if_sung(&self) -> Option<Vec<Note>> {
        let root_hz = self.root_hz()?;
        let tones = if self.fixed_root_hz.is_some() {
            &self.tones[..]
        } else {
            let (root, tones) = self.tones.split_first()?;
            (root.is_after_breath && root.held_s >= MIN_ROOT_S).then_some(tones)?
        };
        let limit = if tones.len() == NOTES_IN_A_SONG {
            MAX_SPEECH_SCORE
        } else {
            MAX_PARTIAL_SPEECH_SCORE
        };
        if speech_score(&self.tones) > limit {
            return None;
        }
        tones.iter().map(|tone| note_of(tone.hz, root_hz)).collect()
    }

    /// Drops the song so far, and begins another if `tone` can start one.
    fn restart_with(&mut self, tone: Tone) -> Vec<Note> {
        self.tones = vec![tone];
        let notes = self.notes_if_sung();
        if notes.is_none() {
            self.tones.clear();
        }
        notes.unwrap_or_default()
    }

    fn reset(&mut self) {
        self.tones.clear();
        self.notes.clear();
    }
}
