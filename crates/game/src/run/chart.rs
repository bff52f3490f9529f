//! What the player knows of the galaxy, and what has changed in it.

use std::collections::{BTreeMap, BTreeSet};

use hullsong_content::Content;
use hullsong_galaxy::{CENTRE, Galaxy, Square, TIERS};
use serde::{Deserialize, Serialize};

use super::{
    Run, Shop, Turn, Way, first_blueprints,
    roster::{MOST_ENEMIES, Resident, Role, roster},
};

/// After this many systems of one tier, hunters come from the next.
const SYSTEMS_BEFORE_HUNTERS: usize = 6;
/// From then on, one more comes for every so many systems.
const SYSTEMS_TO_A_HUNTER: usize = 2;

/// A system that has been visited.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Memory {
    pub(super) residents: Vec<Resident>,
    /// Nothing if there never was one, or once its station is destroyed.
    pub(super) shop: Option<Shop>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Chart {
    pub(super) visited: BTreeMap<Square, Memory>,
    /// The systems that have been one jump away, whose enemies are known.
    pub(super) scouted: BTreeSet<Square>,
    /// Those that have been within two, whose names and shops are known.
    pub(super) seen: BTreeSet<Square>,
    /// Where the player has overruled what counts as explored.
    pub(super) explored: BTreeMap<Square, bool>,
    pub(super) crossed: BTreeSet<[Square; 2]>,
    pub(super) notes: BTreeMap<Square, String>,
    /// From the present system to where the player is bound.
    pub(super) course: Vec<Square>,
    /// The player set it, so it may take shortcuts, which are a gamble.
    pub(super) is_the_players: bool,
}

/// What waits in a system.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outlook {
    /// How many enemies, Wardens and hunters among them.
    pub enemies: usize,
    /// How many of them are Wardens.
    pub wardens: usize,
    /// How many are hunters.
    pub hunters: usize,
    /// How many hulks.
    pub hulks: usize,
}

impl Outlook {
    /// What a new player would find in a system, with its shop if it has one.
    pub fn untouched(galaxy: &Galaxy, square: Square, content: &Content) -> (Self, Option<Shop>) {
        (
            Self::of(&roster(galaxy, square)),
            Shop::at(square, galaxy, &first_blueprints(content), content),
        )
    }

    pub(super) fn of(residents: &[Resident]) -> Self {
        let count = |is_meant: fn(&&Resident) -> bool| residents.iter().filter(is_meant).count();
        Self {
            enemies: count(|it| it.is_enemy()),
            wardens: count(|it| it.role == Role::Warden),
            hunters: count(|it| it.is_hunter),
            hulks: count(|it| !it.is_enemy()),
        }
    }
}

impl Turn<'_> {
    /// Learns what lies round the ship's system, and plots the course anew from it.
    pub(super) fn look_round(&mut self) {
        let (galaxy, at, sees_far) =
            (self.run.galaxy().clone(), self.run.here.at, self.run.sees_far(self.content));
        let beyond = |systems: &[Square]| -> Vec<_> {
            systems.iter().flat_map(|&it| galaxy.bridges(it)).map(|it| it.to).collect()
        };
        let (mut near, chart) = (beyond(&[at]), &mut self.run.chart);
        if sees_far {
            near.extend(beyond(&near));
        }
        chart.seen.extend(beyond(&near).iter().chain(&near));
        chart.scouted.extend(near);
        let has_arrived = chart.course.last() == Some(&at) && self.run.here.strays.is_none();
        chart.is_the_players &= !has_arrived;
        self.run.chart.course = match chart.course.last().copied().filter(|_| chart.is_the_players)
        {
            Some(end) => self.view().route_to(end),
            None => galaxy.route(galaxy.nearest(at.middle()), CENTRE).unwrap_or_default(),
        };
    }
}

impl Run {
    /// Who the player would meet in a system now, with these hunters following.
    pub(super) fn residents_at(&self, square: Square, followers: &[Resident]) -> Vec<Resident> {
        let mut residents = match self.chart.visited.get(&square) {
            Some(memory) => memory.residents.clone(),
            None if self.meetings.erased.contains(&square) => Vec::new(),
            None => self.first_residents_at(square, followers.len()),
        };
        residents.retain(|it| it.role != Role::Warden || self.wardens.is_posted(it.tier, square));
        let room = MOST_ENEMIES.saturating_sub(Outlook::of(&residents).enemies);
        residents.extend(followers.iter().take(room));
        residents
    }

    /// Skipped Wardens, followers and new hunters all take the places of local enemies.
    fn first_residents_at(&self, square: Square, followers: usize) -> Vec<Resident> {
        let (galaxy, tier) = (self.galaxy(), self.galaxy().tier(square));
        let mut residents = roster(galaxy, square);
        let skipped = (1..TIERS).filter(|&it| square == CENTRE && !self.wardens.is_beaten(it));
        for (tier, local) in skipped.zip(residents.iter_mut().filter(|it| it.is_local())) {
            (local.role, local.tier) = (Role::Warden, tier);
        }
        let mut ousted = 0..followers;
        residents.retain(|it| !it.is_local() || ousted.next().is_none());

        let lingered = self.chart.visited.keys().filter(|&&it| galaxy.tier(it) == tier).count();
        let overdue = lingered.checked_sub(SYSTEMS_BEFORE_HUNTERS).filter(|_| tier < TIERS);
        let hunters =
            overdue.map_or(0, |it| 1 + it / SYSTEMS_TO_A_HUNTER).saturating_sub(followers);
        for local in residents.iter_mut().filter(|it| it.is_local()).take(hunters) {
            (local.tier, local.is_hunter) = (tier + 1, true);
        }
        residents
    }

    pub(super) fn memory(&mut self) -> &mut Memory {
        match (&mut self.here.strays, &mut self.lore.pocket) {
            (_, Some(pocket))
                if self.passage.as_ref().is_some_and(|it| it.way() == Way::Wanderer) =>
            {
                pocket
            }
            (Some(strays), _) => strays,
            _ => self.chart.visited.entry(self.here.at).or_default(),
        }
    }
}
