//! `ship check`: shows a design's figures, and advice.

use std::{fmt, path::Path, sync::Arc};

use hullsong_economy::Resource;
use hullsong_editor::{DesignStats, advice};
use hullsong_runtime::{files, terminal::printable};
use hullsong_ship::{Facing, Layout};
use serde::Serialize;

use super::Context;

#[derive(Serialize)]
struct Report<'a> {
    name: &'a str,
    parts: usize,
    cells: u32,
    length_m: f32,
    ps_m: f32,
    load: u32,
    capacity: u32,
    blocked: Vec<BlockedPart<'a>>,
    value: u64,
    mass_kg: f32,
    acceleration_m_s2: Acceleration,
    turn_deg_s: f32,
    damage_per_s: f32,
    stores: Vec<Store>,
    advice: Vec<String>,
}

#[derive(Serialize)]
struct BlockedPart<'a> {
    kind: &'a str,
    at: [i32; 2],
}

#[derive(Serialize)]
struct Acceleration {
    forward: f32,
    back: f32,
    port: f32,
    starboard: f32,
}

#[derive(Serialize)]
struct Store {
    resource: &'static str,
    capacity: f32,
    lasts_s: Option<f32>,
}

/// A draft that cannot fly gets its report too, and then the error.
pub(crate) fn run(ship: &str, context: &Context) -> anyhow::Result<()> {
    let mut source = None;
    let mut open = |path: &str| Ok(source.insert(files::read_source(Path::new(path))?).clone());
    print_report(&context.content.find_draft(ship, &mut open)?, context)?;
    source.map(|source| context.content.read_ship(&source)).transpose()?;
    Ok(())
}

fn print_report(layout: &Arc<Layout>, context: &Context) -> anyhow::Result<()> {
    let stats = DesignStats::of(layout.clone());
    let blocked = stats.blocked_parts().iter().map(|&part| &layout.design().parts()[part]);
    let stores = Resource::ALL.map(|resource| Store {
        resource: resource.name(),
        capacity: stats.capacity()[resource].units(),
        lasts_s: stats.lasts_s(resource),
    });
    let advice = advice(&stats);
    context.print(&Report {
        name: layout.design().name(),
        parts: layout.parts().len(),
        cells: layout.cells(),
        length_m: layout.length_m(),
        ps_m: layout.ps_m(),
        load: stats.ship().loadout().load(),
        capacity: stats.ship().loadout().capacity(),
        blocked: blocked.map(|part| BlockedPart { kind: &part.kind, at: part.at }).collect(),
        value: stats.value().count(),
        mass_kg: stats.mass_kg(),
        acceleration_m_s2: Acceleration {
            forward: stats.acceleration_m_s2(Facing::Up),
            back: stats.acceleration_m_s2(Facing::Down),
            port: stats.acceleration_m_s2(Facing::Left),
            starboard: stats.acceleration_m_s2(Facing::Right),
        },
        turn_deg_s: stats.turn_deg_s(),
        damage_per_s: stats.damage_per_s(),
        stores: stores.into(),
        advice: advice.iter().flat_map(|advice| advice.sentences(layout.design())).collect(),
    })
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, parts, value, mass_kg, turn_deg_s, damage_per_s, .. } = self;
        let Acceleration { forward, back, port, starboard } = self.acceleration_m_s2;
        writeln!(f, "{}: {parts} parts, {value} Pixels, {mass_kg:.0} kg\n", printable(name))?;
        let Self { cells, length_m, ps_m, load, capacity, .. } = self;
        writeln!(f, "size          {cells} cells, {length_m} m long; a PS is {ps_m:.1} m")?;
        writeln!(f, "core load     {load} of {capacity}")?;
        writeln!(
            f,
            "acceleration  {forward:.1} m/s² forward, {back:.1} back, {port:.1} to port, \
             {starboard:.1} to starboard"
        )?;
        writeln!(f, "turn          {turn_deg_s:.0}° a second")?;
        writeln!(f, "damage        {damage_per_s:.0} a second, before blast and heat")?;
        for Store { resource, capacity, lasts_s } in &self.stores {
            write!(f, "{resource:14}{capacity}")?;
            if let Some(seconds) = lasts_s {
                write!(f, ", for {seconds:.0} s flat out")?;
            }
            writeln!(f)?;
        }
        writeln!(f, "\n{}", if self.advice.is_empty() { "No advice." } else { "Advice:" })?;
        for sentence in &self.advice {
            writeln!(f, "- {}", printable(sentence))?;
        }
        Ok(())
    }
}
