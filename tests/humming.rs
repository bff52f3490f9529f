//! Recognition of synthetic humming, and rejection of speech, noise and the game's own music.

mod hummer;
mod singer;
mod talker;
mod wav_files;

use std::{f32::consts::TAU, io::Cursor};

use hullsong_ship::{Note, Song};
use hullsong_sound::{PitchTracker, SAMPLE_RATE, SongRecogniser, Tone, WavReader, note_of};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::{
    hummer::Hummer,
    singer::{Delivery, Singer},
    talker::Utterance,
};
use crate::support::{Folder, assert_refused, mean};

pub(crate) fn tones_in(samples: impl IntoIterator<Item = f32>) -> Vec<Tone> {
    let mut tracker = PitchTracker::new(SAMPLE_RATE).expect("it is a usual rate");
    samples.into_iter().filter_map(|sample| tracker.push(sample)?.tone).collect()
}

fn tones_in_wav(wav: Vec<u8>) -> Vec<Tone> {
    WavReader::from_wav(Cursor::new(wav)).and_then(WavReader::tones).expect("it is a WAV file")
}

/// Each song, with the time at which it is cast.
fn songs_in(tones: impl IntoIterator<Item = Tone>) -> Vec<(Song, f64)> {
    let mut recogniser = SongRecogniser::default();
    tones.into_iter().filter_map(|tone| Some((recogniser.push(tone)?, tone.at_s))).collect()
}

/// The songs in `samples`, as a microphone would give them: no end of the stream flushes a last
/// tone.
fn songs_sung(samples: Vec<f32>) -> Vec<(Song, f64)> {
    let mut tracker = PitchTracker::new(singer::SAMPLE_RATE).expect("it is a usual rate");
    songs_in(samples.into_iter().filter_map(|sample| tracker.push(sample)?.tone))
}

/// The song for a seed. Any 64 seeds in a row give all the songs.
fn song_of(seed: u64) -> Song {
    Song([16, 4, 1].map(|place| Note::ALL[seed as usize / place % 4]))
}

/// The root and then a song's notes, in semitones above the root.
fn pitches_of(song: Song) -> Vec<f32> {
    [0.0].into_iter().chain(song.0.map(Note::semitones)).collect()
}

/// Recognition was tuned on seeds below this, so the tests measure it on seeds from here on.
const FIRST_HELD_OUT_SEED: u64 = 20_000;

#[test]
fn at_least_95_in_100_quick_and_mistuned_songs_are_recognised() {
    let is_misheard = |&seed: &u64| {
        let mut hummer = Hummer::new(seed);
        let song = song_of(seed);
        let samples = hummer.hum(&song.0);
        let tones = tones_in_wav(hummer.wav(&samples));
        let notes = tones.iter().filter_map(|tone| note_of(tone.hz, hummer.root_hz));
        let mut recogniser = SongRecogniser::with_root(hummer.root_hz);
        !notes.eq(song.0) || !tones.iter().filter_map(|&tone| recogniser.push(tone)).eq([song])
    };
    let misheard: Vec<_> =
        (FIRST_HELD_OUT_SEED..FIRST_HELD_OUT_SEED + 256).filter(is_misheard).collect();
    println!("{} of 256 quick songs were misheard", misheard.len());
    assert!(misheard.len() <= 12, "{misheard:?}");
}

#[test]
fn at_least_95_in_100_songs_that_slide_sag_and_waver_are_recognised_and_promptly() {
    let mut misheard = Vec::new();
    let mut delays_s = Vec::new();
    for seed in FIRST_HELD_OUT_SEED..FIRST_HELD_OUT_SEED + 320 {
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
    for (seed, slide) in (FIRST_HELD_OUT_SEED..).step_by(5).zip(slides) {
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
        assert!(songs.iter().map(|&(song, _)| song).eq([song_of(seed)]), "from {slide}: {songs:?}");
    }
}

#[test]
fn long_notes_count_once_and_the_song_is_cast_while_the_last_goes_on() {
    for seed in FIRST_HELD_OUT_SEED..FIRST_HELD_OUT_SEED + 6 {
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
        let [(song, at_s)] = songs[..] else { panic!("{seed}: {songs:?}") };
        assert!(song == song_of(seed) && last_note_s.contains(&at_s), "{seed}: {songs:?}");
    }
}

#[test]
fn songs_are_heard_over_the_games_own_music_from_the_speakers() {
    let step = (SAMPLE_RATE / singer::SAMPLE_RATE) as usize;
    for (first_seed, danger) in [(FIRST_HELD_OUT_SEED, 0.0), (FIRST_HELD_OUT_SEED + 20, 1.0)] {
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
            songs_sung(room.collect()).iter().map(|&(song, _)| song).eq([song_of(seed)])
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
    for seed in FIRST_HELD_OUT_SEED..FIRST_HELD_OUT_SEED + 600 {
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
fn the_song_command_reports_the_notes_with_a_root_that_is_given_or_hummed() {
    let folder = Folder::new();
    let mut hummer = Hummer::new(7);
    let samples = hummer.hum(&[Note::First, Note::Second, Note::Second, Note::Fourth]);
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
    for (gain, smoothing) in [(0.0, 0.0), (0.5, 0.0), (0.1, 0.95), (0.03, 0.998)] {
        let mut last = 0.0;
        let sample = |_| {
            last = smoothing * last + gain * rng.random_range(-1.0..1.0_f32);
            last
        };
        assert_eq!(tones_in((0..20 * SAMPLE_RATE).map(sample)), [], "{gain} {smoothing}");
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
    let mut hummer = Hummer::new(3);
    hummer.sample_rate = SAMPLE_RATE;
    let abandoned = hummer.hum(&[Note::First, Note::Second]);
    let pause = vec![0.0; 4 * SAMPLE_RATE as usize];
    let whole = hummer.hum(&[Note::First, Note::First, Note::Third, Note::Second]);
    let songs = songs_in(tones_in([abandoned, pause, whole, vec![0.0; 9000]].concat()));
    assert_eq!(Vec::from_iter(songs.iter().map(|(song, _)| song.to_string())), ["me-hull-hush"]);
}
