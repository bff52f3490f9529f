//! `encounters`.

use std::fmt;

use hullsong_encounter::{Setting, Sort};
use serde::Serialize;

use super::Context;
use crate::report;

#[derive(Serialize)]
struct Report<'a> {
    encounters: Vec<Encounter<'a>>,
    items: Vec<Item<'a>>,
}

#[derive(Serialize)]
struct Encounter<'a> {
    id: &'a str,
    title: &'a str,
    rarity: u32,
    setting: Setting,
    threat: bool,
    stages: Vec<&'a str>,
}

#[derive(Serialize)]
struct Item<'a> {
    id: &'a str,
    name: &'a str,
    sort: Sort,
    rarity: Option<u32>,
    mass_kg: f32,
}

pub(crate) fn run(context: &Context) -> anyhow::Result<()> {
    let compendium = context.content.compendium();
    let encounters = compendium.encounters().map(|it| Encounter {
        id: &it.id,
        title: &it.title,
        rarity: it.rarity,
        setting: it.setting,
        threat: it.way_out.is_some(),
        stages: it.stages.iter().map(|it| it.id.as_str()).collect(),
    });
    let items = compendium.items().map(|it| Item {
        id: &it.id,
        name: &it.name,
        sort: it.sort,
        rarity: it.rarity,
        mass_kg: it.mass_kg,
    });
    report::print(
        &Report { encounters: encounters.collect(), items: items.collect() },
        context.json,
    )
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let encounters = self.encounters.iter().map(|it| {
            let (setting, title) =
                (format!("{:?}", it.setting).to_lowercase(), it.title.replace("{people}", "…"));
            [it.id, &title, &setting, &it.rarity.to_string(), if it.threat { "yes" } else { "" }]
                .map(report::printable)
        });
        let items = self.items.iter().map(|it| {
            [
                it.id,
                it.name,
                it.sort.title(),
                &it.rarity.map_or(String::new(), |it| it.to_string()),
                &it.mass_kg.to_string(),
            ]
            .map(report::printable)
        });
        writeln!(
            f,
            "{}",
            report::table(["Encounter", "Title", "Setting", "Rarity", "Threat"], encounters, &[3])
        )?;
        f.write_str(&report::table(["Item", "Name", "Sort", "Rarity", "kg"], items, &[3, 4]))
    }
}
