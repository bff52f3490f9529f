//! `ship export`: writes a design as a ship file, or as a picture that carries it.

use std::{fmt, path::Path, sync::Arc};

use hullsong_runtime::terminal::printable;
use hullsong_ship::Layout;
use serde::Serialize;

use super::Context;
use crate::{args::ExportArgs, output_check::OutputKind, ship_output};

#[derive(Serialize)]
struct Report<'a> {
    name: &'a str,
    out: String,
}

pub(crate) fn run(args: &ExportArgs, context: &Context) -> anyhow::Result<()> {
    let design = context.find_ship(&args.ship)?.design_with_mods();
    let layout = Arc::new(Layout::new(design, context.content.catalogue())?);
    let out = &args.out;
    let holds_same_design =
        |path: &Path| ship_output::holds_export_of(path, &layout, &context.content);
    context.output_check().writes(Some(out), OutputKind::Design(&holds_same_design))?;
    ship_output::write(out, &layout, context)?;
    context.print(&Report { name: layout.design().name(), out: out.display().to_string() })
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&format!("Wrote {} to {}", self.name, self.out)))
    }
}
