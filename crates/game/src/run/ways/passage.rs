//! A ship on its way. It has an arena of empty space to itself, and a place on the map that moves.

use glam::{DVec2, Vec2};
use hullsong_arena::Environment;
use hullsong_galaxy::{SIDE_LY, Square};
use hullsong_pilot::{Aim, Globe, Helm, Movement};
use hullsong_ship::{Drive, TICK_S, ticks};
use serde::{Deserialize, Serialize};

use super::{Site, Way};
use crate::run::{News, Refusal, RunView, Turn, roster::Resident};

/// A ship that drops out this near to a star is in its system.
pub(super) const CAUGHT_LY: f64 = 4.0;
/// One that would end farther from a star than this falls toward it.
const ADRIFT_LY: f64 = 18.0;
/// At sublight time runs this much faster, and a light-year is then felt to take this long.
const SUBLIGHT: (u32, f64) = (8, 55.0);
const SEALED_LY_S: f64 = 40.0;

/// Where in a system a ship comes out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::run) enum Entrance {
    Field,
    /// At the rim, toward this star.
    Mouth(Square),
    /// At the rim, at this angle.
    Ring(f32),
    At(Site),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::run) enum Exit {
    System(Square, Entrance),
    /// Wherever that is.
    Point(DVec2),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Flight {
    /// It flies itself, in a straight line and for so many ticks.
    Bound {
        from: DVec2,
        exit: Exit,
        ticks: u32,
    },
    Ftl {
        is_capsule: bool,
    },
    Hyper,
    /// It is really off by `error`, which is about `doubt_ly`.
    Above {
        height: f64,
        error: DVec2,
        doubt_ly: f64,
    },
    /// It has no velocity while it is being aimed. The `stars` are those round `fetched_at`.
    Thrown {
        velocity: Option<DVec2>,
        stars: Vec<Square>,
        fetched_at: DVec2,
    },
    Carried,
}

impl Exit {
    fn point(self) -> DVec2 {
        match self {
            Self::System(square, _) => square.middle(),
            Self::Point(point) => point,
        }
    }
}

impl Flight {
    pub(super) fn waiting(seconds: f64, from: Square, exit: Exit) -> Self {
        Self::Bound { from: from.middle(), exit, ticks: ticks(seconds as f32).max(1) }
    }

    pub(super) fn sealed(from: Square, to: Square) -> Self {
        Self::waiting(
            4.0 + from.distance_ly(to) / SEALED_LY_S,
            from,
            Exit::System(to, Entrance::Field),
        )
    }

    /// For someone who is adrift, the nearest star counts as a light-year away at most.
    pub(super) fn sublight(from: Square, to: Square, is_a_rescue: bool) -> Self {
        let range_ly = from.distance_ly(to).min(if is_a_rescue { 1.0 } else { f64::INFINITY });
        Self::waiting(
            range_ly * SUBLIGHT.1 * f64::from(SUBLIGHT.0),
            from,
            Exit::System(to, Entrance::Field),
        )
    }
}

/// A trip that is under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Passage {
    pub(super) way: Way,
    pub(super) at: DVec2,
    /// In light-years a second.
    pub(super) velocity: DVec2,
    pub(super) ticks: u32,
    pub(super) flight: Flight,
    pub(in crate::run) rocks: Vec<Globe>,
    pub(super) followers: Vec<Resident>,
}

impl Passage {
    /// By which way.
    pub fn way(&self) -> Way {
        self.way
    }

    /// Where the ship is in light-years, as far as it knows.
    pub fn at(&self) -> DVec2 {
        self.at
    }

    /// How that moves, in light-years a second.
    pub fn velocity(&self) -> DVec2 {
        self.velocity
    }

    /// How long it has been under way.
    pub(super) fn elapsed_s(&self) -> f32 {
        self.ticks as f32 * TICK_S
    }

    /// If it flies itself, the share of the trip that is behind it, and the seconds that are left as
    /// they are felt.
    pub fn progress(&self) -> Option<(f32, f32)> {
        let Flight::Bound { ticks, .. } = self.flight else { return None };
        Some((
            self.ticks as f32 / ticks.max(1) as f32,
            ticks.saturating_sub(self.ticks) as f32 * TICK_S / self.pace() as f32,
        ))
    }

    /// In AboveSpace, its height, and how far off its place may be.
    pub fn height(&self) -> Option<(f64, f64)> {
        if let Flight::Above { height, doubt_ly, .. } = self.flight {
            Some((height, doubt_ly))
        } else {
            None
        }
    }

    /// Whether the player's hands do anything.
    pub fn is_steered(&self) -> bool {
        !matches!(self.flight, Flight::Bound { .. } | Flight::Thrown { velocity: Some(_), .. })
    }

    /// What is in the way of an FTL flight.
    pub fn rocks(&self) -> &[Globe] {
        &self.rocks
    }

    pub(in crate::run) fn pace(&self) -> u32 {
        if self.way == Way::Sublight { SUBLIGHT.0 } else { 1 }
    }

    pub(in crate::run) fn surround(&self, environment: &mut Environment) {
        environment.space.globes.extend(&self.rocks);
        environment.space.sight *= if self.way == Way::Hyperspace { 0.6 } else { 1.0 };
    }

    /// As much of what the player's hands do as has any effect.
    fn allows(&self, mut helm: Helm) -> Helm {
        if !self.is_steered() {
            let mut idle = Helm::default();
            idle.aim = Aim::Point(
                self.velocity.normalize_or_zero().as_vec2() * f32::from(!self.way.is_blind()),
            );
            return idle;
        }
        match self.flight {
            Flight::Thrown { .. } => {
                (helm.movement, helm.triggers) = (Movement::Ship(Vec2::ZERO), [false; 2])
            }
            Flight::Above { .. } => (helm.flight_assist, helm.triggers) = (true, [false; 2]),
            Flight::Hyper => helm.flight_assist = false,
            Flight::Bound { .. } | Flight::Ftl { .. } | Flight::Carried => {}
        }
        helm
    }
}

impl<'a> RunView<'a> {
    /// The trip that is under way.
    pub fn passage(self) -> Option<&'a Passage> {
        self.run.passage.as_ref()
    }

    /// Whether the ship is in no system: it is under way, or adrift.
    pub fn is_between_stars(self) -> bool {
        self.run.here.strays.is_some()
    }

    /// The system that the ship would come out in, if it dropped out now.
    pub fn landfall(self) -> Option<Square> {
        let at = self.position_ly();
        let mut near =
            self.galaxy().by_distance(at).take_while(|it| it.middle().distance(at) <= CAUGHT_LY);
        near.find(|&it| !self.needs_a_jumpgate() || self.has_site(it, Site::Jumpgate))
    }

    /// Whether it is in hyperspace, with no drive to leave by.
    pub fn needs_a_jumpgate(self) -> bool {
        self.passage().is_some_and(|it| it.way == Way::Hyperspace) && !self.has_drive(Drive::Jump)
    }

    pub(in crate::run) fn may_drop_out(self) -> Result<(), Refusal> {
        let passage =
            self.ship().and(self.passage().ok_or(Refusal::Rule("the ship is not under way")))?;
        Err(Refusal::Rule(match passage.flight {
            Flight::Bound { .. } | Flight::Thrown { .. } if passage.way != Way::Sublight => {
                "this trip cannot be left early"
            }
            Flight::Above { height, .. } if height > 1.0 => "come down first",
            Flight::Carried if !self.timetable().is_parked => "the region is between two stars",
            _ if self.needs_a_jumpgate() && self.landfall().is_none() => {
                "with no jump drive, you can leave only by a jumpgate"
            }
            _ => return Ok(()),
        }))
    }
}

impl Turn<'_> {
    pub(super) fn set_forth(&mut self, way: Way, flight: Flight) {
        let (at, is_sealed) =
            (self.run.here.at, matches!(flight, Flight::Bound { .. } | Flight::Thrown { .. }));
        let followers = if way == Way::Stargate { self.pursuers() } else { Vec::new() };
        let Some(ship) = self.take_leave() else { return };
        self.drift_at(
            at,
            ship,
            if way == Way::Ftl && is_sealed { "Chronocapsule" } else { way.title() },
            is_sealed,
        );
        if matches!(flight, Flight::Ftl { is_capsule: true }) {
            self.arena.set_fragility(
                self.run.player,
                3.0 * self.content.run().fragility[self.run.difficulty as usize],
            );
        }
        self.run.passage = Some(Passage {
            way,
            at: at.middle(),
            velocity: DVec2::ZERO,
            ticks: 0,
            flight,
            rocks: Vec::new(),
            followers,
        });
        if way == Way::Wanderer {
            self.board_the_wanderer();
        }
        self.tell(News::SetForth(way));
    }

    /// Puts the player's hands on the ship, as far as any passage allows.
    pub(in crate::run) fn give_the_helm(&mut self) {
        if self.run.last_tick().is_some() {
            return;
        }
        let mut helm =
            if self.run.meetings.landing.is_some() { Helm::default() } else { self.run.helm };
        // Or a ship would fall into the star that it arrives beside.
        self.run.here.has_moved |= helm.is_moving();
        helm.flight_assist |= !self.run.here.has_moved;
        let helm = self.run.passage.as_ref().map_or(helm, |it| it.allows(helm));
        self.arena.take_helm(self.run.player, helm);
    }

    pub(in crate::run) fn press_on(&mut self) {
        let Some(own) = self.arena.vessel(self.run.player).map(|it| *it.motion()) else { return };
        let Some(mut passage) = self.run.passage.take() else { return };
        let before = passage.at;
        passage.ticks = passage.ticks.saturating_add(1);
        let exit = match passage.flight {
            Flight::Bound { from, exit, ticks } => {
                passage.at =
                    from.lerp(exit.point(), f64::from(passage.ticks) / f64::from(ticks.max(1)));
                (passage.ticks >= ticks).then_some(exit)
            }
            Flight::Ftl { is_capsule } => self.fly_faster_than_light(&mut passage, own, is_capsule),
            Flight::Hyper => self.fly_in_hyperspace(&mut passage, own),
            Flight::Above { .. } => self.fly_above(&mut passage, own),
            Flight::Thrown { .. } => self.be_thrown(&mut passage, own),
            Flight::Carried => {
                passage.at = self.view().timetable().at;
                None
            }
        };
        passage.at = passage.at.clamp(DVec2::ZERO, DVec2::splat(f64::from(SIDE_LY - 1)));
        passage.velocity = (passage.at - before) / f64::from(TICK_S);
        self.run.here.at = Square::holding(passage.at);
        self.run.here.tier = self.run.galaxy().tier(self.run.here.at);
        let (point, ticks) = (passage.at, passage.ticks);
        let looks_out =
            passage.way == Way::Sublight || matches!(passage.flight, Flight::Ftl { .. });
        self.run.passage = Some(passage);
        match exit {
            None if looks_out && Square::holding(before) != self.run.here.at => {
                self.keep_the_watch(point, ticks)
            }
            Some(exit) => self.come_out(exit),
            None => self.give_the_helm(),
        }
    }

    pub(in crate::run) fn drop_out(&mut self) {
        let Some(passage) = &self.run.passage else { return };
        let exit = match (&passage.flight, self.view().landfall()) {
            (Flight::Above { error, .. }, _) => Exit::Point(passage.at + *error),
            (Flight::Bound { .. }, _) => return self.cast_adrift(passage.at),
            (Flight::Carried, Some(to)) => Exit::System(to, Entrance::At(Site::Wanderer)),
            (_, Some(to)) if self.view().needs_a_jumpgate() => {
                Exit::System(to, Entrance::At(Site::Jumpgate))
            }
            _ => Exit::Point(passage.at),
        };
        self.come_out(exit);
    }

    fn come_out(&mut self, exit: Exit) {
        let nearest = self.run.galaxy().nearest(exit.point());
        let (to, entrance) = match exit {
            Exit::System(to, entrance) => (to, entrance),
            Exit::Point(point) if point.distance(nearest.middle()) <= CAUGHT_LY => {
                (nearest, Entrance::Field)
            }
            Exit::Point(point) => return self.cast_adrift(point),
        };
        let (Some(ship), Some(passage)) = (self.take_leave(), self.run.passage.take()) else {
            return;
        };
        self.arrive_by(entrance, to, ship, passage.followers);
        if passage.way == Way::Stargate {
            self.achieve(crate::Feat::Stargate);
        }
        self.tell(News::Jumped);
    }

    pub(in crate::run) fn cast_adrift(&mut self, point: DVec2) {
        let nearest = self.run.galaxy().nearest(point);
        let at = Square::holding(
            nearest.middle() + (point - nearest.middle()).clamp_length_max(ADRIFT_LY),
        );
        if at == nearest {
            let angle = (point - at.middle()).as_vec2().to_angle();
            return self.come_out(Exit::System(at, Entrance::Ring(angle)));
        }
        let Some(ship) = self.take_leave() else { return };
        self.drift_at(at, ship, "Between the stars", false);
        self.tell(News::Adrift);
    }
}
