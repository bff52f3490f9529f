//! `song`.

use std::{fmt, fs::File};

use anyhow::Context as _;
use hullsong_ship::Song;
use hullsong_sound::{Listener, Recording, note_of};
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
    let read = || anyhow::Ok(Recording::from_wav(File::open(&args.wav)?)?);
    let recording = read().with_context(|| format!("{}: cannot be read", args.wav.display()))?;
    let tones = recording.tones();
    let (root_hz, sung) = match args.root {
        Some(root) => (Some(root), &tones[..]),
        None => (tones.first().map(|it| it.hz), tones.get(1..).unwrap_or_default()),
    };
    let mut listener = args.root.map_or_else(Listener::default, Listener::with_root);
    let songs = tones.iter().filter_map(|&tone| listener.hear(tone));
    let report = Report {
        root_hz,
        notes: sung.iter().filter_map(|it| note_of(it.hz, root_hz?)).map(u8::from).collect(),
        songs: songs.map(|it: Song| it.to_string()).collect(),
        tones_hz: tones.iter().map(|it| it.hz).collect(),
    };
    report::print(&report, context.json)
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
