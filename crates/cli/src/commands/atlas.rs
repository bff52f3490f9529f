//! `atlas`.

mod system;

use std::fmt;

use anyhow::{Context as _, ensure};
use glam::UVec2;
use hullsong_galaxy::{Answer, Area, CENTRE, Galaxy, SIDE_LY, Square};
use hullsong_game::galaxy_of;
use hullsong_scene::Starlight;
use serde::Serialize;

use self::system::{System, Systems};
use super::Context;
use crate::{
    args::{Atlas, AtlasCommand},
    files,
    outputs::Output,
    pictures::{self, Subject},
    report,
};

/// `stars` lists no more systems than this.
const MOST_SYSTEMS: u32 = 200_000;
const PICTURE_PX: u32 = 1024;

#[derive(Serialize)]
struct Overview {
    #[serde(rename = "type")]
    kind: &'static str,
    systems: u32,
    home: Square,
    centre: Square,
    gate_modulus: u64,
}

#[derive(Serialize)]
struct Dialled {
    answer: Answer,
    at: Option<Square>,
}

pub(crate) fn run(args: &Atlas, context: &Context) -> anyhow::Result<()> {
    let (galaxy, json) = (galaxy_of(args.seed), context.json);
    let describe = |square| System::of(square, &galaxy, &context.content);
    match &args.command {
        AtlasCommand::Galaxy { picture } => {
            context.outputs().writes(picture.as_deref(), Output::Picture(Subject::Galaxy))?;
            if let Some(path) = picture.as_ref().filter(|it| !files::has_extension(it, "png")) {
                anyhow::bail!(
                    "{}: the picture is a PNG, so its name must end in .png",
                    path.display()
                );
            }
            if let Some(path) = picture {
                files::write(
                    path,
                    &pictures::png(
                        &Starlight::portrait(&galaxy, PICTURE_PX),
                        UVec2::splat(PICTURE_PX),
                        Subject::Galaxy,
                    )?,
                )?;
            }
            let (kind, systems, home) = (galaxy.kind().name(), galaxy.systems(), galaxy.home());
            report::print(
                &Overview {
                    kind,
                    systems,
                    home,
                    centre: CENTRE,
                    gate_modulus: galaxy.gate_key().modulus(),
                },
                json,
            )
        }
        AtlasCommand::Stars { area } => {
            let &[x, y, width, height] = &area[..] else {
                anyhow::bail!("--box takes X Y W H, once")
            };
            let area = Area::new(square(&[x, y])?.at(), UVec2::new(width, height));
            ensure!(
                galaxy.count_in(area, MOST_SYSTEMS) <= MOST_SYSTEMS,
                "that box holds more than the limit of 200,000 systems; ask for a smaller one"
            );
            report::print(
                &Systems { systems: galaxy.systems_in(area).map(describe).collect() },
                json,
            )
        }
        &AtlasCommand::System { x, y } => report::print(&describe(system(&[x, y], &galaxy)?), json),
        AtlasCommand::Dial { from, address } => {
            let from = from.as_deref().map(|it| system(it, &galaxy)).transpose()?;
            if let Some(from) = from {
                ensure!(
                    galaxy.stargate(from).is_some(),
                    "the system at {from} has no stargate to dial from"
                );
            }
            let (answer, at) = galaxy.dial(from, address.concat().parse()?);
            report::print(&Dialled { answer, at }, json)
        }
        AtlasCommand::Route { from, to } => {
            let end = |given: &Option<Vec<u32>>, usual| {
                given.as_ref().map_or(Ok(usual), |it| system(it, &galaxy))
            };
            let route =
                galaxy.route(end(from, galaxy.home())?, end(to, CENTRE)?).unwrap_or_default();
            report::print(&Systems { systems: route.into_iter().map(describe).collect() }, json)
        }
    }
}

fn square(numbers: &[u32]) -> anyhow::Result<Square> {
    let &[x, y] = numbers else { anyhow::bail!("a place is two numbers, X Y") };
    Square::new(x, y)
        .with_context(|| format!("{x} {y} is off the grid, which runs from 0 to {}", SIDE_LY - 1))
}

fn system(numbers: &[u32], galaxy: &Galaxy) -> anyhow::Result<Square> {
    let square = square(numbers)?;
    ensure!(
        galaxy.has_system(square),
        "there is no system at {square}; `atlas stars` lists those in a box"
    );
    Ok(square)
}

impl fmt::Display for Overview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, systems, home, centre, gate_modulus } = self;
        writeln!(
            f,
            "Type     {kind}\nSystems  {systems}\nHome     {home}\nCentre   {centre}\nModulus  \
             {gate_modulus}"
        )
    }
}

impl fmt::Display for Dialled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let answer = match self.answer {
            Answer::Own => "own: it is this gate's address",
            Answer::TooLarge => "too-large: it is not below the modulus",
            Answer::Malformed => "malformed: it names no square",
            Answer::NoGate => "no-gate: there is no gate",
            Answer::Locked => "locked: the gate answers only those who have been there",
            Answer::Open => "open: it leads to the gate",
        };
        writeln!(f, "{answer}{}", self.at.map_or(String::new(), |it| format!(", at {it}")))
    }
}
