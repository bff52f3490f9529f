//! A star system in real figures: its stars, split pair by pair, and what goes round them.

use std::f64::consts::{PI, TAU};

use hullsong_economy::pick_by_rarity;
use rand::{Rng, RngExt, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use crate::{CENTRE, Galaxy, Planet, Square, Star, StarClass, planets, star::draw_mass};

/// How often a system has one star, two, and so on.
const MULTIPLICITY: [(usize, u32); 6] = [(1, 560), (2, 300), (3, 90), (4, 32), (5, 12), (6, 6)];
/// An inner orbit stays under this share of the closest approach of the one round it.
pub(crate) const STABLE: f64 = 0.25;
pub(crate) const SUN_RADIUS_AU: f64 = 0.00465;
/// One system in so many has a condition.
const SYSTEMS_TO_A_CONDITION: u32 = 9;

/// Something about a whole system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Condition {
    Dust,
    Radiation,
    SlowedTime,
}

impl Condition {
    /// All three.
    pub const ALL: &[Self] = &[Self::Dust, Self::Radiation, Self::SlowedTime];
}

/// An ellipse round a parent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Orbit {
    /// The semi-major axis.
    pub au: f64,
    /// From 0, for a circle.
    pub eccentricity: f64,
    /// The direction of the closest approach.
    pub periapsis_rad: f64,
    /// The mean anomaly when time begins.
    pub phase_rad: f64,
    /// Once round.
    pub period_years: f64,
}

impl Orbit {
    pub(crate) fn round(mass_sun: f64, au: f64, eccentricity: f64, rng: &mut impl Rng) -> Self {
        let [periapsis_rad, phase_rad] = [(); 2].map(|()| rng.random_range(0.0..TAU));
        Self {
            au,
            eccentricity,
            periapsis_rad,
            phase_rad,
            period_years: (au * au * au / mass_sun.abs()).sqrt(),
        }
    }

    /// The closest that it comes.
    pub fn nearest_au(&self) -> f64 {
        self.au * (1.0 - self.eccentricity)
    }

    /// The farthest that it goes.
    pub fn farthest_au(&self) -> f64 {
        self.au * (1.0 + self.eccentricity)
    }
}

/// What a member is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Nature {
    /// The barycentre of two stars or pairs, with the orbit of one round the other.
    Pair(Orbit),
    /// A star.
    Star(Star),
    /// A planet or, if its parent is one, a moon.
    Planet(Planet),
    /// A ring of rubble.
    Belt,
}

/// One member of a system.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// The index of what it goes round, which is lower than its own. The first member has none.
    pub parent: Option<usize>,
    /// Round that.
    pub orbit: Orbit,
    /// What it is.
    pub nature: Nature,
    /// In Suns. A pair has that of all its stars.
    pub mass_sun: f64,
    /// Likewise.
    pub luminosity_sun: f64,
}

/// All that is in one square. The members that have one parent come from the inside out. The default
/// is empty space.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StarSystem {
    pub(crate) members: Vec<Member>,
    age_gyr: f64,
    condition: Option<Condition>,
}

/// Stars as they are split, before they have their places.
enum Split {
    One(Star),
    Two(Box<[Self; 2]>, Orbit),
}

impl Galaxy {
    /// The stars and planets of the system in a square. Home's star is an ordinary one.
    pub fn system(&self, square: Square) -> StarSystem {
        let (rng, is_home) = (&mut self.stream("stars", square), square == self.home());
        let class = pick_by_rarity(StarClass::all(), |it| it.rarity(), rng).filter(|_| !is_home);
        let rare = if square == CENTRE {
            Some(Star::WELL)
        } else {
            class.and_then(|it| Star::rare(it, rng))
        };
        let count = match rare {
            _ if square == CENTRE => 3,
            Some(star) if star.mass_sun < 0.0 => 1,
            _ => MULTIPLICITY.choose_weighted(rng, |it| it.1).map_or(1, |it| it.0),
        };
        let masses: Vec<_> = (usize::from(rare.is_some())..count).map(|_| draw_mass(rng)).collect();
        // A star too heavy to leave a white dwarf is caught while it lives.
        let doomed = masses.iter().filter(|&&it| it > 8.0).map(|&it| 1.19 * Star::lifetime_gyr(it));
        let age_gyr = rng.random_range(0.001..1.0) * doomed.fold(12.0, f64::min);
        let mut stars: Vec<_> = masses.into_iter().map(|it| Star::aged(it, age_gyr)).collect();
        stars.sort_by(|a, b| b.mass_sun.total_cmp(&a.mass_sun));
        stars.splice(0..0, rare);

        let has_condition =
            rng.random_ratio(1, SYSTEMS_TO_A_CONDITION) && !is_home && square != CENTRE;
        let condition = Condition::ALL.choose(rng).copied().filter(|_| has_condition);
        let mut system = StarSystem { members: Vec::new(), age_gyr, condition };
        system.place(&Split::of(&stars, rng), None, Orbit::default());
        planets::scatter(&mut system, is_home, &mut self.stream("planets", square));
        system
    }
}

impl Split {
    /// Splits the mass of these stars in two, and each half again.
    fn of(stars: &[Star], rng: &mut impl Rng) -> Self {
        if let &[star] = stars {
            return Self::One(star);
        }
        let (first, rest) = stars.split_at(rng.random_range(1..stars.len()));
        let halves = [first, rest].map(|it| Self::of(it, rng));
        let (least_au, eccentricity) =
            (halves[0].room_au().max(halves[1].room_au()) / STABLE, rng.random_range(0.0..0.5));
        let widening = if stars.len() == 2 { 4.0 } else { 1.5 };
        let au = least_au * libm::exp10(rng.random_range(0.05..widening)) / (1.0 - eccentricity);
        let orbit = Orbit::round(stars.iter().map(|it| it.mass_sun).sum(), au, eccentricity, rng);
        Self::Two(Box::new(halves), orbit)
    }

    fn room_au(&self) -> f64 {
        match self {
            Self::One(star) => (star.radius_sun * SUN_RADIUS_AU).max(0.005),
            Self::Two(_, orbit) => orbit.farthest_au(),
        }
    }

    fn total(&self, of: fn(&Star) -> f64) -> f64 {
        match self {
            Self::One(star) => of(star),
            Self::Two(halves, _) => halves.iter().map(|it| it.total(of)).sum(),
        }
    }
}

impl StarSystem {
    fn place(&mut self, split: &Split, parent: Option<usize>, orbit: Orbit) {
        let (index, mass_sun, luminosity_sun) = (
            self.members.len(),
            split.total(|it| it.mass_sun),
            split.total(|it| it.luminosity_sun),
        );
        let nature = match *split {
            Split::One(star) => Nature::Star(star),
            Split::Two(_, orbit) => Nature::Pair(orbit),
        };
        self.members.push(Member { parent, orbit, nature, mass_sun, luminosity_sun });
        if let Split::Two(halves, both) = split {
            for (half, turn) in halves.iter().zip([0.0, PI]) {
                let au = both.au * (1.0 - half.total(|it| it.mass_sun) / mass_sun);
                self.place(
                    half,
                    Some(index),
                    Orbit { au, periapsis_rad: both.periapsis_rad + turn, ..*both },
                );
            }
        }
    }

    /// Its pairs, stars, planets, moons and belts.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// The indices of those that go round one of them.
    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.members.len()).filter(move |&it| self.members[it].parent == Some(parent))
    }

    /// Its stars with their indices. The first is the rare one, if any is.
    pub fn stars(&self) -> impl Iterator<Item = (usize, &Star)> {
        self.members.iter().enumerate().filter_map(|(index, it)| {
            if let Nature::Star(star) = &it.nature { Some((index, star)) } else { None }
        })
    }

    /// Its planets with their indices, but not their moons.
    pub fn planets(&self) -> impl Iterator<Item = (usize, &Planet)> {
        let all = self.members.iter().enumerate().filter(|it| !self.is_moon(it.0));
        all.filter_map(|(index, it)| {
            if let Nature::Planet(planet) = &it.nature { Some((index, planet)) } else { None }
        })
    }

    /// Whether the member at an index goes round a planet.
    pub fn is_moon(&self, index: usize) -> bool {
        let parent = self.members.get(index).and_then(|it| self.members.get(it.parent?));
        parent.is_some_and(|it| matches!(it.nature, Nature::Planet(_)))
    }

    /// What follows the system's name in that of a member: `B`, `3` or `3a`.
    pub fn designation(&self, index: usize) -> String {
        let letter = |first: u8, place: usize| char::from(first + (place % 26) as u8).to_string();
        match self.members.get(index).map(|it| (it.nature, it.parent)) {
            Some((Nature::Star(_), Some(_))) => {
                letter(b'A', self.stars().take_while(|it| it.0 < index).count())
            }
            Some((Nature::Planet(_), Some(parent))) if self.is_moon(index) && parent < index => {
                self.designation(parent)
                    + &letter(b'a', self.children(parent).take_while(|&it| it < index).count())
            }
            Some((Nature::Planet(_), _)) => {
                self.planets().take_while(|it| it.0 <= index).count().to_string()
            }
            Some((Nature::Belt, _)) => "belt".into(),
            _ => String::new(),
        }
    }

    /// In thousands of millions of years.
    pub fn age_gyr(&self) -> f64 {
        self.age_gyr
    }

    /// What holds all through it, if anything.
    pub fn condition(&self) -> Option<Condition> {
        self.condition
    }
}
