//! No two residents are quite alike. A seed varies an enemy's guns and paint, gives an elite its special
//! part, and decides what a hulk has lost and what it still carries.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use hullsong_content::{Content, ShipFamily};
use hullsong_ship::{
    Catalogue, Colour, Design, Facing, Layout, Livery, Part, Placement, Prototype, StripePattern,
    cells_between,
};
use rand::{
    RngExt, SeedableRng,
    seq::{IndexedRandom, IteratorRandom},
};
use rand_chacha::ChaCha8Rng;

use crate::{FIRST_ELITE_TIER, Resident};

/// The chance that a mirrored pair of guns is swapped for another gun of its set.
const GUN_SWAP_CHANCE: f64 = 0.5;
/// The range of the factor on the brightness of a resident's paint.
const PAINT_SHADES: std::ops::Range<f32> = 0.85..1.0;
const ELITE_TRIM: Colour = Colour::new([0xff, 0xd8, 0x4d]);
/// The chance that a hulk carries a gun or a machine.
const HULK_PRIZE_CHANCE: f64 = 0.35;
/// The radius of the bite that is missing from a hulk, as a share of its length.
const HULK_BITE: std::ops::Range<f32> = 0.12..0.3;

/// The ship of a `resident`, or `None` if a save names a tier that has no such ship.
pub(crate) fn layout_of(resident: Resident, content: &Content) -> Option<Arc<Layout>> {
    let roll = ChaCha8Rng::seed_from_u64(!resident.seed).random();
    let stock = content.enemy_ship(resident.family, resident.tier, roll)?;
    let mut rng = ChaCha8Rng::seed_from_u64(resident.seed);
    let varied = match resident.family {
        ShipFamily::Warden => None,
        ShipFamily::Hulk => hulk(stock, resident.tier, content, &mut rng),
        ShipFamily::Fly | ShipFamily::Hawk | ShipFamily::Vulture if resident.is_elite() => {
            elite(stock, resident.tier, content, &mut rng)
        }
        ShipFamily::Fly | ShipFamily::Hawk | ShipFamily::Vulture => {
            with_other_guns(stock, resident.tier, content, &mut rng)
        }
    };
    // A mod may have changed the size of a part, so that the variant cannot be built.
    Some(varied.unwrap_or_else(|| stock.clone()))
}

fn shaded(design: &Design, rng: &mut ChaCha8Rng) -> Design {
    let shade = rng.random_range(PAINT_SHADES);
    let paint = design.colour().rgb().map(|channel| (f32::from(channel) * shade) as u8);
    design.clone().with_colour(Colour::new(paint))
}

fn with_other_guns(
    stock: &Layout,
    tier: u32,
    content: &Content,
    rng: &mut ChaCha8Rng,
) -> Option<Arc<Layout>> {
    let design = shaded(stock.design(), rng);
    let vary = |(original, part): (&Placement, &Part)| {
        let half_cells_from_spine = (2.0 * part.centre().x - stock.grid().size().x as f32).abs();
        let [x, y] = [half_cells_from_spine / 2.0, part.centre().y].map(|metres| metres as u32);
        // A part and its mirror image get the same random numbers, so the ship stays symmetric.
        rng.set_stream((u64::from(x) << 32) | u64::from(y));
        rng.set_word_pos(0);
        let gun = substitute_gun(part.prototype(), tier, content, rng).unwrap_or(part.prototype());
        Placement { kind: gun.kind.clone(), ..original.clone() }
    };
    let parts = design.parts().iter().zip(stock.parts()).map(vary).collect();
    Layout::new(design.with_parts(parts), content.catalogue()).ok().map(Arc::new)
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

/// The ship with a special part, gold stripes, and its guns and its core a grade better.
fn elite(
    stock: &Layout,
    tier: u32,
    content: &Content,
    rng: &mut ChaCha8Rng,
) -> Option<Arc<Layout>> {
    let catalogue = content.catalogue();
    let upgrade = |(original, part): (&Placement, &Part)| {
        let prototype = part.prototype();
        let better = catalogue.grades_of(prototype.base_kind()).nth(prototype.grade().into());
        let upgraded = better.filter(|_| prototype.machines.gun.is_some()).unwrap_or(prototype);
        Placement { kind: upgraded.kind.clone(), ..original.clone() }
    };
    let design = stock.design();
    let parts = design.parts().iter().zip(stock.parts()).map(upgrade).collect();
    let livery = design.livery();
    // A grey ship takes the colour of its family from its trim, which must then stay.
    let livery =
        Livery { base: livery.accent(), trim: Some(ELITE_TRIM), stripes: StripePattern::Wingtips };
    let design = Design::clone(design)
        .with_parts(parts)
        .with_livery(livery)
        .with_name(format!("Elite {}", design.name()));

    let kinds = content.run().elite_parts.get(tier.checked_sub(FIRST_ELITE_TIER)? as usize)?;
    let mut specials = kinds.sample(rng, kinds.len()).filter_map(|kind| catalogue.get(kind).ok());
    let design = specials.find_map(|special| grafted(&design, stock, special))?;
    Layout::new(design, catalogue).ok().map(Arc::new)
}

/// The hulk with some of its plating gone, and perhaps a gun or a machine of the next tier.
fn hulk(stock: &Layout, tier: u32, content: &Content, rng: &mut ChaCha8Rng) -> Option<Arc<Layout>> {
    let catalogue = content.catalogue();
    let size = stock.grid().size().as_vec2();
    let bite = (Vec2::from_angle(rng.random_range(0.0..std::f32::consts::TAU)) + 1.0) * size / 2.0;
    let bite_m = rng.random_range(HULK_BITE) * stock.length_m();
    let is_left =
        |part: &Part| !part.prototype().is_plating() || part.centre().distance(bite) > bite_m;
    let design = shaded(stock.design(), rng);
    let parts = design.parts().iter().zip(stock.parts()).filter(|(_, part)| is_left(part));
    let parts = parts.map(|(placement, _)| placement.clone()).collect();
    let bitten = without_loose_parts(design.with_parts(parts), catalogue)?;

    let is_prize = |part: &&Arc<Prototype>| {
        let is_sold_by = |tier| content.run().is_sold_by(tier, part);
        part.is_salvageable() && part.cells() <= 4 && is_sold_by(tier + 1) && !is_sold_by(tier - 1)
    };
    let prize = catalogue
        .iter()
        .filter(is_prize)
        .choose(rng)
        .filter(|_| rng.random_bool(HULK_PRIZE_CHANCE));
    let carrying = prize.and_then(|prize| grafted(bitten.design(), &bitten, prize));
    Some(carrying.and_then(|design| without_loose_parts(design, catalogue)).unwrap_or(bitten))
}

/// The `design` with a `new` part in place of plating, as far from the core as there is room, which is
/// where it can be cut loose. The `layout` has the same cells as the design.
fn grafted(design: &Design, layout: &Layout, new: &Prototype) -> Option<Design> {
    let core = layout.parts()[layout.core()?].centre();
    let cells_at = |at| {
        let (low, high) = new.footprint(at, Facing::Up);
        cells_between(low, high)
    };
    let is_plain_block = |cell| {
        let part = layout.grid().part_at(cell).map(|part| &layout.parts()[part]);
        part.is_some_and(|part| {
            part.prototype().is_plating() && part.prototype().cells() == 1 && !part.is_wedge()
        })
    };
    let places = cells_between(IVec2::ZERO, layout.grid().size() - 1);
    let at = (places.filter(|&at| cells_at(at).all(is_plain_block)))
        .max_by_key(|at| (at.as_vec2() + 0.5).distance_squared(core).to_bits())?;
    let replaced = Vec::from_iter(cells_at(at).filter_map(|cell| layout.grid().part_at(cell)));
    let kept = design.parts().iter().enumerate().filter(|(part, _)| !replaced.contains(part));
    let placement = Placement::new(&new.kind, (at + layout.origin()).into(), Facing::Up);
    Some(design.clone().with_parts(kept.map(|(_, part)| part.clone()).chain([placement]).collect()))
}

/// The layout of what is joined to the core of a `design`.
pub(crate) fn without_loose_parts(design: Design, catalogue: &Catalogue) -> Option<Arc<Layout>> {
    let draft = Layout::from_draft(design.clone(), catalogue).ok()?;
    let mut joined = draft.parts_from_core();
    joined.sort_unstable();
    let parts = joined.into_iter().map(|part| design.parts()[part].clone()).collect();
    Layout::new(design.with_parts(parts), catalogue).ok().map(Arc::new)
}
