//! Stars: ordinary ones, which follow from a mass and an age, and those of the rare classes.

use hullsong_economy::checked;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

/// A row of [`MAIN_SEQUENCE`].
struct MainSequenceRow {
    mass_sun: f64,
    radius_sun: f64,
    log10_luminosity: f64,
    temperature_k: f64,
}

/// The main sequence from M9V up to O5V. Pecaut & Mamajek (2013), from E. Mamajek's "A Modern Mean
/// Dwarf Stellar Color and Effective Temperature Sequence".
const MAIN_SEQUENCE: [MainSequenceRow; 11] = {
    const fn row(
        mass_sun: f64,
        radius_sun: f64,
        log10_luminosity: f64,
        temperature_k: f64,
    ) -> MainSequenceRow {
        MainSequenceRow { mass_sun, radius_sun, log10_luminosity, temperature_k }
    }
    [
        row(0.079, 0.102, -3.52, 2380.0),
        row(0.155, 0.196, -2.520, 3060.0),
        row(0.585, 0.588, -1.164, 3850.0),
        row(0.70, 0.701, -0.780, 4440.0),
        row(0.86, 0.813, -0.324, 5290.0),
        row(1.00, 1.012, 0.010, 5770.0),
        row(1.60, 1.728, 0.864, 7220.0),
        row(2.33, 2.193, 1.584, 9700.0),
        row(4.7, 3.36, 2.772, 15_700.0),
        row(17.7, 7.16, 4.652, 31_400.0),
        row(43.0, 11.45, 5.540, 41_400.0),
    ]
};

/// A letter of the spectral classification, with its range of temperatures.
struct SpectralClass {
    letter: char,
    max_k: f64,
    min_k: f64,
}

const COOLEST_CLASS: SpectralClass = SpectralClass { letter: 'M', max_k: 3850.0, min_k: 2270.0 };
const SPECTRAL_CLASSES: [SpectralClass; 7] = [
    SpectralClass { letter: 'O', max_k: 55_000.0, min_k: 31_400.0 },
    SpectralClass { letter: 'B', max_k: 31_400.0, min_k: 9700.0 },
    SpectralClass { letter: 'A', max_k: 9700.0, min_k: 7220.0 },
    SpectralClass { letter: 'F', max_k: 7220.0, min_k: 5930.0 },
    SpectralClass { letter: 'G', max_k: 5930.0, min_k: 5290.0 },
    SpectralClass { letter: 'K', max_k: 5290.0, min_k: 3850.0 },
    COOLEST_CLASS,
];

const SUN_TEMPERATURE_K: f64 = 5772.0;
/// A star is a giant for this share of its time on the main sequence.
const GIANT_LIFETIME_SHARE: f64 = 0.2;

/// The class of a star. `skies.toml` says how each is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "`skies.toml` describes each variant")]
pub enum StarClass {
    MainSequence,
    Giant,
    WhiteDwarf,
    FlareStar,
    BrownDwarf,
    Cepheid,
    FastSpinner,
    YDwarf,
    Magnetar,
    NeutronStar,
    BlackHole,
    QuarkStar,
    NegativeMass,
    BlackDwarf,
    IronStar,
    Quasistar,
    Spinstar,
    ElectroweakStar,
    DarkEnergyStar,
}

/// How rare a class is, and what its typical star is like.
struct RareClass {
    rarity: u32,
    mass_sun: f64,
    radius_sun: f64,
    temperature_k: f64,
}

impl StarClass {
    /// Every class. Stars are picked from this list, so changing its order changes every galaxy.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        use StarClass::*;
        [
            MainSequence,
            Giant,
            WhiteDwarf,
            FlareStar,
            BrownDwarf,
            Cepheid,
            FastSpinner,
            Magnetar,
            YDwarf,
            NeutronStar,
            BlackHole,
            QuarkStar,
            NegativeMass,
            BlackDwarf,
            IronStar,
            Quasistar,
            Spinstar,
            ElectroweakStar,
            DarkEnergyStar,
        ]
        .into_iter()
    }

    /// Each step of rarity halves the chance of the class. The ordinary classes have 0.
    pub fn rarity(self) -> u32 {
        self.as_rare().map_or(0, |rare| rare.rarity)
    }

    fn as_rare(self) -> Option<RareClass> {
        let rare = |rarity, mass_sun, radius_sun, temperature_k| {
            Some(RareClass { rarity, mass_sun, radius_sun, temperature_k })
        };
        match self {
            Self::MainSequence | Self::Giant | Self::WhiteDwarf => None,
            Self::FlareStar => rare(2, 0.3, 0.32, 3350.0),
            Self::BrownDwarf => rare(3, 0.05, 0.1, 1500.0),
            Self::Cepheid => rare(3, 6.0, 50.0, 5900.0),
            Self::FastSpinner => rare(3, 3.5, 3.2, 12_500.0),
            Self::Magnetar => rare(3, 1.6, 1.6e-5, 3e6),
            Self::YDwarf => rare(4, 0.012, 0.1, 400.0),
            Self::NeutronStar => rare(4, 1.4, 1.7e-5, 8e5),
            Self::BlackHole => rare(4, 9.0, 3.8e-5, 0.0),
            Self::QuarkStar => rare(5, 1.9, 1.2e-5, 5e5),
            Self::NegativeMass => rare(5, -1.0, 0.4, 9000.0),
            Self::BlackDwarf => rare(6, 0.7, 0.012, 5.0),
            Self::IronStar => rare(6, 1.0, 0.008, 3.0),
            Self::Quasistar => rare(6, 5000.0, 9000.0, 4000.0),
            Self::Spinstar => rare(6, 25.0, 6.0, 45_000.0),
            Self::ElectroweakStar => rare(6, 2.0, 1.2e-5, 1e7),
            Self::DarkEnergyStar => rare(6, 8.0, 3.6e-5, 60.0),
        }
    }
}

/// A star, at its true scale.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Star {
    /// The star's class.
    pub class: StarClass,
    /// The mass, in solar masses.
    #[serde(deserialize_with = "checked::quantity")]
    pub mass_sun: f64,
    /// The radius, in solar radii.
    #[serde(deserialize_with = "checked::quantity")]
    pub radius_sun: f64,
    /// The luminosity, in solar luminosities.
    #[serde(deserialize_with = "checked::quantity")]
    pub luminosity_sun: f64,
    /// The temperature of the surface.
    #[serde(deserialize_with = "checked::quantity")]
    pub temperature_k: f64,
}

impl Star {
    pub(crate) const CENTRAL_BLACK_HOLE: Self = Self {
        class: StarClass::BlackHole,
        mass_sun: 4.3e6,
        radius_sun: 18.3,
        luminosity_sun: 0.0,
        temperature_k: 0.0,
    };

    /// The main-sequence star of this mass, interpolated in the logarithms of a table of real ones.
    pub fn main_sequence(mass_sun: f64) -> Self {
        let above = MAIN_SEQUENCE.partition_point(|row| row.mass_sun < mass_sun);
        let above = above.clamp(1, MAIN_SEQUENCE.len() - 1);
        let low = &MAIN_SEQUENCE[above - 1];
        let high = &MAIN_SEQUENCE[above];
        let share = libm::log(mass_sun / low.mass_sun) / libm::log(high.mass_sun / low.mass_sun);
        let interpolate = |low: f64, high: f64| low * libm::pow(high / low, share);
        let log10_luminosity =
            low.log10_luminosity + share * (high.log10_luminosity - low.log10_luminosity);
        Self {
            class: StarClass::MainSequence,
            mass_sun,
            radius_sun: interpolate(low.radius_sun, high.radius_sun),
            luminosity_sun: libm::exp10(log10_luminosity),
            temperature_k: interpolate(low.temperature_k, high.temperature_k),
        }
    }

    /// The spectral type for the star's temperature, such as `G2`.
    pub fn spectral_type(&self) -> String {
        let class = SPECTRAL_CLASSES.iter().find(|class| self.temperature_k > class.min_k);
        let SpectralClass { letter, max_k, min_k } = class.unwrap_or(&COOLEST_CLASS);
        let share = libm::log(max_k / self.temperature_k) / libm::log(max_k / min_k);
        format!("{letter}{}", (10.0 * share).round().clamp(0.0, 9.0))
    }

    /// How long a star that is born with this mass stays on the main sequence.
    pub(crate) fn lifetime_gyr(mass_sun: f64) -> f64 {
        10.0 * libm::pow(mass_sun, -2.5) + 0.003
    }

    /// A star that was born with this mass, at this age: on the main sequence, then a giant, and at
    /// last a white dwarf.
    pub fn aged(mass_sun: f64, age_gyr: f64) -> Self {
        let young = Self::main_sequence(mass_sun);
        let lifetime_gyr = Self::lifetime_gyr(mass_sun);
        let giant_progress = (age_gyr / lifetime_gyr - 1.0) / GIANT_LIFETIME_SHARE;
        if giant_progress < 0.0 {
            young
        } else if giant_progress < 1.0 {
            let temperature_k = 5000.0 - 1500.0 * giant_progress;
            let brightening = 2.0 + 300.0 * giant_progress * giant_progress / (mass_sun * mass_sun);
            let luminosity_sun = young.luminosity_sun * brightening;
            let radius_sun =
                luminosity_sun.sqrt() * libm::pow(SUN_TEMPERATURE_K / temperature_k, 2.0);
            Self { class: StarClass::Giant, mass_sun, radius_sun, luminosity_sun, temperature_k }
        } else {
            let remnant_sun = (0.49 + 0.08 * mass_sun).min(1.35);
            let radius_sun = 0.0108 / libm::cbrt(remnant_sun);
            let cooling_gyr = age_gyr - lifetime_gyr * (1.0 + GIANT_LIFETIME_SHARE);
            let temperature_k = 8500.0 * libm::pow(cooling_gyr + 0.005, -0.33);
            Self::black_body(StarClass::WhiteDwarf, remnant_sun, radius_sun, temperature_k)
        }
    }

    /// A star of a rare `class`, varied a little from the typical one. `None` for an ordinary class.
    pub(crate) fn rare(class: StarClass, rng: &mut impl Rng) -> Option<Self> {
        let typical = class.as_rare()?;
        let size = rng.random_range(0.85..1.15);
        let temperature_k = typical.temperature_k * rng.random_range(0.95..1.05);
        Some(Self::black_body(
            class,
            typical.mass_sun * size,
            typical.radius_sun * size,
            temperature_k,
        ))
    }

    /// A star whose luminosity follows from the Stefan–Boltzmann law.
    fn black_body(class: StarClass, mass_sun: f64, radius_sun: f64, temperature_k: f64) -> Self {
        let luminosity_sun =
            radius_sun * radius_sun * libm::pow(temperature_k / SUN_TEMPERATURE_K, 4.0);
        Self { class, mass_sun, radius_sun, luminosity_sun, temperature_k }
    }
}

/// One piece of the initial mass function, in which frequency falls as a power of the mass.
struct PowerLaw {
    min_mass_sun: f64,
    max_mass_sun: f64,
    exponent: f64,
}

impl PowerLaw {
    /// The antiderivative at each end of the range, without its constant factor.
    fn antiderivatives(&self) -> [f64; 2] {
        [self.min_mass_sun, self.max_mass_sun].map(|mass| libm::pow(mass, self.exponent + 1.0))
    }

    /// The integral over the range, with the function multiplied by `scale`.
    fn integral(&self, scale: f64) -> f64 {
        let [low, high] = self.antiderivatives();
        scale * (high - low) / (self.exponent + 1.0)
    }
}

/// Draws a star's mass at birth from Kroupa's broken power law.
pub(crate) fn draw_mass(rng: &mut impl Rng) -> f64 {
    const LIGHT: PowerLaw = PowerLaw { min_mass_sun: 0.08, max_mass_sun: 0.5, exponent: -1.3 };
    const HEAVY: PowerLaw = PowerLaw { min_mass_sun: 0.5, max_mass_sun: 43.0, exponent: -2.3 };
    let light_weight = LIGHT.integral(1.0);
    // This scale makes the two pieces meet at the break.
    let heavy_weight = HEAVY.integral(HEAVY.min_mass_sun);
    let is_heavy = rng.random_bool(heavy_weight / (light_weight + heavy_weight));
    let piece = if is_heavy { HEAVY } else { LIGHT };
    let [low, high] = piece.antiderivatives();
    libm::pow(low + (high - low) * rng.random::<f64>(), 1.0 / (piece.exponent + 1.0))
}
