//! A pitch that was held, and how much some of them are like talk.

use crate::{contour::mean, timbre::Timbre};

// The weights of `speech_score`. They come from a logistic regression of the tests' synthetic speech
// against their synthetic singing, with a tone's own change of timbre, in decibels, as the unit.

/// Divided by how long the pitch was held.
const BREVITY_WEIGHT_S: f32 = 0.52;
const CHATTER_WEIGHT_PER_S: f32 = 6.4;
const MISMATCH_WEIGHT_PER_DB: f32 = 0.49;

/// Counting and lists are said on one pitch, so a song with no melody must be sung more clearly.
const MONOTONE_WEIGHT: f32 = 0.35;
const MONOTONE_SEMITONES: f32 = 1.5;
/// A tone that goes on is told after about this long, so holding it for longer cannot count.
const FULLY_HELD_S: f32 = 0.4;
/// No more than this counts, so that one explosion over a note does not lose the song.
const MOST_TIMBRE_CHANGE_DB: f32 = 4.0;
/// One hum's timbre differs by up to this much at another pitch, as its harmonics cross the bands.
const TIMBRE_DB_PER_SEMITONE: f32 = 0.6;

/// A pitch that was held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    /// The pitch that it settled on.
    pub hz: f32,
    /// When it was told, since the ear began to listen.
    pub at_s: f64,
    /// The root mean square.
    pub(crate) level: f32,
    /// How long it had been steady when it was told.
    pub(crate) held_s: f32,
    pub(crate) timbre: Timbre,
    /// How much the timbre moved within it.
    pub(crate) timbre_change_db: f32,
    /// How long a voice that held no pitch was heard just before it.
    pub(crate) chatter_s: f32,
    /// Whether a silence came before it, as none does in the middle of a sentence.
    pub(crate) is_after_breath: bool,
}

/// About 2 for humming, and 5 or more for most talk. Words said on one pitch pass for notes by
/// pitch alone. But they are brief, their vowels move and differ from word to word, and other
/// syllables come between them. No one of those is enough, so they are added up.
pub(crate) fn speech_score(tones: &[Tone]) -> f32 {
    let own_score = |tone: &Tone| {
        tone.timbre_change_db.min(MOST_TIMBRE_CHANGE_DB)
            + BREVITY_WEIGHT_S / tone.held_s.min(FULLY_HELD_S)
            + CHATTER_WEIGHT_PER_S * tone.chatter_s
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
