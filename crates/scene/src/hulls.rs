//! Ships as plates.

use glam::{Vec2, Vec3};
use hullsong_arena::Vessel;
use hullsong_render::{Glow, Plate, Scene, Sign, linear};
use hullsong_ship::{Design, Glyph, Outline, Part, Ship, Veiling};

use crate::{Pose, songs};

/// Wreckage fades over the last of its time.
const FADES_S: f32 = 1.5;
/// A part with less power than this loses its colour too.
const GREY_BELOW: f32 = 0.3;

/// In a view higher than this, the marks of a grade would be too small to see.
const PIPS_WITHIN_M: f32 = 70.0;

/// How one part is lit, each from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub(crate) power: f32,
    pub(crate) opacity: f32,
    pub(crate) flash: f32,
}

impl Look {
    pub(crate) const PLAIN: Self = Self { power: 1.0, opacity: 1.0, flash: 0.0 };
}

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
    let look = match (vessel.crumbles_in_s(), layout.is_hulk()) {
        (Some(left_s), _) => Look { power: 0.1, opacity: (left_s / FADES_S).min(1.0), flash: 0.0 },
        (None, true) => Look { power: 0.6, ..Look::PLAIN },
        (None, false) if ship.is_veiled(Veiling::Cloak) => {
            Look { power: 0.2, opacity: 0.3, flash: 0.0 }
        }
        (None, false) if ship.is_veiled(Veiling::Phase) => {
            Look { opacity: 0.35 + 0.1 * (40.0 * scene.time_s).sin(), ..Look::PLAIN }
        }
        (None, false) => Look::PLAIN,
    };
    if vessel.crumbles_in_s().is_none() {
        draw_aura(ship, pose, look.power, scene);
    }
    draw_parts(ship, pose, |part| Some(Look { flash: flash(part), ..look }), scene);
}

/// The light round a living ship, and that of its core.
pub(crate) fn draw_aura(ship: &Ship, pose: Pose, power: f32, scene: &mut Scene) {
    let (layout, colour) = (ship.layout(), paint(ship.layout().design()));
    scene.under.push(Glow::halo(pose.position(), ship.mass().radius_m * 2.3, colour * 0.1 * power));
    if let Some(core) = layout.core() {
        let light = (colour + 0.4) * 0.5 * power * (0.4 + 0.6 * ship.condition(core));
        scene.over.push(Glow::halo(pose.centre(&layout.parts()[core]), 1.9, light));
    }
}

/// Draws each part that has a `look`. Barrels come last, so that they lie over their neighbours.
pub(crate) fn draw_parts(
    ship: &Ship,
    pose: Pose,
    look: impl Fn(usize) -> Option<Look>,
    scene: &mut Scene,
) {
    let mut barrels = Vec::new();
    for (index, part) in ship.living() {
        let Some(Look { power, opacity, flash }) = look(index) else { continue };
        let colour = linear(ship.layout().colour_of(index).rgb());
        let colour = if power < GREY_BELOW { colour.lerp(Vec3::splat(0.3), 0.65) } else { colour };
        let tint = songs::tint(ship, part, scene.time_s);
        let (colour, power) = tint.map_or((colour, power), |tint| (tint, 1.0));
        let lit = |plate: Plate| plate.glowing(ship.heat(index), flash).faded(power, opacity);
        scene.plates.push(lit(base(ship, pose, index, colour)));
        scene.plates.extend(strokes(part, pose).map(lit));
        scene
            .plates
            .extend(pips(part, pose).filter(|_| scene.lens.height_m < PIPS_WITHIN_M).map(lit));
        barrels.extend(barrel(ship, pose, index, colour).map(lit));
    }
    scene.plates.append(&mut barrels);
}

fn base(ship: &Ship, pose: Pose, index: usize, colour: Vec3) -> Plate {
    let part = &ship.layout().parts()[index];
    let (prototype, centre) = (part.prototype(), pose.centre(part));
    let size = Vec2::from(prototype.size.map(f32::from));
    let plate = Plate::new(centre, pose.forward(part), size, colour, sign(prototype.glyph))
        .open_on(open_sides(ship, part, size))
        .cracked(1.0 - ship.condition(index), index as u32 * 2);
    if prototype.outline == Outline::Wedge { plate.wedge() } else { plate }
}

fn strokes(part: &Part, pose: Pose) -> impl Iterator<Item = Plate> {
    let (centre, width_m) = (pose.centre(part), part.extent().min_element());
    let place = move |end: Vec2| centre - pose.forward(part).perp().rotate(end * width_m);
    part.prototype().drawing.iter().flat_map(move |drawing| {
        let colour = linear(drawing.colour().rgb());
        drawing.strokes().map(move |ends| Plate::stroke(ends.map(place), 0.085 * width_m, colour))
    })
}

/// A tick in the corner for each grade above the plain one.
fn pips(part: &Part, pose: Pose) -> impl Iterator<Item = Plate> {
    let (corner, down) = (
        pose.centre(part) - pose.nose().perp().rotate(part.extent() * Vec2::new(-0.5, 0.5)),
        -pose.nose(),
    );
    (1..part.prototype().grade()).map(move |pip| {
        let top = corner + down * 0.17 + down.perp() * (0.08 + 0.12 * f32::from(pip));
        Plate::stroke([top, top + down * 0.1], 0.06, Vec3::new(1.0, 0.7, 0.1))
    })
}

fn barrel(ship: &Ship, pose: Pose, index: usize, colour: Vec3) -> Option<Plate> {
    let part = &ship.layout().parts()[index];
    let (sign, width) = match part.prototype().glyph {
        Glyph::Lens => (Sign::ThinBarrel, 0.3),
        Glyph::Barrel => (Sign::ThickBarrel, 0.52),
        _ => return None,
    };
    let (muzzle, direction) = muzzle(ship, pose, index);
    let size = Vec2::new(width, 1.3) * part.extent().max_element();
    Some(Plate::new(muzzle - direction * size.y / 2.0, direction, size, colour, sign))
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
