//! `song`: tells what the microphone would hear in a WAV file.

use std::{
    fmt,
    fs::File,
    io::{self, Seek},
    path::Path,
};

use anyhow::Context as _;
use hullsong_runtime::files;
use hullsong_sound::{SongRecogniser, Tone, WavReader};
use serde::Serialize;

use super::Context;
use crate::{args::SongArgs, report::join_or_none};

#[derive(Serialize)]
struct Report {
    root_hz: Option<f32>,
    notes: Vec<u8>,
    songs: Vec<String>,
    /// Every steady tone, whether it is a note or not.
    tones_hz: Vec<f32>,
}

pub(crate) fn run(args: &SongArgs, context: &Context) -> anyhow::Result<()> {
    let tones = read_tones(&args.wav).with_context(|| files::cannot_read(&args.wav))?;
    let mut recogniser = args.root.map_or_else(SongRecogniser::default, SongRecogniser::with_root);
    let tones_hz = tones.iter().map(|tone| tone.hz).collect();
    let mut report = Report { root_hz: args.root, notes: Vec::new(), songs: Vec::new(), tones_hz };
    for tone in tones {
        let song = recogniser.push(tone);
        // The recogniser forgets its notes once they make a song, so the last one is the song's own.
        let note =
            song.and_then(|song| song.0.last().copied()).or(recogniser.notes().last().copied());
        report.notes.extend(note.map(u8::from));
        report.songs.extend(song.map(|song| song.to_string()));
        report.root_hz = recogniser.root_hz().or(report.root_hz);
    }
    context.print(&report)
}

fn read_tones(path: &Path) -> anyhow::Result<Vec<Tone>> {
    let mut file = File::open(path)?;
    // The header is read by seeking, which a pipe cannot do.
    if file.rewind().is_err() {
        let mut copy = tempfile::tempfile()?;
        io::copy(&mut file, &mut copy)?;
        file = copy;
    }
    Ok(WavReader::from_wav(file)?.tones()?)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tones = self.tones_hz.iter().map(|hz| format!("{hz:.0}"));
        writeln!(f, "Tones, in Hz: {}", join_or_none(tones, " "))?;
        writeln!(f, "Notes:        {}", join_or_none(&self.notes, " "))?;
        writeln!(f, "Songs:        {}", join_or_none(&self.songs, " "))
    }
}
