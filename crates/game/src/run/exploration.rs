//! What the player knows of the galaxy, and what has changed in it.

mod rivals;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use hullsong_content::{Challenge, Content, ShipFamily};
use hullsong_economy::Shop;
use hullsong_editor::Blueprints;
use hullsong_galaxy::{Bridge, CENTRE, Galaxy, Square, TIERS};
use hullsong_ship::{Design, Layout};
use hullsong_starsystem::{
    CurrentSystem, MAX_ENEMIES, Population, Resident, SystemMemory, new_shop, roster,
    shop_suppliers,
};
use serde::{Deserialize, Serialize};

pub(super) use self::rivals::Rivals;
use super::progress::Wardens;

/// Once the player has visited this many systems of one tier, hunters come from the next.
const SYSTEMS_BEFORE_HUNTERS: usize = 6;
const SYSTEMS_PER_EXTRA_HUNTER: usize = 2;
/// However far an encounter or an item asks, it scouts no more bridges than this in every direction.
const MAX_SCOUTED_JUMPS: u8 = 3;

/// A place that can hold residents.
#[derive(Clone, Copy)]
pub(super) enum Place {
    System(Square),
    BetweenStars,
    Wanderer,
}

impl Place {
    pub(super) fn of(system: &CurrentSystem) -> Self {
        if system.is_between_stars() { Self::BetweenStars } else { Self::System(system.square()) }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Exploration {
    visited: BTreeMap<Square, SystemMemory>,
    /// What is with the ship in empty space. It is forgotten when the ship leaves.
    between_stars: SystemMemory,
    /// What is in the wandering region, once it has been entered.
    wanderer: Option<SystemMemory>,
    /// The systems that have lost everything but their portals.
    erased: BTreeSet<Square>,
    /// The systems whose residents are known, as those are that have been one jump away.
    scouted: BTreeSet<Square>,
    /// The systems whose names and shops are known, as those are that have been two jumps away.
    seen: BTreeSet<Square>,
    /// The systems that the player has marked as explored or as unexplored.
    marked_explored: BTreeMap<Square, bool>,
    /// The two ends of each bridge that the ship has crossed.
    crossed: BTreeSet<[Square; 2]>,
    notes: BTreeMap<Square, String>,
    /// The systems from the current one to where the player is bound.
    course: Vec<Square>,
    /// Whether the player set the course. Only then may it take shortcuts, which are a gamble.
    is_course_manual: bool,
    #[serde(default)]
    rivals: Rivals,
}

impl Exploration {
    pub(super) fn new(rivals: Rivals) -> Self {
        Self { rivals, ..Self::default() }
    }

    pub(super) fn drop_unbuildable_rivals(&mut self, content: &Content) {
        self.rivals.drop_unbuildable(content);
    }

    pub(super) fn view<'a>(
        &'a self,
        system: &'a CurrentSystem,
        wardens: &'a Wardens,
        challenge: Challenge<'a>,
        galaxy: &'a Galaxy,
    ) -> MapView<'a> {
        MapView { exploration: self, system, wardens, challenge, galaxy }
    }

    pub(super) fn memory_mut(&mut self, place: Place) -> &mut SystemMemory {
        match place {
            Place::System(square) => self.visited.entry(square).or_default(),
            Place::BetweenStars => &mut self.between_stars,
            Place::Wanderer => self.wanderer.get_or_insert_default(),
        }
    }

    pub(super) fn has_entered_wanderer(&self) -> bool {
        self.wanderer.is_some()
    }

    /// Starts a visit to the system in `square` with these `residents`. On the first visit its shop
    /// is stocked for a player who has the `owned` blueprints and this `ship`.
    pub(super) fn visit(
        &mut self,
        square: Square,
        residents: Vec<Resident>,
        (owned, ship): (&Blueprints, &Layout),
        galaxy: &Galaxy,
        content: &Content,
    ) {
        let memory = self.visited.entry(square).or_insert_with(|| SystemMemory {
            residents: Vec::new(),
            shop: new_shop(square, galaxy, owned, ship, content),
        });
        memory.residents = residents;
    }

    /// Restocks the shop of the current `system`, for a player who has the `owned` blueprints and this `ship`.
    pub(super) fn restock_shop(
        &mut self,
        system: &CurrentSystem,
        (owned, ship): (&Blueprints, &Layout),
        content: &Content,
    ) {
        if let Some(SystemMemory { shop: Some(shop), .. }) = self.visited.get_mut(&system.square())
        {
            shop.restock(&shop_suppliers(system.tier(), owned, ship, content));
        }
    }

    /// Removes everything from a system but its portals.
    pub(super) fn erase(&mut self, square: Square) {
        self.erased.insert(square);
        if let Some(memory) = self.visited.get_mut(&square) {
            *memory = SystemMemory::default();
        }
    }

    /// Puts the name and the shop of a system on the map.
    pub(super) fn mark_seen(&mut self, square: Square) {
        self.seen.insert(square);
    }

    /// Puts a system on the map, with what waits there.
    pub(super) fn mark_scouted(&mut self, square: Square) {
        self.seen.insert(square);
        self.scouted.insert(square);
    }

    pub(super) fn mark_crossed(&mut self, from: Square, to: Square) {
        self.crossed.insert([from, to]);
    }

    pub(super) fn mark_explored(&mut self, square: Square, is_explored: bool) {
        self.marked_explored.insert(square, is_explored);
    }

    /// Sets the player's note on a system. An empty `note` deletes it.
    pub(super) fn set_note(&mut self, square: Square, note: String) {
        if note.is_empty() {
            self.notes.remove(&square);
        } else {
            self.notes.insert(square, note);
        }
    }

    /// Sets the course that the player has asked for.
    pub(super) fn set_course(&mut self, course: Vec<Square>) {
        self.course = course;
        self.is_course_manual = true;
    }

    fn has_reached_end_of_course(&self, system: &CurrentSystem) -> bool {
        self.course.last() == Some(&system.square()) && !system.is_between_stars()
    }

    /// The end of the course that the player set, until the ship gets there.
    pub(super) fn manual_destination(&self, system: &CurrentSystem) -> Option<Square> {
        let is_pending = self.is_course_manual && !self.has_reached_end_of_course(system);
        self.course.last().copied().filter(|_| is_pending)
    }

    /// Plots the course anew from the current `system`. It follows `manual_route`, which leads to
    /// [`Self::manual_destination`] if there is one, and otherwise goes to the centre by bridges.
    pub(super) fn replot_course(
        &mut self,
        manual_route: Option<Vec<Square>>,
        system: &CurrentSystem,
        galaxy: &Galaxy,
    ) {
        self.is_course_manual &= !self.has_reached_end_of_course(system);
        self.course = manual_route.unwrap_or_else(|| {
            galaxy
                .route(galaxy.nearest_system(system.square().middle()), CENTRE)
                .unwrap_or_default()
        });
    }

    /// Scouts the systems one jump from `square` and sees those two away, or one more of each with
    /// far sight.
    pub(super) fn look_around(&mut self, square: Square, has_far_sight: bool, galaxy: &Galaxy) {
        let mut scouted = galaxy.neighbours(&[square]);
        if has_far_sight {
            scouted.extend(galaxy.neighbours(&scouted));
        }
        self.seen.extend(galaxy.neighbours(&scouted).iter().chain(&scouted));
        self.scouted.extend(scouted);
    }

    /// Scouts the systems within a number of `jumps` of `square`, and twice as far along the course.
    /// Returns how many of them are new.
    pub(super) fn scout(&mut self, square: Square, jumps: u8, galaxy: &Galaxy) -> usize {
        let mut near = vec![square];
        for _ in 0..jumps.min(MAX_SCOUTED_JUMPS) {
            near.extend(galaxy.neighbours(&near));
            near.sort();
            near.dedup();
        }
        near.extend(self.course.iter().take(2 * usize::from(jumps) + 1));
        self.seen.extend(&near);
        near.into_iter().filter(|&system| self.scouted.insert(system)).count()
    }
}

/// A read-only view of what the player knows of the galaxy.
#[derive(Clone, Copy)]
pub struct MapView<'a> {
    exploration: &'a Exploration,
    system: &'a CurrentSystem,
    wardens: &'a Wardens,
    challenge: Challenge<'a>,
    pub(super) galaxy: &'a Galaxy,
}

impl<'a> MapView<'a> {
    /// The systems from the current one to where the player is bound.
    pub fn course(self) -> &'a [Square] {
        &self.exploration.course
    }

    /// The bridge by which the course leaves the current system, if it leaves by one.
    pub fn next_bridge(self) -> Option<Bridge> {
        let next = *self.course().get(1)?;
        self.system.bridges().iter().copied().find(|bridge| bridge.to == next)
    }

    /// The two ends of each bridge that the ship has crossed.
    pub fn trail(self) -> impl Iterator<Item = [Square; 2]> + use<'a> {
        self.exploration.crossed.iter().copied()
    }

    /// The systems whose names and shops are known.
    pub fn seen(self) -> impl Iterator<Item = Square> + use<'a> {
        self.exploration.seen.iter().copied()
    }

    /// The systems that the ship has been in.
    pub fn visited(self) -> impl Iterator<Item = Square> + use<'a> {
        self.exploration.visited.keys().copied()
    }

    /// Whether the ship has been in a system.
    pub fn has_visited(self, square: Square) -> bool {
        self.exploration.visited.contains_key(&square)
    }

    /// Whether a system counts as explored: as the player marked it, or else if it was visited.
    pub fn is_explored(self, square: Square) -> bool {
        self.exploration.marked_explored.get(&square).copied().unwrap_or(self.has_visited(square))
    }

    /// Whether a system has an open shop, or `None` if the system has not been seen.
    pub fn has_shop(self, square: Square) -> Option<bool> {
        match self.exploration.visited.get(&square) {
            Some(memory) => Some(memory.shop.as_ref().is_some_and(Shop::is_open)),
            None => self
                .has_seen(square)
                .then(|| self.galaxy.has_shop(square) && !self.is_erased(square)),
        }
    }

    /// How many more new systems of a `tier` the ship can visit before one holds hunters. None come in
    /// the last tier.
    pub fn systems_before_hunters(self, tier: u32) -> Option<usize> {
        (tier < TIERS).then(|| self.hunter_free_systems().saturating_sub(self.visited_in(tier)))
    }

    fn hunter_free_systems(self) -> usize {
        self.challenge.systems_before_hunters().unwrap_or(SYSTEMS_BEFORE_HUNTERS)
    }

    /// The design of a `resident`, if it is a rival.
    pub fn rival_design(self, resident: Resident) -> Option<&'a Arc<Design>> {
        self.exploration.rivals.design(resident.tier).filter(|_| resident.is_rival)
    }

    /// The design of the rival that is known to be in a system.
    pub fn rival_in(self, square: Square) -> Option<&'a Arc<Design>> {
        self.residents(square)?.into_iter().find_map(|resident| self.rival_design(resident))
    }

    fn visited_in(self, tier: u32) -> usize {
        self.visited().filter(|&other| self.galaxy.tier(other) == tier).count()
    }

    /// A count of [`Self::residents`].
    pub fn population(self, square: Square) -> Option<Population> {
        self.residents(square).map(|residents| Population::of(&residents))
    }

    /// What the ship would meet in a system, with the hunters that would follow it there, or `None`
    /// if the system has not been scouted.
    pub fn residents(self, square: Square) -> Option<Vec<Resident>> {
        let follows = |resident: &Resident| resident.is_hunter && square != self.system.square();
        let hunters: Vec<_> = self.residents_here().iter().copied().filter(follows).collect();
        let is_known = self.exploration.scouted.contains(&square) || self.has_visited(square);
        is_known.then(|| self.residents_on_arrival(square, &hunters))
    }

    /// The gates between tiers whose Wardens still stand there.
    pub fn guarded_gates(self) -> impl Iterator<Item = Square> + use<'a> {
        let gates = self.galaxy.tier_gates().map(|(gate, _)| gate);
        gates.filter(move |&gate| self.wardens.is_present(self.galaxy.tier(gate), gate))
    }

    /// The player's notes, by system.
    pub fn notes(self) -> impl Iterator<Item = (Square, &'a str)> + use<'a> {
        self.exploration.notes.iter().map(|(&square, note)| (square, note.as_str()))
    }

    pub(super) fn has_seen(self, square: Square) -> bool {
        self.exploration.seen.contains(&square)
    }

    pub(super) fn is_erased(self, square: Square) -> bool {
        self.exploration.erased.contains(&square)
    }

    /// Whether a system is neither home nor a gate between tiers, so that encounters may alter it.
    pub(super) fn is_ordinary(self, square: Square) -> bool {
        square != self.galaxy.home() && !self.galaxy.is_tier_gate(square)
    }

    /// The next system of the course, if it can be erased.
    pub(super) fn erasable(self) -> Option<Square> {
        self.course()
            .get(1)
            .copied()
            .filter(|&next| self.is_ordinary(next) && !self.is_erased(next))
    }

    /// The system a number of `jumps` along the course, or the first before it that a Warden guards.
    /// Returns `None` if that is the current system.
    pub(super) fn along_course(self, jumps: usize) -> Option<Square> {
        let mut course = self.course().iter().copied().take(jumps + 1);
        let last = course.clone().next_back();
        let guarded = course.find(|&system| self.guarded_gates().any(|gate| gate == system));
        guarded.or(last).filter(|&system| system != self.system.square())
    }

    /// What is left in the current system, or with the ship between the stars.
    pub(super) fn memory_here(self) -> Option<&'a SystemMemory> {
        if self.system.is_between_stars() {
            Some(&self.exploration.between_stars)
        } else {
            self.exploration.visited.get(&self.system.square())
        }
    }

    pub(super) fn residents_here(self) -> &'a [Resident] {
        self.memory_here().map_or(&[], |memory| &memory.residents)
    }

    /// Whether a system holds an enemy, or a shop that has turned on the player.
    pub(super) fn is_hostile(self, square: Square) -> bool {
        let shop = self.exploration.visited.get(&square).and_then(|memory| memory.shop.as_ref());
        shop.is_some_and(|shop| !shop.is_open())
            || self.residents_on_arrival(square, &[]).into_iter().any(Resident::is_enemy)
    }

    /// The nearest visited system to `square` that is not hostile and that passes the `filter`. It may be
    /// that one.
    pub(super) fn nearest_safe_system(
        self,
        square: Square,
        filter: impl Fn(Square) -> bool,
    ) -> Option<Square> {
        let safe = self.visited().filter(|&system| filter(system) && !self.is_hostile(system));
        safe.min_by_key(|system| system.distance_ly(square).to_bits())
    }

    /// The residents that the ship would meet on arriving in a system, with `hunters` behind it.
    pub(super) fn residents_on_arrival(
        self,
        square: Square,
        hunters: &[Resident],
    ) -> Vec<Resident> {
        let mut residents = match self.exploration.visited.get(&square) {
            Some(memory) => memory.residents.clone(),
            None if self.is_erased(square) => Vec::new(),
            None => self.first_residents(square, hunters.len()),
        };
        residents.retain(|resident| {
            !resident.is_warden() || self.wardens.is_present(resident.tier, square)
        });
        let room = MAX_ENEMIES.saturating_sub(Population::of(&residents).enemies);
        residents.extend(hunters.iter().take(room));
        residents
    }

    /// The residents of an unvisited system. Skipped Wardens, a rival, the hunters that are `following` and
    /// new hunters each take the place of an ordinary enemy, so the count stays as the map showed.
    fn first_residents(self, square: Square, following: usize) -> Vec<Resident> {
        let tier = self.galaxy.tier(square);
        let mut residents = roster(self.galaxy, square);
        let is_ordinary = |resident: &&mut Resident| resident.is_ordinary_enemy();
        if square == CENTRE {
            let skipped = (1..TIERS).filter(|&tier| !self.wardens.is_beaten(tier));
            for (tier, resident) in skipped.zip(residents.iter_mut().filter(is_ordinary)) {
                *resident = Resident { family: ShipFamily::Warden, tier, ..*resident };
            }
        }
        if self.exploration.rivals.waits_in(square)
            && let Some(resident) = residents.iter_mut().find(is_ordinary)
        {
            resident.is_rival = true;
        }
        if self.challenge.has_extra_elite()
            && let Some(resident) =
                residents.iter_mut().filter(is_ordinary).find(|one| !one.is_elite())
        {
            *resident = resident.promoted();
        }
        let mut to_replace = 0..following;
        residents.retain(|resident| !resident.is_ordinary_enemy() || to_replace.next().is_none());

        let overstay =
            self.visited_in(tier).checked_sub(self.hunter_free_systems()).filter(|_| tier < TIERS);
        let hunters = overstay.map_or(0, |systems| 1 + systems / SYSTEMS_PER_EXTRA_HUNTER);
        let new_hunters = hunters.saturating_sub(following);
        for resident in residents.iter_mut().filter(is_ordinary).take(new_hunters) {
            *resident = Resident { tier: tier + 1, is_hunter: true, ..*resident };
        }
        residents
    }
}
