//! Fades each piece of the HUD while a ship is behind it.

use egui::Id;
use hullsong_arena::Vessel;

use super::{hostiles, marks::to_points};
use crate::prelude::*;

/// The opacity of a piece that has the player's ship or the target behind it.
const MIN_OPACITY: f32 = 0.18;
/// Over any other enemy a piece stays readable, since those cross the panels all the time.
const OPACITY_OVER_OTHERS: f32 = 0.55;
/// The gap between a piece and a ship, in points, over which the piece fades.
const FADE_GAP: f32 = 22.0;
/// A ship with a larger radius than this on the screen is traced part by part.
const MAX_WHOLE_RADIUS: f32 = 70.0;

/// The ships on the screen that nothing may hide: the player's, the target, and every enemy with a pilot.
#[derive(Clone)]
pub(super) struct ShipDiscs {
    /// The middle and the radius of each ship.
    whole: Vec<(Pos2, f32)>,
    /// Discs that together cover them closely, each with the opacity that a piece over it may have.
    traced: Vec<(Pos2, f32, f32)>,
}

impl ShipDiscs {
    fn new(screen: Rect, cx: &Context) -> Self {
        let scene = cx.scene_builder;
        let points_per_m = screen.height() / scene.camera().height_m;
        let matters = |ship: &&Vessel| ship.is_piloted() || scene.target() == Some(ship.id());
        let mut discs = Self { whole: Vec::new(), traced: Vec::new() };
        for ship in hostiles(cx.view).filter(matters).chain(cx.view.player()) {
            let pose = scene.pose(ship);
            let (at, radius) = (
                to_points(pose.position(), screen, scene),
                ship.ship().mass().radius_m * points_per_m,
            );
            if screen.distance_to_pos(at) >= radius {
                continue;
            }
            discs.whole.push((at, radius));
            let is_in_the_duel = [scene.target(), cx.view.player_id()].contains(&Some(ship.id()));
            let opacity = if is_in_the_duel { MIN_OPACITY } else { OPACITY_OVER_OTHERS };
            if radius > MAX_WHOLE_RADIUS {
                let parts = ship.ship().live_parts().map(|(_, part)| pose.part_centre(part));
                discs.traced.extend(
                    parts.map(|centre| (to_points(centre, screen, scene), points_per_m, opacity)),
                );
            } else {
                discs.traced.push((at, radius, opacity));
            }
        }
        discs
    }

    /// The opacity that something in `rect` may have.
    pub(super) fn opacity_in(&self, rect: Rect) -> f32 {
        let opacity_by = |&(at, radius, least): &(Pos2, f32, f32)| {
            let share = (rect.distance_to_pos(at) - radius) / FADE_GAP;
            egui::lerp(least..=1.0, share.clamp(0.0, 1.0))
        };
        self.traced.iter().map(opacity_by).fold(1.0, f32::min)
    }

    /// Whether something in `rect` is far enough from every ship to be read.
    pub(super) fn is_clear(&self, rect: Rect) -> bool {
        self.opacity_in(rect) > 0.6
    }

    /// A square round each ship.
    pub(super) fn bounds(&self) -> impl Iterator<Item = Rect> {
        self.whole.iter().map(|&(at, radius)| Rect::from_pos(at).expand(radius))
    }
}

/// The panels and the texts over the fight.
pub(super) struct Pieces {
    pub(super) ships: ShipDiscs,
    /// The room that the pieces so far have taken.
    pub(super) taken: Vec<Rect>,
}

impl Pieces {
    pub(super) fn new(screen: Rect, cx: &Context) -> Self {
        Self { ships: ShipDiscs::new(screen, cx), taken: Vec::new() }
    }

    /// Adds the piece with this `name`. Its `contents` return the room that they took.
    pub(super) fn show<Rects: IntoIterator<Item = Rect>>(
        &mut self,
        name: &str,
        ui: &mut Ui,
        contents: impl FnOnce(&mut Ui) -> Rects,
    ) {
        // A piece must fade before it is laid out, so it goes by where it stood in the last pass. If
        // it has appeared on a ship since then, egui repeats the pass.
        let id = Id::unique(("hud piece", name));
        let last: Vec<Rect> = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let opacity = self.opacity_of(&last);
        ui.set_opacity(opacity);
        let rects: Vec<_> = contents(ui).into_iter().filter(Rect::is_positive).collect();
        ui.set_opacity(1.0);
        if self.opacity_of(&rects) < opacity - 0.15 {
            ui.ctx().request_discard("a piece of the HUD has appeared on a ship");
        }
        self.taken.extend(&rects);
        ui.data_mut(|data| data.insert_temp(id, rects));
    }

    fn opacity_of(&self, rects: &[Rect]) -> f32 {
        rects.iter().map(|&rect| self.ships.opacity_in(rect)).fold(1.0, f32::min)
    }
}
