//! Synthetic speech from espeak-ng: talk, slow talk, counting, digits and single words.

use std::process::Command;

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

const ACCENTS: &str = "en-us en-gb en-gb-scotland en-029 en-gb-x-rp";
const VOICES: &str = "m1 m2 m3 m4 m5 m6 m7 f1 f2 f3 f4 f5 klatt klatt2 Annie grandpa";
const OPENINGS: &str =
    "Well,|No,|Oh,|Hang on,|I mean,|Look,|Yeah,|Hmm,|Mum,|Okay, so|Maybe|And now";
const SUBJECTS: &str = "I|we|you|my brother|the man in the moon|nobody|all of them|our neighbour";
const VERBS: &str = "will never find|only wanted|ran away from|may be behind|already blew up|\
    should really mend|can hardly see|owed me money for";
const OBJECTS: &str = "the yellow one|a warm meal|nine more engines|that enormous laser|the way home|\
    a long blue line|the last shop|any of my drones";
const ENDINGS: &str = ".|?|!| again.|, you know.|, all morning long.| before dinner?|, am I wrong?";
const DIGITS: [&str; 10] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
const CALLS: &str = "no|go|now|left|right|fire|wait|yeah|oh|why|more|run|mine|hello|down|wow";

#[derive(Clone, Copy, Debug)]
enum Style {
    Talk,
    SlowTalk,
    Counting,
    Digits,
    Calls,
}

/// One sentence, and the voice that says it.
#[derive(Debug)]
pub(super) struct Utterance {
    ssml: String,
    voice: String,
    words_per_minute: u32,
    /// The voice's pitch, on espeak-ng's scale from 0 to 99.
    pitch: u32,
}

impl Utterance {
    pub(super) fn new(seed: u64) -> Self {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let styles = [Style::Talk, Style::SlowTalk, Style::Counting, Style::Digits, Style::Calls];
        let style = styles[seed as usize % styles.len()];
        let count = rng.random_range(6..=9);
        let ssml = match style {
            Style::Talk | Style::SlowTalk => sentence(rng),
            Style::Counting => with_pauses(&DIGITS[1..=count], rng),
            Style::Digits => {
                let digits: Vec<_> = (0..count).map(|_| DIGITS[rng.random_range(0..10)]).collect();
                with_pauses(&digits, rng)
            }
            Style::Calls => {
                let calls: Vec<_> = (0..count).map(|_| pick(CALLS, '|', rng)).collect();
                with_pauses(&calls, rng)
            }
        };
        let words_per_minute = match style {
            Style::Talk => rng.random_range(140..200),
            Style::SlowTalk => rng.random_range(80..120),
            Style::Counting | Style::Digits | Style::Calls => rng.random_range(90..180),
        };
        let voice = format!("{}+{}", pick(ACCENTS, ' ', rng), pick(VOICES, ' ', rng));
        Self { ssml, voice, words_per_minute, pitch: rng.random_range(25..80) }
    }

    pub(super) fn wav(&self) -> Vec<u8> {
        let output = Command::new("espeak-ng")
            .args(["--stdout", "-m", "-v", &self.voice])
            .args(["-s", &self.words_per_minute.to_string(), "-p", &self.pitch.to_string()])
            .arg(&self.ssml)
            .output()
            .expect("espeak-ng runs: `scripts/install test` installs it");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }
}

fn pick(choices: &'static str, separator: char, rng: &mut ChaCha8Rng) -> &'static str {
    choices.split(separator).collect::<Vec<_>>().choose(rng).expect("a split is never empty")
}

fn sentence(rng: &mut ChaCha8Rng) -> String {
    let words = [OPENINGS, SUBJECTS, VERBS, OBJECTS].map(|choices| pick(choices, '|', rng));
    words.join(" ") + pick(ENDINGS, '|', rng)
}

/// Joins `words` with pauses. The punctuation after each word sets its intonation.
fn with_pauses(words: &[&str], rng: &mut ChaCha8Rng) -> String {
    let mark = pick("|,|.", '|', rng);
    let pause_ms = rng.random_range(150..700);
    words.join(&format!("{mark} <break time=\"{pause_ms}ms\"/> "))
}
