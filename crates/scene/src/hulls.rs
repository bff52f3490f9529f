//! The state that a ship is seen in.

use glam::{Vec2, Vec3};
use hullsong_arena::Vessel;
use hullsong_render::{Glow, Scene, Wear, linear};
use hullsong_ship::{Design, Part, Ship, Veiling};

use crate::{Pose, plating::MUZZLE, songs, yard::Yard};

/// Wreckage fades over the last of its time.
const FADES_S: f32 = 1.5;

/// How one part is lit, each from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub(crate) power: f32,
    pub(crate) opacity: f32,
}

impl Look {
    pub(crate) const PLAIN: Self = Self { power: 1.0, opacity: 1.0 };
}

/// The light of a design's plates.
pub(crate) fn paint(design: &Design) -> Vec3 {
    linear(design.colour().rgb())
}

/// `flashes` are the parts that flash, and how brightly.
pub(crate) fn draw(
    vessel: &Vessel,
    pose: Pose,
    flashes: impl Iterator<Item = (usize, f32)>,
    yard: &mut Yard,
    scene: &mut Scene,
) {
    let (ship, layout) = (vessel.ship(), vessel.ship().layout());
    let look = match (vessel.crumbles_in_s(), layout.is_hulk()) {
        (Some(left_s), _) => Look { power: 0.1, opacity: (left_s / FADES_S).min(1.0) },
        (None, true) => Look { power: 0.6, ..Look::PLAIN },
        (None, false) if ship.is_veiled(Veiling::Cloak) => Look { power: 0.2, opacity: 0.3 },
        (None, false) if ship.is_veiled(Veiling::Phase) => {
            Look { opacity: 0.35 + 0.1 * (40.0 * scene.time_s).sin(), ..Look::PLAIN }
        }
        (None, false) => Look::PLAIN,
    };
    if vessel.crumbles_in_s().is_none() {
        draw_aura(ship, pose, look.power, scene);
    }
    let hull = yard.hull(vessel.id(), ship, |wear| {
        dress(ship, wear, |_| Some(look), scene.time_s);
        for (part, flash) in flashes {
            wear.get_mut(part)
                .filter(|it| **it != Wear::GONE)
                .into_iter()
                .for_each(|it| *it = it.flashing(flash));
        }
    });
    scene.hulls.push(pose.place(hull));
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

/// Each part that is left as a whole one, with its edges lit where they face space.
pub(crate) fn bare(ship: &Ship) -> Vec<Wear> {
    let parts = ship.layout().parts().iter().enumerate();
    parts
        .map(
            |(index, part)| {
                if ship.has(index) {
                    Wear::WHOLE.open_on(open_sides(ship, part))
                } else {
                    Wear::GONE
                }
            },
        )
        .collect()
}

/// Gives those their harm, their heat and their aim. One that has no `look` is hidden.
pub(crate) fn dress(
    ship: &Ship,
    wear: &mut [Wear],
    look: impl Fn(usize) -> Option<Look>,
    time_s: f32,
) {
    ship.swivels_rad().for_each(|(part, swivel_rad)| wear[part] = wear[part].swivelled(swivel_rad));
    for (index, (wear, part)) in wear.iter_mut().zip(ship.layout().parts()).enumerate() {
        *wear = look(index).filter(|_| ship.has(index)).map_or(
            Wear::GONE,
            |Look { power, opacity }| {
                let worn = wear
                    .cracked(1.0 - ship.condition(index))
                    .glowing(ship.heat(index))
                    .faded(power, opacity);
                songs::tint(ship, part, time_s).map_or(worn, |it| worn.tinted(it))
            },
        );
    }
}

/// The tip of the gun on a part, and the way it points.
pub(crate) fn muzzle(ship: &Ship, pose: Pose, index: usize) -> (Vec2, Vec2) {
    let part = &ship.layout().parts()[index];
    let direction = Vec2::from_angle(ship.swivel_rad(index)).rotate(pose.forward(part));
    (pose.centre(part) + direction * MUZZLE * part.extent().max_element(), direction)
}

/// Whether there is space ahead of a part, behind it, to port and to starboard.
fn open_sides(ship: &Ship, part: &Part) -> [bool; 4] {
    let beyond = (Vec2::from(part.prototype().size.map(f32::from)) + 1.0) / 2.0;
    let (ahead, to_port) = (part.forward() * beyond.y, part.forward().perp() * beyond.x);
    [ahead, -ahead, to_port, -to_port].map(|offset| {
        let neighbour = ship.layout().grid().part_at((part.centre() + offset + 1.0).as_ivec2() - 1);
        neighbour.is_none_or(|neighbour| !ship.has(neighbour))
    })
}
