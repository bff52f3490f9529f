//! Asteroids: heaps of boulders that stop shots, and can be cut apart.

use std::sync::Arc;

use glam::IVec2;
use hullsong_ship::{Catalogue, Design, Facing, Layout, Placement, cells_between};
use rand::{Rng, RngExt, seq::IndexedRandom};

/// An asteroid falls apart once this boulder, in its middle, is destroyed.
const HEART: &str = "asteroid-heart";
/// The boulders, from the largest to the smallest.
const BOULDERS: [&str; 5] = ["large-crag", "crag", "large-boulder", "boulder", "rubble"];
/// Boulders are a grade tougher every this many tiers.
const TIERS_PER_GRADE: u32 = 3;

/// An asteroid of about this radius, tough enough to be cover in a `tier`. `None` if a mod has changed
/// the boulders so that they do not make one.
pub(crate) fn generate(
    radius_m: f32,
    tier: u32,
    catalogue: &Catalogue,
    rng: &mut impl Rng,
) -> Option<Arc<Layout>> {
    let [lean, bulge] = [(); 2].map(|()| rng.random_range(0.0..std::f32::consts::TAU));
    let is_inside = |cell: IVec2| {
        let (point, angle) = (cell.as_vec2(), cell.as_vec2().to_angle());
        let lumps = 0.2 * libm::sinf(2.0 * angle + lean) + 0.12 * libm::sinf(3.0 * angle + bulge);
        point.length() <= radius_m * (1.0 + lumps)
    };
    let extent = IVec2::splat((1.4 * radius_m) as i32);
    let mut free: Vec<_> = cells_between(-extent, extent).filter(|&cell| is_inside(cell)).collect();
    free.sort_by_key(|cell| cell.length_squared());

    let grade = ((tier.max(1) - 1) / TIERS_PER_GRADE) as usize;
    let graded = |kind| catalogue.grades_of(kind).take(grade + 1).last();
    let mut parts = Vec::new();
    while let Some(&at) = free.first() {
        // Always taking the largest boulder that fits would lay them in a grid.
        let skipped = rng.random_range(0..3);
        let kinds: &[_] = if parts.is_empty() { &[HEART] } else { &BOULDERS[skipped..] };
        let facings = Vec::from_iter(Facing::ALL.sample(rng, Facing::ALL.len()).copied());
        let mut options = (kinds.iter().filter_map(|kind| graded(kind)))
            .flat_map(|boulder| facings.iter().map(move |&facing| (boulder, facing)));
        let cells_of = |(low, high)| cells_between(low, high);
        let (boulder, facing) = options.find(|(boulder, facing)| {
            cells_of(boulder.footprint(at, *facing)).all(|cell| free.contains(&cell))
        })?;
        let covered = Vec::from_iter(cells_of(boulder.footprint(at, facing)));
        free.retain(|cell| !covered.contains(cell));
        parts.push(Placement::new(&boulder.kind, at.into(), facing));
    }
    crate::variation::without_loose_parts(Design::new("Asteroid", parts, Vec::new()), catalogue)
}
