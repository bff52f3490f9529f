//! Words for past runs, starting ships and goals.

use hullsong_content::{Content, Starter};
use hullsong_game::{DamageSource, Outcome, PersonalBest, RunRecord, UnlockGoal};

use super::join_facts;

pub(crate) fn starter_name<'a>(starter: &Starter, content: &'a Content) -> &'a str {
    content.starter_ship(starter).design().name()
}

/// A starter's perk: its name, and what it does on that ship.
pub(crate) fn starter_perk(starter: &Starter, content: &Content) -> String {
    let value = content.starter_ship(starter).value();
    let perk = content.perks().get(&starter.perk);
    perk.map_or(String::new(), |perk| format!("{}: {}", perk.name, perk.description_for(value, 1)))
}

/// What a `goal` takes, and how far the player has got.
pub(crate) fn goal_text(goal: UnlockGoal) -> String {
    format!("{} ({} so far).", goal.milestone, goal.progress)
}

pub(crate) fn personal_best_text(best: PersonalBest) -> &'static str {
    match best {
        PersonalBest::Score => "Your highest score",
        PersonalBest::Tier => "The farthest that you have been",
        PersonalBest::Time => "Your quickest win",
    }
}

/// What a report or a death calls a `source` of damage.
pub(crate) fn damage_source_name(source: &DamageSource, content: &Content) -> String {
    match source {
        DamageSource::Gun(kind) => {
            content.catalogue().get(kind).map_or(kind, |gun| &gun.name).as_str()
        }
        DamageSource::Shots => "Other guns",
        DamageSource::Drones => "Drones",
        DamageSource::Mirrors => "Mirrors",
        DamageSource::Ramming => "Collisions",
        DamageSource::Explosions => "Explosions",
        DamageSource::Heat => "Heat",
        DamageSource::Perks => "Perks",
    }
    .into()
}

/// How a `run` ended, or where it stands, in a sentence or two.
pub(crate) fn fate(run: &RunRecord, content: &Content) -> String {
    let place =
        if run.location.is_empty() { String::new() } else { format!(" at {}", run.location) };
    match (run.outcome, &run.last_death) {
        (Some(Outcome::Won), _) => "You destroyed the last Warden.".into(),
        (None, _) => format!("This run is not over. It was left{place}."),
        (Some(Outcome::Died), None) => format!("Your ship was lost{place}."),
        (Some(Outcome::Died), Some(death)) => {
            let by =
                death.killer.as_ref().map_or(String::new(), |ship| format!(" by {}", ship.name()));
            let blow = death.last_blow.as_ref().map(|source| damage_source_name(source, content));
            let blow = blow.map_or(String::new(), |blow| format!(" The last blow: {blow}."));
            format!("Your ship was destroyed{by}{place}.{blow}")
        }
    }
}

/// The difficulty of a `run`, its challenge level and its seed.
pub(crate) fn run_terms(run: &RunRecord) -> String {
    join_facts([
        run.difficulty.title().into(),
        if run.challenge > 0 { format!("Challenge {}", run.challenge) } else { String::new() },
        format!("{} {}", if run.origin.is_daily { "Seed of the day" } else { "Seed" }, run.seed),
    ])
}
