//! Stars: what follows from a mass and an age, and the rare ones.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

/// Mass, radius, log₁₀ of luminosity and temperature, in solar units and kelvin, from M9V up to O5V.
/// Pecaut & Mamajek (2013), from E. Mamajek's "A Modern Mean Dwarf Stellar Color and Effective
/// Temperature Sequence".
const MAIN_SEQUENCE: [[f64; 4]; 11] = [
    [0.079, 0.102, -3.52, 2380.0],
    [0.155, 0.196, -2.520, 3060.0],
    [0.585, 0.588, -1.164, 3850.0],
    [0.70, 0.701, -0.780, 4440.0],
    [0.86, 0.813, -0.324, 5290.0],
    [1.00, 1.012, 0.010, 5770.0],
    [1.60, 1.728, 0.864, 7220.0],
    [2.33, 2.193, 1.584, 9700.0],
    [4.7, 3.36, 2.772, 15_700.0],
    [17.7, 7.16, 4.652, 31_400.0],
    [43.0, 11.45, 5.540, 41_400.0],
];
/// The temperature at which each type begins.
const SPECTRAL_TYPES: [(char, f64); 8] = [
    ('O', 55_000.0),
    ('B', 31_400.0),
    ('A', 9700.0),
    ('F', 7220.0),
    ('G', 5930.0),
    ('K', 5290.0),
    ('M', 3850.0),
    ('L', 2270.0),
];
const SUN_K: f64 = 5772.0;
/// The mass function falls as these powers of the mass, between these masses.
const MASS_FUNCTION: [([f64; 2], f64); 2] = [([0.08, 0.5], -1.3), ([0.5, 43.0], -2.3)];
/// A giant lasts for this share of its time on the main sequence.
const GIANT_SHARE: f64 = 0.2;

/// What sort of star.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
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

/// Each rare class with its rarity, and a typical mass, radius and temperature.
const RARE: [(StarClass, u32, [f64; 3]); 16] = {
    use StarClass::*;
    [
        (FlareStar, 2, [0.3, 0.32, 3350.0]),
        (BrownDwarf, 3, [0.05, 0.1, 1500.0]),
        (Cepheid, 3, [6.0, 50.0, 5900.0]),
        (FastSpinner, 3, [3.5, 3.2, 12_500.0]),
        (Magnetar, 3, [1.6, 1.6e-5, 3e6]),
        (YDwarf, 4, [0.012, 0.1, 400.0]),
        (NeutronStar, 4, [1.4, 1.7e-5, 8e5]),
        (BlackHole, 4, [9.0, 3.8e-5, 0.0]),
        (QuarkStar, 5, [1.9, 1.2e-5, 5e5]),
        (NegativeMass, 5, [-1.0, 0.4, 9000.0]),
        (BlackDwarf, 6, [0.7, 0.012, 5.0]),
        (IronStar, 6, [1.0, 0.008, 3.0]),
        (Quasistar, 6, [5000.0, 9000.0, 4000.0]),
        (Spinstar, 6, [25.0, 6.0, 45_000.0]),
        (ElectroweakStar, 6, [2.0, 1.2e-5, 1e7]),
        (DarkEnergyStar, 6, [8.0, 3.6e-5, 60.0]),
    ]
};

impl StarClass {
    /// Every class.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [Self::MainSequence, Self::Giant, Self::WhiteDwarf].into_iter().chain(RARE.map(|it| it.0))
    }

    /// Each step is half as likely. An ordinary star has 0.
    pub fn rarity(self) -> u32 {
        RARE.iter().find(|it| it.0 == self).map_or(0, |it| it.1)
    }
}

/// One star, in real figures.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Star {
    /// What sort.
    pub class: StarClass,
    /// In Suns.
    pub mass_sun: f64,
    /// Likewise.
    pub radius_sun: f64,
    /// Likewise.
    pub luminosity_sun: f64,
    /// Of its surface.
    pub temperature_k: f64,
}

impl Star {
    /// The black hole at the centre.
    pub(crate) const WELL: Self = Self {
        class: StarClass::BlackHole,
        mass_sun: 4.3e6,
        radius_sun: 18.3,
        luminosity_sun: 0.0,
        temperature_k: 0.0,
    };

    /// The star of this mass while it burns hydrogen.
    pub fn main_sequence(mass_sun: f64) -> Self {
        let row =
            MAIN_SEQUENCE.partition_point(|it| it[0] < mass_sun).clamp(1, MAIN_SEQUENCE.len() - 1);
        let (low, high) = (MAIN_SEQUENCE[row - 1], MAIN_SEQUENCE[row]);
        let share = libm::log(mass_sun / low[0]) / libm::log(high[0] / low[0]);
        let between = |column: usize| low[column] * libm::pow(high[column] / low[column], share);
        let luminosity_sun = libm::exp10(low[2] + share * (high[2] - low[2]));
        Self {
            class: StarClass::MainSequence,
            mass_sun,
            radius_sun: between(1),
            luminosity_sun,
            temperature_k: between(3),
        }
    }

    /// Its spectral type by its temperature, such as `G2`.
    pub fn spectral_type(&self) -> String {
        let is_hotter = |it: &[(char, f64)]| self.temperature_k > it[1].1;
        let types =
            SPECTRAL_TYPES.windows(2).find(|it| is_hotter(it)).unwrap_or(&SPECTRAL_TYPES[6..]);
        let share = libm::log(types[0].1 / self.temperature_k) / libm::log(types[0].1 / types[1].1);
        format!("{}{}", types[0].0, (10.0 * share).round().clamp(0.0, 9.0))
    }

    /// How long a star that is born with this mass stays on the main sequence.
    pub(crate) fn lifetime_gyr(mass_sun: f64) -> f64 {
        10.0 * libm::pow(mass_sun, -2.5) + 0.003
    }

    /// What a star that was born with this mass is at this age.
    pub fn aged(mass_sun: f64, age_gyr: f64) -> Self {
        let (young, lifetime_gyr) = (Self::main_sequence(mass_sun), Self::lifetime_gyr(mass_sun));
        match (age_gyr / lifetime_gyr - 1.0) / GIANT_SHARE {
            ..0.0 => young,
            along @ ..1.0 => {
                let temperature_k = 5000.0 - 1500.0 * along;
                let luminosity_sun =
                    young.luminosity_sun * (2.0 + 300.0 * along * along / (mass_sun * mass_sun));
                let radius_sun = luminosity_sun.sqrt() * libm::pow(SUN_K / temperature_k, 2.0);
                Self {
                    class: StarClass::Giant,
                    mass_sun,
                    radius_sun,
                    luminosity_sun,
                    temperature_k,
                }
            }
            _ => {
                let (left_sun, cooling_gyr) = (
                    (0.49 + 0.08 * mass_sun).min(1.35),
                    age_gyr - lifetime_gyr * (1.0 + GIANT_SHARE),
                );
                let temperature_k = 8500.0 * libm::pow(cooling_gyr + 0.005, -0.33);
                Self::shining(
                    StarClass::WhiteDwarf,
                    [left_sun, 0.0108 / libm::cbrt(left_sun), temperature_k],
                )
            }
        }
    }

    /// One of a rare class, a little off its typical figures.
    pub(crate) fn rare(class: StarClass, rng: &mut impl Rng) -> Option<Self> {
        let (typical, size) =
            (RARE.iter().find(|it| it.0 == class)?.2, rng.random_range(0.85..1.15));
        Some(Self::shining(
            class,
            [typical[0] * size, typical[1] * size, typical[2] * rng.random_range(0.95..1.05)],
        ))
    }

    fn shining(class: StarClass, [mass_sun, radius_sun, temperature_k]: [f64; 3]) -> Self {
        let luminosity_sun = radius_sun * radius_sun * libm::pow(temperature_k / SUN_K, 4.0);
        Self { class, mass_sun, radius_sun, luminosity_sun, temperature_k }
    }
}

/// A mass from Kroupa's broken power law.
pub(crate) fn draw_mass(rng: &mut impl Rng) -> f64 {
    let ends =
        |([low, high], power): ([f64; 2], f64)| [low, high].map(|it| libm::pow(it, power + 1.0));
    // The two pieces meet at the break.
    let [light, heavy] =
        [(0, 1.0), (1, MASS_FUNCTION[1].0[0])].map(|(piece, scale): (usize, f64)| {
            let [low, high] = ends(MASS_FUNCTION[piece]);
            scale * (high - low) / (MASS_FUNCTION[piece].1 + 1.0)
        });
    let piece = MASS_FUNCTION[usize::from(rng.random_bool(heavy / (light + heavy)))];
    let [low, high] = ends(piece);
    libm::pow(low + (high - low) * rng.random::<f64>(), 1.0 / (piece.1 + 1.0))
}
