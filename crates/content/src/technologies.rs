//! The effects of technologies, and the files that define technologies.

use std::fmt;

use hullsong_arena::SongModifier;
use hullsong_economy::Amount;
use hullsong_ship::{Catalogue, DataError, Tweak, number};
use serde::{Deserialize, Serialize, Serializer};
use twox_hash::XxHash32;

use crate::{ContentError, Source};

/// One of the game's technologies.
pub type Technology = hullsong_research::Technology<Bonus, Benefit>;
/// The game's technology graph.
pub type Technologies = hullsong_research::TechGraph<Bonus, Benefit>;

/// More technologies would not fit on the research screen.
const MAX_TECHNOLOGIES: usize = 60;

/// An effect of a technology that lasts for the rest of a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bonus {
    /// A change to some of the ship's parts.
    Parts(#[serde(serialize_with = "serialize_tweak")] Tweak),
    /// The blueprint of this kind of part.
    Blueprint(String),
    /// A change to the ship's songs.
    Songs(SongModifier),
    /// A factor on the electricity that a bridge takes.
    #[serde(rename = "tolls")]
    PortalFareFactor(#[serde(deserialize_with = "number::factor")] f32),
    /// A factor on how fast a portal opens.
    #[serde(rename = "portals")]
    PortalSpeedFactor(#[serde(deserialize_with = "number::factor")] f32),
    /// The map shows enemies and shops one jump farther.
    FarSight,
    /// The scanner can find wormholes.
    #[serde(rename = "sounding")]
    WormholeScan,
    /// The ship can use Plus and Minus.
    PlusMinus,
    /// No pursuer overhears the address that the ship dials.
    #[serde(rename = "narrow-beam")]
    NoGatePursuit,
    /// A factor on the research points that the core and labs make.
    #[serde(rename = "insight")]
    ResearchFactor(#[serde(deserialize_with = "number::factor")] f32),
}

/// The product of the factors of one kind of bonus.
#[derive(Clone, Copy, Debug, Default)]
pub struct BonusFactor(Option<f32>);

impl BonusFactor {
    /// Multiplies the product by one more bonus's `factor`.
    pub fn stack(&mut self, factor: f32) {
        self.0 = Some(self.0.unwrap_or(1.0) * factor);
    }

    /// The product, or 1 with no bonuses. It is limited, since a mod can stack any number of factors.
    pub fn get(self) -> f32 {
        self.0.map_or(1.0, |product| product.clamp(0.01, 100.0))
    }
}

/// A [`Tweak`] is not `Serialize`, which keeps its label out of saves. [`technology_serial`] hashes all of it.
fn serialize_tweak<S: Serializer>(tweak: &Tweak, serializer: S) -> Result<S::Ok, S::Error> {
    let Tweak { parts, label, modifier } = tweak;
    (parts, label, modifier).serialize(serializer)
}

/// A reward that a technology gives once, when it is learnt.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Benefit {
    /// Some time-freezing matter.
    Matter(Amount),
    /// Every technology becomes known.
    DataBank,
}

/// A hash of a technology's definition, which differs between two versions of it.
pub fn technology_serial(technology: &Technology) -> u32 {
    XxHash32::oneshot(
        0,
        &rmp_serde::to_vec(technology).expect("plain data always encodes into memory"),
    )
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TechnologyFile {
    technologies: Vec<Technology>,
}

/// The graph of the `earlier` technologies and those in `source`.
pub(crate) fn read(
    source: &Source,
    earlier: &[Technology],
    catalogue: &Catalogue,
) -> Result<Technologies, ContentError> {
    let TechnologyFile { technologies } = source.parse()?;
    let refuse = |index, key, cause: String| {
        source.locate(&DataError::at(key, cause).within("technologies", index))
    };
    if earlier.len() + technologies.len() > MAX_TECHNOLOGIES {
        return Err(refuse(
            0,
            "id",
            format!("these are past the limit of {MAX_TECHNOLOGIES} technologies"),
        ));
    }
    for (index, technology) in technologies.iter().enumerate() {
        for bonus in &technology.provides {
            if let Bonus::Blueprint(kind) = bonus
                && let Err(error) = catalogue.get(kind)
            {
                return Err(refuse(index, "provides", error.to_string()));
            }
        }
        let mut names = technology
            .provides
            .iter()
            .flat_map(|bonus| if let Bonus::Parts(tweak) = bonus { &tweak.parts[..] } else { &[] });
        if let Some(name) = names.find(|name| !catalogue.iter().any(|part| part.matches_name(name)))
        {
            return Err(refuse(
                index,
                "provides",
                format!("no part or machine is called `{name}`"),
            ));
        }
    }
    Technologies::new([earlier, &technologies].concat()).map_err(|error| {
        refuse(error.index.saturating_sub(earlier.len()), error.key, error.to_string())
    })
}

/// Writes factors as `+10% power, −20% mass`.
fn write_factors(
    f: &mut fmt::Formatter<'_>,
    subject: &str,
    factors: impl IntoIterator<Item = (&'static str, f32)>,
) -> fmt::Result {
    let changed = factors.into_iter().filter(|&(_, factor)| factor != 1.0);
    let words: Vec<_> =
        changed.map(|(name, factor)| format!("{:+.0}% {name}", 100.0 * (factor - 1.0))).collect();
    write!(f, "{subject}: {}", words.join(", ").replace('-', "−"))
}

impl fmt::Display for Bonus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Parts(ref tweak) => write_factors(f, &tweak.label, tweak.modifier.factors()),
            Self::Blueprint(ref kind) => write!(f, "New part: {}", kind.replace('-', " ")),
            Self::Songs(SongModifier { cost, cooldown, length, reach }) => write_factors(
                f,
                "Songs",
                [("cost", cost), ("wait", cooldown), ("length", length), ("reach", reach)],
            ),
            Self::PortalFareFactor(factor) => {
                write_factors(f, "Bridges", [("electricity", factor)])
            }
            Self::PortalSpeedFactor(factor) => write_factors(f, "Portals", [("speed", factor)]),
            Self::FarSight => f.write_str("The map shows enemies and shops one jump farther"),
            Self::WormholeScan => f.write_str("The system map can scan for wormholes"),
            Self::PlusMinus => {
                f.write_str("New way to travel: a free jump to the next star, from a system's rim")
            }
            Self::NoGatePursuit => f.write_str("No pursuer overhears the address that you dial"),
            Self::ResearchFactor(factor) => write_factors(f, "Research", [("points", factor)]),
        }
    }
}

impl fmt::Display for Benefit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Matter(amount) => write!(f, "Lives +{}", amount.units()),
            Self::DataBank => f.write_str("Every technology becomes known"),
        }
    }
}
