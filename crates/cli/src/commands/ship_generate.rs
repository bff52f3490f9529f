//! `ship generate`: builds a ship for a role and a budget.

use std::{fmt, path::Path};

use hullsong_economy::Pixels;
use hullsong_runtime::terminal::printable;
use hullsong_ship::Layout;
use serde::Serialize;

use super::Context;
use crate::{args::GenerateArgs, output_check::OutputKind, ship_output};

/// The ship that was written.
#[derive(Serialize)]
pub(super) struct Report<'a> {
    name: &'a str,
    value: u64,
    parts: usize,
    cells: u32,
    out: String,
}

pub(crate) fn run(args: &GenerateArgs, context: &Context) -> anyhow::Result<()> {
    let GenerateArgs { role, style, commission } = args;
    let content = &context.content;
    context.output_check().writes(Some(&commission.out), OutputKind::GeneratedShip(content))?;
    let generator = content.generator_for_tier(commission.tier);
    let book = content.design_book();
    let style = match style {
        Some(name) => book.style_named(name).map_err(anyhow::Error::msg)?,
        None => book.style_from_number(commission.seed.derive("style")),
    };
    let recipe = generator.recipe(*role, style, commission.seed.derive("recipe"));
    let layout = generator.build(&recipe, Pixels::new(commission.budget))?;
    ship_output::write_generated(&commission.out, layout.design(), context)?;
    context.print(&Report::of(&layout, &commission.out))
}

impl<'a> Report<'a> {
    pub(super) fn of(layout: &'a Layout, out: &Path) -> Self {
        Self {
            name: layout.design().name(),
            value: layout.value().count(),
            parts: layout.parts().len(),
            cells: layout.cells(),
            out: out.display().to_string(),
        }
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, value, cells, out, .. } = self;
        f.write_str(&printable(&format!("Wrote {name} to {out}: {cells} cells, {value} Pixels")))
    }
}
