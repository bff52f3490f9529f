//! Steady tones, and the score that tells a sequence of sung tones from speech.

use crate::{contour::mean, timbre::Timbre};

// The weights of `speech_score`. They come from a logistic regression of the tests' synthetic
// speech against their synthetic singing, with a tone's own change of timbre, in decibels, as the
// unit.

/// This weight is divided by the time that the pitch was held, so that brief tones score higher.
const BREVITY_WEIGHT_S: f32 = 0.52;
const SPEECH_BEFORE_WEIGHT_PER_S: f32 = 6.4;
const MISMATCH_WEIGHT_PER_DB: f32 = 0.49;

/// Counting and lists are said on one pitch, so a song with no melody must be sung more clearly.
const MONOTONE_WEIGHT: f32 = 0.35;
const MONOTONE_SEMITONES: f32 = 1.5;
/// A tone that goes on is reported after about this long, so holding it for longer cannot count.
const FULLY_HELD_S: f32 = 0.4;
/// A change of timbre counts only up to this, so that one explosion over a note does not lose the
/// song.
const MAX_TIMBRE_CHANGE_DB: f32 = 4.0;
/// One hum's timbre differs by up to this much at another pitch, as its harmonics cross the bands.
const TIMBRE_DB_PER_SEMITONE: f32 = 0.6;

/// A pitch that a voice held steady.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    /// The pitch that the voice settled on.
    pub hz: f32,
    /// When the tone was reported, from the start of the stream.
    pub at_s: f64,
    /// The loudness, as a root mean square.
    pub(crate) level: f32,
    /// How long the pitch had been steady when the tone was reported.
    pub(crate) held_s: f32,
    pub(crate) timbre: Timbre,
    /// How much the timbre changed during the tone.
    pub(crate) timbre_change_db: f32,
    /// How long a voice that held no pitch was heard just before the tone.
    pub(crate) speech_before_s: f32,
    /// Whether a silence came before the tone, as none does in the middle of a sentence.
    pub(crate) is_after_breath: bool,
}

/// How much `tones` resemble speech: about 2 for humming, and 5 or more for most speech.
///
/// Words said on one pitch pass for notes by pitch alone. But they are brief, their vowels move and
/// differ from word to word, and other syllables come between them. No one of those signs is
/// enough, so they are added up.
pub(crate) fn speech_score(tones: &[Tone]) -> f32 {
    let own_score = |tone: &Tone| {
        tone.timbre_change_db.min(MAX_TIMBRE_CHANGE_DB)
            + BREVITY_WEIGHT_S / tone.held_s.min(FULLY_HELD_S)
            + SPEECH_BEFORE_WEIGHT_PER_S * tone.speech_before_s
    };
    let own_scores: Vec<f32> = tones.iter().map(own_score).collect();
    let mut mismatches_db = Vec::new();
    for (index, tone) in tones.iter().enumerate() {
        mismatches_db.extend(tones[..index].iter().map(|earlier| mismatch_db(tone, earlier)));
    }
    let is_monotone =
        tones.iter().all(|tone| semitones_apart(tone, &tones[0]) < MONOTONE_SEMITONES);
    mean(&own_scores)
        + MISMATCH_WEIGHT_PER_DB * mean(&mismatches_db)
        + if is_monotone { MONOTONE_WEIGHT } else { 0.0 }
}

/// How much more two timbres differ than their pitches account for.
fn mismatch_db(first: &Tone, second: &Tone) -> f32 {
    let expected_db = TIMBRE_DB_PER_SEMITONE * semitones_apart(first, second);
    (first.timbre.distance(second.timbre) - expected_db).max(0.0)
}

fn semitones_apart(first: &Tone, second: &Tone) -> f32 {
    12.0 * (first.hz / second.hz).log2().abs()
}
