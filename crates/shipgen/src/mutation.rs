//! The random changes that breeding makes to a recipe or a design.

use hullsong_ship::{Design, Layout, Outline, Prototype};
use rand::{
    Rng, RngExt,
    seq::{IndexedRandom, IteratorRandom},
};

use crate::{
    Recipe, RoleSpec,
    kit::{Kind, Kit},
};

const MAX_EXTRAS: usize = 4;

/// A `recipe` with one choice changed. With a `role`, its weapons stay among the role's.
pub(crate) fn mutate_recipe(
    mut recipe: Recipe,
    role: Option<&RoleSpec>,
    kit: &Kit,
    rng: &mut impl Rng,
) -> Recipe {
    let name = |kind: Kind| kind.base_kind().to_owned();
    let is_among = |kinds: Option<&Vec<String>>, gun: Kind| {
        kinds.is_none_or(|kinds| kinds.iter().any(|kind| kind == gun.base_kind()))
    };
    let factor: f32 = rng.random_range(0.65..1.5);
    let scale = |value: &mut f32, low: f32, high: f32| *value = (*value * factor).clamp(low, high);
    match rng.random_range(0..18) {
        0..3 => {
            let guns = kit.guns().filter(|gun| is_among(role.map(|role| &role.guns), gun));
            recipe.gun = guns.choose(rng).map(name);
        }
        3 => {
            let is_small = |gun: &Kind| gun.cells() == 1;
            let guns = kit.guns().filter(|gun| is_among(role.map(|role| &role.sidearms), gun));
            recipe.sidearm = guns.filter(is_small).choose(rng).map(name);
        }
        4..6 if recipe.extras.len() < MAX_EXTRAS => {
            recipe.extras.extend(kit.aids().choose(rng).map(name))
        }
        4..7 => {
            if let Some(index) = (0..recipe.extras.len()).choose(rng) {
                recipe.extras.remove(index);
            } else if role.is_none() {
                recipe.signature = None;
            }
        }
        7 => recipe.cooler = kit.coolers().map(Some).chain([None]).choose(rng).flatten().map(name),
        8 => {
            let mirrors =
                kit.with(|machines| machines.mirror.is_some()).filter(|part| part.cells() == 1);
            recipe.skin = mirrors.choose(rng).filter(|_| recipe.skin.is_none()).map(name);
        }
        9 => scale(&mut recipe.engine_share, 0.15, 0.7),
        10 => scale(&mut recipe.plating, 0.2, 3.0),
        11 => scale(&mut recipe.armour_share, 0.1, 1.0),
        12 => scale(&mut recipe.slenderness, 0.6, 1.6),
        13 => {
            if let Some(stretch) = recipe.widths.iter_mut().chain(&mut recipe.lengths).choose(rng) {
                scale(stretch, 0.5, 1.6);
            }
        }
        14 => scale(&mut recipe.core_position, 0.1, 0.6),
        15 => recipe.turret_spread = rng.random(),
        16 => scale(&mut recipe.boosts_per_gun, 0.3, 2.0),
        _ => scale(&mut recipe.endurance_s, 15.0, 90.0),
    }
    recipe
}

/// A `layout`'s design with one change: every part of one kind becomes another of its size and
/// group, or two small parts change places, as do their mirror images.
pub(crate) fn mutate_design(layout: &Layout, kit: &Kit, rng: &mut impl Rng) -> Option<Design> {
    let design = layout.design();
    let mut parts = design.parts().to_vec();
    let is_free =
        |&index: &usize| parts[index].id.is_none() && !layout.parts()[index].machines().core;
    let free: Vec<_> = (0..parts.len()).filter(is_free).collect();
    let kind_of = |index: usize| layout.parts()[index].prototype();
    if rng.random() {
        let old = kind_of(*free.choose(rng)?);
        let is_alike = |new: &Kind| {
            (new.size, new.group, new.outline) == (old.size, old.group, old.outline)
                && !new.machines.core
        };
        let new = kit.all().filter(is_alike).choose(rng)?;
        for &index in free.iter().filter(|&&index| kind_of(index).kind == old.kind) {
            parts[index].kind.clone_from(&new.kind);
            parts[index].settings.clear();
        }
    } else {
        let is_movable = |part: &Prototype| part.cells() == 1 && part.outline == Outline::Block;
        let movable: Vec<_> =
            free.into_iter().filter(|&index| is_movable(kind_of(index))).collect();
        let pair = [*movable.choose(rng)?, *movable.choose(rng)?];
        let mirror_sum = 2 * layout.origin().x + layout.grid().size().x - 1;
        let twin = |index: usize| {
            let [x, y] = design.parts()[index].at;
            movable.iter().copied().find(|&other| design.parts()[other].at == [mirror_sum - x, y])
        };
        let twins = twin(pair[0]).zip(twin(pair[1])).map(<[usize; 2]>::from);
        let twins = twins.filter(|twins| !twins.iter().any(|twin| pair.contains(twin)));
        for [one, other] in [pair].into_iter().chain(twins) {
            parts[one].at = design.parts()[other].at;
            parts[other].at = design.parts()[one].at;
        }
    }
    let mutant = Design::new(design.name(), parts, design.wires().to_vec());
    Some(mutant.with_livery(design.livery()).with_about(design.about()))
}
