//! Hummed songs, generated and then heard; and what must not be heard.

use std::f32::consts::TAU;

use hullsong_ship::Note;
use hullsong_sound::{Ear, Listener, Recording, SAMPLE_RATE, Tone, note_of};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use crate::support::{Folder, assert_refused, mean};

/// One voice, with its faults.
struct Hummer {
    rng: ChaCha8Rng,
    root_hz: f32,
    sample_rate: u32,
    channels: u16,
}

impl Hummer {
    fn new(seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let sample_rate =
            *[16_000, 22_050, 32_000, 44_100, 48_000].choose(&mut rng).expect("there are five");
        Self {
            root_hz: 90.0 * libm::powf(400.0 / 90.0, rng.random()),
            sample_rate,
            channels: rng.random_range(1..=2),
            rng,
        }
    }

    /// Each note is 40 cents out, one way or the other. A note that is not repeated may have no gap.
    fn hum(&mut self, notes: &[Note]) -> Vec<f32> {
        let (rng, rate) = (&mut self.rng, self.sample_rate as f32);
        let harmonics: [f32; 6] =
            std::array::from_fn(|it| rng.random_range(0.3..1.0) / (1.0 + 0.7 * it as f32));
        let (vibrato_hz, depth, mut phase) =
            (rng.random_range(4.5..7.0), rng.random_range(0.15..0.5), 0.0);
        let mut samples = vec![0.0; (0.2 * rate) as usize];
        for (index, note) in notes.iter().enumerate() {
            let semitones = note.semitones()
                + [-0.4, 0.4][rng.random_range(0..2)]
                + 12.0 * f32::from(rng.random_bool(0.15));
            let (length_s, gain) = (rng.random_range(0.2..0.7), rng.random_range(0.12..0.2));
            for t in (0..(length_s * rate) as usize).map(|it| it as f32 / rate) {
                phase = (phase
                    + self.root_hz
                        * libm::exp2f(
                            (semitones + depth * libm::sinf(TAU * vibrato_hz * t)) / 12.0,
                        )
                        / rate)
                    % 1.0;
                let wave: f32 = harmonics
                    .iter()
                    .zip(1..)
                    .map(|(level, n)| level * libm::sinf(TAU * phase * n as f32))
                    .sum();
                samples.push(wave * gain * (t.min(length_s - t) / 0.02).min(1.0));
            }
            let is_slurred = notes.get(index + 1) != Some(note) && rng.random_bool(0.3);
            let gap_s = if is_slurred { 0.0 } else { rng.random_range(0.05..0.3) };
            samples.extend(vec![0.0; (gap_s * rate) as usize]);
        }
        let level = mean(samples.iter().filter(|&&it| it != 0.0).map(|it| it * it)).sqrt();
        // White noise, 15 dB below the humming.
        let reach = 3.0_f32.sqrt() * level * libm::powf(10.0, -15.0 / 20.0);
        samples.into_iter().map(|it| it + rng.random_range(-reach..reach)).collect()
    }

    fn wav(&self, samples: &[f32]) -> Vec<u8> {
        let (channels, frame) = (u32::from(self.channels), 2 * u32::from(self.channels));
        let data: Vec<_> = samples
            .iter()
            .flat_map(|it| ((it * 32767.0) as i16).to_le_bytes().repeat(channels as usize))
            .collect();
        let words = |numbers: &[u32]| -> Vec<u8> {
            numbers.iter().flat_map(|it| it.to_le_bytes()).collect()
        };
        let format = words(&[
            16,
            1 | channels << 16,
            self.sample_rate,
            self.sample_rate * frame,
            frame | 16 << 16,
        ]);
        let length = data.len() as u32;
        [
            b"RIFF",
            &words(&[36 + length])[..],
            b"WAVEfmt ",
            &format,
            b"data",
            &words(&[length]),
            &data,
        ]
        .concat()
    }
}

pub(crate) fn tones_in(samples: impl IntoIterator<Item = f32>) -> Vec<Tone> {
    let mut ear = Ear::new(SAMPLE_RATE).expect("it is a usual rate");
    samples.into_iter().filter_map(|it| ear.hear(it)?.tone).collect()
}

#[test]
#[expect(clippy::disallowed_types, reason = "a recording is read from a real file")]
fn at_least_95_in_100_hummed_songs_are_heard_rightly() {
    let folder = Folder::new();
    let is_misheard = |&seed: &u64| {
        let (mut hummer, notes) =
            (Hummer::new(seed), [16, 4, 1].map(|it| Note::ALL[seed as usize / it % 4]));
        let samples = hummer.hum(&notes);
        folder.write("hum.wav", hummer.wav(&samples));
        let tones = Recording::from_wav(std::fs::File::open(folder.path("hum.wav")).unwrap())
            .unwrap()
            .tones();
        !tones.iter().filter_map(|it| note_of(it.hz, hummer.root_hz)).eq(notes)
    };
    let misheard: Vec<_> = (0..256).filter(is_misheard).collect();
    println!("{} of 256 were misheard", misheard.len());
    assert!(misheard.len() <= 12, "{misheard:?}");
}

#[test]
fn the_command_tells_the_notes_with_a_root_that_is_given_or_hummed() {
    let (folder, mut hummer) = (Folder::new(), Hummer::new(7));
    let samples = hummer.hum(&[0, 1, 1, 3].map(|it| Note::ALL[it]));
    folder.write("hum.wav", hummer.wav(&samples));
    assert_eq!(
        folder.json(&format!("song hum.wav --root {}", hummer.root_hz))["notes"],
        serde_json::json!([1, 2, 2, 4])
    );
    assert_eq!(folder.json("song hum.wav")["songs"], serde_json::json!(["foes-engines-mend"]));
    folder.write("empty.wav", hummer.wav(&[]));
    assert_eq!(folder.json("song empty.wav --root 220")["notes"], serde_json::json!([]));
    folder.write("words.wav", "not sound at all");
    assert_refused(
        &folder.run("song words.wav --root 220"),
        "words.wav: cannot be read: it is not a mono or stereo WAV",
    );
    assert_refused(&folder.run("song hum.wav --root 0"), "from 20 to 20000");
}

#[test]
fn silence_and_noise_of_any_colour_are_no_tone() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (gain, memory) in [(0.0, 0.0), (0.5, 0.0), (0.1, 0.95), (0.03, 0.998)] {
        let mut last = 0.0;
        let sample = |_| {
            last = memory * last + gain * rng.random_range(-1.0..1.0_f32);
            last
        };
        assert_eq!(tones_in((0..20 * SAMPLE_RATE).map(sample)), [], "{gain} {memory}");
    }
}

#[test]
fn a_glide_and_the_hum_of_the_mains_are_no_tone() {
    for (gain, from_hz, octaves_per_s) in
        [(0.3, 100.0, 0.8), (0.01, 100.0, 0.0), (0.01, 120.0, 0.0)]
    {
        let mut phase = 0.0;
        let sample = |index: u32| {
            phase = (phase
                + from_hz * libm::exp2f(octaves_per_s * index as f32 / SAMPLE_RATE as f32)
                    / SAMPLE_RATE as f32)
                % 1.0;
            gain * libm::sinf(TAU * phase)
        };
        assert_eq!(tones_in((0..3 * SAMPLE_RATE).map(sample)), [], "from {from_hz} Hz");
    }
}

#[test]
fn a_singer_who_stops_for_long_starts_again_from_the_root() {
    let mut hummer = Hummer { sample_rate: SAMPLE_RATE, ..Hummer::new(3) };
    let [first, second] = [&[0, 1][..], &[0, 0, 2, 1]]
        .map(|notes| hummer.hum(&notes.iter().map(|&it| Note::ALL[it]).collect::<Vec<_>>()));
    let (samples, mut listener) = (
        [first, vec![0.0; 4 * SAMPLE_RATE as usize], second, vec![0.0; 9000]].concat(),
        Listener::default(),
    );
    let songs = tones_in(samples).into_iter().filter_map(|it| listener.hear(it));
    assert_eq!(songs.map(|it| it.to_string()).collect::<Vec<_>>(), ["me-hull-hush"]);
}
