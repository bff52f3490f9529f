//! What technologies do, and the files that hold them.

use std::fmt;

use hullsong_arena::Songcraft;
use hullsong_economy::Amount;
use hullsong_ship::{Catalogue, Fault, Tweak, number};
use serde::{Deserialize, Serialize};
use twox_hash::XxHash32;

use crate::{ContentError, Source};

/// One of the game's technologies.
pub type Technology = hullsong_research::Technology<Boon, Benefit>;
/// All of them.
pub type Technologies = hullsong_research::Graph<Boon, Benefit>;

/// More would not fit on the screen.
const MOST_TECHNOLOGIES: usize = 60;

/// What a technology provides for the rest of a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Boon {
    /// A change to some of the ship's parts.
    Parts(Tweak),
    /// A change to its songs.
    Songs(Songcraft),
    /// A factor on the electricity that a bridge takes.
    Tolls(#[serde(deserialize_with = "number::factor")] f32),
    /// A factor on how fast a portal opens.
    Portals(#[serde(deserialize_with = "number::factor")] f32),
    /// The map shows enemies and shops one jump farther.
    FarSight,
    /// The scanner can find wormholes.
    Sounding,
    /// The ship can use Plus and Minus.
    PlusMinus,
    /// Nobody overhears what it dials.
    NarrowBeam,
    /// A factor on the research points that the core and labs make.
    Insight(#[serde(deserialize_with = "number::factor")] f32),
}

/// What a technology gives once.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Benefit {
    /// Some time-freezing matter.
    Matter(Amount),
    /// Every technology becomes known.
    DataBank,
}

/// Differs between two versions of a technology.
pub fn serial_of(technology: &Technology) -> u32 {
    XxHash32::oneshot(
        0,
        &rmp_serde::to_vec(technology).expect("plain data always encodes into memory"),
    )
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    technologies: Vec<Technology>,
}

/// The `earlier` technologies, and after them those of one more file.
pub(crate) fn read(
    source: &Source,
    earlier: &[Technology],
    catalogue: &Catalogue,
) -> Result<Technologies, ContentError> {
    let File { technologies } = source.parse()?;
    let refuse = |index, key, cause: String| {
        source.locate(&Fault::at(key, cause).within("technologies", index))
    };
    if earlier.len() + technologies.len() > MOST_TECHNOLOGIES {
        return Err(refuse(
            0,
            "id",
            format!("these are past the limit of {MOST_TECHNOLOGIES} technologies"),
        ));
    }
    for (index, technology) in technologies.iter().enumerate() {
        let mut names = technology
            .provides
            .iter()
            .flat_map(|it| if let Boon::Parts(tweak) = it { &tweak.of[..] } else { &[] });
        if let Some(name) = names.find(|name| !catalogue.iter().any(|part| part.answers_to(name))) {
            return Err(refuse(
                index,
                "provides",
                format!("no part or machine is called `{name}`"),
            ));
        }
    }
    Technologies::new([earlier, &technologies].concat()).map_err(|error| {
        let (index, key) = error.place();
        refuse(index.saturating_sub(earlier.len()), key, error.to_string())
    })
}

/// Writes factors as `+10% power, −20% mass`.
fn changes(
    f: &mut fmt::Formatter<'_>,
    called: &str,
    factors: impl IntoIterator<Item = (&'static str, f32)>,
) -> fmt::Result {
    let changed = factors.into_iter().filter(|it| it.1 != 1.0);
    let words: Vec<_> =
        changed.map(|(name, factor)| format!("{:+.0}% {name}", 100.0 * (factor - 1.0))).collect();
    write!(f, "{called}: {}", words.join(", ").replace('-', "−"))
}

impl fmt::Display for Boon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Parts(ref tweak) => changes(f, &tweak.called, tweak.by.factors()),
            Self::Songs(Songcraft { cost, cooldown, length, reach, .. }) => changes(
                f,
                "Songs",
                [("cost", cost), ("wait", cooldown), ("length", length), ("reach", reach)],
            ),
            Self::Tolls(factor) => changes(f, "Bridges", [("electricity", factor)]),
            Self::Portals(factor) => changes(f, "Portals", [("speed", factor)]),
            Self::FarSight => f.write_str("The map shows enemies and shops one jump farther"),
            Self::Sounding => f.write_str("The system map can scan for wormholes"),
            Self::PlusMinus => f.write_str("Free travel by Plus and Minus, away from stars"),
            Self::NarrowBeam => f.write_str("No pursuer overhears the address that you dial"),
            Self::Insight(factor) => changes(f, "Research", [("points, where labs count", factor)]),
        }
    }
}

impl fmt::Display for Benefit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Matter(amount) => write!(f, "Time-freezing matter: +{}", amount.units()),
            Self::DataBank => f.write_str("Every technology becomes known"),
        }
    }
}
