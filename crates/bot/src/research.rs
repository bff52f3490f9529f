//! What the bot researches.

use hullsong_content::{Bonus, Technology};
use hullsong_economy::Pixels;
use hullsong_game::{Order, RunView};
use hullsong_ship::Ship;

/// The benefit that is assumed of a bonus which improves no parts.
const DEFAULT_BENEFIT: f32 = 0.15;

/// With no research in progress, the order that puts every point on the technology with the most
/// benefit for its cost.
pub(crate) fn allocate(run: RunView, ship: &Ship) -> Option<Order> {
    let report = run.research().report();
    if !report.in_progress.is_empty() || report.available == 0 {
        return None;
    }
    let technologies = run.content().technologies();
    let best =
        report.researchable.iter().filter_map(|entry| technologies.get(&entry.id)).max_by_key(
            |technology| (benefit(technology, ship) / f32::from(technology.points.get())).to_bits(),
        )?;
    Some(Order::Research([(best.id.clone(), report.available)].into()))
}

/// Roughly, the share of the ship's value that `technology` would improve.
fn benefit(technology: &Technology, ship: &Ship) -> f32 {
    let bonus_benefit = |bonus: &Bonus| {
        let Bonus::Parts(tweak) = bonus else { return DEFAULT_BENEFIT };
        let prototypes = ship.live_parts().map(|(_, part)| part.prototype());
        let improved: Pixels = prototypes
            .filter(|prototype| tweak.applies_to(prototype))
            .map(|prototype| prototype.price)
            .sum();
        improved.count() as f32 / ship.layout().value().count().max(1) as f32
    };
    technology.provides.iter().map(bonus_benefit).sum()
}
