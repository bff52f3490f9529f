//! Ships as plates.

use glam::{Vec2, Vec3};
use hullsong_arena::Vessel;
use hullsong_render::{Glow, Plate, Scene, Sign, linear};
use hullsong_ship::{Design, Glyph, Outline, Part, Ship};

use crate::Pose;

/// Wreckage fades over the last of its time.
const FADES_S: f32 = 1.5;

/// The light of a design's plates.
pub fn paint(design: &Design) -> Vec3 {
    linear(design.colour().rgb())
}

/// `flash` says how brightly each part flashes.
pub(crate) fn draw(
    vessel: &Vessel,
    pose: Pose,
    flash: impl Fn(usize) -> f32 + Copy,
    scene: &mut Scene,
) {
    let (ship, layout) = (vessel.ship(), vessel.ship().layout());
    let mut colour = paint(layout.design());
    let (mut power, mut opacity) = (if layout.is_hulk() { 0.6 } else { 1.0 }, 1.0);
    match (vessel.crumbles_in_s(), layout.core()) {
        (Some(left_s), _) => {
            colour = colour.lerp(Vec3::splat(0.3), 0.65);
            (power, opacity) = (0.1, (left_s / FADES_S).min(1.0));
        }
        (None, Some(core)) => {
            scene.under.push(Glow::halo(
                pose.position(),
                ship.mass().radius_m * 2.3,
                colour * 0.1 * power,
            ));
            let light = (colour + 0.4) * 0.5 * power * (0.4 + 0.6 * ship.condition(core));
            scene.over.push(Glow::halo(pose.centre(&layout.parts()[core]), 1.9, light));
        }
        (None, None) => {}
    }
    scene.plates.extend(plates(ship, pose, colour, flash).map(|plate| plate.faded(power, opacity)));
}

/// Barrels come last, so that they lie over their neighbours.
fn plates(
    ship: &Ship,
    pose: Pose,
    colour: Vec3,
    flash: impl Fn(usize) -> f32 + Copy,
) -> impl Iterator<Item = Plate> {
    let bases = ship.living().map(move |(index, part)| {
        let prototype = part.prototype();
        let size = Vec2::from(prototype.size.map(f32::from));
        let plate =
            Plate::new(pose.centre(part), pose.forward(part), size, colour, sign(prototype.glyph))
                .open_on(open_sides(ship, part, size))
                .cracked(1.0 - ship.condition(index), index as u32 * 2)
                .glowing(ship.heat(index), flash(index));
        if prototype.outline == Outline::Wedge { plate.wedge() } else { plate }
    });
    let barrels = ship.living().filter_map(move |(index, part)| {
        let (sign, width) = match part.prototype().glyph {
            Glyph::Lens => (Sign::ThinBarrel, 0.3),
            Glyph::Barrel => (Sign::ThickBarrel, 0.52),
            _ => return None,
        };
        let (muzzle, direction) = muzzle(ship, pose, index);
        let size = Vec2::new(width, 1.3) * part.extent().max_element();
        let barrel = Plate::new(muzzle - direction * size.y / 2.0, direction, size, colour, sign);
        Some(barrel.glowing(ship.heat(index), flash(index)))
    });
    bases.chain(barrels)
}

/// The tip of the gun on a part, and the way it points.
pub(crate) fn muzzle(ship: &Ship, pose: Pose, index: usize) -> (Vec2, Vec2) {
    let part = &ship.layout().parts()[index];
    let direction = Vec2::from_angle(ship.swivel_rad(index)).rotate(pose.forward(part));
    (pose.centre(part) + direction * 1.2 * part.extent().max_element(), direction)
}

fn sign(glyph: Glyph) -> Sign {
    match glyph {
        Glyph::Armour => Sign::Armour,
        Glyph::Core => Sign::Core,
        Glyph::Nozzle => Sign::Nozzle,
        Glyph::Lens | Glyph::Barrel => Sign::Mount,
        Glyph::Tank => Sign::Tank,
        Glyph::Shells => Sign::Shells,
        Glyph::Bolt => Sign::Bolt,
        Glyph::Dynamo => Sign::Dynamo,
        _ => Sign::None,
    }
}

/// Whether there is space ahead of a part, behind it, to port and to starboard.
fn open_sides(ship: &Ship, part: &Part, size: Vec2) -> [bool; 4] {
    let beyond = (size + 1.0) / 2.0;
    let (ahead, to_port) = (part.forward() * beyond.y, part.forward().perp() * beyond.x);
    [ahead, -ahead, to_port, -to_port].map(|offset| {
        let neighbour = ship.layout().grid().part_at((part.centre() + offset).floor().as_ivec2());
        neighbour.is_none_or(|neighbour| !ship.has(neighbour))
    })
}
