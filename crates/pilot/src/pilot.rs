//! Who flies a ship.

use glam::Vec2;
use hullsong_ship::{Controls, Flier, TICK_S};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::{
    Berth, Helm, ScriptStep, Sensors, ShipId, Tactics, ace::Ace, fly::Fly, hawk::Hawk,
    lookout::Lookout, script::Script, steering::Plan, vulture::Vulture, warden::Warden,
};

/// The pilots that a file can name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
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
    /// Waits at its post, and fights slowly and heavily.
    Warden,
}

impl PilotKind {
    /// The name in files.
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

    /// What players call an enemy of this kind, if it is one of theirs.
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

impl From<Flier> for PilotKind {
    fn from(flier: Flier) -> Self {
        match flier {
            Flier::Fly => Self::Fly,
            Flier::Hawk => Self::Hawk,
            Flier::Vulture => Self::Vulture,
            Flier::Warden => Self::Warden,
            // With no steps, it keeps its hands off and leaves flight assist on.
            Flier::Wires => Self::Script,
            _ => Self::Ace,
        }
    }
}

/// A pilot, with its memory.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pilot {
    mind: Mind,
    lookout: Lookout,
    /// Drives the wander of its aim.
    wander_s: f32,
    /// Where the autopilot is taking the player.
    berth: Option<Berth>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
enum Mind {
    #[default]
    Idle,
    Player(Helm),
    Script(Script),
    Fly(Fly),
    Hawk(Hawk),
    Vulture(Vulture),
    Ace(Ace),
    Warden(Warden),
}

impl Pilot {
    /// A pilot of this kind. Only [`PilotKind::Script`] reads `script`.
    pub fn new(kind: PilotKind, script: &[ScriptStep], rng: &mut impl Rng) -> Self {
        let handedness = if rng.random() { 1.0 } else { -1.0 };
        let mind = match kind {
            PilotKind::Idle => Mind::Idle,
            PilotKind::Fly => Mind::Fly(Fly::new(handedness)),
            PilotKind::Hawk => Mind::Hawk(Hawk::new(handedness)),
            PilotKind::Vulture => Mind::Vulture(Vulture::default()),
            PilotKind::Ace => Mind::Ace(Ace::default()),
            PilotKind::Script => Mind::Script(Script::new(script)),
            PilotKind::Warden => Mind::Warden(Warden::new(Tactics::default())),
        };
        Self { mind, wander_s: rng.random_range(0.0..100.0), ..Self::default() }
    }

    /// The same pilot, who hands over to one of this `kind` if it follows a script and that ends.
    pub fn relieved_by(mut self, kind: Option<PilotKind>) -> Self {
        if let Mind::Script(script) = &mut self.mind {
            script.then = kind;
        }
        self
    }

    /// A Warden with these `tactics`.
    pub fn warden(tactics: Tactics) -> Self {
        Self { mind: Mind::Warden(Warden::new(tactics)), ..Self::default() }
    }

    /// The player, holding the helm like this.
    pub fn player(helm: Helm) -> Self {
        Self { mind: Mind::Player(helm.bounded()), ..Self::default() }
    }

    /// Hands over to the player, or changes how the player holds the helm.
    pub fn take_helm(&mut self, helm: Helm) {
        *self = Self { wander_s: self.wander_s, berth: self.berth, ..Self::player(helm) };
    }

    /// Turns the player's autopilot on or off. The player keeps the triggers and the buttons.
    pub fn set_berth(&mut self, berth: Option<Berth>) {
        self.berth = berth;
    }

    /// The controls for this tick.
    pub fn decide(&mut self, sensors: &Sensors, rng: &mut impl Rng) -> Controls {
        if let Mind::Script(script) = &self.mind
            && let Some(kind) = script.relief()
        {
            *self = Self::new(kind, &[], rng);
        }
        let target = if self.hunts() { self.lookout.target(sensors) } else { None };
        let unsteadiness = match self.mind {
            Mind::Ace(_) => 0.5,
            Mind::Player(_) => 1.8,
            _ => 1.0,
        };
        let wander = self.wander() * sensors.doctrine.aim_wander * unsteadiness;
        let mut plan = match (&mut self.mind, target) {
            (Mind::Idle, _) => return Controls::default(),
            (Mind::Player(helm), _) => {
                let by_hand = helm.decide(sensors, wander);
                return self.berth.map_or(by_hand, |it| sensors.voyage(it, by_hand));
            }
            (Mind::Script(script), _) => return script.next(),
            (Mind::Fly(fly), None) => fly.search(sensors),
            (Mind::Fly(fly), Some(target)) => fly.attack(sensors, target, rng),
            (Mind::Hawk(hawk), None) => hawk.search(sensors),
            (Mind::Hawk(hawk), Some(target)) => hawk.attack(sensors, target),
            (Mind::Vulture(vulture), None) => vulture.search(sensors),
            (Mind::Vulture(vulture), Some(target)) => vulture.attack(sensors, target),
            (Mind::Ace(ace), None) => ace.search(sensors),
            (Mind::Ace(ace), Some(target)) => ace.attack(sensors, target, rng),
            (Mind::Warden(_), None) => Plan::default(),
            (Mind::Warden(warden), Some(target)) => warden.attack(sensors, target),
        };
        plan.velocity += sensors.swerve(plan.velocity, target);
        let mut controls = sensors.steer(&plan, wander);
        // A Fly lives by its speed: with no thrusters it drifts, and does not stoop to a crawl.
        let has_thruster = || sensors.ship.living().any(|(_, it)| it.machines().rocket.is_some());
        if matches!(self.mind, Mind::Fly(_)) && !has_thruster() {
            controls.movement = Vec2::ZERO;
        }
        match &mut self.mind {
            Mind::Hawk(hawk) if controls.triggers[0] => hawk.pulled_trigger(),
            Mind::Warden(warden) => warden.adjust(&mut controls, sensors, target.is_some()),
            _ => {}
        }
        controls
    }

    /// A slow figure over the unit square, so that fire rakes a hull and does not drill it.
    fn wander(&mut self) -> Vec2 {
        self.wander_s = (self.wander_s + TICK_S) % 100.0;
        Vec2::new(libm::sinf(1.3 * self.wander_s), libm::sinf(0.83 * self.wander_s))
    }

    fn hunts(&self) -> bool {
        !matches!(self.mind, Mind::Idle | Mind::Player(_) | Mind::Script(_))
    }

    /// Whether a shot at a neighbour could still change its mind.
    pub fn heeds_alarms(&self) -> bool {
        self.hunts() && !self.lookout.provoked
    }

    /// Tells the pilot that `shooter` hit its own ship (`directly`) or a neighbour's.
    pub fn provoke(&mut self, shooter: ShipId, directly: bool) {
        if self.hunts() {
            self.lookout.provoke(shooter, directly);
        }
    }

    /// The arena's origin has moved to what was the point `to`.
    pub fn move_origin(&mut self, to: Vec2) {
        self.landmark().into_iter().for_each(|point| *point -= to);
        self.berth.iter_mut().for_each(|berth| berth.at -= to);
    }

    /// The point of the arena that its search goes round.
    fn landmark(&mut self) -> Option<&mut Vec2> {
        match &mut self.mind {
            Mind::Hawk(Hawk { follower, .. }) | Mind::Vulture(Vulture { follower, .. }) => {
                follower.patrol_centre.as_mut()
            }
            Mind::Fly(fly) => fly.spiral.as_mut().map(|spiral| &mut spiral.centre),
            _ => None,
        }
    }

    /// The same pilot, with no target and no search under way.
    pub fn at_ease(mut self) -> Self {
        match &mut self.mind {
            Mind::Hawk(Hawk { follower, .. }) | Mind::Vulture(Vulture { follower, .. }) => {
                *follower = Default::default()
            }
            Mind::Fly(fly) => fly.spiral = None,
            _ => {}
        }
        Self { lookout: Lookout::default(), ..self }
    }

    /// The ship it is attacking.
    pub fn target(&self) -> Option<ShipId> {
        self.lookout.target
    }

    /// Its kind. The player has none.
    pub fn kind(&self) -> Option<PilotKind> {
        Some(match self.mind {
            Mind::Player(_) => return None,
            Mind::Idle => PilotKind::Idle,
            Mind::Script(_) => PilotKind::Script,
            Mind::Fly(_) => PilotKind::Fly,
            Mind::Hawk(_) => PilotKind::Hawk,
            Mind::Vulture(_) => PilotKind::Vulture,
            Mind::Ace(_) => PilotKind::Ace,
            Mind::Warden(_) => PilotKind::Warden,
        })
    }

    pub(crate) fn leader(&self) -> Option<ShipId> {
        match &self.mind {
            Mind::Hawk(Hawk { follower, .. }) | Mind::Vulture(Vulture { follower, .. }) => {
                follower.leader
            }
            _ => None,
        }
    }
}
