//! `ship export`.

use std::{fmt, path::Path};

use anyhow::bail;
use hullsong_content::ship_file;
use hullsong_ship::Layout;
use serde::Serialize;

use super::Context;
use crate::{args::Export, files, outputs::Output, pictures, report};

#[derive(Serialize)]
struct Report<'a> {
    name: &'a str,
    out: String,
}

pub(crate) fn run(args: &Export, context: &Context) -> anyhow::Result<()> {
    let (layout, out) = (context.ship(&args.ship)?, args.out.display());
    let holds_it = |path: &Path| holds_export_of(path, &layout, context);
    context.outputs().writes(Some(&args.out), Output::Design(&holds_it))?;
    let bytes = match &args.out {
        path if files::has_extension(path, "toml") => ship_file(layout.design()).into_bytes(),
        path if files::has_extension(path, "png") => pictures::portrait(&layout, context.quality)?,
        _ => bail!("{out}: the name must end in .toml or .png"),
    };
    files::write(&args.out, &bytes)?;
    report::print(&Report { name: layout.design().name(), out: out.to_string() }, context.json)
}

/// Whether a file holds only what an export of `layout` would, and so no other design or comment.
fn holds_export_of(path: &Path, layout: &Layout, context: &Context) -> bool {
    let same_picture = || {
        let there = files::source(path).and_then(|source| context.content.read_ship(&source));
        there.is_ok_and(|there| there.design() == layout.design())
    };
    let text = ship_file(layout.design());
    (files::has_extension(path, "png") && same_picture())
        || files::read(path, text.len()).is_ok_and(|there| there == text.as_bytes())
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&report::printable(&format!("Wrote {} to {}", self.name, self.out)))
    }
}
