//! Turns frames into tones. A note runs until a gap or a step in pitch, and is the pitch that it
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
const GAP_LEVEL_RATIO: f32 = 0.4;
/// What is left of the recent peak after a frame. It falls more slowly than a room's echo.
const PEAK_DECAY: f32 = 0.96;
/// A note goes on through noise that hides its pitch for this long.
const MAX_DROPOUT_FRAMES: usize = 15;
/// Pitches that differ by `STEP_SEMITONES` over this many frames on each side are two slurred
/// notes. That is faster than a slide or a vibrato moves.
const STEP_SIDE_FRAMES: usize = 12;
const STEP_SEMITONES: f32 = 1.3;
/// A leap this near to an octave is the same note.
const OCTAVE_SLIP_SEMITONES: f32 = 0.9;
/// A leap this large, other than an octave, counts only once it has lasted.
/// A drum or a bass under the voice makes
/// the detector drop to a subharmonic for a frame or two.
const LEAP_SEMITONES: f32 = 4.0;
const MIN_LEAP_FRAMES: usize = 5;
/// A voice that has moved this far from a tone that was reported, however slowly, is on another
/// note.
const NEW_NOTE_SEMITONES: f32 = 1.25;
const MIN_TONE_FRAMES: usize = 12;
/// A slurred note must be longer, or a scoop into a note or a fall out of one would count.
const MIN_SLURRED_FRAMES: usize = 16;
/// A stretch that has already moved this far toward a step is a scoop, or slide into the next note.
const SCOOP_SEMITONES: f32 = 0.7;
/// A note has settled where it stays within a band this wide.
const PLATEAU_WIDTH: f32 = 0.6;
/// A plateau whose halves differ by more than this is part of a glide.
const GLIDE_SEMITONES: f32 = 0.85;
/// A note that goes on is reported once it has stayed within `CERTAIN_WIDTH` for `CERTAIN_FRAMES`,
/// which no slide does.
const CERTAIN_WIDTH: f32 = 0.35;
const CERTAIN_FRAMES: usize = 40;
/// An unsteady note that goes on is reported once it has lasted this long.
const MAX_WAIT_FRAMES: usize = 100;
/// A breath is this long, and has a voice in it for less than `FALSE_START_FRAMES`.
const BREATH_FRAMES: usize = 50;
const FALSE_START_FRAMES: usize = 14;
/// A note may begin roughly for this long before its pitch is clear, which does not spoil a breath.
const MAX_ONSET_FRAMES: usize = 30;
/// Sound below this share of a tone's level is not the singer's voice.
const BACKGROUND_LEVEL_RATIO: f32 = 0.25;
/// The number of frames before a note that are kept, to look for a breath or for speech in them.
const HISTORY_FRAMES: usize = 100;

/// Finds the tones in one stream of frames.
#[derive(Default)]
pub(crate) struct Segmenter {
    /// The recent peak level, which rises at once and falls slowly.
    peak: f32,
    /// The frames of the current note that have a pitch.
    note: Vec<Frame>,
    /// The pitch of each frame in `note`.
    pitches: Vec<f32>,
    /// The frames since a leap that has not lasted long enough to count, with their pitches.
    leap: Vec<(Frame, f32)>,
    /// The pitch of the current note, once it has been reported as a tone.
    reported_pitch: Option<f32>,
    /// Whether the current note began with no gap before it.
    is_slurred: bool,
    /// The number of frames since one had a pitch.
    dropout: usize,
    /// The frames before the current note.
    history: VecDeque<Frame>,
    /// How many frames of `history` came after the last tone.
    since_tone: usize,
}

impl Segmenter {
    /// Takes the frame that ends at `at_s`, and returns a tone that has become certain.
    pub(crate) fn push(&mut self, frame: Frame, at_s: f64) -> Option<Tone> {
        let is_gap = frame.level < GAP_LEVEL_RATIO * self.peak;
        self.peak = frame.level.max(self.peak * PEAK_DECAY);
        let Some(hz) = frame.hz.filter(|_| !is_gap) else {
            self.dropout = self.dropout.saturating_add(1);
            let has_ended = is_gap || self.dropout > MAX_DROPOUT_FRAMES;
            let tone = if has_ended { self.end_note(self.note.len(), at_s) } else { None };
            self.push_history(frame);
            return tone;
        };
        self.dropout = 0;
        if !self.extend_note(frame, 12.0 * hz.log2()) {
            return None;
        }
        if let Some(step) = self.step() {
            return self.end_note(step, at_s);
        }
        if let Some(reported_pitch) = self.reported_pitch {
            self.follow_reported_note(reported_pitch, at_s);
            return None;
        }
        self.report_early(at_s)
    }

    pub(crate) fn finish(mut self, at_s: f64) -> Option<Tone> {
        self.end_note(self.note.len(), at_s)
    }

    /// Adds a frame to the note, and returns `false` if it is held back as a possible glitch.
    fn extend_note(&mut self, frame: Frame, pitch: f32) -> bool {
        let recent = last_n(&self.pitches, MIN_LEAP_FRAMES);
        let reference = if recent.is_empty() { pitch } else { median(recent) };
        // A detector slips by an octave now and then, and a singer may.
        let interval = semitones_between(reference, pitch);
        let pitch =
            if interval.abs() < OCTAVE_SLIP_SEMITONES { reference + interval } else { pitch };
        if (pitch - reference).abs() < LEAP_SEMITONES {
            self.leap.clear();
        } else if self.leap.len() + 1 < MIN_LEAP_FRAMES {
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
            let around =
                self.pitches.get(index.checked_sub(STEP_SIDE_FRAMES)?..index + STEP_SIDE_FRAMES)?;
            let (before, after) = around.split_at(STEP_SIDE_FRAMES);
            Some(mean(after) - mean(before))
        };
        let index = self.pitches.len().checked_sub(STEP_SIDE_FRAMES + 1)?;
        let step = step_at(index)?;
        let steepest = STEP_SEMITONES.max(step_at(index - 1)?.abs()).max(step_at(index + 1)?.abs());
        if step.abs() < steepest {
            return None;
        }
        // A stretch that is brief, or was already on its way, is a scoop into the next note.
        let before = &self.pitches[longest_plateau(&self.pitches[..index], PLATEAU_WIDTH)];
        let is_note =
            before.len() >= MIN_SLURRED_FRAMES && rise(before) * step.signum() < SCOOP_SEMITONES;
        (is_note || self.reported_pitch.is_some()).then_some(index)
    }

    /// Ends a note that has already been reported, once the voice moves away from its pitch.
    fn follow_reported_note(&mut self, reported_pitch: f32, at_s: f64) {
        let recent = last_n(&self.pitches, VIBRATO_FRAMES);
        if (mean(recent) - reported_pitch).abs() > NEW_NOTE_SEMITONES {
            let away = recent
                .iter()
                .rev()
                .take_while(|&pitch| (pitch - reported_pitch).abs() > NEW_NOTE_SEMITONES / 2.0);
            self.end_note(self.note.len() - away.count(), at_s);
        } else if self.note.len() > MAX_WAIT_FRAMES {
            self.note.remove(0);
            self.pitches.remove(0);
            // A long note may drift, and is still the same note.
            self.reported_pitch = Some(mean(&self.pitches));
        }
    }

    /// Reports a note that is still sounding, once its pitch is certain.
    fn report_early(&mut self, at_s: f64) -> Option<Tone> {
        let recent = last_n(&self.pitches, CERTAIN_FRAMES);
        let is_certain = longest_plateau(recent, CERTAIN_WIDTH).len() == CERTAIN_FRAMES;
        if !is_certain && self.note.len() < MAX_WAIT_FRAMES {
            return None;
        }
        let Some(tone) = self.tone(self.note.len(), at_s) else {
            // The note is a long glide, which may yet settle.
            return self.end_note(self.note.len() / 2, at_s);
        };
        self.reported_pitch = Some(mean(recent));
        Some(tone)
    }

    /// Ends the note after `length` frames. Any that follow begin the next.
    fn end_note(&mut self, length: usize, at_s: f64) -> Option<Tone> {
        let was_reported = self.reported_pitch.take().is_some();
        let tone = if was_reported { None } else { self.tone(length, at_s) };
        self.pitches.drain(..length);
        self.leap.clear();
        self.is_slurred = !self.pitches.is_empty();
        let frames: Vec<Frame> = self.note.drain(..length).collect();
        for frame in frames {
            self.push_history(frame);
        }
        if was_reported || tone.is_some() {
            self.since_tone = 0;
        }
        tone
    }

    fn push_history(&mut self, frame: Frame) {
        if self.history.len() == HISTORY_FRAMES {
            self.history.pop_front();
        }
        self.history.push_back(frame);
        self.since_tone = (self.since_tone + 1).min(HISTORY_FRAMES);
    }

    /// The tone that the first `length` frames of the note settle on, if they do.
    fn tone(&self, length: usize, at_s: f64) -> Option<Tone> {
        let shortest = if self.is_slurred { MIN_SLURRED_FRAMES } else { MIN_TONE_FRAMES };
        let plateau =
            settled_range(&self.pitches[..length]).filter(|plateau| plateau.len() >= shortest)?;
        let pitches = &self.pitches[plateau.clone()];
        let frames = &self.note[plateau];
        let level = frames.iter().map(|frame| frame.level).sum::<f32>() / frames.len() as f32;
        // The end of a slide may reach into the plateau, so the pitch is taken from its later part.
        let hz = (median(last_n(pitches, CERTAIN_FRAMES * 3 / 4)) / 12.0).exp2();
        // The contour stays in the octave of its first frame, which may have been a slip.
        let sung_hz = median(&Vec::from_iter(frames.iter().filter_map(|frame| frame.hz)));
        let timbres = |frames: &[Frame]| Vec::from_iter(frames.iter().map(|frame| frame.timbre));
        let is_loud = |frame: &&Frame| frame.level > BACKGROUND_LEVEL_RATIO * level;
        let is_voice = |frame: &&Frame| frame.is_voiced && is_loud(frame);
        let before = self.history.iter().rev();
        let since_tone = before.clone().take(self.since_tone);
        let onset = since_tone.clone().take(MAX_ONSET_FRAMES).take_while(is_loud).count();
        Some(Tone {
            hz: hz * (sung_hz / hz).log2().round().exp2(),
            at_s,
            level,
            held_s: frames.len() as f32 * FRAME_S,
            timbre: Timbre::mean(&timbres(frames)),
            timbre_change_db: Timbre::spread(&timbres(&self.note[..length])),
            speech_before_s: since_tone.filter(is_voice).count() as f32 * FRAME_S,
            is_after_breath: before.skip(onset).take(BREATH_FRAMES).filter(is_voice).count()
                < FALSE_START_FRAMES,
        })
    }
}

/// The stretch of a note in which its pitch has settled. A glide has none.
fn settled_range(pitches: &[f32]) -> Option<Range<usize>> {
    let plateau = longest_plateau(pitches, PLATEAU_WIDTH);
    // Smoothing can hide a quick scoop at the start of a short note.
    let after_scoop = plateau.start + plateau.len() / 3..plateau.end;
    [(plateau, GLIDE_SEMITONES), (after_scoop, GLIDE_SEMITONES * 2.0 / 3.0)]
        .into_iter()
        .find(|(stretch, glide)| rise(&pitches[stretch.clone()]).abs() <= *glide)
        .map(|(stretch, _)| stretch)
}

fn last_n(pitches: &[f32], count: usize) -> &[f32] {
    &pitches[pitches.len().saturating_sub(count)..]
}
