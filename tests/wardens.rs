//! Each Warden's special attack or defence, measured against an invulnerable ship or a plain
//! target.

use std::f32::consts::PI;

use glam::Vec2;
use hullsong_arena::{Arena, Environment, Event, ShipSpawn, Vessel, Weapon};
use hullsong_pilot::{Motion, Pilot, ShipId, Team};
use hullsong_ship::{Ship, ticks};

use crate::support::{content, health_lost, pointing_at, stock};

const PS: f32 = 16.0;

/// A Warden at the origin, nose up, and a rival that holds still.
struct Duel {
    arena: Arena,
    warden: ShipId,
    rival: ShipId,
}

impl Duel {
    fn new(tier: u32, rival: &str, at: [f32; 2]) -> Self {
        Self::with(tier, rival, at, |_, _| {})
    }

    /// A duel in which the Warden is moored and has no pilot, and the rival's stores never run out.
    fn with_moored_warden(tier: u32, rival: &str, at: [f32; 2]) -> Self {
        Self::with(tier, rival, at, |warden, rival| {
            (warden.pilot, warden.moored, rival.unlimited) = (Pilot::default(), true, true)
        })
    }

    fn with(
        tier: u32,
        rival: &str,
        at: [f32; 2],
        adjust: fn(&mut ShipSpawn, &mut ShipSpawn),
    ) -> Self {
        let mut arena = Arena::new(content().rules(), PS, 1);
        let at = Vec2::from(at);
        let pilot = Pilot::warden(content().run().warden(tier).tactics);
        let mut warden = ShipSpawn::new(
            "warden",
            Ship::new(stock(&format!("warden-{tier}"))),
            Team(1),
            pilot,
            Motion::at_rest(Vec2::ZERO, 0.0),
        );
        let motion = Motion::at_rest(at, Vec2::Y.angle_to(at) + PI);
        let mut rival =
            ShipSpawn::new("rival", Ship::new(stock(rival)), Team(0), Pilot::default(), motion);
        adjust(&mut warden, &mut rival);
        Self { warden: arena.spawn(warden), rival: arena.spawn(rival), arena }
    }

    fn run(&mut self, seconds: f32) -> Vec<Event> {
        (0..ticks(seconds)).flat_map(|_| self.arena.step(&Environment::default())).collect()
    }

    /// Makes the rival hold its lasers on the Warden's core for `seconds`.
    fn shoot(&mut self, seconds: f32) -> Vec<Event> {
        let step = |_| {
            let warden = self.vessel(self.warden);
            let layout = self.vessel(self.warden).ship().layout();
            let core = layout.parts()[layout.core().expect("it has one")].centre();
            let offset = warden.to_arena(core) - self.vessel(self.rival).motion().position;
            let mut helm = pointing_at(offset, Vec2::ZERO, true);
            helm.triggers[1] = false;
            self.arena.take_helm(self.rival, helm);
            self.run(0.1)
        };
        (0..(seconds * 10.0) as u32).flat_map(step).collect()
    }

    fn vessel(&self, id: ShipId) -> &Vessel {
        self.arena.vessel(id).expect("it lives")
    }

    fn health_lost(&self, id: ShipId) -> f32 {
        health_lost(&self.arena, id)
    }

    fn drones(&self) -> Vec<&Vessel> {
        self.arena.vessels().iter().filter(|vessel| vessel.ship().is_drone()).collect()
    }
}

fn count(events: &[Event], is_wanted: impl Fn(&Event) -> bool) -> usize {
    events.iter().filter(|event| is_wanted(event)).count()
}

#[test]
fn tusk_rams_and_comes_off_far_better() {
    let mut duel = Duel::new(1, "vulture-2", [0.0, 96.0]);
    let is_ram = |event: &Event| matches!(event, Event::Hit { weapon: Weapon::Ram, .. });
    let mut before = 0.0;
    assert!((0..200).any(|_| {
        before = duel.health_lost(duel.rival);
        duel.run(0.1).iter().any(is_ram)
    }));
    assert!(
        duel.health_lost(duel.rival) - before > 3.0 * duel.health_lost(duel.warden),
        "{}",
        duel.health_lost(duel.warden)
    );
}

#[test]
fn millwheel_keeps_its_ring_turning_and_still_hits() {
    let mut duel = Duel::new(2, "vulture-5", [0.0, 80.0]);
    let events = duel.run(6.0);
    assert!(
        duel.vessel(duel.warden).motion().spin > 0.7
            && count(&events, |event| matches!(event, Event::Hit { .. })) > 10
    );
}

#[test]
fn gemini_splits_only_once_it_is_hurt_and_both_halves_fight() {
    let mut duel = Duel::with(3, "hawk-3", [0.0, 80.0], |_, rival| rival.invulnerable = true);
    duel.run(3.0);
    assert!(duel.drones().is_empty());
    assert!(
        (0..200)
            .any(|_| duel.shoot(0.1).iter().any(|event| matches!(event, Event::Decoupled { .. })))
    );
    let twin = duel
        .drones()
        .iter()
        .find(|vessel| vessel.ship().live_parts().count() > 50)
        .expect("half of it flies on")
        .id();
    duel.arena.take_helm(duel.rival, Default::default());
    let events = duel.run(5.0);
    for half in [twin, duel.warden] {
        let is_its_shot = |event: &Event| match *event {
            Event::BeamFired { ship, .. } | Event::ShellFired { ship, .. } => ship == half,
            _ => false,
        };
        assert!(count(&events, is_its_shot) > 0);
    }
}

#[test]
fn the_looking_glass_throws_lasers_back_from_its_front_only() {
    let health_lost_from = |y| {
        let mut duel = Duel::with_moored_warden(4, "fly-3", [3.0, y]);
        duel.shoot(1.0);
        (duel.health_lost(duel.rival), duel.health_lost(duel.warden))
    };
    let (rival_in_front, warden_from_front) = health_lost_from(80.0);
    let (rival_behind, warden_from_behind) = health_lost_from(-80.0);
    assert!(rival_in_front > 20.0 && rival_behind == 0.0, "{rival_in_front} {rival_behind}");
    assert!(
        warden_from_front < 0.5 * warden_from_behind,
        "{warden_from_front} {warden_from_behind}"
    );
}

#[test]
fn the_sowers_mines_come_to_rest_and_strike_what_comes_near() {
    let mut duel = Duel::with(5, "vulture-5", [0.0, 170.0], |warden, rival| {
        (warden.moored, rival.invulnerable) = (true, true)
    });
    duel.run(1.0);
    duel.arena.despawn(duel.warden);
    duel.run(5.0);
    let mines: Vec<_> = duel
        .arena
        .shells()
        .iter()
        .filter(|shell| shell.is_mine() && shell.velocity().length() < 1.0)
        .map(|shell| shell.position())
        .collect();
    assert!(mines.len() >= 4);
    let motion = Motion::at_rest(mines[0] + Vec2::X * 2.5 * PS, 0.0);
    let stray = duel.arena.spawn(ShipSpawn::new(
        "stray",
        Ship::new(stock("vulture-5")),
        Team(0),
        Pilot::default(),
        motion,
    ));
    duel.run(4.0);
    assert!(duel.health_lost(stray) > 200.0);
}

#[test]
fn the_hive_launches_six_drones_that_shoot() {
    let mut duel = Duel::with(6, "vulture-5", [0.0, 150.0], |_, rival| rival.invulnerable = true);
    let events = duel.run(10.0);
    let has_fired = |drone: &&Vessel| {
        count(
            &events,
            |event| matches!(*event, Event::BeamFired { ship, .. } if ship == drone.id()),
        ) > 0
    };
    assert_eq!(duel.drones().into_iter().filter(has_fired).count(), 6);
}

#[test]
fn the_bastions_shield_has_one_gap_astern() {
    let health_lost = [[0.0, 90.0], [90.0, 0.0], [-90.0, -40.0], [0.0, -90.0]].map(|at| {
        let mut duel = Duel::with_moored_warden(7, "fly-7", at);
        duel.shoot(2.0);
        duel.health_lost(duel.warden)
    });
    assert!(health_lost[..3] == [0.0; 3] && health_lost[3] > 300.0, "{health_lost:?}");
}

#[test]
fn the_hydra_grows_back_what_is_shot_off() {
    let mut duel = Duel::with_moored_warden(8, "fly-10", [90.0, 10.0]);
    let events = duel.shoot(3.0);
    assert!(count(&events, |event| matches!(event, Event::PartDestroyed { .. })) >= 3);
    duel.arena.take_helm(duel.rival, Default::default());
    duel.run(30.0);
    assert_eq!(duel.health_lost(duel.warden), 0.0);
}

#[test]
fn the_anglers_lances_drag_a_ship_toward_it() {
    let mut duel = Duel::with(9, "warden-7", [0.0, 140.0], |_, _| {});
    duel.run(1.5);
    assert!(
        duel.vessel(duel.rival).motion().velocity.y < -15.0,
        "{}",
        duel.vessel(duel.rival).motion().velocity
    );
}

#[test]
fn the_cantor_sings_three_songs_by_turns_and_the_two_wardens_before_it_one_each() {
    let songs = |tier| {
        let mut duel = Duel::with(tier, "warden-7", [0.0, 110.0], |warden, rival| {
            (warden.unlimited, rival.invulnerable) = (true, true)
        });
        let sung = duel.run(60.0).into_iter().filter_map(|event| {
            if let Event::SongSung { song, .. } = event { Some(song.to_string()) } else { None }
        });
        Vec::from_iter(sung.collect::<std::collections::BTreeSet<_>>())
    };
    assert_eq!([songs(8), songs(9)], [["me-hull-mend"], ["foes-engines-hush"]]);
    assert_eq!(songs(10), ["foes-hull-burn", "foes-weapons-hush", "me-weapons-surge"]);
}

#[test]
fn each_tier_has_ships_of_its_own_that_rise_in_value_and_a_hulk_pays_least() {
    let value = |family: &str, tier: u32| stock(&format!("{family}-{tier}")).value();
    for tier in 1..=10 {
        assert!(
            ["hulk", "fly", "hawk", "vulture", "warden"]
                .map(|family| value(family, tier))
                .is_sorted(),
            "tier {tier}"
        );
        assert!(
            tier == 1
                || ["hulk", "fly", "hawk", "vulture", "warden"].iter().all(|family| value(
                    family, tier
                ) > value(
                    family,
                    tier - 1
                )),
            "tier {tier}"
        );
    }
    assert!(stock("hawk-10").parts().len() > 200);
}
