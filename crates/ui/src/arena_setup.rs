//! What has been chosen for the next match: its rules, its people and its pilots.

use std::sync::Arc;

use egui::Color32;
use hullsong_content::{Content, Seed};
use hullsong_economy::Pixels;
use hullsong_editor::DesignLibrary;
use hullsong_galaxy::{Galaxy, Square};
use hullsong_game::{Crew, Entrant, MAX_TEAMS, MatchGoal, MatchSetup, PlayerId, shared_galaxy_of};
use hullsong_ship::{Colour, Design, DesignPilot, Layout, Livery};

use crate::{input::Controller, theme, widgets::step_index};

pub(crate) const MAX_SEATS: usize = 4;
const TEAMS: [(&str, Color32); MAX_TEAMS as usize] = [
    ("Blue", theme::ACCENT),
    ("Orange", theme::ORANGE),
    ("Green", theme::LIME),
    ("Pink", theme::PINK),
];

/// The name and the colour of a `team`.
pub(crate) fn team_style(team: u8) -> (&'static str, Color32) {
    TEAMS[usize::from(team % MAX_TEAMS)]
}

/// A limit on what each ship may cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum BudgetClass {
    #[default]
    Boat,
    Corvette,
    Cruiser,
    Capital,
    Open,
}

impl BudgetClass {
    pub(crate) const ALL: [Self; 5] =
        [Self::Boat, Self::Corvette, Self::Cruiser, Self::Capital, Self::Open];

    /// The most that a ship may cost, and the tier whose shops sell the parts of such ships.
    pub(crate) fn limit(self) -> Option<(Pixels, u32)> {
        let (pixels, tier) = match self {
            Self::Boat => (1_500, 3),
            Self::Corvette => (2_500, 4),
            Self::Cruiser => (8_000, 7),
            Self::Capital => (20_000, 10),
            Self::Open => return None,
        };
        Some((Pixels::new(pixels), tier))
    }

    pub(crate) fn title(self) -> String {
        match self.limit() {
            Some((pixels, _)) => format!("{self:?}: up to {pixels} Pixels"),
            None => "Open: any cost".into(),
        }
    }

    pub(crate) fn allows(self, ship: &Layout) -> bool {
        self.limit().is_none_or(|(pixels, _)| ship.value() <= pixels)
    }

    /// The ships of the class: the library's, the starters, and then the other stock ships from the dearest down.
    pub(crate) fn ships(self, content: &Content, library: &dyn DesignLibrary) -> Vec<Arc<Layout>> {
        let own = library.designs().into_iter().flatten();
        let starters = content.starters().iter().filter(|_| self == Self::Boat);
        let starters = starters.map(|starter| content.starter_ship(starter).clone());
        let names = content.stock_ship_names().filter(|name| !content.is_example(name));
        let mut stock = Vec::from_iter(names.filter_map(|name| content.stock_ship(name).cloned()));
        stock.retain(|ship| ship.signature_parts().is_empty() || self == Self::Open);
        stock.retain(|ship| {
            let has = |wanted: fn(&hullsong_ship::Machines) -> bool| {
                ship.parts().iter().any(|part| wanted(part.machines()))
            };
            has(|machines| machines.rocket.is_some())
                && has(|machines| machines.gun.is_some_and(|gun| !gun.last_resort))
        });
        stock.sort_by_key(|ship| std::cmp::Reverse(ship.value()));
        let mut ships: Vec<Arc<Layout>> = Vec::new();
        for ship in
            own.chain(starters).chain(stock).filter(|ship| ship.can_fly() && self.allows(ship))
        {
            if !ships
                .iter()
                .any(|other| other.value() == ship.value() && other.design() == ship.design())
            {
                ships.push(ship);
            }
        }
        // A mod can price every ship out of the class.
        if ships.is_empty() { vec![content.run().player.clone()] } else { ships }
    }
}

/// A person who has joined.
#[derive(Clone)]
pub(crate) struct Seat {
    pub(crate) controller: Controller,
    pub(crate) ship: Arc<Layout>,
    pub(crate) team: u8,
    pub(crate) is_ready: bool,
}

/// A ship that one of the game's pilots flies.
#[derive(Clone)]
pub(crate) struct PilotedShip {
    pub(crate) ship: Arc<Layout>,
    pub(crate) team: u8,
    pub(crate) pilot: DesignPilot,
}

/// The set-up of the next match. It lasts until the window closes.
#[derive(Clone, Default)]
pub(crate) struct ArenaSetup {
    pub(crate) goal: MatchGoal,
    pub(crate) class: BudgetClass,
    /// The seed of the galaxy that `system` is in.
    pub(crate) seed: String,
    pub(crate) system: Option<Square>,
    /// A seat's index is its person's [`PlayerId`].
    pub(crate) seats: [Option<Seat>; MAX_SEATS],
    /// The seats as the latest round had them.
    pub(crate) last_seats: [Option<Seat>; MAX_SEATS],
    pub(crate) pilots: Vec<PilotedShip>,
    /// How many rounds have been started.
    pub(crate) rounds: u32,
    /// The rounds that each team has won since the ships were last picked.
    pub(crate) wins: [u32; MAX_TEAMS as usize],
    /// The galaxy of `seed`, once it has been needed.
    galaxy: Option<Arc<Galaxy>>,
}

impl ArenaSetup {
    pub(crate) fn galaxy(&self) -> Option<&Arc<Galaxy>> {
        self.galaxy.as_ref()
    }

    /// The galaxy of the seed. The first call takes a moment.
    pub(crate) fn load_galaxy(&mut self) -> Arc<Galaxy> {
        self.galaxy.get_or_insert_with(|| shared_galaxy_of(Seed::from_text(&self.seed))).clone()
    }

    /// Changes the galaxy, and so goes back to empty space.
    pub(crate) fn set_seed(&mut self, seed: &str) {
        self.seed = seed.into();
        self.system = None;
        self.galaxy = None;
    }

    /// Changes the class, and swaps each ship that is not among its `ships` for the first that is.
    pub(crate) fn set_class(&mut self, class: BudgetClass, ships: &[Arc<Layout>]) {
        self.class = class;
        let seated = self.seats.iter_mut().flatten().map(|seat| &mut seat.ship);
        for ship in seated.chain(self.pilots.iter_mut().map(|piloted| &mut piloted.ship)) {
            let same = ships.iter().find(|other| other.design().name() == ship.design().name());
            if let Some(replacement) = same.or(ships.first()) {
                *ship = replacement.clone();
            }
        }
    }

    /// Each person who has joined, with their id.
    pub(crate) fn people(&self) -> impl Iterator<Item = (PlayerId, &Seat)> {
        (0..).zip(&self.seats).filter_map(|(id, seat)| Some((PlayerId(id), seat.as_ref()?)))
    }

    pub(crate) fn seat_of(&self, controller: Controller) -> Option<PlayerId> {
        self.people().find(|(_, seat)| seat.controller == controller).map(|(id, _)| id)
    }

    /// The team that has the fewest ships.
    pub(crate) fn emptiest_team(&self) -> u8 {
        let teams = || {
            self.people()
                .map(|(_, seat)| seat.team)
                .chain(self.pilots.iter().map(|piloted| piloted.team))
        };
        (0..MAX_TEAMS)
            .min_by_key(|&team| teams().filter(|&other| other == team).count())
            .unwrap_or(0)
    }

    /// The colour of a ship: that of its team, or against waves, that of its person's seat.
    pub(crate) fn colour_of(&self, crew: Crew, team: u8) -> Color32 {
        match (self.goal, crew) {
            (MatchGoal::Versus, _) => team_style(team).1,
            (MatchGoal::Waves(_), Crew::Person(PlayerId(seat))) => team_style(seat).1,
            (MatchGoal::Waves(_), Crew::Pilot(_)) => theme::BRIGHT,
        }
    }

    /// The match to save as a scenario. If everyone has left, it has the ships that they last flew.
    pub(crate) fn to_saved_match(&self, content: &Content) -> MatchSetup {
        let seats = if self.people().next().is_some() { &self.seats } else { &self.last_seats };
        Self { seats: seats.clone(), ..self.clone() }.to_match(content)
    }

    /// The match as the game takes it, with each ship painted in its colour.
    pub(crate) fn to_match(&self, content: &Content) -> MatchSetup {
        let people = self.people().map(|(id, seat)| (&seat.ship, seat.team, Crew::Person(id)));
        let pilots = self.pilots.iter().map(|one| (&one.ship, one.team, Crew::Pilot(one.pilot)));
        let entrants = people.chain(pilots).map(|(ship, team, crew)| Entrant {
            layout: painted(ship, self.colour_of(crew, team), content),
            team,
            crew,
        });
        MatchSetup {
            goal: self.goal,
            entrants: entrants.collect(),
            seed: self.seed.clone(),
            system: self.system,
        }
    }
}

/// A `ship` in another base `colour`.
pub(crate) fn painted(ship: &Arc<Layout>, colour: Color32, content: &Content) -> Arc<Layout> {
    let base = Colour::new([colour.r(), colour.g(), colour.b()]);
    let livery = Livery { base, trim: None, ..ship.design().livery() };
    let design = Design::clone(ship.design()).with_livery(livery);
    Layout::new(design, content.catalogue()).map_or_else(|_| ship.clone(), Arc::new)
}

/// The ship that is some `steps` from the `current` one among `ships`.
pub(crate) fn next_ship(ships: &[Arc<Layout>], current: &Arc<Layout>, steps: i32) -> Arc<Layout> {
    let index = ships.iter().position(|ship| ship.design() == current.design()).unwrap_or(0);
    ships.get(step_index(index, steps, ships.len())).unwrap_or(current).clone()
}
