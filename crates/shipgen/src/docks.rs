//! Docks a carrier's fighters along its flanks, and wires them.

use glam::IVec2;
use hullsong_ship::{Facing, Setting, Wire, cells_between};

use crate::{
    assembly::Assembly,
    board::{Piece, extent, ring},
    kit::{Kind, Kit},
    manifest::Batch,
    outline::Plate,
    plating::DECK_PAINT,
};

/// A launched fighter circles its target at this distance and speed.
const FIGHTER_ORBIT_M: f32 = 30.0;
const FIGHTER_SPEED_M_S: f32 = 45.0;

impl Assembly<'_> {
    /// Hangs fighters on the flanks, each with a decoupler, an autopilot and an enemy sensor.
    pub(crate) fn dock_drones(&mut self, Batch { kind, count }: Batch, kit: &Kit) -> u32 {
        let Some(([decoupler, autopilot, sensor], hull)) = kit.drone_fittings().zip(kit.hull())
        else {
            return 0;
        };
        let size = extent(kind, Facing::Up).max(IVec2::new(2, 1));
        let mut docked = 0;
        for y in 1..self.outline.length() {
            let edge = |y| {
                let last = self.outline.surface(IVec2::new(0, y), IVec2::X, Plate::is_block);
                last.map_or(0, |cell| cell.x)
            };
            let x = (y - 1..y + size.y).map(edge).max().unwrap_or(0) + 2;
            let low = IVec2::new(x, y - 1);
            let high = IVec2::new(x, y) + size - 1;
            let pylon = (edge(y) + 1..x).map(|x| IVec2::new(x, y));
            let is_anchored = edge(y) > 0 && !self.board.is_in_lane(IVec2::new(edge(y), y));
            let mut needed = cells_between(low, high).chain(pylon.clone());
            let is_clear = needed.all(|cell| self.board.is_free(cell))
                && ring(low, high).all(|cell| self.board.index_at(cell).is_none());
            if docked >= count || !is_clear || !is_anchored {
                continue;
            }
            for is_port in [false, true] {
                docked += 1;
                let mut add = |kind: Kind, low: IVec2, name: Option<&str>| {
                    let far_corner = IVec2::new(low.x + i32::from(kind.size[0]) - 1, low.y);
                    let low = if is_port { self.outline.mirrored(far_corner) } else { low };
                    let mut piece = Piece::new(kind, low, Facing::Up);
                    piece.placement.id = name.map(|name| format!("{name}{docked}"));
                    piece.placement.colour = kind.is_plating().then_some(DECK_PAINT);
                    if kind.machines.autopilot {
                        piece.placement.settings = fighter_orders().into();
                    }
                    self.board.add(piece);
                };
                for cell in pylon.clone() {
                    add(if cell.x == x - 1 { decoupler } else { hull }, cell, None);
                }
                add(kind, IVec2::new(x, y), Some("fighter"));
                add(sensor, low, Some("eye"));
                add(autopilot, low + IVec2::X, Some("pilot"));
                self.wires.extend(fighter_wires(docked));
            }
            // Anything else that touched the drone would keep it from leaving.
            for cell in ring(low, high).chain(cells_between(low, high)) {
                self.board.reserve(cell);
                self.board.reserve(self.outline.mirrored(cell));
            }
        }
        docked
    }
}

fn fighter_orders() -> [(String, Setting); 4] {
    [
        ("mode".into(), Setting::Name("orbit".into())),
        ("target".into(), Setting::Name("enemies".into())),
        ("radius".into(), Setting::Number(FIGHTER_ORBIT_M)),
        ("speed".into(), Setting::Number(FIGHTER_SPEED_M_S)),
    ]
}

fn fighter_wires(number: u32) -> [Wire; 5] {
    let ports = [
        ("pilot", "move", "move"),
        ("pilot", "turn", "turn"),
        ("eye", "aim", "aim"),
        ("eye", "lead", "lead"),
        ("eye", "found", "fire"),
    ];
    ports.map(|(part, from, to)| {
        Wire::new(format!("{part}{number}.{from}"), format!("fighter{number}.{to}"))
    })
}
