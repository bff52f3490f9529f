//! The peoples of a galaxy, which are generated from its seed.

use hullsong_galaxy::{Galaxy, Square, TIERS};
use hullsong_ship::Colour;
use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use crate::{ItemSort, ShipFamily};

const NAME_STARTS: [&str; 16] = [
    "Ash", "Bel", "Cor", "Dru", "Esk", "Hal", "Ith", "Kor", "Lum", "Mor", "Nev", "Oss", "Quil",
    "Sar", "Tess", "Vey",
];
const NAME_ENDS: [&str; 10] = ["ani", "eth", "ori", "umi", "ai", "ond", "essi", "ul", "ari", "ix"];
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
/// The families whose designs a people can fly.
const FAMILIES: [ShipFamily; 3] = [ShipFamily::Fly, ShipFamily::Hawk, ShipFamily::Vulture];
/// A territory's radius is at least this, times its tier.
const MIN_RADIUS_PER_TIER_LY: f64 = 14.0;
/// One in this many systems of a territory has a station.
const SYSTEMS_PER_STATION: u32 = 9;
/// One in this many of the other systems of a territory has a colony.
const SYSTEMS_PER_COLONY: u32 = 3;

/// How a people treats a stranger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`title` describes each variant")]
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
    /// Every attitude.
    pub const ALL: [Self; 7] = {
        use Attitude::*;
        [Mute, Hostile, Territorial, Friendly, Passive, Indifferent, Unpredictable]
    };

    /// The id of the encounter that begins on meeting a people with this attitude.
    pub fn id(self) -> &'static str {
        match self {
            Self::Mute => "mute",
            Self::Hostile => "hostile",
            Self::Territorial => "territorial",
            Self::Friendly => "friendly",
            Self::Passive => "passive",
            Self::Indifferent => "indifferent",
            Self::Unpredictable => "unpredictable",
        }
    }

    /// The attitude as the player sees it described.
    pub fn title(self) -> &'static str {
        match self {
            Self::Mute => "Hostile and mute",
            Self::Hostile => "Hostile, but will talk",
            Self::Territorial => "Territorial",
            Self::Friendly => "Friendly",
            Self::Passive => "Passive",
            Self::Indifferent => "Indifferent until shot",
            Self::Unpredictable => "Unpredictable",
        }
    }
}

/// A civilisation with a territory of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct People {
    /// The people's name, as in “the Veyani”.
    pub name: String,
    /// How the people treats a stranger.
    pub attitude: Attitude,
    /// The main colour of the people's ships.
    pub paint: Colour,
    /// The colour of the stripes on the people's ships.
    pub trim: Colour,
    /// The family whose designs the people flies.
    pub family: ShipFamily,
    /// The people's level of technology, which is also the tier of its ships.
    pub level: u32,
    /// The sort of item that the people pays most for.
    pub prized: ItemSort,
    /// The sort of item that the people pays least for.
    pub scorned: ItemSort,
    /// The system at the centre of the territory, which always has a station.
    pub capital: Square,
    /// The radius of the territory round the capital.
    pub territory_radius_ly: f64,
}

impl People {
    /// The peoples of `galaxy`: one for each tier but the last, beside the route to the centre. Every
    /// attitude occurs, and those of the early tiers are the gentle ones.
    pub fn generate(galaxy: &Galaxy) -> Vec<Self> {
        use Attitude::*;
        let mut rng = galaxy.rng("peoples", galaxy.home());
        let mut early_attitudes = [Passive, Indifferent, Territorial];
        let mut late_attitudes = [Mute, Hostile, Unpredictable, Friendly, Territorial];
        let mut name_starts = NAME_STARTS;
        let mut paints = PAINTS;
        early_attitudes.shuffle(&mut rng);
        late_attitudes.shuffle(&mut rng);
        name_starts.shuffle(&mut rng);
        paints.shuffle(&mut rng);

        let attitudes = [Friendly].into_iter().chain(early_attitudes).chain(late_attitudes);
        let mut peoples = Vec::new();
        for (index, (tier, attitude)) in (1..TIERS).zip(attitudes).enumerate() {
            let (capital, territory_radius_ly) = territory(galaxy, tier);
            let mut sorts = ItemSort::COMMON;
            sorts.shuffle(&mut rng);
            let name_end = NAME_ENDS.choose(&mut rng).copied().unwrap_or_default();
            peoples.push(Self {
                name: [name_starts[index], name_end].concat(),
                attitude,
                paint: Colour::new(paints[index]),
                trim: Colour::new(paints[(index + 4) % PAINTS.len()]),
                family: FAMILIES[rng.random_range(0..FAMILIES.len())],
                level: (tier - rng.random_range(0..=1)).max(1),
                prized: sorts[0],
                scorned: sorts[1],
                capital,
                territory_radius_ly,
            });
        }
        peoples
    }

    /// The index of the people whose territory contains `square`. Where territories overlap, a
    /// capital belongs to its own people, and any other square to the smallest territory.
    pub fn owner_of(peoples: &[Self], square: Square) -> Option<usize> {
        peoples
            .iter()
            .enumerate()
            .filter(|(_, people)| people.capital.distance_ly(square) <= people.territory_radius_ly)
            .min_by_key(|(_, people)| {
                (people.capital != square, people.territory_radius_ly.to_bits())
            })
            .map(|(index, _)| index)
    }

    /// Whether the people has a station at `square`, which must be in its territory.
    pub fn has_station(&self, square: Square, galaxy: &Galaxy) -> bool {
        square == self.capital || galaxy.rng("station", square).random_ratio(1, SYSTEMS_PER_STATION)
    }

    /// Whether the people has a colony at `square`, which must be in its territory.
    pub fn has_colony(&self, square: Square, galaxy: &Galaxy) -> bool {
        self.has_station(square, galaxy)
            || galaxy.rng("colony", square).random_ratio(1, SYSTEMS_PER_COLONY)
    }

    /// How much the people wants items of `sort`, from 0 to 1.
    pub fn interest_in(&self, sort: ItemSort) -> f32 {
        if sort == self.prized {
            1.0
        } else if sort == self.scorned {
            0.0
        } else if sort == ItemSort::Artifact {
            0.8
        } else {
            0.4
        }
    }
}

/// The capital and the radius of the territory near where the route to the centre enters `tier`.
fn territory(galaxy: &Galaxy, tier: u32) -> (Square, f64) {
    let route = galaxy.route_to_centre();
    let entry = route.iter().position(|&square| galaxy.tier(square) >= tier).unwrap_or(0);
    let entry = entry.min(route.len().saturating_sub(2));
    let capital = galaxy
        .systems_by_distance(route[entry].middle())
        .find(|&square| square != galaxy.home() && !galaxy.is_tier_gate(square))
        .unwrap_or(route[entry]);
    let to_next_ly = route.get(entry + 1).map_or(0.0, |next| next.distance_ly(capital));
    (capital, (0.7 * to_next_ly).max(MIN_RADIUS_PER_TIER_LY * f64::from(tier)))
}
