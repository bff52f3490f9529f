//! A portrait and an emblem for each people, generated from its name, its colours and its attitude.

use glam::{Vec2, Vec3};
use hullsong_encounter::{Attitude, People};
use hullsong_render::{
    Portrait,
    SolidShape::{Box, Capsule, Disc},
    linear_rgb,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{
    geometry::spokes,
    model::{DARK_STEEL, Model},
    portraits::portrait_of,
};

const SIDES: [f32; 2] = [-1.0, 1.0];
const BONE: Vec3 = Vec3::new(0.75, 0.7, 0.55);

fn rng_of(people: &People) -> ChaCha8Rng {
    let seed =
        people.name.bytes().fold(0_u64, |seed, byte| seed.wrapping_mul(131) ^ u64::from(byte));
    ChaCha8Rng::seed_from_u64(seed)
}

/// The head and shoulders of one of a `people`.
pub fn people_portrait(people: &People) -> Portrait {
    let rng = &mut rng_of(people);
    let [paint, trim] = [people.paint, people.trim].map(|colour| linear_rgb(colour.rgb()));
    let skin = paint * 0.55 + 0.04;
    let head = Vec2::new(rng.random_range(3.2..4.6), rng.random_range(4.6..5.8));
    let mut model = Model::new(1.6);
    add_crest(&mut model, head, skin, trim, rng);
    model.add(Box, [0.0, -4.6], [7.6, 2.6], DARK_STEEL).taper = 0.35;
    model.add(Capsule, [0.0, -2.8], [1.7, 3.0], skin * 0.7);
    for side in SIDES {
        model.rod([1.0 * side, -3.5], [3.2 * side, -4.3], 1.3, trim * 0.5);
    }
    model.add(Capsule, Vec2::ZERO, head, skin).height = 2.0;
    add_mouth(&mut model, head, skin, rng);
    add_eyes(&mut model, head, people.attitude, trim, rng);
    portrait_of(model.relief())
}

/// Adds horns, feelers, a frill or long ears behind the `head`.
fn add_crest(model: &mut Model, head: Vec2, skin: Vec3, trim: Vec3, rng: &mut ChaCha8Rng) {
    let (style, spread) = (rng.random_range(0..4), rng.random_range(0.6..1.8));
    let top = head.y / 2.0;
    for side in SIDES {
        let root = Vec2::new(0.3 * head.x * side, 0.6 * top);
        let tip = root + Vec2::new(spread * side, 2.4);
        match style {
            0 => _ = model.spike(root, tip, 0.9, BONE),
            1 => {
                model.rod(root, tip, 0.2, skin);
                model.add(Capsule, tip, [0.7, 0.7], trim).glow = 0.7;
            }
            2 => {
                for rad in [0.15, 0.6, 1.05, 1.5] {
                    let way = Vec2::from_angle(-rad * side).rotate(Vec2::Y);
                    model.spike(way * 1.5, way * (top + 1.3), 1.3, trim * 0.6);
                }
            }
            _ => {
                _ = model.spike(
                    [0.4 * head.x * side, 0.0],
                    [(head.x / 2.0 + 1.6) * side, spread],
                    1.3,
                    skin,
                )
            }
        }
    }
}

/// Adds tentacles, mandibles, a beak or a breathing mask.
fn add_mouth(model: &mut Model, head: Vec2, skin: Vec3, rng: &mut ChaCha8Rng) {
    let y = -0.26 * head.y;
    match rng.random_range(0..4) {
        0 => {
            for x in [-0.75, 0.75, -0.25, 0.25] {
                model.rod([x, y], [1.5 * x, y - rng.random_range(1.4..2.4)], 0.45, skin * 1.3);
            }
        }
        1 => {
            model.rod([-0.5, y], [0.5, y], 0.35, DARK_STEEL);
            for side in SIDES {
                model.spike([1.1 * side, y + 0.2], [0.35 * side, y - 1.5], 0.6, BONE);
            }
        }
        2 => _ = model.spike([0.0, y + 0.7], [0.0, y - 1.1], 1.2, BONE),
        _ => {
            model.add(Box, [0.0, y - 0.1], [2.0, 1.3], DARK_STEEL).taper = -0.35;
            for x in [-0.4, 0.0, 0.4] {
                model.add(Box, [x, y - 0.1], [0.14, 0.8], BONE);
            }
        }
    }
}

/// Adds one to four eyes. Their brows slant more, the less a people likes strangers.
fn add_eyes(model: &mut Model, head: Vec2, attitude: Attitude, colour: Vec3, rng: &mut ChaCha8Rng) {
    let x = 0.22 * head.x;
    let eyes: &[[f32; 3]] = match rng.random_range(0..5) {
        0 => &[[0.0, 0.5, 1.9]],
        1 => &[[-x, 0.3, 1.0], [x, 0.3, 1.0], [0.0, 1.5, 0.7]],
        2 => &[[-x, 0.2, 0.95], [x, 0.2, 0.95], [-0.6 * x, 1.4, 0.6], [0.6 * x, 1.4, 0.6]],
        _ => &[[-x, 0.4, 1.25], [x, 0.4, 1.25]],
    };
    let slant = match attitude {
        Attitude::Friendly | Attitude::Passive => -0.12,
        Attitude::Indifferent | Attitude::Mute | Attitude::Unpredictable => 0.0,
        Attitude::Territorial | Attitude::Hostile => 0.22,
    };
    for &[x, y, size] in eyes {
        model.add(Capsule, [x, y], [size, size], DARK_STEEL);
        model.add(Capsule, [x, y], [0.72 * size, 0.72 * size], colour + 0.1).glow = 0.45;
        model.add(Capsule, [x, y], [0.2 * size, 0.55 * size], Vec3::ZERO);
        let brow = Vec2::new(0.5, slant * x.clamp(-0.5, 0.5) * 2.0) * size;
        let middle = Vec2::new(x, y + 0.5 * size);
        model.rod(middle - brow, middle + brow, 0.24 * size, DARK_STEEL);
    }
}

/// A `people`'s badge: a plate with a figure of rays on it.
pub fn people_emblem(people: &People) -> Portrait {
    let rng = &mut rng_of(people);
    let [paint, trim] = [people.paint, people.trim].map(|colour| linear_rgb(colour.rgb()));
    let (rays, twist_rad) = (rng.random_range(3..=7), [0.0, 0.5][rng.random_range(0..2)]);
    let plate = if rng.random() { Disc } else { Box };
    let mut model = Model::new(1.0);
    model.add(plate, Vec2::ZERO, [6.0, 6.0], paint * 0.7).corner = 1.6;
    model.add(plate, Vec2::ZERO, [5.0, 5.0], DARK_STEEL).corner = 1.3;
    for way in spokes(rays, 0.25) {
        model.spike(way * 0.7, Vec2::from_angle(twist_rad).rotate(way) * 1.9, 0.8, trim).glow = 0.3;
    }
    model.add(Capsule, Vec2::ZERO, [1.3, 1.3], paint).glow = 0.3;
    portrait_of(model.relief())
}
