//! `atlas`: looks up a galaxy's stars, bridges and routes.

mod system;

use std::{fmt, path::Path};

use anyhow::{Context as _, bail, ensure};
use glam::UVec2;
use hullsong_galaxy::{Area, CENTRE, DialResponse, Galaxy, SIDE_LY, Square};
use hullsong_game::galaxy_of;
use hullsong_runtime::{files, pictures::PictureKind};
use hullsong_scene::GalaxyGlow;
use serde::Serialize;

use self::system::{SystemList, SystemReport};
use super::Context;
use crate::{
    args::{AtlasArgs, AtlasCommand},
    output_check::OutputKind,
};

/// `atlas stars` refuses a box that holds more systems than this.
const MAX_SYSTEMS: u32 = 200_000;
const PICTURE_PX: u32 = 1024;

#[derive(Serialize)]
struct GalaxyReport {
    #[serde(rename = "type")]
    kind: &'static str,
    systems: u32,
    home: Square,
    centre: Square,
    gate_modulus: u64,
}

#[derive(Serialize)]
struct DialReport {
    answer: DialResponse,
    at: Option<Square>,
}

pub(crate) fn run(args: &AtlasArgs, context: &Context) -> anyhow::Result<()> {
    let galaxy = galaxy_of(args.seed);
    let describe = |square| SystemReport::of(square, &galaxy, &context.content);
    match &args.command {
        AtlasCommand::Galaxy { picture } => {
            if let Some(path) = picture {
                write_picture(path, &galaxy, context)?;
            }
            context.print(&GalaxyReport {
                kind: galaxy.kind().name(),
                systems: galaxy.system_count(),
                home: galaxy.home(),
                centre: CENTRE,
                gate_modulus: galaxy.gate_key().modulus(),
            })
        }
        AtlasCommand::Stars { area } => {
            let area = parse_area(area, &galaxy)?;
            context.print(&SystemList { systems: galaxy.systems_in(area).map(describe).collect() })
        }
        &AtlasCommand::System { x, y } => context.print(&describe(parse_system(&[x, y], &galaxy)?)),
        AtlasCommand::Route { from, to } => {
            let from = parse_optional_system(from.as_deref(), &galaxy)?.unwrap_or(galaxy.home());
            let to = parse_optional_system(to.as_deref(), &galaxy)?.unwrap_or(CENTRE);
            let route = galaxy.route(from, to).unwrap_or_default();
            context.print(&SystemList { systems: route.into_iter().map(describe).collect() })
        }
        AtlasCommand::Dial { from, address } => {
            let from = parse_optional_system(from.as_deref(), &galaxy)?;
            if let Some(from) = from {
                ensure!(
                    galaxy.stargate(from).is_some(),
                    "the system at {from} has no stargate to dial from"
                );
            }
            let (answer, at) = galaxy.dial(from, address.concat().parse()?);
            context.print(&DialReport { answer, at })
        }
    }
}

fn write_picture(path: &Path, galaxy: &Galaxy, context: &Context) -> anyhow::Result<()> {
    context.output_check().writes(Some(path), OutputKind::Picture(PictureKind::Galaxy))?;
    ensure!(
        files::has_extension(path, "png"),
        "{}: the picture is a PNG, so its name must end in .png",
        path.display()
    );
    let rgba = GalaxyGlow::rgba_image(galaxy, PICTURE_PX);
    files::write(path, &PictureKind::Galaxy.encode(&rgba, UVec2::splat(PICTURE_PX))?)
}

fn parse_area(numbers: &[u32], galaxy: &Galaxy) -> anyhow::Result<Area> {
    let &[x, y, width, height] = numbers else { bail!("--box takes X Y W H, once") };
    let area = Area::new(parse_square(&[x, y])?.coords(), UVec2::new(width, height));
    ensure!(
        galaxy.count_in(area, MAX_SYSTEMS) <= MAX_SYSTEMS,
        "that box holds more than the limit of 200,000 systems; ask for a smaller one"
    );
    Ok(area)
}

fn parse_square(numbers: &[u32]) -> anyhow::Result<Square> {
    let &[x, y] = numbers else { bail!("a place is two numbers, X Y") };
    Square::new(x, y)
        .with_context(|| format!("{x} {y} is off the grid, which runs from 0 to {}", SIDE_LY - 1))
}

/// Parses a square that must hold a system.
fn parse_system(numbers: &[u32], galaxy: &Galaxy) -> anyhow::Result<Square> {
    let square = parse_square(numbers)?;
    ensure!(
        galaxy.has_system(square),
        "there is no system at {square}; `atlas stars` lists those in a box"
    );
    Ok(square)
}

fn parse_optional_system(
    numbers: Option<&[u32]>,
    galaxy: &Galaxy,
) -> anyhow::Result<Option<Square>> {
    numbers.map(|numbers| parse_system(numbers, galaxy)).transpose()
}

impl fmt::Display for GalaxyReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Type     {}", self.kind)?;
        writeln!(f, "Systems  {}", self.systems)?;
        writeln!(f, "Home     {}", self.home)?;
        writeln!(f, "Centre   {}", self.centre)?;
        writeln!(f, "Modulus  {}", self.gate_modulus)
    }
}

impl fmt::Display for DialReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.answer {
            DialResponse::Own => "own: it is this gate's address",
            DialResponse::TooLarge => "too-large: it is not below the modulus",
            DialResponse::Malformed => "malformed: it names no square",
            DialResponse::NoGate => "no-gate: there is no gate",
            DialResponse::Locked => "locked: the gate answers only those who have been there",
            DialResponse::Open => "open: it leads to the gate",
        })?;
        if let Some(square) = self.at {
            write!(f, ", at {square}")?;
        }
        writeln!(f)
    }
}
