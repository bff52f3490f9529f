//! `ship export`: writes a design as a ship file, or as a picture that carries it.

use std::{fmt, path::Path};

use anyhow::bail;
use hullsong_content::{Content, ship_file_text};
use hullsong_runtime::{files, pictures, terminal::printable};
use hullsong_ship::Layout;
use serde::Serialize;

use super::Context;
use crate::{args::ExportArgs, output_check::OutputKind};

#[derive(Serialize)]
struct Report<'a> {
    name: &'a str,
    out: String,
}

pub(crate) fn run(args: &ExportArgs, context: &Context) -> anyhow::Result<()> {
    let layout = context.find_ship(&args.ship)?;
    let out = &args.out;
    let holds_same_design = |path: &Path| holds_export_of(path, &layout, &context.content);
    context.output_check().writes(Some(out), OutputKind::Design(&holds_same_design))?;
    let bytes = if files::has_extension(out, "toml") {
        ship_file_text(layout.design()).into_bytes()
    } else if files::has_extension(out, "png") {
        pictures::ship_png(&layout, context.quality)?
    } else {
        bail!("{}: the name must end in .toml or .png", out.display())
    };
    files::write(out, &bytes)?;
    context.print(&Report { name: layout.design().name(), out: out.display().to_string() })
}

/// Whether the file at `path` holds exactly what an export of `layout` would, so that replacing it
/// loses no other design and no comment.
fn holds_export_of(path: &Path, layout: &Layout, content: &Content) -> bool {
    let carries_same_design = || {
        let stored = files::read_source(path).and_then(|source| content.read_ship(&source));
        stored.is_ok_and(|stored| stored.design() == layout.design())
    };
    let text = ship_file_text(layout.design());
    (files::has_extension(path, "png") && carries_same_design())
        || files::read_limited(path, text.len()).is_ok_and(|stored| stored == text.as_bytes())
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&format!("Wrote {} to {}", self.name, self.out)))
    }
}
