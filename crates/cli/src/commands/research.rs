//! `research`: lists every technology.

use std::fmt;

use hullsong_content::technology_serial;
use hullsong_research::ResearchField;
use serde::Serialize;

use super::Context;
use crate::report::{
    Column::{Left, Right},
    table,
};

#[derive(Serialize)]
struct Report<'a> {
    technologies: Vec<TechnologyRow<'a>>,
}

#[derive(Serialize)]
struct TechnologyRow<'a> {
    id: &'a str,
    name: &'a str,
    description: &'a str,
    field: ResearchField,
    /// `None` for a technology whose cost the game keeps from the player.
    points: Option<u16>,
    prerequisites: &'a [String],
    conflicts: &'a [String],
    provides: Vec<String>,
    benefits: Vec<String>,
    serial: u32,
}

pub(crate) fn run(context: &Context) -> anyhow::Result<()> {
    let rows =
        context.content.technologies().technologies().iter().map(|technology| TechnologyRow {
            id: &technology.id,
            name: &technology.name,
            description: &technology.description,
            field: technology.field,
            points: (!technology.uncertain).then_some(technology.points.get()),
            prerequisites: &technology.prerequisites,
            conflicts: &technology.conflicts,
            provides: technology.provides.iter().map(ToString::to_string).collect(),
            benefits: technology.benefits.iter().map(ToString::to_string).collect(),
            serial: technology_serial(technology),
        });
    context.print(&Report { technologies: rows.collect() })
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = [
            Left("Id"),
            Left("Field"),
            Right("Points"),
            Left("Needs"),
            Left("Rules out"),
            Left("Gives"),
        ];
        let rows = self.technologies.iter().map(|technology| {
            [
                technology.id.into(),
                technology.field.title().into(),
                technology.points.map_or("?".into(), |points| points.to_string()),
                technology.prerequisites.join(", "),
                technology.conflicts.join(", "),
                [&technology.provides[..], &technology.benefits].concat().join("; "),
            ]
        });
        f.write_str(&table(columns, rows))
    }
}
