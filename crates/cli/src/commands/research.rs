//! `research`.

use std::fmt;

use hullsong_content::serial_of;
use hullsong_research::Field;
use serde::Serialize;

use super::Context;
use crate::report;

#[derive(Serialize)]
struct Report<'a> {
    technologies: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    id: &'a str,
    name: &'a str,
    description: &'a str,
    field: Field,
    /// Nothing, if nobody can tell.
    points: Option<u16>,
    prerequisites: &'a [String],
    conflicts: &'a [String],
    provides: Vec<String>,
    benefits: Vec<String>,
    serial: u32,
}

pub(crate) fn run(context: &Context) -> anyhow::Result<()> {
    let technologies = context.content.technologies().technologies().iter().map(|it| Entry {
        id: &it.id,
        name: &it.name,
        description: &it.description,
        field: it.field,
        points: (!it.uncertain).then_some(it.points.get()),
        prerequisites: &it.prerequisites,
        conflicts: &it.conflicts,
        provides: it.provides.iter().map(ToString::to_string).collect(),
        benefits: it.benefits.iter().map(ToString::to_string).collect(),
        serial: serial_of(it),
    });
    report::print(&Report { technologies: technologies.collect() }, context.json)
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.technologies.iter().map(|it| {
            let points = it.points.map_or("?".into(), |it| it.to_string());
            let gives = [&it.provides[..], &it.benefits].concat().join("; ");
            [
                it.id,
                it.field.title(),
                &points,
                &it.prerequisites.join(", "),
                &it.conflicts.join(", "),
                &gives,
            ]
            .map(report::printable)
        });
        f.write_str(&report::table(
            ["Id", "Field", "Points", "Needs", "Rules out", "Gives"],
            rows,
            &[2],
        ))
    }
}
