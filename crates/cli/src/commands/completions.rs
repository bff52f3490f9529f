//! `completions`: prints a script that completes the commands in a shell.

use std::fmt;

use clap::CommandFactory;
use clap_complete::Shell;
use serde::Serialize;

use super::Context;
use crate::args::Args;

#[derive(Serialize)]
struct Report {
    script: String,
}

pub(crate) fn run(shell: Shell, context: &Context) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "hullsong", &mut script);
    context.print(&Report { script: String::from_utf8(script)? })
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.script)
    }
}
