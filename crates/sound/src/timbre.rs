//! The colour of a sound, apart from its loudness. A hum keeps one timbre, and speech does not.

pub(crate) const BANDS: usize = 6;

/// The level of each band, in decibels against the level of the whole.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Timbre(pub(crate) [f32; BANDS]);

impl Timbre {
    pub(crate) fn mean(timbres: &[Self]) -> Self {
        let total = |band: usize| timbres.iter().map(|timbre| timbre.0[band]).sum::<f32>();
        Self(std::array::from_fn(|band| total(band) / timbres.len().max(1) as f32))
    }

    /// The mean distance of `timbres` from their mean, in decibels.
    pub(crate) fn spread(timbres: &[Self]) -> f32 {
        let mean = Self::mean(timbres);
        let total: f32 = timbres.iter().map(|timbre| timbre.distance(mean)).sum();
        total / timbres.len().max(1) as f32
    }

    /// The difference between two timbres, as the mean over the bands, in decibels.
    pub(crate) fn distance(self, other: Self) -> f32 {
        self.0.iter().zip(other.0).map(|(own, other)| (own - other).abs()).sum::<f32>()
            / BANDS as f32
    }
}
