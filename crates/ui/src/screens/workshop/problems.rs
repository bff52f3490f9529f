//! Takes the player to each part that the advice names, one after another.

use hullsong_editor::{DraftAnalysis, PartId};

/// One sentence of the advice, and the part that it is about.
pub(super) struct Problem {
    pub(super) part: Option<PartId>,
    pub(super) text: String,
}

#[derive(Default)]
pub(super) struct ProblemTour {
    /// The index of the advice that was last shown, and that of the part within it.
    last: Option<(usize, usize)>,
}

impl ProblemTour {
    /// Goes on to the next problem, among those of the advice at the index `only` or among all.
    pub(super) fn next(
        &mut self,
        analysis: &DraftAnalysis,
        only: Option<usize>,
    ) -> Option<Problem> {
        let advice = analysis.advice();
        let wanted = (0..advice.len()).filter(|&index| only.is_none_or(|only| only == index));
        let stops = Vec::from_iter(wanted.flat_map(|index| {
            (0..advice[index].parts().len().max(1)).map(move |nth| (index, nth))
        }));
        let position = stops.iter().position(|&stop| Some(stop) > self.last).unwrap_or(0);
        let (index, nth) = *self.last.insert(*stops.get(position)?);
        let sentence = advice[index].sentence_on(nth, analysis.layout());
        Some(Problem {
            part: advice[index].parts().get(nth).and_then(|&part| analysis.id_of(part)),
            text: if stops.len() > 1 {
                format!("{} of {}: {sentence}", position + 1, stops.len())
            } else {
                sentence
            },
        })
    }
}
