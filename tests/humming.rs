//! Hummed songs, generated and then heard; and what must not be heard.

mod singer;
mod talker;
mod wav_files;

use std::{f32::consts::TAU, io::Cursor};

use hullsong_ship::{Note, Song};
use hullsong_sound::{Ear, Listener, Recording, SAMPLE_RATE, Tone, note_of};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use self::{
    singer::{Delivery, Singer},
    talker::Utterance,
};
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

fn tones_in_wav(wav: Vec<u8>) -> Vec<Tone> {
    Recording::from_wav(Cursor::new(wav)).and_then(Recording::tones).expect("it is a WAV file")
}

/// Each song, with the time at which it is cast.
fn songs_in(tones: impl IntoIterator<Item = Tone>) -> Vec<(Song, f64)> {
    let mut listener = Listener::default();
    tones.into_iter().filter_map(|tone| Some((listener.hear(tone)?, tone.at_s))).collect()
}

/// As the microphone would hear them: the stream never ends.
fn songs_sung(samples: Vec<f32>) -> Vec<(Song, f64)> {
    let mut ear = Ear::new(singer::SAMPLE_RATE).expect("it is a usual rate");
    songs_in(samples.into_iter().filter_map(|sample| ear.hear(sample)?.tone))
}

/// Any 64 seeds in a row give all the songs.
fn song_of(seed: u64) -> Song {
    Song([16, 4, 1].map(|place| Note::ALL[seed as usize / place % 4]))
}

/// In semitones, with the root first.
fn pitches_of(song: Song) -> Vec<f32> {
    [0.0].into_iter().chain(song.0.map(Note::semitones)).collect()
}

/// The hearing was tuned on seeds below this, and is measured on those from here on.
const FIRST_UNSEEN_SEED: u64 = 20_000;

#[test]
fn at_least_95_in_100_quick_and_mistuned_songs_are_heard_rightly() {
    let is_misheard = |&seed: &u64| {
        let mut hummer = Hummer::new(seed);
        let song = song_of(seed);
        let samples = hummer.hum(&song.0);
        let tones = tones_in_wav(hummer.wav(&samples));
        let notes = tones.iter().filter_map(|tone| note_of(tone.hz, hummer.root_hz));
        let mut listener = Listener::with_root(hummer.root_hz);
        !notes.eq(song.0) || !tones.iter().filter_map(|&tone| listener.hear(tone)).eq([song])
    };
    let misheard: Vec<_> =
        (FIRST_UNSEEN_SEED..FIRST_UNSEEN_SEED + 256).filter(is_misheard).collect();
    println!("{} of 256 quick songs were misheard", misheard.len());
    assert!(misheard.len() <= 12, "{misheard:?}");
}

#[test]
fn at_least_95_in_100_songs_that_slide_sag_and_waver_are_heard_rightly_and_promptly() {
    let mut misheard = Vec::new();
    let mut delays_s = Vec::new();
    for seed in FIRST_UNSEEN_SEED..FIRST_UNSEEN_SEED + 320 {
        let mut singer = Singer::new(seed);
        let deliveries = singer.interpret(&pitches_of(song_of(seed)));
        let length_s: f32 =
            deliveries.iter().map(|note| note.slide_s + note.hold_s + note.gap_s).sum();
        let settled_s = length_s - deliveries[3].hold_s - deliveries[3].gap_s;
        match songs_sung(singer.sing(&deliveries))[..] {
            [(song, at_s)] if song == song_of(seed) => delays_s.push(at_s as f32 - settled_s),
            _ => misheard.push(seed),
        }
    }
    delays_s.sort_by(f32::total_cmp);
    let [median_s, slow_s] = [50, 95].map(|percent| delays_s[delays_s.len() * percent / 100]);
    println!("{} of 320 sliding songs were misheard", misheard.len());
    println!("Cast {median_s:.2} s after the last note settled, and 95% within {slow_s:.2} s");
    assert!(misheard.len() <= 16, "{misheard:?}");
    assert!(median_s < 0.4 && slow_s < 0.6);
}

#[test]
fn a_note_is_the_pitch_that_it_settles_on_after_any_even_slide_of_half_a_second() {
    let slides = [-3.0, -2.5, -2.0, -1.5, -1.0, -0.5, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0];
    for (seed, slide) in (FIRST_UNSEEN_SEED..).step_by(5).zip(slides) {
        let deliver = |pitch| Delivery {
            pitch,
            slide,
            slide_s: 0.5,
            slide_easing: 1.0,
            hold_s: 0.3,
            sag: 0.0,
            gap_s: 0.15,
        };
        let deliveries: Vec<_> = pitches_of(song_of(seed)).into_iter().map(deliver).collect();
        let songs = songs_sung(Singer::new(seed).sing(&deliveries));
        assert!(songs.iter().map(|cast| cast.0).eq([song_of(seed)]), "from {slide}: {songs:?}");
    }
}

#[test]
fn long_notes_count_once_and_the_song_is_cast_while_the_last_goes_on() {
    for seed in FIRST_UNSEEN_SEED..FIRST_UNSEEN_SEED + 6 {
        let deliver = |pitch| Delivery {
            pitch,
            slide: -1.0,
            slide_s: 0.1,
            slide_easing: 2.0,
            hold_s: 2.2,
            sag: 1.2,
            gap_s: 0.2,
        };
        let deliveries: Vec<_> = pitches_of(song_of(seed)).into_iter().map(deliver).collect();
        let songs = songs_sung(Singer::new(seed).sing(&deliveries));
        let last_note_s = 7.5..8.6;
        assert!(
            matches!(songs[..], [(song, at_s)] if song == song_of(seed) && last_note_s.contains(&at_s)),
            "{seed}: {songs:?}"
        );
    }
}

#[test]
fn songs_are_heard_over_the_games_own_music_from_the_speakers() {
    let step = (SAMPLE_RATE / singer::SAMPLE_RATE) as usize;
    for (first_seed, danger) in [(FIRST_UNSEEN_SEED, 0.0), (FIRST_UNSEEN_SEED + 20, 1.0)] {
        let mix = crate::sound::music(1, danger, 20.0);
        let music: Vec<f32> = mix.iter().step_by(step).map(|frame| frame[0] + frame[1]).collect();
        // 15 dB below the voice.
        let gain = 0.016 / mean(music.iter().map(|sample| sample * sample)).sqrt();
        let is_heard = |&seed: &u64| {
            let mut singer = Singer::new(seed);
            let deliveries = singer.interpret(&pitches_of(song_of(seed)));
            let voice =
                [vec![0.0; singer::SAMPLE_RATE as usize], singer.sing(&deliveries)].concat();
            let music = &music[(seed % 20) as usize * music.len() / 40..];
            let room = voice.iter().zip(music).map(|(voice, music)| voice + gain * music);
            songs_sung(room.collect()).iter().map(|cast| cast.0).eq([song_of(seed)])
        };
        let heard = (first_seed..first_seed + 20).filter(is_heard).count();
        println!("{heard} of 20 songs were heard over the music at danger {danger}");
        assert!(heard >= 18);
    }
}

#[test]
fn fewer_than_1_in_200_spoken_sentences_cast_a_song() {
    let mut casting = Vec::new();
    let mut tone_count = 0;
    for seed in FIRST_UNSEEN_SEED..FIRST_UNSEEN_SEED + 600 {
        let utterance = Utterance::new(seed);
        let tones = tones_in_wav(utterance.wav());
        tone_count += tones.len();
        if !songs_in(tones).is_empty() {
            casting.push(utterance);
        }
    }
    println!("{} of 600 sentences cast a song, from {tone_count} steady tones", casting.len());
    assert!(tone_count > 600, "speech that has no steady tones tests nothing");
    assert!(casting.len() * 200 < 600, "{casting:#?}");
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
        "words.wav: cannot be read: it is not a WAV file",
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
