//! `doctor`: checks the GPU, the devices, the game's folder and the mods.

use std::fmt;

use hullsong_render::{Gpu, Quality};
use hullsong_runtime::{Diagnostic, terminal::printable};
use serde::Serialize;

use super::Context;

#[derive(Serialize)]
struct Report {
    checks: Vec<CheckRow>,
}

#[derive(Serialize)]
struct CheckRow {
    name: &'static str,
    ok: bool,
    detail: String,
}

/// Succeeds even if a device is missing, since finding that out is the command's job.
pub(crate) fn run(context: &mut Context) -> anyhow::Result<()> {
    let mut diagnostics = vec![Diagnostic { name: "gpu", result: diagnose_gpu() }];
    diagnostics.extend(context.frontend.check_devices());
    diagnostics.push(Diagnostic { name: "folder", result: context.data_dir.diagnose() });
    for error in context.content.skipped_mods() {
        diagnostics.push(Diagnostic { name: "mod", result: Err(error.to_string()) });
    }
    context.print(&Report { checks: diagnostics.into_iter().map(CheckRow::from).collect() })
}

fn diagnose_gpu() -> Result<String, String> {
    let gpu = Gpu::headless().map_err(|error| error.to_string())?;
    let kind = if gpu.is_software() { ", a software adapter" } else { "" };
    Ok(format!("{}{kind}: {} quality", gpu.name(), Quality::suited_to(&gpu).name()))
}

impl From<Diagnostic> for CheckRow {
    fn from(Diagnostic { name, result }: Diagnostic) -> Self {
        let ok = result.is_ok();
        let (Ok(detail) | Err(detail)) = result;
        Self { name, ok, detail }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for CheckRow { name, ok, detail } in &self.checks {
            let status = if *ok { "ok" } else { "missing" };
            writeln!(f, "{name:12}{status:9}{}", printable(detail))?;
        }
        Ok(())
    }
}
