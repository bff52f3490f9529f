//! A ship's pilot, which picks a target and hands each tick to one behaviour.

use glam::Vec2;
use hullsong_economy::checked;
use hullsong_ship::{Controls, DesignPilot, TICK_S};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::{
    AutopilotTarget, Contact, Crippling, Focus, Helm, ScriptStep, Sensors, ShipId, WardenTactics,
    ace::Ace,
    autopilot::Autopilot,
    crippled,
    fly::Fly,
    hawk::Hawk,
    rules::{WANDER_PERIOD_S, wander_at},
    script::Script,
    steering::Plan,
    targeting::Targeting,
    vulture::Vulture,
    warden::Warden,
};

/// The pilots that a file can name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PilotKind {
    /// No input and no flight assist: the ship coasts.
    #[default]
    Idle,
    /// Circles far out and fires in rare bursts.
    Fly,
    /// Circles slowly and fires every two seconds.
    Hawk,
    /// Parks close by and fires without pause.
    Vulture,
    /// Flies to win.
    Ace,
    /// Follows a list of controls.
    Script,
    /// Waits at its post, and fights in a rhythm of big attacks.
    Warden,
}

impl PilotKind {
    /// The pilot's name in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Fly => "fly",
            Self::Hawk => "hawk",
            Self::Vulture => "vulture",
            Self::Ace => "ace",
            Self::Script => "script",
            Self::Warden => "warden",
        }
    }

    /// The name shown to players for an enemy with this pilot, if enemies have it.
    pub fn title(self) -> Option<&'static str> {
        match self {
            Self::Fly => Some("Fly"),
            Self::Hawk => Some("Hawk"),
            Self::Vulture => Some("Vulture"),
            Self::Warden => Some("Warden"),
            Self::Idle | Self::Ace | Self::Script => None,
        }
    }
}

impl From<DesignPilot> for PilotKind {
    fn from(pilot: DesignPilot) -> Self {
        match pilot {
            DesignPilot::Fly => Self::Fly,
            DesignPilot::Hawk => Self::Hawk,
            DesignPilot::Vulture => Self::Vulture,
            DesignPilot::Warden => Self::Warden,
            // A script with no steps gives no input, and leaves flight assist on.
            DesignPilot::Wires => Self::Script,
            DesignPilot::Ace => Self::Ace,
        }
    }
}

/// A pilot, with its memory.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pilot {
    behaviour: Behaviour,
    targeting: Targeting,
    /// The clock that drives the wander of the pilot's aim.
    #[serde(deserialize_with = "checked::quantity")]
    wander_s: f32,
    /// Where the autopilot is taking the player.
    autopilot_target: Option<AutopilotTarget>,
}

/// How a pilot flies, with the state that this needs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
enum Behaviour {
    #[default]
    Idle,
    Player(Helm),
    Script(Script),
    Fly(Fly),
    Hawk(Hawk),
    Vulture(Vulture),
    Ace(Ace),
    Warden(Box<Warden>),
}

impl Behaviour {
    /// Whether the behaviour picks targets of its own.
    fn hunts(&self) -> bool {
        match self {
            Self::Idle | Self::Player(_) | Self::Script(_) => false,
            Self::Fly(_) | Self::Hawk(_) | Self::Vulture(_) | Self::Ace(_) | Self::Warden(_) => {
                true
            }
        }
    }

    /// The factor on how far the aim wanders. The player's applies only to aim assist.
    fn aim_wander_factor(&self) -> f32 {
        match self {
            // A Fly's aim lags instead.
            Self::Fly(_) => 0.0,
            Self::Ace(_) => 0.5,
            Self::Player(_) => 1.8,
            Self::Idle | Self::Script(_) | Self::Hawk(_) | Self::Vulture(_) | Self::Warden(_) => {
                1.0
            }
        }
    }

    /// The plan of a Fly, a Hawk or a Vulture whose ship is crippled.
    fn plan_when<'a>(
        &mut self,
        crippling: Crippling,
        sensors: &Sensors<'a>,
        target: &'a Contact,
    ) -> Plan<'a> {
        if let Self::Fly(fly) = self {
            fly.end_cycle();
        }
        match crippling {
            Crippling::Stranded => crippled::act_as_turret(sensors, target),
            Crippling::Disarmed if matches!(self, Self::Vulture(_)) => {
                crippled::ram(sensors, target)
            }
            Crippling::Disarmed => crippled::flee(sensors, target),
        }
    }

    /// The point of the arena that the behaviour circles while it searches.
    fn search_centre(&mut self) -> Option<&mut Vec2> {
        match self {
            Self::Hawk(Hawk { follower, .. }) | Self::Vulture(Vulture { follower, .. }) => {
                follower.patrol_centre.as_mut()
            }
            Self::Fly(fly) => fly.spiral.as_mut().map(|spiral| &mut spiral.centre),
            Self::Idle | Self::Player(_) | Self::Script(_) | Self::Ace(_) | Self::Warden(_) => None,
        }
    }

    fn end_search(&mut self) {
        match self {
            Self::Hawk(Hawk { follower, .. }) | Self::Vulture(Vulture { follower, .. }) => {
                *follower = Default::default();
            }
            Self::Fly(fly) => fly.spiral = None,
            Self::Idle | Self::Player(_) | Self::Script(_) | Self::Ace(_) | Self::Warden(_) => {}
        }
    }
}

impl Pilot {
    /// A pilot of this kind. Only [`PilotKind::Script`] reads `script`.
    pub fn new(kind: PilotKind, script: &[ScriptStep], rng: &mut impl Rng) -> Self {
        let handedness = if rng.random() { 1.0 } else { -1.0 };
        let behaviour = match kind {
            PilotKind::Idle => Behaviour::Idle,
            PilotKind::Fly => Behaviour::Fly(Fly::new(handedness)),
            PilotKind::Hawk => Behaviour::Hawk(Hawk::new(handedness)),
            PilotKind::Vulture => Behaviour::Vulture(Vulture::default()),
            PilotKind::Ace => Behaviour::Ace(Ace::default()),
            PilotKind::Script => Behaviour::Script(Script::new(script)),
            PilotKind::Warden => Behaviour::Warden(Box::default()),
        };
        Self { behaviour, wander_s: rng.random_range(0.0..WANDER_PERIOD_S), ..Self::default() }
    }

    /// This pilot, set to hand over to one of `kind` when its script ends. It has no effect on a
    /// pilot without a script.
    pub fn with_successor(mut self, kind: Option<PilotKind>) -> Self {
        if let Behaviour::Script(script) = &mut self.behaviour {
            script.successor = kind;
        }
        self
    }

    /// A Warden with these `tactics`.
    pub fn warden(tactics: WardenTactics) -> Self {
        Self { behaviour: Behaviour::Warden(Box::new(Warden::new(tactics))), ..Self::default() }
    }

    /// The player's pilot, with this input.
    pub fn player(helm: Helm) -> Self {
        Self { behaviour: Behaviour::Player(helm.bounded()), ..Self::default() }
    }

    /// Hands the ship over to the player, or updates the player's input.
    pub fn take_helm(&mut self, helm: Helm) {
        *self = Self {
            wander_s: self.wander_s,
            autopilot_target: self.autopilot_target,
            ..Self::player(helm)
        };
    }

    /// Turns the player's autopilot on or off. The player keeps the triggers and the buttons.
    pub fn set_autopilot_target(&mut self, autopilot_target: Option<AutopilotTarget>) {
        self.autopilot_target = autopilot_target;
    }

    /// The controls for this tick.
    pub fn decide(&mut self, sensors: &Sensors, rng: &mut impl Rng) -> Controls {
        if let Behaviour::Script(script) = &self.behaviour
            && let Some(kind) = script.successor_if_finished()
        {
            *self = Self::new(kind, &[], rng);
        }
        let target = if self.behaviour.hunts() { self.targeting.update(sensors) } else { None };
        let rules = sensors.pilot_rules;
        let share = target.map_or(1.0, |target| {
            rules.wander_share(sensors.space.speed_m_s(target.position, target.velocity))
        });
        let wander = self.wander() * rules.aim_wander * self.behaviour.aim_wander_factor() * share;
        let mut plan = match (&mut self.behaviour, target) {
            (Behaviour::Fly(_) | Behaviour::Hawk(_) | Behaviour::Vulture(_), Some(target))
                if let Some(crippling) = Crippling::of(sensors.ship) =>
            {
                self.behaviour.plan_when(crippling, sensors, target)
            }
            (Behaviour::Idle, _) => return Controls::default(),
            (Behaviour::Player(helm), _) => {
                let manual = helm.decide(sensors, wander);
                return self.autopilot_target.map_or(manual, |autopilot_target| {
                    Autopilot::new(sensors).fly_to(autopilot_target, manual)
                });
            }
            (Behaviour::Script(script), _) => return script.next(),
            (Behaviour::Fly(fly), None) => fly.search(sensors),
            (Behaviour::Fly(fly), Some(target)) => fly.attack(sensors, target, rng),
            (Behaviour::Hawk(hawk), None) => hawk.search(sensors),
            (Behaviour::Hawk(hawk), Some(target)) => hawk.attack(sensors, target),
            (Behaviour::Vulture(vulture), None) => vulture.search(sensors),
            (Behaviour::Vulture(vulture), Some(target)) => vulture.attack(sensors, target),
            (Behaviour::Ace(ace), None) => ace.search(sensors),
            (Behaviour::Ace(ace), Some(target)) => ace.attack(sensors, target, rng),
            (Behaviour::Warden(warden), None) => warden.wait(),
            (Behaviour::Warden(warden), Some(target)) => warden.attack(sensors, target),
        };
        plan.velocity += sensors.swerve(plan.velocity, target);
        let mut controls = sensors.steer(&plan, wander);
        controls.buttons = target.map(|target| sensors.buttons_against(target)).unwrap_or_default();
        match &mut self.behaviour {
            Behaviour::Hawk(hawk) if controls.triggers[0] => hawk.start_volley(),
            Behaviour::Warden(warden) => warden.adjust(&mut controls, sensors, target.is_some()),
            Behaviour::Idle
            | Behaviour::Player(_)
            | Behaviour::Script(_)
            | Behaviour::Fly(_)
            | Behaviour::Hawk(_)
            | Behaviour::Vulture(_)
            | Behaviour::Ace(_) => {}
        }
        controls
    }

    /// Advances the wander of the pilot's aim.
    fn wander(&mut self) -> Vec2 {
        self.wander_s = (self.wander_s + TICK_S) % WANDER_PERIOD_S;
        wander_at(self.wander_s)
    }

    /// Whether a shot at a nearby ally could still change this pilot's target.
    pub fn responds_to_alarms(&self) -> bool {
        self.behaviour.hunts() && !self.targeting.provoked
    }

    /// Tells the pilot that `shooter` hit its own ship (`directly`) or a neighbour's.
    pub fn provoke(&mut self, shooter: ShipId, directly: bool) {
        if self.behaviour.hunts() {
            self.targeting.provoke(shooter, directly);
        }
    }

    /// Shifts the points that the pilot remembers, after the arena's origin has moved to the point
    /// `to`.
    pub fn move_origin(&mut self, to: Vec2) {
        if let Some(centre) = self.behaviour.search_centre() {
            *centre -= to;
        }
        if let Some(target) = &mut self.autopilot_target {
            target.at -= to;
        }
    }

    /// This pilot with no target and no search under way.
    pub fn without_target(mut self) -> Self {
        self.behaviour.end_search();
        Self { targeting: Targeting::default(), ..self }
    }

    /// The ship that the pilot is attacking.
    pub fn target(&self) -> Option<ShipId> {
        self.targeting.target
    }

    /// The part of an enemy that the player has picked to aim at.
    pub fn focus(&self) -> Option<Focus> {
        if let Behaviour::Player(helm) = &self.behaviour { helm.focus } else { None }
    }

    /// The Warden that this pilot is, if it is one.
    pub fn as_warden(&self) -> Option<&Warden> {
        if let Behaviour::Warden(warden) = &self.behaviour { Some(warden) } else { None }
    }

    /// Whether the pilot is a Fly that is firing its burst.
    pub fn is_bursting(&self) -> bool {
        matches!(&self.behaviour, Behaviour::Fly(fly) if fly.is_bursting())
    }

    /// How far a Fly has charged its guns for a burst, from 0 to 1, while it does.
    pub fn burst_charge(&self) -> Option<f32> {
        if let Behaviour::Fly(fly) = &self.behaviour { fly.charge() } else { None }
    }

    /// The pilot's kind. The player has none.
    pub fn kind(&self) -> Option<PilotKind> {
        Some(match self.behaviour {
            Behaviour::Player(_) => return None,
            Behaviour::Idle => PilotKind::Idle,
            Behaviour::Script(_) => PilotKind::Script,
            Behaviour::Fly(_) => PilotKind::Fly,
            Behaviour::Hawk(_) => PilotKind::Hawk,
            Behaviour::Vulture(_) => PilotKind::Vulture,
            Behaviour::Ace(_) => PilotKind::Ace,
            Behaviour::Warden(_) => PilotKind::Warden,
        })
    }

    pub(crate) fn leader(&self) -> Option<ShipId> {
        match &self.behaviour {
            Behaviour::Hawk(Hawk { follower, .. })
            | Behaviour::Vulture(Vulture { follower, .. }) => follower.leader,
            Behaviour::Idle
            | Behaviour::Player(_)
            | Behaviour::Script(_)
            | Behaviour::Fly(_)
            | Behaviour::Ace(_)
            | Behaviour::Warden(_) => None,
        }
    }
}
