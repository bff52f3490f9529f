//! `--trace`: one line of JSON for each tick.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use glam::Vec2;
use hullsong_game::View;
use hullsong_ship::TICKS_PER_SECOND;
use serde::Serialize;

use crate::{files::cannot_write, report::unless_pipe_closed};

#[derive(Serialize)]
struct Line<'a> {
    t: f64,
    ps: f32,
    ships: Vec<Ship<'a>>,
}

/// A dead ship stays where it died, with no parts.
#[derive(Serialize)]
struct Ship<'a> {
    name: &'a str,
    pos: Vec2,
    vel: Vec2,
    angle: f32,
    radius: f32,
    controls: Controls,
    parts: usize,
    shots: u64,
}

#[derive(Serialize)]
struct Controls {
    #[serde(rename = "move")]
    movement: Vec2,
    turn: f32,
    fire: bool,
}

/// Whether a file begins with a line of a trace.
pub(crate) fn is_trace(file: impl Read) -> bool {
    #[derive(serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    #[expect(dead_code, reason = "only the keys matter")]
    struct Keys {
        t: f64,
        ps: f32,
        ships: Vec<serde::de::IgnoredAny>,
    }
    matches!(serde_json::Deserializer::from_reader(file).into_iter::<Keys>().next(), Some(Ok(_)))
}

pub(crate) struct Trace {
    path: PathBuf,
    file: BufWriter<File>,
}

impl Trace {
    pub(crate) fn create(path: &Path) -> anyhow::Result<Self> {
        let file = File::create(path).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.into(), file: BufWriter::new(file) })
    }

    pub(crate) fn note(&mut self, view: View) -> anyhow::Result<()> {
        let written = serde_json::to_writer(&mut self.file, &line(view)).map_err(io::Error::from);
        let written = written.and_then(|()| self.file.write_all(b"\n"));
        self.checked(written)
    }

    pub(crate) fn flush(&mut self) -> anyhow::Result<()> {
        let flushed = self.file.flush();
        self.checked(flushed)
    }

    fn checked(&self, result: io::Result<()>) -> anyhow::Result<()> {
        unless_pipe_closed(result).with_context(|| cannot_write(&self.path))
    }
}

fn line(view: View<'_>) -> Line<'_> {
    let arena = view.arena();
    let ships = arena.tallies().map(|(id, tally)| {
        let vessel = arena.vessel(id);
        let motion = vessel.map_or(tally.resting_place(), |vessel| vessel.motion());
        let controls = vessel.map(|vessel| *vessel.controls()).unwrap_or_default();
        Ship {
            name: tally.name(),
            pos: motion.position,
            vel: motion.velocity,
            angle: motion.angle(),
            radius: vessel.map_or(0.0, |vessel| vessel.ship().mass().radius_m),
            controls: Controls {
                movement: controls.movement,
                turn: controls.turn,
                fire: controls.triggers.contains(&true),
            },
            parts: vessel.map_or(0, |vessel| vessel.ship().living().count()),
            shots: tally.shots(),
        }
    });
    Line {
        t: view.ticks() as f64 / f64::from(TICKS_PER_SECOND),
        ps: arena.ps(),
        ships: ships.collect(),
    }
}
