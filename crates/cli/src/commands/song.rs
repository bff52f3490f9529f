//! `song`.

use std::{
    fmt,
    fs::File,
    io::{self, Seek},
    path::Path,
};

use anyhow::Context as _;
use hullsong_sound::{Listener, Recording, Tone};
use serde::Serialize;

use super::Context;
use crate::{args, report};

#[derive(Serialize)]
struct Report {
    root_hz: Option<f32>,
    notes: Vec<u8>,
    songs: Vec<String>,
    /// Every steady tone, whether it is a note or not.
    tones_hz: Vec<f32>,
}

pub(crate) fn run(args: &args::Song, context: &Context) -> anyhow::Result<()> {
    let tones =
        tones_in(&args.wav).with_context(|| format!("{}: cannot be read", args.wav.display()))?;
    let mut listener = args.root.map_or_else(Listener::default, Listener::with_root);
    let tones_hz = tones.iter().map(|it| it.hz).collect();
    let mut report = Report { root_hz: args.root, notes: Vec::new(), songs: Vec::new(), tones_hz };
    for tone in tones {
        let song = listener.hear(tone);
        let note = song.map(|it| it.0[2]).or(listener.notes().last().copied());
        report.notes.extend(note.map(u8::from));
        report.songs.extend(song.map(|it| it.to_string()));
        report.root_hz = listener.root_hz().or(report.root_hz);
    }
    report::print(&report, context.json)
}

fn tones_in(path: &Path) -> anyhow::Result<Vec<Tone>> {
    let mut file = File::open(path)?;
    // The header is read by seeking, which a pipe cannot do.
    if file.rewind().is_err() {
        let mut copy = tempfile::tempfile()?;
        io::copy(&mut file, &mut copy)?;
        file = copy;
    }
    Ok(Recording::from_wav(file)?.tones()?)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed =
            |words: Vec<String>| if words.is_empty() { "none".into() } else { words.join(" ") };
        writeln!(
            f,
            "Tones, in Hz: {}",
            listed(self.tones_hz.iter().map(|it| format!("{it:.0}")).collect())
        )?;
        writeln!(f, "Notes:        {}", listed(self.notes.iter().map(u8::to_string).collect()))?;
        writeln!(f, "Songs:        {}", listed(self.songs.clone()))
    }
}
