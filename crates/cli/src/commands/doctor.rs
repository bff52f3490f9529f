//! `doctor`.

use std::fmt;

use hullsong_render::{Gpu, Quality};
use serde::Serialize;

use super::Context;
use crate::{Check, files, report};

#[derive(Serialize)]
struct Report {
    checks: Vec<Check>,
}

/// A missing device is a finding, and not a failure of the command.
pub(crate) fn run(context: &mut Context) -> anyhow::Result<()> {
    let mut checks = vec![Check::new("gpu", gpu())];
    checks.extend(context.frontend.check_devices());
    checks.push(Check::new("folder", folder()));
    let skipped = context.content.skipped_mods().iter();
    checks.extend(skipped.map(|error| Check::new("mod", Err(error.to_string()))));
    report::print(&Report { checks }, context.json)
}

fn gpu() -> Result<String, String> {
    let gpu = Gpu::headless().map_err(|error| error.to_string())?;
    let kind = if gpu.is_software() { ", a software adapter" } else { "" };
    Ok(format!("{}{kind}: {} quality", gpu.name(), Quality::suited_to(&gpu).name()))
}

fn folder() -> Result<String, String> {
    let home = files::home().ok_or("there is no home folder; set HULLSONG_HOME to one")?;
    match home.ancestors().find(|path| path.exists()) {
        Some(file) if !file.is_dir() => {
            Err(format!("{} is not a folder; set HULLSONG_HOME to one", file.display()))
        }
        _ => Ok(home.display().to_string()),
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.checks.iter().try_for_each(|Check { name, ok, detail }| {
            writeln!(
                f,
                "{name:12}{:9}{}",
                if *ok { "ok" } else { "missing" },
                report::printable(detail)
            )
        })
    }
}
