//! `mods`: lists the mods, turns them on and off, and prints the files that they can patch.

use std::fmt;

use anyhow::{Context as _, bail};
use hullsong_content::{ModStatus, stock_files};
use hullsong_runtime::terminal::printable;
use hullsong_ship::normalised;
use serde::Serialize;

use super::Context;
use crate::{
    args::ModsCommand,
    report::{Column::Left, join_or_none, table},
};

#[derive(Serialize)]
struct Report<'a> {
    folder: String,
    mods: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    version: Option<&'a str>,
    path: &'a str,
    description: &'a str,
    enabled: bool,
    error: Option<String>,
}

/// The game's own files.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Stock {
    Files(Vec<String>),
    Text(String),
}

impl Stock {
    /// The text of the file that is `wanted`, or else the names of all.
    fn find(wanted: Option<String>) -> anyhow::Result<Self> {
        let name_of = |path: &str| path.trim_end_matches(".toml").to_owned();
        let mut files = stock_files().into_iter().map(|(path, bytes)| (name_of(&path), bytes));
        let Some(wanted) = wanted else {
            return Ok(Self::Files(files.map(|(name, _)| name).collect()));
        };
        let (_, bytes) =
            files.find(|(name, _)| name.eq_ignore_ascii_case(&name_of(&wanted))).with_context(
                || format!("there is no `{wanted}`; `hullsong mods stock` lists the files"),
            )?;
        Ok(Self::Text(String::from_utf8_lossy(bytes).into()))
    }
}

impl fmt::Display for Stock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Files(names) => f.write_str(&names.join("\n")),
            Self::Text(text) => f.write_str(text),
        }
    }
}

pub(crate) fn run(command: Option<ModsCommand>, context: &Context) -> anyhow::Result<()> {
    let store = context.data_dir.mods();
    let path_of = |name: &str| path_of(name, context.content.mods());
    match command {
        Some(ModsCommand::Enable { name }) => store.set_enabled(path_of(&name)?, true)?,
        Some(ModsCommand::Disable { name }) => store.set_enabled(path_of(&name)?, false)?,
        Some(ModsCommand::Example) => drop(store.install_example()?),
        Some(ModsCommand::Stock { file }) => return context.print(&Stock::find(file)?),
        None => {}
    }
    let data_dir = context.data_dir.reloaded()?;
    let mods = data_dir.content().mods().iter().map(|status| Row {
        name: &status.name,
        version: status.version.as_deref(),
        path: &status.path,
        description: &status.description,
        enabled: status.is_enabled,
        error: status.error.as_ref().map(ToString::to_string),
    });
    context.print(&Report { folder: store.folder().display().to_string(), mods: mods.collect() })
}

/// The path of the one mod that has this path or this `name`.
fn path_of<'a>(name: &str, mods: &'a [ModStatus]) -> anyhow::Result<&'a str> {
    let by_path = mods.iter().find(|status| status.path == name.trim_end_matches('/'));
    let by_name = mods.iter().filter(|status| normalised(&status.name) == normalised(name));
    match by_path.map_or_else(|| by_name.collect(), |status| vec![status])[..] {
        [status] => Ok(&status.path),
        [] => {
            let names = join_or_none(mods.iter().map(|status| &status.name), ", ");
            bail!("no mod is called `{name}`; the mods are: {names}")
        }
        ref several => {
            let paths = join_or_none(several.iter().map(|status| &status.path), ", ");
            bail!("several mods are called `{name}`; give one of their paths: {paths}")
        }
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let folder = printable(&self.folder);
        if self.mods.is_empty() {
            return write!(
                f,
                "There are no mods in {folder}. `hullsong mods example` puts one there."
            );
        }
        let rows = self.mods.iter().map(|row| {
            let state = match (row.enabled, &row.error) {
                (false, _) => "off",
                (true, None) => "on",
                (true, Some(_)) => "skipped",
            };
            let remark = row.error.clone().unwrap_or(row.description.into());
            [row.name.into(), row.version.unwrap_or("").into(), state.into(), remark]
        });
        write!(
            f,
            "In {folder}:\n\n{}",
            table([Left("Name"), Left("Version"), Left("State"), Left("")], rows)
        )
    }
}
