//! The solid models of what lies and lives on a planet's ground.

use glam::{Vec2, Vec3};
use hullsong_encounter::FeatureKind;
use hullsong_render::{
    Hull,
    SolidShape::{Box, Capsule, Disc},
};

use crate::{
    geometry::{numbered_spokes, spokes},
    model::{DARK_STEEL, Model, STEEL},
    structures,
};

const STONE: Vec3 = Vec3::new(0.3, 0.27, 0.24);

/// The model of a `kind` of feature, facing +y. A creature's legs are on one side of their stride
/// or the other, by `is_left_stride`.
pub(crate) fn feature(kind: FeatureKind, colour: Vec3, is_left_stride: bool) -> Hull {
    let stride = if is_left_stride { 0.25 } else { -0.25 };
    match kind {
        FeatureKind::Deposit => crystals(colour),
        FeatureKind::Critter => creature(1.1, colour, stride).hull(),
        FeatureKind::Beast => {
            let mut beast = creature(2.0, colour * 0.6, stride);
            for side in [-1.0, 1.0] {
                beast.spike([0.4 * side, 1.1], [0.2 * side, 2.0], 0.3, Vec3::splat(0.7));
                beast.spike([0.2 * side, -0.2], [0.6 * side, -1.2], 0.3, DARK_STEEL);
            }
            beast.hull()
        }
        FeatureKind::Mine => {
            let mut mine = Model::new(1.0);
            for way in spokes(6, 0.0) {
                mine.spike(way * 0.6, way * 1.3, 0.3, STEEL);
            }
            mine.add(Disc, Vec2::ZERO, [1.8, 1.8], DARK_STEEL);
            mine.add(Capsule, Vec2::ZERO, [0.7, 0.7], colour).glow = 1.0;
            mine.hull()
        }
        FeatureKind::Vault => {
            let mut vault = Model::new(1.0);
            vault.add(Box, Vec2::ZERO, [7.0, 7.0], STONE).corner = 1.6;
            vault.add(Disc, Vec2::ZERO, [5.0, 5.0], STEEL);
            for way in spokes(8, 0.0) {
                vault.rod(way * 1.2, way * 2.6, 0.35, DARK_STEEL);
            }
            vault.add(Disc, Vec2::ZERO, [2.0, 2.0], colour).glow = 0.5;
            vault.hull()
        }
        FeatureKind::Relic => {
            let mut idol = Model::new(1.0);
            idol.add(Box, Vec2::ZERO, [3.0, 3.0], STONE).corner = 0.8;
            idol.add(Disc, Vec2::ZERO, [2.2, 2.2], Vec3::new(0.8, 0.55, 0.1)).wall = 0.35;
            idol.add(Capsule, Vec2::ZERO, [1.1, 1.1], colour).glow = 0.9;
            idol.hull()
        }
        FeatureKind::Cache | FeatureKind::Sunken => structures::cache(1.8, colour),
    }
}

fn crystals(colour: Vec3) -> Hull {
    let mut model = Model::new(1.0);
    model.add(Capsule, Vec2::ZERO, [2.4, 2.4], STONE * 0.5);
    for (index, way) in numbered_spokes(7, 0.05) {
        let crystal = model.spike(
            way * 0.3,
            way * (1.4 + 0.5 * (2.3 * index).sin()),
            0.8,
            colour * (0.55 + 0.3 * index.cos()),
        );
        (crystal.glow, crystal.gloss, crystal.taper) = (0.05, 1.0, 0.55);
    }
    model.hull()
}

/// A six-legged animal that is about two `unit_m` long.
fn creature(unit_m: f32, colour: Vec3, stride: f32) -> Model {
    let mut model = Model::new(unit_m);
    for side in [-1.0, 1.0] {
        for (y, phase) in [(-0.5, 1.0), (0.0, -1.0), (0.5, 1.0)] {
            model.rod([0.0, y], [1.1 * side, 1.5 * y + stride * phase * side], 0.16, colour * 0.35);
        }
    }
    model.add(Capsule, [0.0, -0.2], [1.1, 1.7], colour * 0.7);
    model.add(Capsule, [0.0, 0.8], [0.75, 0.75], colour);
    for side in [-1.0, 1.0] {
        model.add(Capsule, [0.2 * side, 0.95], [0.22, 0.22], Vec3::ONE).glow = 0.6;
    }
    model
}
