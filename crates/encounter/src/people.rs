//! The peoples of a galaxy, which follow from its seed.

use hullsong_galaxy::{Galaxy, Square, TIERS};
use hullsong_ship::Colour;
use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use crate::Sort;

const ONSETS: [&str; 16] = [
    "Ash", "Bel", "Cor", "Dru", "Esk", "Hal", "Ith", "Kor", "Lum", "Mor", "Nev", "Oss", "Quil",
    "Sar", "Tess", "Vey",
];
const ENDINGS: [&str; 10] = ["ani", "eth", "ori", "umi", "ai", "ond", "essi", "ul", "ari", "ix"];
const PAINTS: [[u8; 3]; 9] = [
    [0xf0, 0xc8, 0x50],
    [0x70, 0xe8, 0xb0],
    [0xc8, 0x90, 0xff],
    [0xff, 0x90, 0xb8],
    [0x90, 0xb0, 0xff],
    [0xe8, 0xe8, 0xf0],
    [0xb8, 0xe8, 0x50],
    [0xff, 0xa0, 0x70],
    [0x50, 0xd8, 0xd0],
];
const FAMILIES: [&str; 3] = ["fly", "hawk", "vulture"];
/// A territory is at least this large.
const LEAST_LY: f64 = 14.0;
/// One of its systems in so many has a station, and one in the second a colony.
const SETTLED: [u32; 2] = [9, 3];

/// How a people meets a stranger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the titles say it all")]
pub enum Attitude {
    Mute,
    Hostile,
    Territorial,
    Friendly,
    Passive,
    Indifferent,
    Unpredictable,
}

impl Attitude {
    /// All seven.
    pub const ALL: [Self; 7] = {
        use Attitude::*;
        [Mute, Hostile, Territorial, Friendly, Passive, Indifferent, Unpredictable]
    };

    /// The id of the encounter that plays it.
    pub fn id(self) -> &'static str {
        ["mute", "hostile", "territorial", "friendly", "passive", "indifferent", "unpredictable"]
            [self as usize]
    }

    /// What players call it.
    pub fn title(self) -> &'static str {
        [
            "Hostile and mute",
            "Hostile, but will talk",
            "Territorial",
            "Friendly",
            "Passive",
            "Indifferent until shot",
            "Unpredictable",
        ][self as usize]
    }
}

/// One people.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct People {
    /// As in “the Veyani”.
    pub name: String,
    /// How they meet a stranger.
    pub attitude: Attitude,
    /// The paint and the trim of their ships.
    pub colours: [Colour; 2],
    /// The stock family that their ships are built like.
    pub family: &'static str,
    /// Their level of technology, which is the tier of their ships.
    pub level: u32,
    /// What they pay most for, and what least.
    pub cares: [Sort; 2],
    /// The middle of their territory, which has a station.
    pub capital: Square,
    /// Its radius.
    pub reach_ly: f64,
}

impl People {
    /// One for each tier but the last, beside the road. Every attitude is among them, and the first
    /// are gentle.
    pub fn all_of(galaxy: &Galaxy) -> Vec<Self> {
        use Attitude::*;
        let mut rng = galaxy.stream("peoples", galaxy.home());
        let (mut gentle, mut rest) = (
            [Passive, Indifferent, Territorial],
            [Mute, Hostile, Unpredictable, Friendly, Territorial],
        );
        let (mut onsets, mut paints) = (ONSETS, PAINTS);
        gentle.shuffle(&mut rng);
        rest.shuffle(&mut rng);
        onsets.shuffle(&mut rng);
        paints.shuffle(&mut rng);
        let attitudes = [Friendly].into_iter().chain(gentle).chain(rest);
        let people = |(index, (tier, attitude)): (usize, (u32, Attitude))| {
            let road = galaxy.road();
            let step = road
                .iter()
                .position(|&it| galaxy.tier(it) >= tier)
                .unwrap_or(0)
                .min(road.len().saturating_sub(2));
            let is_plain =
                |it: &Square| *it != galaxy.home() && galaxy.gates().all(|gate| gate.0 != *it);
            let capital =
                galaxy.by_distance(road[step].middle()).find(is_plain).unwrap_or(road[step]);
            let onward_ly = road.get(step + 1).map_or(0.0, |it| it.distance_ly(capital));
            let mut sorts = Sort::COMMON;
            sorts.shuffle(&mut rng);
            Self {
                name: [onsets[index], ENDINGS.choose(&mut rng).copied().unwrap_or_default()]
                    .concat(),
                attitude,
                colours: [index, (index + 4) % PAINTS.len()].map(|it| Colour::new(paints[it])),
                family: FAMILIES[rng.random_range(0..FAMILIES.len())],
                level: (tier - rng.random_range(0..=1)).max(1),
                cares: [sorts[0], sorts[1]],
                capital,
                reach_ly: (0.7 * onward_ly).max(LEAST_LY * f64::from(tier)),
            }
        };
        (1..TIERS).zip(attitudes).enumerate().map(people).collect()
    }

    /// The index of those whose territory a square is in. A small one lies over a large one.
    pub fn at(peoples: &[Self], square: Square) -> Option<usize> {
        let owners = peoples
            .iter()
            .enumerate()
            .filter(|it| it.1.capital.distance_ly(square) <= it.1.reach_ly);
        owners.min_by_key(|it| (it.1.capital != square, it.1.reach_ly.to_bits())).map(|it| it.0)
    }

    /// Whether they have a station in a system of theirs.
    pub fn has_station(&self, square: Square, galaxy: &Galaxy) -> bool {
        square == self.capital || galaxy.stream("station", square).random_ratio(1, SETTLED[0])
    }

    /// Whether they have a colony on its best world.
    pub fn has_colony(&self, square: Square, galaxy: &Galaxy) -> bool {
        self.has_station(square, galaxy)
            || galaxy.stream("colony", square).random_ratio(1, SETTLED[1])
    }

    /// How much they want a sort of item, from 0 to 1.
    pub fn care(&self, sort: Sort) -> f32 {
        match sort {
            _ if sort == self.cares[0] => 1.0,
            _ if sort == self.cares[1] => 0.0,
            Sort::Artifact => 0.8,
            _ => 0.4,
        }
    }
}
