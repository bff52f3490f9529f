//! The feats that unlock motifs, and research as a run does it.

use hullsong_content::{Benefit, Boon};
use hullsong_research::RuleSet;
use hullsong_ship::{How, Motif, Song, What, Who};

use super::*;

const SURGE: Song = Song::new(Who::Me, What::Weapons, How::Surge);

impl Trip {
    fn rank(&self, feat: Feat) -> u8 {
        let voice = self.0.view().player().expect("it lives").voice();
        feat.motifs().map(|it| voice.repertoire().rank(it)).min().expect("it has a motif")
    }

    /// Systems of a tier that have no Warden.
    fn systems_of(&self, tier: u32) -> Vec<Square> {
        let galaxy = self.run().galaxy();
        let near = galaxy.systems_in(hullsong_galaxy::Area::new(
            galaxy.home().at() - 200,
            glam::UVec2::splat(400),
        ));
        near.filter(|&it| galaxy.tier(it) == tier && !galaxy.road().contains(&it)).take(8).collect()
    }

    pub(super) fn learn(&mut self, id: &str) {
        self.turn(|turn| {
            turn.run.research.give(CONTENT.technologies(), id);
            turn.reap(id);
        });
    }

    /// Changes the first enemy's ship, after the player has hit it.
    fn maim(&mut self, change: impl FnOnce(&mut Ship)) {
        let enemy = self.run().enemies_near().next().expect("there is one");
        let (id, mut ship) = (enemy.id(), enemy.ship().clone());
        change(&mut ship);
        self.turn(|turn| {
            turn.arena.scuttle(id, turn.run.player);
            turn.arena.refit(id, ship);
        });
        self.wait(0.5);
    }
}

#[test]
fn the_first_kill_gives_one_song_and_a_kill_in_a_higher_tier_a_rank() {
    let mut trip = Trip::new();
    assert!(Motif::all().all(|it| trip.run().repertoire().rank(it) == 0));
    trip.step(&[Command::Sing(SURGE)]);
    assert!(trip.wait(1.0).is_empty() && trip.ship().spells().is_empty());
    assert!(trip.clear().contains(&News::Mastered(Feat::Kill, 1)));
    assert!(Motif::all().filter(|&it| trip.run().repertoire().rank(it) > 0).eq(SURGE.motifs()));
    trip.step(&SURGE.0.map(Command::Note));
    assert!(trip.ship().is_under(What::Weapons, How::Surge));
    for square in trip.systems_of(3).into_iter().take(2) {
        trip.warp(square);
        trip.clear();
        assert_eq!(trip.rank(Feat::Kill), 2);
    }
    assert_eq!(trip.0.view().player().unwrap().voice().last_song(), Some(SURGE));
}

#[test]
fn a_warden_ten_hulks_and_a_narrow_win_each_unlock_their_motif() {
    let mut trip = Trip::new();
    for (square, mined) in trip.systems_of(3).into_iter().zip([3, 6, 9, 12]) {
        trip.warp(square);
        trip.kill(
            trip.0
                .arena
                .vessels()
                .iter()
                .filter(|it| it.ship().layout().is_hulk())
                .map(|it| it.id())
                .collect(),
        );
        assert_eq!((trip.rank(Feat::Mining), trip.rank(Feat::Kill)), (u8::from(mined >= 10), 0));
    }
    trip.clear();
    assert_eq!([Feat::Warden, Feat::NarrowWin].map(|it| trip.rank(it)), [0, 0]);
    let (gate, _) = trip.run().galaxy().gates().next().unwrap();
    trip.warp(gate);
    trip.alter(|it| {
        let is_inert =
            |ship: &Ship, part: usize| ship.layout().parts()[part].machines().explosive.is_none();
        let outer: Vec<_> = it
            .ship
            .layout()
            .outward()
            .into_iter()
            .filter(|&part| is_inert(&it.ship, part))
            .skip(8)
            .collect();
        outer.into_iter().for_each(|part| it.ship.hurt(part, 1e9));
    });
    trip.step(&[]);
    trip.clear();
    assert_eq!([Feat::Warden, Feat::NarrowWin].map(|it| trip.rank(it)), [1, 1]);
}

#[test]
fn shooting_off_every_thruster_and_melting_a_core_each_unlock_their_motif() {
    let mut trip = Trip::new();
    for spared in [1, 0] {
        trip.maim(|ship| {
            let is_thruster = |&it: &usize| ship.layout().parts()[it].machines().rocket.is_some();
            let thrusters: Vec<_> =
                ship.layout().outward().into_iter().filter(is_thruster).collect();
            thrusters.into_iter().skip(spared).for_each(|it| ship.hurt(it, 1e9));
        });
        assert_eq!(trip.rank(Feat::Crippling), u8::from(spared == 0));
    }
    assert_eq!(trip.rank(Feat::Melting), 0);
    trip.maim(|ship| ship.add_heat(ship.layout().core().unwrap(), 1e4, &CONTENT.rules().ships()));
    assert_eq!(trip.rank(Feat::Melting), 1);
}

#[test]
fn leaving_enemies_unalerted_unlocks_hush_but_leaving_an_empty_system_does_not() {
    for is_cleared in [true, false] {
        let mut trip = Trip::new();
        let enemies: Vec<_> = trip.run().enemies_near().map(|it| it.id()).collect();
        // A pilot who sleeps sees nothing.
        enemies
            .iter()
            .for_each(|&it| trip.0.arena.enlist(it, crate::ENEMY_TEAM, Default::default()));
        trip.kill(enemies.into_iter().filter(|_| is_cleared).collect());
        trip.jump().unwrap();
        assert_eq!(trip.rank(Feat::Stealth), u8::from(!is_cleared));
    }
}

#[test]
fn a_kill_by_a_drone_unlocks_stores() {
    let mut trip = Trip::new();
    let carrier = Ship::new(CONTENT.stock_ship("example-missile").unwrap().clone());
    let fly = trip.run().enemies_near().next().unwrap();
    let (id, at) = (fly.id(), fly.motion().position);
    trip.0.arena.enlist(id, crate::ENEMY_TEAM, Default::default());
    trip.0.arena.set_fragility(id, 100.0);
    trip.alter(|it| {
        (it.ship, it.motion) = (carrier, hullsong_pilot::Motion::at_rest(at - Vec2::Y * 50.0, 0.0))
    });
    let mut helm = Helm::default();
    helm.buttons[0] = true;
    trip.step(&[Command::Helm(helm)]);
    assert!(trip.wait(6.0).contains(&News::Mastered(Feat::DroneKill, 1)));
}

#[test]
fn clearing_a_system_is_a_turn_at_most_six_times_in_a_tier() {
    let mut trip = Trip::new();
    let turns = trip.systems_of(3).into_iter().map(|square| {
        trip.warp(square);
        trip.clear().iter().filter(|it| matches!(it, News::Researched(_))).count()
    });
    assert_eq!(turns.collect::<Vec<_>>(), [1, 1, 1, 1, 1, 1, 0, 0]);
    assert!(trip.run().research().learnt().count() >= 3);
}

#[test]
fn labs_add_points_and_the_spread_decides_what_is_learnt() {
    let mut trip = Trip::at_the_shop(1000);
    trip.turn(|turn| turn.learn("lab"));
    let bare = trip.run().research_report().available;
    trip.order(trip.adding(&["lab", "lab"])).unwrap();
    assert_eq!((bare, trip.run().research_report().available), (4, 8));
    assert!(matches!(
        trip.order(Order::Research([("fine-focus".into(), 9)].into())),
        Err(Refusal::Spread(_))
    ));
    trip.order(Order::Research([("fine-focus".into(), 8)].into())).unwrap();
    trip.warp(trip.systems_of(3)[0]);
    assert!(trip.clear().contains(&News::Researched(vec!["fine-focus".into()])));

    for (&rules, available) in RuleSet::ALL.iter().zip([4, 1, 100]) {
        assert_eq!(
            Trip(Trip::new().0.researching_by(rules)).run().research_report().available,
            available
        );
    }
}

#[test]
fn what_is_learnt_stays_through_a_refit_a_jump_a_save_and_a_return() {
    let mut trip = Trip::at_the_shop(100);
    let core = |trip: &Trip| trip.ship().resistance(trip.ship().layout().core().unwrap());
    let wanted = 1.3 * core(&trip);
    trip.order(Order::SetMatter).unwrap();
    trip.learn("core-casing");
    let steps: [fn(&mut Trip); 4] = [
        |trip| _ = trip.order(trip.adding(&["hull"])).unwrap(),
        |trip| _ = trip.jump().unwrap(),
        |trip| trip.0 = Game::load(CONTENT.clone(), trip.0.save()).unwrap(),
        |trip| _ = trip.order(Order::TriggerMatter(0)).unwrap(),
    ];
    for step in steps {
        step(&mut trip);
        assert!((core(&trip) - wanted).abs() < 0.01 && trip.ship().hurt_parts().is_empty());
    }
}

/// A song's cost, wait, length and reach; a toll; a portal's speed; the points; what is seen; the
/// matter; and what is known.
fn readings(mut trip: Trip) -> [f32; 10] {
    let (run, full) = (trip.run(), trip.ship().stores().held()[Resource::Electricity]);
    let known =
        CONTENT.technologies().technologies().iter().filter(|it| run.research().knows(it)).count();
    let [points, seen, matter] = [
        run.research_report().available as f32,
        run.seen().count() as f32,
        run.matter().unwrap().units(),
    ];
    trip.step(&SURGE.0.map(Command::Note));
    let (cost, wait) = (
        full - trip.ship().stores().held()[Resource::Electricity],
        trip.0.view().player().unwrap().voice().cooldown_s(),
    );
    let (length, reach) =
        (trip.ship().spells()[0].left_s(), trip.0.arena.spreading_rings()[0].radius_m());
    trip.wait(9.0);
    // Full batteries take in nothing else on the way.
    trip.alter(|it| it.ship.take_on(it.ship.stores().capacity()));
    let before = trip.ship().stores().held()[Resource::Electricity];
    let speed = 1.0 / trip.jump().unwrap();
    let toll = before - trip.ship().stores().held()[Resource::Electricity];
    [cost.units(), wait, length, reach, toll.units(), speed, points, seen, matter, known as f32]
}

#[test]
fn each_technology_that_changes_songs_travel_or_research_does_so_by_what_it_says() {
    let start = || {
        let mut trip = Trip::at_the_shop(5000);
        trip.turn(|turn| turn.learn("lab"));
        trip.order(trip.adding(&["lab"; 28])).unwrap();
        trip.go_to_portal();
        trip
    };
    let plain = readings(start());
    for technology in CONTENT
        .technologies()
        .technologies()
        .iter()
        // Those that open a way to travel are tried with that way.
        .filter(|it| {
            !matches!(
                it.provides[0],
                Boon::Parts(_) | Boon::Sounding | Boon::PlusMinus | Boon::NarrowBeam
            )
        })
    {
        let mut trip = start();
        trip.learn(&technology.id);
        let learnt = readings(trip);
        let factors = match technology.provides[0] {
            Boon::Songs(it) => vec![(0, it.cost), (1, it.cooldown), (2, it.length), (3, it.reach)],
            Boon::Tolls(factor) => vec![(4, factor)],
            Boon::Portals(factor) => vec![(5, factor)],
            Boon::Insight(factor) => vec![(6, factor)],
            _ => vec![(7, (learnt[7] / plain[7]).max(1.2))],
        };
        for (index, factor) in factors {
            assert!(
                (learnt[index] / plain[index] - factor).abs() < 0.04,
                "{}: {learnt:?} {plain:?}",
                technology.id
            );
        }
        for benefit in &technology.benefits {
            match benefit {
                Benefit::Matter(amount) => assert_eq!(learnt[8], plain[8] + amount.units()),
                _ => assert_eq!(learnt[9] as usize, CONTENT.technologies().technologies().len()),
            }
        }
    }
}
