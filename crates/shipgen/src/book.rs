//! The roles and the styles, as `shipgen.toml` gives them.

use std::{collections::BTreeMap, fmt, str::FromStr};

use hullsong_ship::{Catalogue, Colour, DataError, Livery, StripePattern, normalised, number};
use serde::Deserialize;

use crate::plan::HullPlan;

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
    /// The share of the free deck that is armoured, round the core and ahead of it first.
    #[serde(deserialize_with = "number::up_to::<1, _>")]
    pub(crate) armour_share: f32,
    /// How much the style's hull is stretched from the stern to the nose.
    #[serde(deserialize_with = "number::factor")]
    pub(crate) slenderness: f32,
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
    /// What commands and the workshop call the style.
    pub name: String,
    pub(crate) hull: HullPlan,
    /// The hull of the smallest ships, on which the other would be mostly deck.
    pub(crate) boat: HullPlan,
    colour: Colour,
    trim: Colour,
    stripes: StripePattern,
}

impl Style {
    pub(crate) fn livery(&self) -> Livery {
        Livery { base: self.colour, trim: Some(self.trim), stripes: self.stripes }
    }
}

/// A style as a mod gives it. What it leaves out is that of the style which it is `like`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewStyle {
    name: String,
    like: Option<String>,
    hull: Option<HullPlan>,
    boat: Option<HullPlan>,
    colour: Option<Colour>,
    trim: Option<Colour>,
    stripes: Option<StripePattern>,
}

/// The contents of `shipgen.toml`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DesignBook {
    roles: BTreeMap<Role, RoleSpec>,
    /// One style for each tier, and then those of mods.
    styles: Vec<Style>,
}

impl DesignBook {
    /// Checks that every role is there and names only known parts, and that there are sound styles.
    pub fn check(&self, catalogue: &Catalogue) -> Result<(), DataError> {
        if self.roles.len() < Role::ALL.len() || self.styles.is_empty() {
            return Err(DataError::at("roles", "every role and at least one style must be given"));
        }
        for plan in self.styles.iter().flat_map(|style| [&style.hull, &style.boat]) {
            plan.check().map_err(|fault| DataError::at("styles", fault))?;
        }
        let mut kinds = self.roles.values().flat_map(RoleSpec::kinds);
        kinds.try_for_each(|kind| catalogue.get(kind).map(drop))
    }

    /// Adds a mod's style.
    pub fn add_style(&mut self, new: NewStyle) -> Result<(), DataError> {
        if self.style_named(&new.name).is_ok() {
            return Err(DataError::at(
                "name",
                format!("there is a style called `{}` already", new.name),
            ));
        }
        let like = new.like.map_or(Ok(self.style_of_tier(1)), |name| self.style_named(&name));
        let like = like.map_err(|cause| DataError::at("like", cause))?.clone();
        let style = Style {
            name: new.name,
            hull: new.hull.unwrap_or(like.hull),
            boat: new.boat.unwrap_or(like.boat),
            colour: new.colour.unwrap_or(like.colour),
            trim: new.trim.unwrap_or(like.trim),
            stripes: new.stripes.unwrap_or(like.stripes),
        };
        style.hull.check().map_err(|fault| DataError::at("hull", fault))?;
        style.boat.check().map_err(|fault| DataError::at("boat", fault))?;
        self.styles.push(style);
        Ok(())
    }

    /// Adds each style of an `earlier` book that this one has none of the same name for.
    pub fn keep_styles_of(&mut self, earlier: &Self) {
        let missing = earlier.styles.iter().filter(|style| self.style_named(&style.name).is_err());
        self.styles.extend(Vec::from_iter(missing.cloned()));
    }

    /// Every style.
    pub fn styles(&self) -> &[Style] {
        &self.styles
    }

    /// The style with this `name`, or a message that lists the names.
    pub fn style_named(&self, name: &str) -> Result<&Style, String> {
        let found = self.styles.iter().find(|style| normalised(&style.name) == normalised(name));
        found.ok_or_else(|| {
            let names = Vec::from_iter(self.styles.iter().map(|style| style.name.as_str()));
            format!("no style is called `{name}`; the styles are {}", names.join(", "))
        })
    }

    /// The parts and the proportions of a `role`.
    pub fn role(&self, role: Role) -> &RoleSpec {
        &self.roles[&role]
    }

    /// The boat of every style.
    pub(crate) fn boats(&self) -> impl Iterator<Item = &HullPlan> {
        self.styles.iter().map(|style| &style.boat)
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
