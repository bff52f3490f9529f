//! No two enemies are quite alike: a resident's seed varies its guns and its trim.

use std::sync::Arc;

use hullsong_content::Content;
use hullsong_ship::{Colour, Design, Layout, Part, Placement, Plate, Prototype};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use crate::Resident;

const TRIM_COLOURS: [[u8; 3]; 5] = [
    [0xe8, 0xf0, 0xff],
    [0xff, 0xd8, 0x4d],
    [0x88, 0x98, 0xb0],
    [0xff, 0x86, 0xb4],
    [0xb8, 0x84, 0x58],
];
/// The chance that a mirrored pair of guns is swapped for another gun of its set.
const GUN_SWAP_CHANCE: f64 = 0.5;

/// The ship of a `resident`, or `None` if a save names a tier that has no such ship.
pub(crate) fn layout_of(resident: Resident, content: &Content) -> Option<Arc<Layout>> {
    let stock = content.family_ship(resident.family, resident.tier)?;
    if resident.is_warden() || !resident.is_enemy() {
        return Some(stock.clone());
    }
    let mut rng = ChaCha8Rng::seed_from_u64(resident.seed);
    let trim = TRIM_COLOURS.choose(&mut rng).copied().map(Colour::new);
    let stripe = rng.random_range(0..7);
    let is_striped_lengthwise: bool = rng.random();
    let vary = |(original, part): (&Placement, &Part)| {
        let mut varied = original.clone();
        let half_cells_from_spine = (2.0 * part.centre().x - stock.grid().size().x as f32).abs();
        let [x, y] = [half_cells_from_spine / 2.0, part.centre().y].map(|metres| metres as u32);
        // A part and its mirror image get the same random numbers, so the ship stays symmetric.
        rng.set_stream((u64::from(x) << 32) | u64::from(y));
        rng.set_word_pos(0);
        if let Some(gun) = substitute_gun(part.prototype(), resident.tier, content, &mut rng) {
            varied.kind.clone_from(&gun.kind);
        }
        let is_on_stripe = (if is_striped_lengthwise { x } else { y }) % 7 == stripe;
        let is_armour_block =
            part.prototype().plate == Plate::Armour && part.wedge_corners().is_none();
        if is_on_stripe && original.colour.is_none() && is_armour_block {
            varied.colour = trim;
        }
        varied
    };
    let design = stock.design();
    let parts = design.parts().iter().zip(stock.parts()).map(vary).collect();
    let varied =
        Design::new(design.name(), parts, design.wires().into()).with_livery(design.livery());
    // A mod may have changed the size of a gun, so that the substitute does not fit.
    Some(Layout::new(varied, content.catalogue()).map_or_else(|_| stock.clone(), Arc::new))
}

/// Perhaps another gun of the same set and grade, among those that shops sell by the next tier.
fn substitute_gun<'a>(
    gun: &Prototype,
    tier: u32,
    content: &'a Content,
    rng: &mut ChaCha8Rng,
) -> Option<&'a Arc<Prototype>> {
    let config = content.run();
    let set = config.variants.iter().find(|set| set.iter().any(|kind| kind == gun.base_kind()))?;
    let is_too_advanced =
        |kind: &str| config.blueprints.iter().any(|ware| ware.kind == kind && ware.tier > tier + 1);
    let others: Vec<_> =
        set.iter().filter(|kind| !is_too_advanced(kind) && *kind != gun.base_kind()).collect();
    let kind = others.choose(rng).filter(|_| rng.random_bool(GUN_SWAP_CHANCE))?;
    content.catalogue().grades_of(kind).find(|other| other.grade() == gun.grade())
}
