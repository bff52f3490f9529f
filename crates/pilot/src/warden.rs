//! The Warden: a pilot that fights in a rhythm. It flies about and fires its small guns, winds up a big
//! attack, and makes it. Its phase says when in that rhythm it can be hurt.

mod tactics;

use glam::Vec2;
use hullsong_economy::checked;
use hullsong_ship::{Controls, Exposure, Ship, TICK_S, ticks};
use serde::{Deserialize, Serialize};

pub use self::tactics::{Attack, AttackAim, Opening, Phase, WardenTactics};
use crate::{Contact, Sensors, steering::Plan};

const ENTRANCE_S: f32 = 4.0;
/// How long a Warden reels when it loses a signature part.
const STAGGER_S: f32 = 2.0;
/// The share of a wind-up after which the aim no longer follows the target.
const AIM_FIXED_AT: f32 = 0.45;
/// A Warden begins no attack on a target whose distance from its hull is more than this.
const ATTACK_RANGE_PS: f32 = 11.0;
/// The small guns fire for this long, and then pause.
const SALVO_S: f32 = 1.8;
const SALVO_PAUSE_S: f32 = 2.2;
/// A Warden lines up a charge at this many times its usual rate of turn.
const LINE_UP_FACTOR: f32 = 3.0;

/// What a Warden is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// It has not yet seen an enemy.
    #[default]
    Asleep,
    /// It is waking. It does nothing else, and takes no damage.
    Entrance,
    /// It flies about, and fires its small guns.
    Resting,
    /// It announces an attack.
    WindingUp,
    /// It makes that attack.
    Attacking,
    /// It lies still, and is open to damage.
    Venting,
    /// It reels from the loss of a signature part, and takes no damage.
    Staggered,
}

/// A Warden's pilot. All that it tells through its methods can be seen on the screen.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Warden {
    tactics: WardenTactics,
    /// The clock of the small guns' salvos.
    #[serde(deserialize_with = "checked::counter")]
    fighting_ticks: u32,
    stage: Stage,
    #[serde(deserialize_with = "checked::counter")]
    stage_ticks: u32,
    /// The index of the attack that is under way, or that was made last.
    attack: Option<usize>,
    attacks_made_in_a_row: u8,
    parts_lost: usize,
    /// How long the Warden has fought since it found its target or lost a signature part.
    #[serde(deserialize_with = "checked::counter")]
    phase_ticks: u32,
    /// Where the attack goes, as an offset from the Warden along the arena's axes.
    #[serde(deserialize_with = "checked::quantity")]
    aim: Vec2,
}

impl Warden {
    pub(crate) fn new(tactics: WardenTactics) -> Self {
        Self { tactics, ..Self::default() }
    }

    /// What the Warden is doing.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// The share of its patience that the Warden has used up in this phase, from 0 to 1.
    pub fn fury(&self) -> f32 {
        self.phase()
            .patience_s
            .map_or(0.0, |patience_s| (self.phase_ticks as f32 * TICK_S / patience_s).min(1.0))
    }

    /// Whether the phase has lasted so long that the small guns no longer pause.
    pub fn is_furious(&self) -> bool {
        self.fury() >= 1.0
    }

    /// When the Warden can be hurt, in its present phase.
    pub fn opening(&self) -> Opening {
        self.phase().opens
    }

    /// How open the Warden is to damage now.
    pub fn exposure(&self) -> Exposure {
        let is_open = match self.stage {
            Stage::Entrance | Stage::Staggered => return Exposure::Immune,
            Stage::Asleep => false,
            Stage::Resting => self.opening() == Opening::Always,
            Stage::WindingUp | Stage::Attacking => self.opening() != Opening::Venting,
            Stage::Venting => true,
        };
        if is_open { Exposure::Open } else { Exposure::Usual }
    }

    /// The share of the present stage that has passed, from 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.stage_ticks as f32 * TICK_S / self.stage_length_s().max(TICK_S)).min(1.0)
    }

    /// The number of signature parts that the Warden has lost.
    pub fn parts_lost(&self) -> usize {
        self.parts_lost
    }

    /// The attack that is being wound up or made, with its index among the tactics' attacks.
    pub fn current_attack(&self) -> Option<(usize, &Attack)> {
        let index =
            self.attack.filter(|_| matches!(self.stage, Stage::WindingUp | Stage::Attacking))?;
        Some((index, self.tactics.attacks.get(index)?))
    }

    /// Where the attack goes, as an offset from the Warden. A sweep has its middle there.
    pub fn aim(&self) -> Vec2 {
        self.aim
    }

    /// Whether the attack's aim no longer follows the target.
    pub fn is_aim_fixed(&self) -> bool {
        self.stage != Stage::WindingUp || self.progress() >= AIM_FIXED_AT
    }

    /// Whether the Warden turns all the time, and so sweeps any unaimed guns round.
    pub fn spins(&self) -> bool {
        self.phase().spins
    }

    fn phase(&self) -> Phase {
        self.tactics.phase(self.parts_lost)
    }

    fn stage_length_s(&self) -> f32 {
        let attack = self.current_attack().map(|(_, attack)| attack);
        match self.stage {
            Stage::Asleep => 0.0,
            Stage::Entrance => ENTRANCE_S,
            Stage::Resting => self.phase().rest_s,
            Stage::WindingUp => attack.map_or(0.0, |attack| attack.wind_up_s),
            Stage::Attacking => attack.map_or(0.0, |attack| attack.lasts_s),
            Stage::Venting => self.phase().vent_s,
            Stage::Staggered => STAGGER_S,
        }
    }

    fn enter(&mut self, stage: Stage) {
        self.stage = stage;
        self.stage_ticks = 0;
    }

    /// Breaks off whatever was under way, now that there is no target.
    pub(crate) fn wait<'a>(&mut self) -> Plan<'a> {
        if self.stage != Stage::Asleep {
            self.enter(Stage::Resting);
        }
        self.phase_ticks = 0;
        Plan::default()
    }

    pub(crate) fn attack<'a>(&mut self, sensors: &Sensors<'a>, target: &'a Contact) -> Plan<'a> {
        self.advance(sensors, target);
        let aim = self.current_attack().map(|(_, attack)| attack.aim);
        if !self.is_aim_fixed() {
            let lead_s = if let Some(AttackAim::Point { lead_s }) = aim { lead_s } else { 0.0 };
            self.aim = target.core + target.velocity * lead_s - sensors.motion.position;
        }
        let Phase { stand_off_ps, circling_ps_s, turn_deg_s, .. } = self.phase();
        let plan = match (self.stage, aim) {
            (Stage::Resting, _) => sensors.circle(target, stand_off_ps, circling_ps_s),
            (Stage::Attacking, Some(AttackAim::Charge { ps_s })) => {
                Plan::moving(self.aim.normalize_or_zero() * ps_s * sensors.ps)
            }
            _ => Plan::default(),
        };
        Plan {
            turn_limit_rad_s: Some(turn_deg_s.to_radians()),
            never_turns_to_push: true,
            ..plan.facing(target, false)
        }
    }

    /// Counts one tick, and moves on to the next stage when that is due.
    fn advance(&mut self, sensors: &Sensors, target: &Contact) {
        let ship = sensors.ship;
        self.fighting_ticks = (self.fighting_ticks + 1) % ticks(SALVO_S + SALVO_PAUSE_S);
        self.stage_ticks = self.stage_ticks.saturating_add(1).min(ticks(self.stage_length_s()));
        self.phase_ticks = self.phase_ticks.saturating_add(1);
        let parts_lost =
            ship.layout().signature_parts().len() - ship.live_signature_parts().count();
        if std::mem::replace(&mut self.parts_lost, parts_lost) < parts_lost {
            self.attacks_made_in_a_row = 0;
            self.phase_ticks = 0;
            return self.enter(Stage::Staggered);
        }
        let has_parts = self.current_attack().is_none_or(|(_, attack)| attack.has_parts(ship));
        if has_parts && self.stage_ticks < ticks(self.stage_length_s()) {
            return;
        }
        let gap_ps = sensors.range_ps(target) - sensors.own.radius_m / sensors.ps;
        match self.stage {
            // A ship with no big attack, such as a shop that fights back, makes no entrance.
            Stage::Asleep if !self.tactics.attacks.is_empty() => self.enter(Stage::Entrance),
            Stage::Asleep | Stage::Entrance | Stage::Venting | Stage::Staggered => {
                self.enter(Stage::Resting);
            }
            Stage::Resting if gap_ps > ATTACK_RANGE_PS => {}
            Stage::Resting => {
                // With no attack left it must still vent, or its seal would never open.
                if !self.try_wind_up(ship) && ship.is_sealed() {
                    self.enter(Stage::Venting);
                }
            }
            Stage::WindingUp => self.enter(Stage::Attacking),
            Stage::Attacking => {
                self.attacks_made_in_a_row = self.attacks_made_in_a_row.saturating_add(1);
                let goes_on = self.attacks_made_in_a_row < self.phase().attacks_in_a_row;
                if !(goes_on && self.try_wind_up(ship)) {
                    self.attacks_made_in_a_row = 0;
                    self.enter(match self.opening() {
                        Opening::Venting => Stage::Venting,
                        Opening::Attacking | Opening::Always => Stage::Resting,
                    });
                }
            }
        }
    }

    fn try_wind_up(&mut self, ship: &Ship) -> bool {
        let start = self.attack.map_or(0, |last| last.saturating_add(1));
        let Some(next) = self.tactics.next_attack(start, self.parts_lost, ship) else {
            return false;
        };
        self.attack = Some(next);
        self.enter(Stage::WindingUp);
        true
    }

    /// Takes the guns, the buttons and the turning over from the steering that all pilots share.
    pub(crate) fn adjust(&self, controls: &mut Controls, sensors: &Sensors, has_target: bool) {
        let phase = self.phase();
        let turn_rad_s = phase.turn_deg_s.to_radians();
        let is_salvo = has_target && self.fighting_ticks < ticks(SALVO_S);
        controls.triggers = [self.stage == Stage::Resting && is_salvo || self.is_furious(); 2];
        if !self.tactics.attacks.is_empty() {
            controls.buttons = [false; 4];
        }
        if matches!(self.stage, Stage::Venting | Stage::Staggered) {
            controls.turn = 0.0;
            return;
        }
        if let Some((_, attack)) = self.current_attack() {
            let is_attacking = self.stage == Stage::Attacking;
            if let Some(button) = attack.button {
                controls.buttons[usize::from(button) - 1] = is_attacking;
            }
            let (aim, turn_factor) = match attack.aim {
                AttackAim::Unaimed => (Vec2::ZERO, 0.0),
                AttackAim::Point { .. } => (self.aim, 1.0),
                AttackAim::Sweep { deg } => {
                    let share = if is_attacking { self.progress() } else { 0.0 };
                    (Vec2::from_angle((share - 0.5) * deg.to_radians()).rotate(self.aim), 1.0)
                }
                AttackAim::Charge { .. } => (self.aim, LINE_UP_FACTOR),
            };
            controls.aim = sensors.motion.to_body(aim);
            controls.lead = Vec2::ZERO;
            controls.turn = sensors.turn_toward(self.aim, 0.0, turn_factor * turn_rad_s);
        }
        if phase.spins {
            controls.turn = (turn_rad_s / sensors.ship.handling().turn_rate_rad_s()).min(1.0);
        }
    }
}
