//! The roles and the styles, as `shipgen.toml` gives them.

use std::{collections::BTreeMap, fmt, str::FromStr};

use hullsong_ship::{Catalogue, Colour, DataError, number};
use serde::Deserialize;

/// The way of fighting that a ship is built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Thick armour, and shells at close range.
    Brawler,
    /// Slow, heavy shots from far off.
    Sniper,
    /// Beams, which melt armour.
    Beam,
    /// Missiles, which need no aim and go round shields.
    Missile,
    /// Fighters, which it launches and rebuilds.
    Carrier,
    /// A light, quick ship that keeps out of the way of large guns.
    Skirmisher,
    /// A prow, and the engines to drive it home.
    Ram,
    /// A choir, which sings for its guns.
    Singer,
}

impl Role {
    /// Every role.
    pub const ALL: [Self; 8] = [
        Self::Brawler,
        Self::Sniper,
        Self::Beam,
        Self::Missile,
        Self::Carrier,
        Self::Skirmisher,
        Self::Ram,
        Self::Singer,
    ];

    /// The role's name in files and commands.
    pub fn name(self) -> &'static str {
        match self {
            Self::Brawler => "brawler",
            Self::Sniper => "sniper",
            Self::Beam => "beam",
            Self::Missile => "missile",
            Self::Carrier => "carrier",
            Self::Skirmisher => "skirmisher",
            Self::Ram => "ram",
            Self::Singer => "singer",
        }
    }

    /// One of the roles, picked by any `number`.
    pub fn from_number(number: u64) -> Self {
        Self::ALL[(number % Self::ALL.len() as u64) as usize]
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A name that is not that of any [`Role`].
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the roles are {}", Role::ALL.map(Role::name).join(", "))]
pub struct UnknownRole;

impl FromStr for Role {
    type Err = UnknownRole;

    fn from_str(name: &str) -> Result<Self, UnknownRole> {
        let is_named = |role: &Self| role.name().eq_ignore_ascii_case(name.trim());
        Self::ALL.into_iter().find(is_named).ok_or(UnknownRole)
    }
}

/// The parts and the proportions of one role. Every part is named by its base kind.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoleSpec {
    /// The main weapons. A ship has one kind of them.
    pub guns: Vec<String>,
    /// The small guns that take up the load that is left. A ship has the last that is allowed.
    pub sidearms: Vec<String>,
    /// What the role cannot do without. A ship has the last that is allowed, and keeps it in breeding.
    #[serde(default)]
    pub signature: Vec<String>,
    /// The parts that the role's weapons cannot work without, such as a fighter's decoupler.
    #[serde(default)]
    pub fittings: Vec<String>,
    /// Defences and other aids. A ship has one or two kinds of them.
    #[serde(default)]
    pub extras: Vec<String>,
    /// The share of the core's load that goes to engines.
    #[serde(deserialize_with = "number::up_to::<1, _>")]
    pub(crate) engine_share: f32,
    /// The cells of plating for each cell of machinery.
    #[serde(deserialize_with = "number::up_to::<4, _>")]
    pub(crate) plating: f32,
    /// The share of the plating that is armour.
    #[serde(deserialize_with = "number::up_to::<1, _>")]
    pub(crate) armour_share: f32,
    /// The ship's length divided by its width.
    #[serde(deserialize_with = "number::factor")]
    pub(crate) aspect: f32,
}

impl RoleSpec {
    /// Every kind that the role names.
    pub fn kinds(&self) -> impl Iterator<Item = &String> {
        [&self.signature, &self.guns, &self.fittings, &self.sidearms, &self.extras]
            .into_iter()
            .flatten()
    }
}

/// A family of outlines and a livery, which make the ships of a fleet look related.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Style {
    /// The relative widths of the hull, at even steps from the stern to the nose.
    pub(crate) widths: [f32; 6],
    /// The share of the length by which the nose is split into two prongs.
    #[serde(default, deserialize_with = "number::up_to::<1, _>")]
    pub(crate) notch: f32,
    /// The colour of the hull.
    pub paint: Colour,
    /// The colour of the stripes.
    pub trim: Colour,
}

/// The contents of `shipgen.toml`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DesignBook {
    roles: BTreeMap<Role, RoleSpec>,
    /// One style for each tier.
    styles: Vec<Style>,
}

impl DesignBook {
    /// Checks that every role is there and names only known parts, and that there is a style.
    pub fn check(&self, catalogue: &Catalogue) -> Result<(), DataError> {
        if self.roles.len() < Role::ALL.len() || self.styles.is_empty() {
            return Err(DataError::at("roles", "every role and at least one style must be given"));
        }
        let mut kinds = self.roles.values().flat_map(RoleSpec::kinds);
        kinds.try_for_each(|kind| catalogue.get(kind).map(drop))
    }

    /// The parts and the proportions of a `role`.
    pub fn role(&self, role: Role) -> &RoleSpec {
        &self.roles[&role]
    }

    /// The style of a `tier`, which counts from 1.
    pub fn style_of_tier(&self, tier: u32) -> &Style {
        self.style_from_number(tier.saturating_sub(1).into())
    }

    /// One of the styles, picked by any `number`.
    pub fn style_from_number(&self, number: u64) -> &Style {
        &self.styles[(number % self.styles.len() as u64) as usize]
    }
}
