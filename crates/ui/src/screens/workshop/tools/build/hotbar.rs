//! The hotbar: five parts that the player pins, and the last two others that were placed.

use std::sync::Arc;

use egui::{Align2, Sense, Ui, vec2};
use hullsong_scene::part_portrait;
use hullsong_ship::{Colour, Prototype};

use super::Stock;
use crate::{
    input::Action,
    stack::Context,
    theme::{self, TextStyle},
    widgets::{PainterExt, paint_portrait, step_index},
};

const SLOTS: [Action; 7] = [
    Action::Slot1,
    Action::Slot2,
    Action::Slot3,
    Action::Slot4,
    Action::Slot5,
    Action::Slot6,
    Action::Slot7,
];
/// What the slots hold at first.
const FIRST_KINDS: [&str; 7] =
    ["hull", "armour", "laser", "cannon", "thruster", "battery", "fuel-tank"];
/// The slots before this one change only when the player pins a part to them.
const FIRST_RECENT_SLOT: usize = 5;
const SLOT_SIDE: f32 = 44.0;
const KEY: TextStyle = TextStyle { size: 10.0, ..theme::CAPTION };

struct Slot {
    kind: String,
    /// The number of the placement that last used it.
    used: u64,
}

pub(super) struct Hotbar {
    slots: Vec<Slot>,
    placements: u64,
}

impl Hotbar {
    /// A hotbar with the `remembered` kinds that the `stock` has, and the usual ones after them.
    pub(super) fn new(remembered: &[String], stock: &Stock) -> Self {
        let mut slots = Vec::<Slot>::new();
        for kind in remembered.iter().map(String::as_str).chain(FIRST_KINDS) {
            if stock.part_for(kind).is_some() && slots.iter().all(|slot| slot.kind != kind) {
                slots.push(Slot { kind: kind.into(), used: 0 });
            }
        }
        slots.truncate(SLOTS.len());
        Self { slots, placements: 0 }
    }

    pub(super) fn kinds(&self) -> Vec<String> {
        self.slots.iter().map(|slot| slot.kind.clone()).collect()
    }

    /// Records that a part of this `kind` was placed. A new kind takes the recent slot that has waited longest.
    pub(super) fn note_use(&mut self, kind: String) {
        self.placements += 1;
        let held = self.slots.iter().position(|slot| slot.kind == kind);
        let stalest =
            (FIRST_RECENT_SLOT..self.slots.len()).rev().min_by_key(|&index| self.slots[index].used);
        let new = Slot { kind, used: self.placements };
        match held.or(stalest.filter(|_| self.slots.len() == SLOTS.len())) {
            Some(index) => self.slots[index] = new,
            None => self.slots.push(new),
        }
    }

    /// Puts a `kind` in the slot of an `action`, and returns whether that is a slot's key.
    pub(super) fn pin(&mut self, kind: String, action: Action) -> bool {
        let Some(wanted) = SLOTS.iter().position(|&slot| slot == action) else { return false };
        self.note_use(kind.clone());
        let held = self.slots.iter().position(|slot| slot.kind == kind).unwrap_or_default();
        let last = self.slots.len() - 1;
        self.slots.swap(held, wanted.min(last));
        true
    }

    /// The part that an `action` takes, while the player holds `in_hand`.
    pub(super) fn part_for(
        &self,
        action: Action,
        in_hand: Option<&Prototype>,
        stock: &Stock,
    ) -> Option<Arc<Prototype>> {
        let name = in_hand.map(|part| stock.name_for(part));
        let held = self.slots.iter().position(|slot| Some(&slot.kind) == name.as_ref());
        let index = match action {
            Action::NextEntry => held.map_or(0, |held| step_index(held, 1, self.slots.len())),
            Action::PreviousEntry => step_index(held.unwrap_or(0), -1, self.slots.len()),
            _ => SLOTS.iter().position(|&slot| slot == action)?,
        };
        stock.part_for(&self.slots.get(index)?.kind).cloned()
    }

    /// Shows the slots in a row, and returns the part that is clicked.
    pub(super) fn show(
        &self,
        stock: &Stock,
        in_hand: Option<&Prototype>,
        colour: Colour,
        ui: &mut Ui,
        cx: &Context,
    ) -> Option<Arc<Prototype>> {
        let mut clicked = None;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (slot, action) in self.slots.iter().zip(SLOTS) {
                let Some(part) = stock.part_for(&slot.kind) else { continue };
                let (rect, response) =
                    ui.allocate_exact_size(vec2(SLOT_SIDE, SLOT_SIDE), Sense::CLICK);
                let painter = ui.painter();
                painter.rect_filled(rect, 3, theme::PANEL);
                painter.tile(rect, in_hand.is_some_and(|held| held.kind == part.kind));
                paint_portrait(painter, rect.shrink(7.0), 26.0, part_portrait(part, colour));
                if let Some(binding) = cx.prompter().binding_of(action) {
                    let key = cx.input.name_of(binding);
                    painter.draw_text_within(
                        rect.left_top() + vec2(3.0, 1.0),
                        Align2::LEFT_TOP,
                        &key,
                        KEY,
                        (SLOT_SIDE - 6.0, 1),
                    );
                }
                if response.clicked() {
                    clicked = Some(part.clone());
                }
            }
        });
        clicked
    }
}
