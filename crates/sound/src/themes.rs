//! The music of each Warden: drums and a bass line, and a tune that swells as the Warden weakens.

use crate::{
    layer::{
        Layer,
        Waveform::{self, Saw, Sine},
        layer, semitones_to_hz,
    },
    music::{DangerFade, Hit, Stem, drum_kit},
};

pub(crate) const THEME_COUNT: usize = 10;

/// A theme, written with one character for each step. A dot is a rest, and a note is a digit in base 36,
/// which counts semitones above the part's lowest A.
pub(crate) struct Score {
    step_s: f32,
    /// `k` is the kick drum, `s` the snare, `h` the hi-hat and `t` a tom.
    drums: &'static str,
    /// The bass plays its first bar three times, and then its second.
    bass: [&'static str; 2],
    tune: &'static str,
    tune_waveform: Waveform,
}

pub(crate) const SCORES: [Score; THEME_COUNT] = [
    // Tusk: a gallop.
    Score {
        step_s: 0.115,
        drums: "k.kks.k.k.kks.tt",
        bass: ["0.00..0.0.00..35", "0.00..0.0.00..10"],
        tune: "c..c..f.c..c..j.c..c..f.m.j.f.c.",
        tune_waveform: Saw,
    },
    // Millwheel: a waltz that goes round.
    Score {
        step_s: 0.14,
        drums: "k...h.h.s.h.",
        bass: ["0...7...7...", "8...f...a..."],
        tune: "c.f.j.o.j.f.c.f.k.o.k.f.a.e.h.m.h.e.c.f.j.o.r.o.",
        tune_waveform: Sine,
    },
    // Gemini: each phrase, and its answer.
    Score {
        step_s: 0.125,
        drums: "k.h.s.hkk.h.s.h.",
        bass: ["00..33..00..77..", "cc..aa..77..33.."],
        tune: "cfj.....orv.....jfc.....vro.....",
        tune_waveform: Saw,
    },
    // Looking-glass: the same forward and backward.
    Score {
        step_s: 0.135,
        drums: "k..h..s..s..h..k",
        bass: ["0..3..7..7..3..0", "8..7..3..3..7..8"],
        tune: "o.r.v.y.v.r.o.jj.o.r.v.y.v.r.o..",
        tune_waveform: Sine,
    },
    // Sower: five slow beats.
    Score {
        step_s: 0.15,
        drums: "k..t..s.t.",
        bass: ["0..0..1...", "0..0..a.8."],
        tune: "j.....k.j.f.....d.c.j.....o.m.k.....j...",
        tune_waveform: Sine,
    },
    // Hive: a buzz.
    Score {
        step_s: 0.1,
        drums: "khhhshhkkhhhshsh",
        bass: ["0100010001000130", "0100010067676730"],
        tune: "cdcdfdcdcdcdjijicdcdfdcdopopmjfd",
        tune_waveform: Saw,
    },
    // Bastion: a march.
    Score {
        step_s: 0.165,
        drums: "k.sss.k.k.sst.t.",
        bass: ["0...7...0...7.a.", "8...3...a...7..."],
        tune: "c..cj...h.f.e.f.c..cj...m.k.j...",
        tune_waveform: Saw,
    },
    // Hydra: three figures that never line up.
    Score {
        step_s: 0.12,
        drums: "k..s..k.k.s.hh",
        bass: ["0.3.6.0.3.6.7.", "0.3.6.9.6.3.1."],
        tune: "cfi.cfi.cfl.oli.fc.",
        tune_waveform: Saw,
    },
    // Angler: a heartbeat under a lullaby.
    Score {
        step_s: 0.17,
        drums: "kk....h.kk..t...",
        bass: ["0.......1.......", "0.......6...5..."],
        tune: "v..r..v.u..r....o..r..u.v.......",
        tune_waveform: Sine,
    },
    // Cantor: the four notes of the Voidsongs.
    Score {
        step_s: 0.11,
        drums: "k.hks.hkk.hks.tt",
        bass: ["0.0c0.0c3.3f3.3f", "7.7j7.7ja.am8.8k"],
        tune: "c.f.j.m.o.m.j.f.c.f.j.m.r.o.m.j.k.o.r.v.y.v.r.o.m.q.t.y.v.t.q.m.",
        tune_waveform: Saw,
    },
];

impl Score {
    /// The drums, the bass, the tune, and the tune's echo an octave up, which comes in last.
    pub(crate) fn stems(&self) -> [Stem; 4] {
        let [kick, snare, hi_hat] = drum_kit();
        let drum = |symbol| match symbol {
            'k' => Some(Hit { gain: 1.0, layers: kick.clone() }),
            's' => Some(Hit { gain: 0.75, layers: snare.clone() }),
            'h' => Some(Hit { gain: 0.22, layers: hi_hat.clone() }),
            't' => {
                Some(Hit { gain: 0.8, layers: vec![layer(Sine, 190.0, 0.06, 1.0).glide_to(80.0)] })
            }
            _ => None,
        };
        // The notes are short, so that the pitch tracker never takes one for a hummed pitch.
        let bass = |semitones| {
            vec![layer(Saw, semitones_to_hz(semitones - 24.0), 0.085, 1.0).attack(0.006)]
        };
        let pluck =
            |hz| vec![layer(self.tune_waveform, hz, 0.07, 1.0), layer(Sine, 2.76 * hz, 0.05, 0.25)];
        let tune = |semitones| pluck(semitones_to_hz(semitones - 12.0));
        let echo = |semitones| pluck(semitones_to_hz(semitones));
        let mut echo_steps = notes(self.tune, echo);
        echo_steps.rotate_right(3);
        let [verse, turn] = self.bass;
        let stem = |steps, peak, fade| Stem { steps, step_s: self.step_s, peak, fade };
        [
            stem(self.drums.chars().map(drum).collect(), 0.24, DangerFade::STEADY),
            stem(notes(&[verse, verse, verse, turn].concat(), bass), 0.18, DangerFade::STEADY),
            stem(notes(self.tune, tune), 0.11, DangerFade::fade_in(-0.4..0.4)),
            stem(echo_steps, 0.07, DangerFade::fade_in(0.4..1.0)),
        ]
    }
}

/// The steps of a line of notes, each played by a `voice` that takes its semitones.
fn notes(line: &str, voice: impl Fn(f32) -> Vec<Layer>) -> Vec<Option<Hit>> {
    line.chars()
        .map(|symbol| Some(Hit { gain: 1.0, layers: voice(symbol.to_digit(36)? as f32) }))
        .collect()
}
