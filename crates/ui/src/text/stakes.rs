//! What a choice of an encounter gives, risks or lacks.

use hullsong_encounter::{Choice, Condition, Effect, Encounter, Stage};
use hullsong_game::RunView;

use super::{capitalised, item_text, join_facts};

/// What follows at once from a `choice`, by its own effects and those that begin the next stage.
pub(crate) fn stakes(choice: &Choice, encounter: &Encounter, run: RunView) -> String {
    let next = next_stage(choice, encounter);
    let mut stakes =
        Vec::from_iter(effects(choice, encounter).filter_map(|effect| stake(effect, run)));
    let mut conditions =
        next.into_iter().flat_map(|stage| &stage.rules).flat_map(|rule| &rule.when);
    stakes.extend(
        conditions
            .any(|condition| matches!(condition, Condition::Luck(_)))
            .then(|| "A gamble".into()),
    );
    stakes.dedup();
    join_facts(stakes)
}

fn next_stage<'a>(choice: &Choice, encounter: &'a Encounter) -> Option<&'a Stage> {
    encounter.stages.iter().find(|stage| Some(&stage.id) == choice.go.as_ref())
}

fn effects<'a>(choice: &'a Choice, encounter: &'a Encounter) -> impl Iterator<Item = &'a Effect> {
    let next = next_stage(choice, encounter).into_iter().flat_map(|stage| &stage.effects);
    choice.effects.iter().chain(next)
}

/// The kind of part that pictures the first thing that a `choice` gives or risks.
pub(crate) fn stakes_icon<'a>(choice: &'a Choice, encounter: &'a Encounter) -> &'a str {
    use Effect::*;
    let icon = |effect: &'a Effect| {
        Some(match effect {
            Blueprint(kind) => kind.as_str(),
            Pay(_) | Give(_) | Take(_) | Loot(_) | Steal => "cargo-bay",
            Fill(..) => "fuel-tank",
            Matter(_) => "chronocapsule",
            Technology => "lab",
            Scout(_) | Wormholes | Address => "radar",
            Mend => "repair-bay",
            Blast(..) | Scorch(_) => "warhead",
            Ship(_) | Turn(..) => effect.starts_fight().then_some("cannon")?,
            Standing(_) | Charge(_) | Tell(_) | Goal(_) | Erase | Mark(_) | Remove(_)
            | Chase(..) | Pull(..) | Spell(..) | Curse(..) | Remember(_) | Call(_) => return None,
        })
    };
    effects(choice, encounter).find_map(icon).unwrap_or("choir")
}

fn stake(effect: &Effect, run: RunView) -> Option<String> {
    use Effect::*;
    let item = |id| Some(item_text(run.content().encounter_catalogue().item(id)?, run).0);
    Some(match effect {
        &Pay(bounties) => format!("+{} Pixels", run.system().bounties(bounties)),
        Fill(resource, share) => format!("{} {:+.0}%", resource.title(), 100.0 * share),
        Matter(lives) => format!("Lives +{}", lives.units()),
        Give(id) => format!("Gain: {}", item(id)?),
        Take(id) => format!("Lose: {}", item(id)?),
        Loot(sort) => format!("Cargo: {}", sort.title()),
        Steal => "Lose your best item".into(),
        Blueprint(kind) => format!("Blueprint: {}", run.content().catalogue().get(kind).ok()?.name),
        Technology => "A technology".into(),
        Scout(_) => "A map of nearby systems".into(),
        Wormholes => "A wormhole chart".into(),
        Address => "A stargate's address".into(),
        Mend => "A full repair".into(),
        Standing(change) => format!("Standing {change:+}"),
        Blast(..) | Scorch(_) => "Damage".into(),
        Ship(_) | Turn(..) => effect.starts_fight().then(|| "A fight".into())?,
        // A charge is the row's price.
        Charge(_) | Tell(_) | Goal(_) | Erase | Mark(_) | Remove(_) | Chase(..) | Pull(..)
        | Spell(..) | Curse(..) | Remember(_) | Call(_) => return None,
    })
}

/// What a locked choice needs, if its `lack` is a part, a perk or a motif.
pub(crate) fn lack_text(lack: &Condition, run: RunView) -> Option<String> {
    match lack {
        Condition::Fitted(name) => {
            Some(format!("Needs a part: {}", capitalised(&name.replace('-', " "))))
        }
        Condition::Perk(id) => {
            Some(format!("Needs the perk {}", run.content().perks().get(id)?.name))
        }
        Condition::Sings(motif) => Some(format!("Needs the motif “{motif}”")),
        _ => None,
    }
}
