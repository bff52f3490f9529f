//! `sim --trace`: one line of JSON for each tick.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use glam::Vec2;
use hullsong_game::View;
use hullsong_runtime::files::cannot_write;
use hullsong_ship::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize, de::IgnoredAny};

use crate::report::ignore_broken_pipe;

/// One line of a trace.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Line<Ship> {
    #[serde(rename = "t")]
    seconds: f64,
    /// The length of a player's ship, which the manual calls one PS.
    #[serde(rename = "ps")]
    player_size_m: f32,
    ships: Vec<Ship>,
}

/// A ship at one tick. A dead ship stays where it died, with no parts.
#[derive(Serialize)]
struct ShipState<'a> {
    name: &'a str,
    #[serde(rename = "pos")]
    position: Vec2,
    #[serde(rename = "vel")]
    velocity: Vec2,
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

/// Whether `file` begins with a line of a trace.
pub(crate) fn is_trace(file: impl Read) -> bool {
    let mut lines = serde_json::Deserializer::from_reader(file).into_iter::<Line<IgnoredAny>>();
    matches!(lines.next(), Some(Ok(_)))
}

pub(crate) struct TraceWriter {
    path: PathBuf,
    file: BufWriter<File>,
}

impl TraceWriter {
    pub(crate) fn create(path: &Path) -> anyhow::Result<Self> {
        let file = File::create(path).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.into(), file: BufWriter::new(file) })
    }

    pub(crate) fn write_tick(&mut self, view: View) -> anyhow::Result<()> {
        let result = serde_json::to_writer(&mut self.file, &line(view))
            .map_err(io::Error::from)
            .and_then(|()| self.file.write_all(b"\n"));
        self.check(result)
    }

    pub(crate) fn flush(&mut self) -> anyhow::Result<()> {
        let result = self.file.flush();
        self.check(result)
    }

    fn check(&self, result: io::Result<()>) -> anyhow::Result<()> {
        ignore_broken_pipe(result).with_context(|| cannot_write(&self.path))
    }
}

fn line(view: View<'_>) -> Line<ShipState<'_>> {
    let arena = view.arena();
    let ships = arena.all_stats().map(|(id, stats)| {
        let vessel = arena.vessel(id);
        let motion = vessel.map_or(stats.final_motion(), |vessel| vessel.motion());
        let controls = vessel.map(|vessel| *vessel.controls()).unwrap_or_default();
        ShipState {
            name: stats.name(),
            position: motion.position,
            velocity: motion.velocity,
            angle: motion.angle(),
            radius: vessel.map_or(0.0, |vessel| vessel.ship().mass().radius_m),
            controls: Controls {
                movement: controls.movement,
                turn: controls.turn,
                fire: controls.triggers.contains(&true),
            },
            parts: vessel.map_or(0, |vessel| vessel.ship().live_parts().count()),
            shots: stats.shots(),
        }
    });
    Line {
        seconds: view.ticks() as f64 / f64::from(TICKS_PER_SECOND),
        player_size_m: arena.ps(),
        ships: ships.collect(),
    }
}
