//! `starters`: lists the ships that a run can start in.

use std::fmt;

use serde::Serialize;

use super::Context;
use crate::report::{Column::Left, table};

#[derive(Serialize)]
struct Report<'a> {
    starters: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    id: &'a str,
    name: &'a str,
    role: &'static str,
    unlock: String,
    ship: &'a str,
    perk: &'a str,
    drawback: &'a str,
}

pub(crate) fn run(context: &Context) -> anyhow::Result<()> {
    let content = &context.content;
    let starters = content.starters().iter().map(|starter| Row {
        id: &starter.id,
        name: content.starter_ship(starter).design().name(),
        role: starter.role.name(),
        unlock: starter.unlock.map_or("From the start".into(), |milestone| milestone.to_string()),
        ship: &starter.ship,
        perk: &starter.perk,
        drawback: &starter.drawback,
    });
    context.print(&Report { starters: starters.collect() })
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.starters.iter().map(|row| {
            [row.id, row.name, row.role, row.perk, &row.unlock, row.drawback].map(String::from)
        });
        f.write_str(&table(["id", "name", "role", "perk", "unlock", "drawback"].map(Left), rows))
    }
}
