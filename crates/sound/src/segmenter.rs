//! From frames to tones. A note runs until a gap or a step in pitch, and is the pitch that it
//! settles on: a slide into it or a sag out of it is part of the same note.
//!
//! Lengths are in frames, and pitches in semitones above 1 Hz.

use std::{collections::VecDeque, ops::Range};

use crate::{
    Tone,
    analyser::{FRAME_S, Frame},
    contour::{VIBRATO_FRAMES, longest_plateau, mean, median, rise, semitones_between},
    timbre::Timbre,
};

/// A level below this share of the recent peak is a gap.
const GAP: f32 = 0.4;
/// What is left of the recent peak after a frame. It falls more slowly than a room's echo.
const PEAK_DECAY: f32 = 0.96;
/// A note goes on through noise that hides its pitch for this long.
const LONGEST_DROPOUT: usize = 15;
/// Pitches that differ by `STEP` over this many frames on each side are two slurred notes. That is
/// faster than a slide or a vibrato moves.
const STEP_SIDE: usize = 12;
const STEP: f32 = 1.3;
/// A leap this near to an octave is the same note.
const OCTAVE_SLIP: f32 = 0.9;
/// Any other leap this large is believed once it has lasted. A drum or a bass under the voice makes
/// the detector drop to a subharmonic for a frame or two.
const LEAP: f32 = 4.0;
const SHORTEST_LEAP: usize = 5;
/// A voice that has moved this far from a tone that was told, however slowly, is on another note.
const DEPARTURE: f32 = 1.25;
const SHORTEST_TONE: usize = 12;
/// A slurred note must be longer, or a scoop into a note or a fall out of one would count.
const SHORTEST_SLURRED: usize = 16;
/// What has moved this far toward a step already is a scoop.
const SCOOP: f32 = 0.7;
/// A note has settled where it stays within a band this wide.
const PLATEAU_WIDTH: f32 = 0.6;
/// A plateau whose halves differ by more than this is part of a glide.
const GLIDE: f32 = 0.85;
/// A note that goes on is told once it has been this steady for this long, which no slide is.
const CERTAIN_WIDTH: f32 = 0.35;
const CERTAIN_LENGTH: usize = 40;
/// And an unsteady one once it has lasted this long.
const LONGEST_WAIT: usize = 100;
/// A breath is this long, and has a voice in it for less than `FALSE_START`.
const BREATH: usize = 50;
const FALSE_START: usize = 14;
/// A note may begin roughly for this long before its pitch is clear, which does not spoil a breath.
const LONGEST_ONSET: usize = 30;
/// What is below this share of a tone's level is not the singer's voice.
const BACKGROUND: f32 = 0.25;
/// How much of what came before a note is remembered.
const HISTORY: usize = 100;

/// Finds the tones in one stream of frames.
#[derive(Default)]
pub(crate) struct Segmenter {
    /// It follows the level up at once, and down slowly.
    peak: f32,
    /// The frames with a pitch of the note that is sounding.
    note: Vec<Frame>,
    pitches: Vec<f32>,
    /// The frames since a leap that is not believed yet, with their pitches.
    leap: Vec<(Frame, f32)>,
    /// The pitch of the note, once it has been told.
    told: Option<f32>,
    /// Whether that note began with no gap before it.
    is_slurred: bool,
    /// How long it is since a frame had a pitch.
    dropout: usize,
    /// The frames before that note.
    history: VecDeque<Frame>,
    /// How many of them came after the last tone.
    since_tone: usize,
}

impl Segmenter {
    /// Takes the frame that ends at `at_s`, and returns a tone that has become certain.
    pub(crate) fn push(&mut self, frame: Frame, at_s: f64) -> Option<Tone> {
        let is_gap = frame.level < GAP * self.peak;
        self.peak = frame.level.max(self.peak * PEAK_DECAY);
        let Some(hz) = frame.hz.filter(|_| !is_gap) else {
            self.dropout = self.dropout.saturating_add(1);
            let has_ended = is_gap || self.dropout > LONGEST_DROPOUT;
            let tone = if has_ended { self.end_note(self.note.len(), at_s) } else { None };
            self.remember(frame);
            return tone;
        };
        self.dropout = 0;
        if !self.extend_note(frame, 12.0 * hz.log2()) {
            return None;
        }
        if let Some(step) = self.step() {
            return self.end_note(step, at_s);
        }
        if let Some(told) = self.told {
            self.follow_told_note(told, at_s);
            return None;
        }
        self.tell_early(at_s)
    }

    pub(crate) fn finish(mut self, at_s: f64) -> Option<Tone> {
        self.end_note(self.note.len(), at_s)
    }

    /// Adds a frame to the note, unless it is held back as a possible glitch.
    fn extend_note(&mut self, frame: Frame, pitch: f32) -> bool {
        let recent = last(&self.pitches, SHORTEST_LEAP);
        let reference = if recent.is_empty() { pitch } else { median(recent) };
        // A detector slips by an octave now and then, and a singer may.
        let interval = semitones_between(reference, pitch);
        let pitch = if interval.abs() < OCTAVE_SLIP { reference + interval } else { pitch };
        if (pitch - reference).abs() < LEAP {
            self.leap.clear();
        } else if self.leap.len() + 1 < SHORTEST_LEAP {
            self.leap.push((frame, pitch));
            return false;
        }
        for (frame, pitch) in self.leap.drain(..).chain([(frame, pitch)]) {
            self.note.push(frame);
            self.pitches.push(pitch);
        }
        true
    }

    /// Where the voice has just stepped from one note to another, if it has.
    fn step(&self) -> Option<usize> {
        let step_at = |index: usize| {
            let around = self.pitches.get(index.checked_sub(STEP_SIDE)?..index + STEP_SIDE)?;
            let (before, after) = around.split_at(STEP_SIDE);
            Some(mean(after) - mean(before))
        };
        let index = self.pitches.len().checked_sub(STEP_SIDE + 1)?;
        let step = step_at(index)?;
        let steepest = STEP.max(step_at(index - 1)?.abs()).max(step_at(index + 1)?.abs());
        if step.abs() < steepest {
            return None;
        }
        // What is brief, or was on its way already, is a scoop into the note that follows.
        let before = &self.pitches[longest_plateau(&self.pitches[..index], PLATEAU_WIDTH)];
        let is_note = before.len() >= SHORTEST_SLURRED && rise(before) * step.signum() < SCOOP;
        (is_note || self.told.is_some()).then_some(index)
    }

    fn follow_told_note(&mut self, told: f32, at_s: f64) {
        let recent = last(&self.pitches, VIBRATO_FRAMES);
        if (mean(recent) - told).abs() > DEPARTURE {
            let away =
                recent.iter().rev().take_while(|&pitch| (pitch - told).abs() > DEPARTURE / 2.0);
            self.end_note(self.note.len() - away.count(), at_s);
        } else if self.note.len() > LONGEST_WAIT {
            self.note.remove(0);
            self.pitches.remove(0);
            // A long note may drift, and is still the same note.
            self.told = Some(mean(&self.pitches));
        }
    }

    fn tell_early(&mut self, at_s: f64) -> Option<Tone> {
        let recent = last(&self.pitches, CERTAIN_LENGTH);
        let is_certain = longest_plateau(recent, CERTAIN_WIDTH).len() == CERTAIN_LENGTH;
        if !is_certain && self.note.len() < LONGEST_WAIT {
            return None;
        }
        let Some(tone) = self.tone(self.note.len(), at_s) else {
            // It is a long glide, which may yet settle.
            return self.end_note(self.note.len() / 2, at_s);
        };
        self.told = Some(mean(recent));
        Some(tone)
    }

    /// Ends the note after `length` frames. Any that follow begin the next.
    fn end_note(&mut self, length: usize, at_s: f64) -> Option<Tone> {
        let was_told = self.told.take().is_some();
        let tone = if was_told { None } else { self.tone(length, at_s) };
        self.pitches.drain(..length);
        self.leap.clear();
        self.is_slurred = !self.pitches.is_empty();
        let frames: Vec<Frame> = self.note.drain(..length).collect();
        frames.into_iter().for_each(|frame| self.remember(frame));
        if was_told || tone.is_some() {
            self.since_tone = 0;
        }
        tone
    }

    fn remember(&mut self, frame: Frame) {
        if self.history.len() == HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(frame);
        self.since_tone = (self.since_tone + 1).min(HISTORY);
    }

    /// The tone that the first `length` frames of the note settle on, if they do.
    fn tone(&self, length: usize, at_s: f64) -> Option<Tone> {
        let shortest = if self.is_slurred { SHORTEST_SLURRED } else { SHORTEST_TONE };
        let plateau =
            settled(&self.pitches[..length]).filter(|plateau| plateau.len() >= shortest)?;
        let pitches = &self.pitches[plateau.clone()];
        let frames = &self.note[plateau];
        let level = frames.iter().map(|frame| frame.level).sum::<f32>() / frames.len() as f32;
        // The end of a slide may reach into the plateau, so the pitch is taken from its later part.
        let hz = (median(last(pitches, CERTAIN_LENGTH * 3 / 4)) / 12.0).exp2();
        // The contour stays in the octave of its first frame, which may have been a slip.
        let sung_hz = median(&Vec::from_iter(frames.iter().filter_map(|frame| frame.hz)));
        let timbres = |frames: &[Frame]| Vec::from_iter(frames.iter().map(|frame| frame.timbre));
        let is_loud = |frame: &&Frame| frame.level > BACKGROUND * level;
        let is_voice = |frame: &&Frame| frame.is_voiced && is_loud(frame);
        let before = self.history.iter().rev();
        let since_tone = before.clone().take(self.since_tone);
        let onset = since_tone.clone().take(LONGEST_ONSET).take_while(is_loud).count();
        Some(Tone {
            hz: hz * (sung_hz / hz).log2().round().exp2(),
            at_s,
            level,
            held_s: frames.len() as f32 * FRAME_S,
            timbre: Timbre::mean(&timbres(frames)),
            timbre_change_db: Timbre::spread(&timbres(&self.note[..length])),
            chatter_s: since_tone.filter(is_voice).count() as f32 * FRAME_S,
            is_after_breath: before.skip(onset).take(BREATH).filter(is_voice).count() < FALSE_START,
        })
    }
}

/// The stretch of a note in which its pitch has settled. A glide has none.
fn settled(pitches: &[f32]) -> Option<Range<usize>> {
    let plateau = longest_plateau(pitches, PLATEAU_WIDTH);
    // Smoothing can hide a quick scoop at the start of a short note.
    let after_scoop = plateau.start + plateau.len() / 3..plateau.end;
    [(plateau, GLIDE), (after_scoop, GLIDE * 2.0 / 3.0)]
        .into_iter()
        .find(|(stretch, glide)| rise(&pitches[stretch.clone()]).abs() <= *glide)
        .map(|(stretch, _)| stretch)
}

fn last(pitches: &[f32], count: usize) -> &[f32] {
    &pitches[pitches.len().saturating_sub(count)..]
}
