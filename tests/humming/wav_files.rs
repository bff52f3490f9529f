//! WAV files as recorders really write them.

use std::{
    f32::consts::TAU,
    io::{self, Cursor, Read, Seek, SeekFrom},
};

use hullsong_sound::WavReader;

use super::{songs_in, tones_in_wav};
use crate::support::{Folder, assert_refused};

const RATE: u32 = 16_000;
const SONG: &str = "me-engines-burn";
const PCM: u16 = 1;
const ADPCM: u16 = 2;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const EXTENSIBLE: u16 = 0xfffe;

/// A root and the notes 1, 2 and 3. The last note runs to the very end, and is too short to be
/// reported before then.
fn samples() -> Vec<f32> {
    let note = |semitones: f32| {
        let hz = 150.0 * libm::exp2f(semitones / 12.0);
        let sample = move |index: u32| 0.3 * libm::sinf(TAU * hz * index as f32 / RATE as f32);
        std::iter::repeat_n(0.0, 2400).chain((0..4800).map(sample))
    };
    [0.0, 0.0, 3.0, 7.0].into_iter().flat_map(note).collect()
}

fn encoded(encode: impl Fn(f32) -> Vec<u8>) -> Vec<u8> {
    samples().into_iter().flat_map(encode).collect()
}

fn signed(sample: f32, bytes: usize) -> Vec<u8> {
    ((sample * i32::MAX as f32) as i32).to_le_bytes()[4 - bytes..].to_vec()
}

/// The continuous curve that G.711's segments approximate, in seven bits.
fn companded(sample: f32, strength: f32) -> u8 {
    (127.0 * libm::log1pf(strength * sample.abs()) / libm::log1pf(strength)) as u8
}

fn chunk(id: &[u8], body: &[u8]) -> Vec<u8> {
    let padding = vec![0; body.len() % 2];
    [id, &(body.len() as u32).to_le_bytes(), body, &padding].concat()
}

fn format_body(code: u16, channels: u16, bits: u16) -> Vec<u8> {
    format_body_at(RATE, code, channels, bits)
}

fn format_body_at(rate: u32, code: u16, channels: u16, bits: u16) -> Vec<u8> {
    let frame_bytes = channels * bits / 8;
    let byte_rate = rate * u32::from(frame_bytes);
    [
        &code.to_le_bytes()[..],
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &byte_rate.to_le_bytes(),
        &frame_bytes.to_le_bytes(),
        &bits.to_le_bytes(),
    ]
    .concat()
}

fn riff(chunks: &[Vec<u8>]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

fn wav(format: &[u8], data: &[u8]) -> Vec<u8> {
    riff(&[chunk(b"fmt ", format), chunk(b"data", data)])
}

pub(super) fn pcm_16_wav(rate: u32, channels: u16, data: &[u8]) -> Vec<u8> {
    wav(&format_body_at(rate, PCM, channels, 16), data)
}

fn plain_wav() -> Vec<u8> {
    pcm_16_wav(RATE, 1, &encoded(|sample| signed(sample, 2)))
}

/// Overwrites the lengths of the whole and of the samples in a 44-byte header.
fn with_lengths(mut wav: Vec<u8>, riff: u32, data: u32) -> Vec<u8> {
    wav[4..8].copy_from_slice(&riff.to_le_bytes());
    wav[40..44].copy_from_slice(&data.to_le_bytes());
    wav
}

#[track_caller]
fn assert_heard(wav: Vec<u8>, what: &str) {
    let tones = tones_in_wav(wav);
    assert_eq!(tones.len(), 4, "{what}");
    let songs: Vec<_> = songs_in(tones).iter().map(|(song, _)| song.to_string()).collect();
    assert_eq!(songs, [SONG], "{what}");
}

#[test]
fn every_usual_sample_format_is_heard() {
    let sign = |sample: f32| u8::from(sample < 0.0) << 7;
    let formats = [
        (PCM, 8, encoded(|sample| vec![signed(sample, 1)[0] ^ 0x80])),
        (PCM, 16, encoded(|sample| signed(sample, 2))),
        (PCM, 24, encoded(|sample| signed(sample, 3))),
        (PCM, 32, encoded(|sample| signed(sample, 4))),
        (FLOAT, 32, encoded(|sample| sample.to_le_bytes().into())),
        (FLOAT, 64, encoded(|sample| f64::from(sample).to_le_bytes().into())),
        (A_LAW, 8, encoded(|sample| vec![(sign(sample) | companded(sample, 87.6)) ^ 0xd5])),
        (MU_LAW, 8, encoded(|sample| vec![!(sign(sample) | companded(sample, 255.0))])),
    ];
    for (code, bits, data) in formats {
        assert_heard(
            wav(&format_body(code, 1, bits), &data),
            &format!("format {code}, {bits} bits"),
        );
    }
    let pcm_guid = b"\x01\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
    let extension = [22, 0, 24, 0, 0x3f, 0, 0, 0];
    let surround = [&format_body(EXTENSIBLE, 6, 24)[..], &extension, pcm_guid].concat();
    assert_heard(wav(&surround, &encoded(|sample| signed(sample, 3).repeat(6))), "six channels");
}

#[test]
fn chunks_of_odd_length_are_skipped_and_those_after_the_samples_are_not_sound() {
    let format = chunk(b"fmt ", &format_body(PCM, 1, 16));
    let samples = encoded(|sample| signed(sample, 2));
    let data = chunk(b"data", &samples);
    // The inner chunk's padding is also the list's.
    let list = chunk(b"LIST", b"INFOINAM\x03\0\0\0hi\0");
    assert_heard(riff(&[format.clone(), list, data.clone()]), "a list");
    assert_heard(riff(&[chunk(b"JUNK", b"odd"), format.clone(), data.clone()]), "junk");
    assert_heard(riff(&[format, data, chunk(b"copy", &samples)]), "a chunk after the samples");
}

#[test]
fn a_header_that_was_never_finished_loses_no_sound() {
    let whole = plain_wav().len() as u32 - 8;
    let lengths =
        [(0, 0), (36, 0), (whole, 0), (8036, 8000), (u32::MAX, u32::MAX), (whole * 2, whole * 2)];
    for (riff, data) in lengths {
        assert_heard(with_lengths(plain_wav(), riff, data), &format!("lengths {riff} and {data}"));
    }
    let mut cut_in_a_sample = plain_wav();
    cut_in_a_sample.pop();
    assert_heard(cut_in_a_sample, "cut short");
}

#[test]
fn a_file_that_cannot_be_heard_is_refused_with_its_cause() {
    let folder = Folder::new();
    let mut slow = plain_wav();
    slow[24..28].copy_from_slice(&4000_u32.to_le_bytes());
    let refusals = [
        (wav(&format_body(ADPCM, 2, 4), &[0; 64]), "format 0x0002, 4 bits"),
        (slow, "sample rate of 4000 Hz"),
        (riff(&[chunk(b"fmt ", &format_body(PCM, 1, 16))]), "fmt and data chunks"),
        (Vec::new(), "it ends before a header would"),
    ];
    for (bytes, cause) in refusals {
        folder.write("bad.wav", bytes);
        assert_refused(&folder.run("song bad.wav"), cause);
    }
}

/// A reader that records the size of the largest single read.
struct ReadSpy {
    wav: Cursor<Vec<u8>>,
    largest_read: usize,
}

impl Read for ReadSpy {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.largest_read = self.largest_read.max(buffer.len());
        self.wav.read(buffer)
    }
}

impl Seek for ReadSpy {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.wav.seek(to)
    }
}

#[test]
fn a_long_file_is_read_a_little_at_a_time() {
    let data = encoded(|sample| signed(sample, 2)).repeat(20);
    let wav = Cursor::new(wav(&format_body(PCM, 1, 16), &data));
    let mut spy = ReadSpy { wav, largest_read: 0 };
    drop(WavReader::from_wav(&mut spy).unwrap());
    assert_eq!(spy.wav.position(), 44, "opening reads only the header");
    assert_eq!(WavReader::from_wav(&mut spy).unwrap().tones().unwrap().len(), 80);
    assert!(spy.largest_read <= 1 << 16);
}
