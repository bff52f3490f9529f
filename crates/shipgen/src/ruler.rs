//! Turns distances along one axis of a plan into cells.

use std::ops::Range;

use crate::plan::Span;

/// How much each stretch of an axis is enlarged, from the lowest up. The stretches are the axis's
/// spans and the gaps round them.
pub(crate) type Proportions = [f32; 7];

/// A scale that gives each span of an axis the cells that it needs, and each gap at least one.
#[derive(Clone, Debug)]
pub(crate) struct Ruler {
    /// The ends of the stretches, each as a distance on the plan and in cells.
    marks: Vec<(u8, i32)>,
}

impl Ruler {
    /// A ruler for an axis of this `length`, whose `spans` each come with their fewest cells.
    pub(crate) fn new(
        spans: impl Iterator<Item = (Span, i32)>,
        length: u8,
        cells_per_unit: f32,
        proportions: Proportions,
    ) -> Self {
        let ends = spans.flat_map(|([low, high], fewest)| [(low, 1), (high, fewest)]);
        let (mut distance, mut cells) = (0, 0);
        let mut marks = vec![(distance, cells)];
        for ((end, fewest), factor) in ends.chain([(length, 1)]).zip(proportions.iter().cycle()) {
            if end > distance {
                let scaled = f32::from(end - distance) * cells_per_unit * factor;
                cells += fewest.max(scaled.round() as i32);
                distance = end;
            }
            marks.push((distance, cells));
        }
        Self { marks }
    }

    /// The cells up to a `distance` on the plan.
    pub(crate) fn cells_to(&self, distance: u8) -> i32 {
        let within = self.marks.windows(2).find(|ends| distance < ends[1].0);
        within.map_or(self.length(), |ends| {
            let [(from, low), (to, high)] = [ends[0], ends[1]];
            let share = f32::from(distance - from) / f32::from(to - from);
            low + (share * (high - low) as f32).round() as i32
        })
    }

    pub(crate) fn cells_of(&self, span: Span) -> Range<i32> {
        self.cells_to(span[0])..self.cells_to(span[1])
    }

    pub(crate) fn length(&self) -> i32 {
        self.marks.last().map_or(0, |&(_, cells)| cells)
    }
}
