//! `encounters`: lists every encounter and item.

use std::fmt;

use hullsong_encounter::{EncounterSetting, ItemSort};
use serde::Serialize;

use super::Context;
use crate::report::{
    Column::{Left, Right},
    table,
};

#[derive(Serialize)]
struct Report<'a> {
    encounters: Vec<EncounterRow<'a>>,
    items: Vec<ItemRow<'a>>,
}

#[derive(Serialize)]
struct EncounterRow<'a> {
    id: &'a str,
    title: &'a str,
    rarity: u32,
    setting: EncounterSetting,
    threat: bool,
    stages: Vec<&'a str>,
}

#[derive(Serialize)]
struct ItemRow<'a> {
    id: &'a str,
    name: &'a str,
    sort: ItemSort,
    rarity: Option<u32>,
    mass_kg: f32,
}

pub(crate) fn run(context: &Context) -> anyhow::Result<()> {
    let catalogue = context.content.encounter_catalogue();
    let encounters = catalogue.encounters().map(|encounter| EncounterRow {
        id: &encounter.id,
        title: &encounter.title,
        rarity: encounter.rarity,
        setting: encounter.setting,
        threat: encounter.way_out.is_some(),
        stages: encounter.stages.iter().map(|stage| stage.id.as_str()).collect(),
    });
    let items = catalogue.items().map(|item| ItemRow {
        id: &item.id,
        name: &item.name,
        sort: item.sort,
        rarity: item.rarity,
        mass_kg: item.mass_kg,
    });
    context.print(&Report { encounters: encounters.collect(), items: items.collect() })
}

/// The word for `setting` in an encounter's file, which is also its JSON.
fn setting_key(setting: EncounterSetting) -> String {
    let value = serde_json::to_value(setting).unwrap_or_default();
    value.as_str().unwrap_or_default().into()
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns =
            [Left("Encounter"), Left("Title"), Left("Setting"), Right("Rarity"), Left("Threat")];
        let encounters = self.encounters.iter().map(|encounter| {
            [
                encounter.id.into(),
                encounter.title.replace("{people}", "…"),
                setting_key(encounter.setting),
                encounter.rarity.to_string(),
                if encounter.threat { "yes" } else { "" }.into(),
            ]
        });
        writeln!(f, "{}", table(columns, encounters))?;

        let columns = [Left("Item"), Left("Name"), Left("Sort"), Right("Rarity"), Right("kg")];
        let items = self.items.iter().map(|item| {
            [
                item.id.into(),
                item.name.into(),
                item.sort.title().into(),
                item.rarity.map(|rarity| rarity.to_string()).unwrap_or_default(),
                item.mass_kg.to_string(),
            ]
        });
        f.write_str(&table(columns, items))
    }
}
