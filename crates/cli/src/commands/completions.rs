//! `completions`.

use std::fmt;

use clap::CommandFactory;
use clap_complete::Shell;
use serde::Serialize;

use crate::{args::Args, report};

#[derive(Serialize)]
struct Report {
    script: String,
}

pub(crate) fn run(shell: Shell, json: bool) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "hullsong", &mut script);
    report::print(&Report { script: String::from_utf8(script)? }, json)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.script)
    }
}
