//! The hold: what is in it, what that weighs, and using it.

use std::collections::BTreeSet;

use hullsong_content::Content;
use hullsong_economy::Pixels;
use hullsong_encounter::{Effect, Item, Sort, Story};
use hullsong_ship::{Ship, Tweak, ticks};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::Topic;
use crate::run::{News, Refusal, RunView, Turn};

/// What any ship has room for.
const LOCKER_KG: f32 = 1500.0;
/// What there is no room for is lashed on outside, and counts this many times.
const LASHED: f32 = 3.0;

/// One item aboard.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Held {
    /// Tells it from every other of the run.
    pub number: u32,
    /// Its kind.
    pub id: String,
    /// How many of it there are. Only materials are ever more than one.
    pub count: u32,
    /// Of them all. It is fixed when they are found, so that carrying them to a richer tier gains
    /// nothing.
    pub worth: Pixels,
    /// How often it has been used.
    pub uses: u8,
    luck: u64,
    jumps: u8,
    ready_at_tick: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::run) struct Cargo {
    pub(super) held: Vec<Held>,
    /// How many have ever come aboard.
    pub(in crate::run) numbered: u32,
    /// The kinds that have, and of those the mysteries that have been tried.
    seen: BTreeSet<String>,
    tried: BTreeSet<String>,
    /// The item that time-freezing matter is to send back.
    pub(in crate::run) keepsake: Option<u32>,
}

impl Cargo {
    pub(super) fn has(&self, id: &str) -> bool {
        self.held.iter().any(|it| it.id == id)
    }

    fn with_kinds<'a>(
        &'a self,
        content: &'a Content,
    ) -> impl Iterator<Item = (&'a Held, &'a Item)> {
        self.held.iter().filter_map(|it| Some((it, content.compendium().item(&it.id)?)))
    }

    pub(in crate::run) fn tweaks(&self, content: &Content) -> Vec<Tweak> {
        let kinds: BTreeSet<_> = self.held.iter().map(|it| &it.id).collect();
        kinds
            .into_iter()
            .filter_map(|it| content.compendium().item(it))
            .flat_map(|it| it.aboard.clone())
            .collect()
    }

    /// Its mass, and the room that a ship has for it.
    fn load_kg(&self, ship: &Ship, content: &Content) -> (f32, f32) {
        let kg = self
            .with_kinds(content)
            .fold(0.0, |kg, (held, item)| kg + item.mass_kg * held.count as f32);
        (kg, ship.living().map(|(_, it)| it.machines().hold_kg).fold(LOCKER_KG, |a, b| a + b))
    }

    /// What it adds to the mass of a ship.
    pub(in crate::run) fn burden_kg(&self, ship: &Ship, content: &Content) -> f32 {
        let (kg, room_kg) = self.load_kg(ship, content);
        kg + (LASHED - 1.0) * (kg - room_kg).max(0.0)
    }

    /// Goes back to when so many had been `numbered`. What has been sold or used since stays gone,
    /// so that nothing is had twice, and one later item comes along: the keepsake, or else the most
    /// valuable.
    pub(in crate::run) fn rewind(&mut self, numbered: u32) {
        let later = self.held.iter().filter(|it| it.number > numbered);
        let sent =
            later.max_by_key(|it| (Some(it.number) == self.keepsake, it.worth)).map(|it| it.number);
        self.held.retain(|it| it.number <= numbered || Some(it.number) == sent);
    }
}

impl<'a> RunView<'a> {
    /// What is in the hold.
    pub fn cargo(self) -> impl Iterator<Item = (&'a Held, &'a Item)> + use<'a> {
        self.run.meetings.cargo.with_kinds(self.content)
    }

    /// Its mass and the room that there is for it, in kilograms.
    pub fn load_kg(self) -> (f32, f32) {
        self.ship().map_or((0.0, LOCKER_KG), |it| self.run.meetings.cargo.load_kg(it, self.content))
    }

    /// The name and the description of a kind of item, as far as the player knows them.
    pub fn words_for(self, item: &'a Item) -> (&'a str, &'a str) {
        match &item.mystery {
            Some(name) if !self.run.meetings.cargo.tried.contains(&item.id) => {
                (name, "Nobody knows what it does, until it is tried.")
            }
            _ => (&item.name, &item.text),
        }
    }

    /// The number of the item that time-freezing matter is to send back.
    pub fn keepsake(self) -> Option<u32> {
        self.run.meetings.cargo.keepsake
    }

    pub(in crate::run) fn held(self, number: u32) -> Result<(&'a Held, &'a Item), Refusal> {
        self.ship().and(
            self.cargo()
                .find(|it| it.0.number == number)
                .ok_or(Refusal::Rule("that is not aboard")),
        )
    }

    pub(in crate::run) fn check_use(self, number: u32) -> Result<(), Refusal> {
        let (held, item) = self.held(number)?;
        let rests = held.ready_at_tick.saturating_sub(self.run.record.ticks);
        let erases = item.effects.iter().any(|it| matches!(it, Effect::Erase));
        Err(match () {
            () if item.effects.is_empty() => {
                Refusal::Rule("there is nothing to do with it but carry it or sell it")
            }
            () if self.passage().is_some() => Refusal::UnderWay,
            () if rests > 0 => Refusal::Resting(rests.div_ceil(ticks(1.0).into()) as u32),
            () if !self.all_hold(&item.needs, &Story::default()) => {
                Refusal::Rule("something that it needs is missing")
            }
            () if erases && self.erasable().is_none() => Refusal::Rule(
                "the course must lead next to a system that is neither home nor a Warden's",
            ),
            () => return Ok(()),
        })
    }
}

impl Turn<'_> {
    pub(super) fn stow_one(&mut self, id: &str, rng: &mut impl Rng) {
        let Some(item) = self.content.compendium().item(id) else { return };
        self.stow(item, self.view().bounties(item.worth), rng.random());
    }

    /// No artifact is found twice.
    pub(super) fn loot(&mut self, sort: Sort, rng: &mut impl Rng) {
        let is_wanted =
            |it: &Item| sort != Sort::Artifact || !self.run.meetings.cargo.seen.contains(&it.id);
        let compendium = self.content.compendium();
        let item = compendium
            .draw_item(sort, is_wanted, rng)
            .or_else(|| compendium.draw_item(Sort::Equipment, |_| true, rng));
        item.into_iter().for_each(|it| self.stow_one(&it.id, rng));
    }

    pub(super) fn stow(&mut self, item: &Item, worth: Pixels, luck: u64) {
        let (cargo, newest) = (
            &mut self.run.meetings.cargo,
            self.run.matter.anchors.iter().map(|it| it.items).max().unwrap_or(0),
        );
        match cargo
            .held
            .iter_mut()
            .find(|it| it.id == item.id && item.sort == Sort::Material && it.number > newest)
        {
            Some(pile) => (pile.count, pile.worth) = (pile.count + 1, pile.worth + worth),
            None => {
                cargo.numbered += 1;
                cargo.held.push(Held {
                    number: cargo.numbered,
                    id: item.id.clone(),
                    count: 1,
                    worth,
                    uses: 0,
                    luck,
                    jumps: 0,
                    ready_at_tick: 0,
                });
            }
        }
        cargo.seen.insert(item.id.clone());
        self.run.meetings.called.extend(item.wakes.clone());
        self.note_item(item);
        self.tell(News::Gained(self.view().words_for(item).0.into()));
        self.reweigh();
    }

    fn note_item(&mut self, item: &Item) {
        if item.mystery.is_none() || self.run.meetings.cargo.tried.contains(&item.id) {
            self.log(Topic::Item, &item.name, &item.text);
        }
    }

    /// Takes out the first that `is_meant`.
    pub(in crate::run) fn unload(&mut self, is_meant: impl Fn(&Held) -> bool) {
        if let Some(index) = self.run.meetings.cargo.held.iter().position(is_meant) {
            self.run.meetings.cargo.held.remove(index);
            self.reweigh();
        }
    }

    fn reweigh(&mut self) {
        if let Ok(ship) = self.view().ship().cloned() {
            self.arena.retune(self.run.player, self.run.equip(ship, self.content));
        }
    }

    pub(super) fn be_robbed(&mut self) {
        let Some((held, item)) = self.view().cargo().max_by_key(|it| it.0.worth) else { return };
        let (number, news) = (held.number, format!("Stolen: {}.", self.view().words_for(item).0));
        self.tell(News::Told(news));
        self.unload(|it| it.number == number);
    }

    pub(in crate::run) fn use_item(&mut self, number: u32) {
        let (cargo, content) = (&mut self.run.meetings.cargo, self.content);
        let Some(held) = cargo.held.iter_mut().find(|it| it.number == number) else { return };
        let Some(item) = content.compendium().item(&held.id) else { return };
        (held.uses, held.ready_at_tick) =
            (held.uses.saturating_add(1), self.run.record.ticks + u64::from(ticks(item.rests_s)));
        let (mut story, is_spent) =
            (Story::default(), item.uses.is_some_and(|it| held.uses >= it.get()));
        story.luck = held.luck.wrapping_add(held.uses.into());
        if cargo.tried.insert(item.id.clone()) && item.mystery.is_some() {
            self.tell(News::Told(format!("{}. {}", item.name, item.text)));
            self.note_item(item);
        }
        self.unload(|it| it.number == number && is_spent);
        self.apply(&item.effects, &mut story);
        if is_spent && item.uses.is_some_and(|it| it.get() > 1) {
            self.tell(News::Told(format!("{} has broken.", item.name)));
        }
    }

    pub(super) fn age_the_cargo(&mut self) {
        let (compendium, mut grown) = (self.content.compendium(), Vec::new());
        self.run.meetings.cargo.held.retain_mut(|held| {
            held.jumps = held.jumps.saturating_add(1);
            let old = compendium.item(&held.id);
            let new = old
                .and_then(|it| it.becomes.as_ref())
                .filter(|it| held.jumps >= it.0)
                .and_then(|it| compendium.item(&it.1));
            grown.extend(old.zip(new).map(|kinds| (kinds, held.clone())));
            new.is_none()
        });
        for ((old, new), held) in grown {
            self.tell(News::Told(format!(
                "In the hold, {} has changed.",
                self.view().words_for(old).0.to_lowercase()
            )));
            self.stow(new, self.view().bounties(new.worth), held.luck);
        }
    }
}
