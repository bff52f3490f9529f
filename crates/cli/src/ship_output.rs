//! Writes designs as ship files or pictures, and recognises the ones that it wrote.

use std::{path::Path, sync::Arc};

use anyhow::bail;
use hullsong_content::{Content, Seed, ship_file_text};
use hullsong_runtime::{files, pictures};
use hullsong_ship::{Design, Layout};

use crate::commands::Context;

/// The two ways to store a design.
pub(crate) enum ShipFormat {
    Text,
    Picture,
}

impl ShipFormat {
    pub(crate) fn of(path: &Path) -> anyhow::Result<Self> {
        if files::has_extension(path, "toml") {
            Ok(Self::Text)
        } else if files::has_extension(path, "png") {
            Ok(Self::Picture)
        } else {
            bail!("{}: the name must end in .toml or .png", path.display())
        }
    }
}

pub(crate) fn write(path: &Path, layout: &Arc<Layout>, context: &Context) -> anyhow::Result<()> {
    let bytes = match ShipFormat::of(path)? {
        ShipFormat::Text => ship_file_text(layout.design()).into_bytes(),
        ShipFormat::Picture => pictures::ship_png(layout, context.quality)?,
    };
    files::write(path, &bytes)
}

/// Writes a `design` that the program made, with the serial number that [`is_generated`] checks.
pub(crate) fn write_generated(
    path: &Path,
    design: &Design,
    context: &Context,
) -> anyhow::Result<()> {
    let catalogue = context.content.catalogue();
    let design = Layout::new(design.clone(), catalogue)?.design_with_mods();
    let layout = Layout::new(with_serial_number(&design), catalogue)?;
    write(path, &Arc::new(layout), context)
}

/// Whether the file at `path` is as [`write_generated`] left it, so that replacing it loses no work.
pub(crate) fn is_generated(path: &Path, content: &Content) -> bool {
    stored_layout(path, content).is_some_and(|layout| {
        **layout.design() == with_serial_number(layout.design())
            && holds_export_of(path, &layout, content)
    })
}

/// Whether the file at `path` holds exactly what an export of `layout` would, so that replacing it
/// loses no other design and no comment.
pub(crate) fn holds_export_of(path: &Path, layout: &Layout, content: &Content) -> bool {
    let carries_same_design =
        || stored_layout(path, content).is_some_and(|stored| stored.design() == layout.design());
    let text = ship_file_text(layout.design());
    (files::has_extension(path, "png") && carries_same_design())
        || files::read_limited(path, text.len()).is_ok_and(|stored| stored == text.as_bytes())
}

fn stored_layout(path: &Path, content: &Content) -> Option<Arc<Layout>> {
    content.read_ship(&files::read_source(path).ok()?).ok()
}

/// The `design` with a description that holds a hash of the rest of it.
fn with_serial_number(design: &Design) -> Design {
    let design = design.clone().with_about("");
    let serial = Seed::from_text(&ship_file_text(&design)).derive("serial") as u32;
    design.with_about(format!("Built by the ship generator. Serial number {serial:08X}."))
}
