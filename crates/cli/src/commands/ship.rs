//! `ship check` and `edit`.

use std::{fmt, path::Path};

use hullsong_economy::Resource;
use hullsong_editor::{Figures, advice};
use hullsong_ship::Facing;
use serde::Serialize;

use super::Context;
use crate::{Opening, files, report};

#[derive(Serialize)]
struct Report<'a> {
    name: &'a str,
    parts: usize,
    value: u64,
    mass_kg: f32,
    acceleration_m_s2: Directions,
    turn_deg_s: f32,
    damage_per_s: f32,
    stores: [Store; 3],
    advice: Vec<String>,
}

#[derive(Serialize)]
struct Directions {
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

pub(crate) fn edit(ship: Option<&str>, context: &mut Context) -> anyhow::Result<()> {
    let mut open = |path: &str| files::source(Path::new(path));
    let design = ship.map(|ship| context.content.find_draft(ship, &mut open)).transpose()?;
    context.open(Opening::Workshop(design))
}

pub(crate) fn check(ship: &str, context: &Context) -> anyhow::Result<()> {
    let layout = context.ship(ship)?;
    let figures = Figures::of(layout.clone());
    let [forward, back, port, starboard] =
        Facing::ALL.map(|toward| figures.acceleration_m_s2(toward));
    let report = Report {
        name: layout.design().name(),
        parts: layout.parts().len(),
        value: figures.value().count(),
        mass_kg: figures.mass_kg(),
        acceleration_m_s2: Directions { forward, back, port, starboard },
        turn_deg_s: figures.turn_deg_s(),
        damage_per_s: figures.damage_per_s(),
        stores: Resource::ALL.map(|resource| Store {
            resource: resource.name(),
            capacity: figures.capacity()[resource].units(),
            lasts_s: figures.lasts_s(resource),
        }),
        advice: advice(&figures).iter().flat_map(|it| it.sentences(layout.design())).collect(),
    };
    report::print(&report, context.json)
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { parts, value, mass_kg, turn_deg_s, damage_per_s, .. } = self;
        let Directions { forward, back, port, starboard } = self.acceleration_m_s2;
        writeln!(
            f,
            "{}: {parts} parts, {value} Pixels, {mass_kg:.0} kg\n",
            report::printable(self.name)
        )?;
        writeln!(
            f,
            "acceleration  {forward:.1} m/s² forward, {back:.1} back, {port:.1} to port, \
             {starboard:.1} to starboard"
        )?;
        writeln!(f, "turn          {turn_deg_s:.0}° a second")?;
        writeln!(f, "damage        {damage_per_s:.0} a second, before blast and heat")?;
        for Store { resource, capacity, lasts_s } in &self.stores {
            let lasts =
                lasts_s.map_or(String::new(), |seconds| format!(", for {seconds:.0} s flat out"));
            writeln!(f, "{resource:14}{capacity}{lasts}")?;
        }
        writeln!(f, "\n{}", if self.advice.is_empty() { "No advice." } else { "Advice:" })?;
        self.advice.iter().try_for_each(|advice| writeln!(f, "- {}", report::printable(advice)))
    }
}
