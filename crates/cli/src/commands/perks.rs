//! `perks`: lists every perk.

use std::fmt;

use hullsong_content::PerkFamily;
use serde::Serialize;

use super::Context;
use crate::report::{Column::Left, table};

#[derive(Serialize)]
struct Report<'a> {
    perks: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    id: &'a str,
    name: &'a str,
    family: PerkFamily,
    description: String,
}

pub(crate) fn run(context: &Context) -> anyhow::Result<()> {
    let perks = context.content.perks().iter().map(|perk| Row {
        id: &perk.id,
        name: &perk.name,
        family: perk.family,
        description: perk.description(),
    });
    context.print(&Report { perks: perks.collect() })
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.perks.iter().map(|perk| {
            [perk.id, perk.name, perk.family.title(), &perk.description].map(String::from)
        });
        f.write_str(&table([Left("id"), Left("name"), Left("family"), Left("rule")], rows))
    }
}
