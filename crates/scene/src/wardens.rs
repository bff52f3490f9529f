//! The Warden that is being fought, as the camera, the music and the HUD know it.

use hullsong_arena::Vessel;
use hullsong_content::WardenConfig;
use hullsong_game::View;
use hullsong_pilot::{Stage, Warden};
use hullsong_sound::WardenMusic;

/// A Warden that is awake and has a target.
#[derive(Clone, Copy)]
pub struct ActiveWarden<'a> {
    /// Its ship.
    pub vessel: &'a Vessel,
    /// Its pilot.
    pub pilot: &'a Warden,
    /// What the player is told about it.
    pub config: &'a WardenConfig,
    tier: u32,
}

impl<'a> ActiveWarden<'a> {
    /// The first such Warden in sight.
    pub fn find(view: View<'a>) -> Option<Self> {
        view.in_sight().filter(|ship| ship.has_core() && ship.pilot().target().is_some()).find_map(
            |vessel| {
                let pilot =
                    vessel.pilot().as_warden().filter(|pilot| pilot.stage() != Stage::Asleep)?;
                let tier = view.content().warden_tier_of(vessel.ship().layout())?;
                Some(Self { vessel, pilot, config: view.content().warden(tier), tier })
            },
        )
    }

    pub(crate) fn music(self) -> WardenMusic {
        let built = self.vessel.ship().layout().signature_parts().len();
        let share_lost = self.pilot.parts_lost() as f32 / built as f32;
        WardenMusic {
            tier: self.tier,
            intensity: if self.pilot.is_furious() { 1.0 } else { share_lost },
        }
    }
}
