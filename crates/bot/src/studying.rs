//! What the bot researches.

use hullsong_content::{Boon, Technology};
use hullsong_economy::Pixels;
use hullsong_game::{Order, RunView};
use hullsong_ship::Ship;

/// With nothing in progress, it puts every point on what does the most for the least.
pub(crate) fn spread(run: RunView, ship: &Ship) -> Option<Order> {
    let (report, technologies) = (run.research_report(), run.content().technologies());
    let open = report.researchable.iter().filter_map(|it| technologies.get(&it.id));
    let worth = |it: &&Technology| (use_of(it, ship) / f32::from(it.points.get())).to_bits();
    let best =
        open.max_by_key(worth).filter(|_| report.in_progress.is_empty() && report.available > 0)?;
    Some(Order::Research([(best.id.clone(), report.available)].into()))
}

/// Roughly, the share of the ship's value that it would improve.
fn use_of(technology: &Technology, ship: &Ship) -> f32 {
    let use_of_boon = |boon: &Boon| match boon {
        Boon::Parts(tweak) => {
            let touched =
                ship.living().map(|(_, part)| part.prototype()).filter(|it| tweak.touches(it));
            touched.map(|it| it.price).sum::<Pixels>().count() as f32
                / ship.layout().value().count().max(1) as f32
        }
        _ => 0.15,
    };
    technology.provides.iter().map(use_of_boon).sum()
}
