//! Measures of a pitch contour: one pitch for each frame, in semitones.

use std::ops::Range;

/// A mean over this many frames, about one period of vibrato, takes the vibrato out.
pub(crate) const VIBRATO_FRAMES: usize = 18;

/// The mean, which is 0 for no numbers.
pub(crate) fn mean(numbers: &[f32]) -> f32 {
    numbers.iter().sum::<f32>() / numbers.len().max(1) as f32
}

/// The median, which is 0 for no numbers.
pub(crate) fn median(numbers: &[f32]) -> f32 {
    let mut sorted = numbers.to_vec();
    sorted.sort_by(f32::total_cmp);
    sorted.get(sorted.len() / 2).copied().unwrap_or_default()
}

/// How far the second half of a contour lies above the first.
pub(crate) fn rise(pitches: &[f32]) -> f32 {
    let (first, second) = pitches.split_at(pitches.len() / 2);
    median(second) - median(first)
}

/// The longest stretch that stays within a band `width` semitones wide, once vibrato is taken out.
/// A tie goes to the last stretch, since a voice slides into a note more often than out of it.
pub(crate) fn longest_plateau(pitches: &[f32], width: f32) -> Range<usize> {
    let smooth: Vec<f32> = pitches.windows(VIBRATO_FRAMES).map(mean).collect();
    let plateau_from = |start: usize| {
        let mut low = f32::INFINITY;
        let mut high = f32::NEG_INFINITY;
        let within = smooth[start..].iter().take_while(|&&pitch| {
            low = low.min(pitch);
            high = high.max(pitch);
            high - low <= width
        });
        start..start + within.count() + VIBRATO_FRAMES - 1
    };
    (0..smooth.len()).map(plateau_from).max_by_key(Range::len).unwrap_or(0..pitches.len())
}

/// The interval from one pitch to the nearest octave of another, from −6 to 6.
pub(crate) fn semitones_between(from: f32, to: f32) -> f32 {
    (to - from + 6.0).rem_euclid(12.0) - 6.0
}
