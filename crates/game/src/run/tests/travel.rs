//! Systems, portals, hunters and Wardens.

use super::*;

fn gate(trip: &Trip, tier: usize) -> Square {
    trip.run().galaxy().gates().nth(tier - 1).expect("there are ten").0
}

#[test]
fn each_system_holds_what_the_map_said_in_one_field_and_out_of_range() {
    let mut trip = Trip::undisturbed();
    let mut designs = std::collections::BTreeSet::new();
    for square in trip.run().galaxy().road().to_vec().into_iter().skip(1).filter(|&it| it != CENTRE)
    {
        let foretold = trip.run().outlook(square).unwrap();
        trip.warp(square);
        let (run, arena) = (trip.run(), &trip.0.arena);
        let hulks = arena.vessels().iter().filter(|it| it.ship().layout().is_hulk()).count();
        assert_eq!((run.enemies_near().count(), hulks), (foretold.enemies, 3));
        for other in arena.vessels().iter().filter(|it| it.id() != run.run.player) {
            let range_ps =
                (other.motion().position.length() - other.ship().mass().radius_m) / arena.ps();
            assert!((12.5..50.0).contains(&range_ps), "{range_ps}");
            designs.insert(rmp_serde::to_vec(other.ship().layout().design()).unwrap());
        }
        let kinds: std::collections::BTreeSet<_> = run.bridges().iter().map(|it| it.kind).collect();
        assert!(run.portals().map(|it| it.0).eq(kinds));
        let two_jumps = run.bridges().iter().flat_map(|it| run.galaxy().bridges(it.to));
        assert!(
            two_jumps
                .into_iter()
                .all(|it| run.has_shop(it.to) == Some(run.galaxy().has_shop(it.to)))
        );
    }
    assert!(designs.len() > 120, "fleets are varied: {}", designs.len());
}

#[test]
fn a_kill_pays_a_tenth_and_stays_dead() {
    let mut trip = Trip::new();
    let (home, before) = (trip.run().at(), trip.run().pixels());
    let hulk = trip.0.arena.vessels().iter().find(|it| it.ship().layout().is_hulk()).unwrap();
    let value = hulk.ship().layout().value().count();
    trip.kill(vec![hulk.id()]);
    assert_eq!(trip.run().pixels(), before + Pixels::new(value / 10));
    trip.clear();
    trip.jump().unwrap();
    trip.warp(home);
    assert_eq!(trip.run().outlook(home).map(|it| (it.enemies, it.hulks)), Some((0, 2)));
    assert_eq!(trip.0.arena.vessels().len(), 4, "the ship, the shop and two hulks");
}

#[test]
fn a_portal_is_quick_when_paid_takes_8_s_under_threat_and_is_charged_by_the_core_in_peace() {
    let mut calm = Trip::new();
    calm.clear();
    let (bridge, full) =
        (calm.run().next_bridge().unwrap(), calm.ship().stores().held()[Resource::Electricity]);
    assert_eq!(calm.order(Order::Jump(bridge.to)), Err(Refusal::NotAtThePortal));
    assert!(calm.jump().unwrap() < 2.0 && calm.run().at() == bridge.to);
    assert_eq!(calm.ship().stores().held()[Resource::Electricity], full - calm.run().toll(bridge));
    assert!(
        hullsong_galaxy::BridgeKind::ALL
            .is_sorted_by(|a, b| CONTENT.run().toll(*a) < CONTENT.run().toll(*b))
    );

    let mut hunted = Trip::new();
    hunted.go_to_portal();
    hunted.alter(|it| it.invulnerable = true);
    let fly = hunted.run().enemies_near().next().unwrap().id();
    hunted.turn(|turn| turn.arena.set_on(fly, turn.run.player));
    hunted.wait(5.0);
    assert_eq!(hunted.order(Order::Repair), Err(Refusal::Alerted));
    hunted.order(Order::Jump(bridge.to)).unwrap();
    assert!(!hunted.wait(7.95).contains(&News::Jumped) && hunted.wait(0.1).contains(&News::Jumped));

    let mut flat = Trip::new();
    let core = Design::new("Core", vec![Placement::new("core", [0, 0], Facing::Up)], Vec::new());
    flat.order(Order::Refit(Arc::new(core))).unwrap();
    flat.alter(|it| {
        _ = it.ship.pay(Supplies::of(Resource::Electricity, Amount::from_thousandths(400)))
    });
    assert!(matches!(flat.jump(), Err(Refusal::NoElectricity(_))));
    flat.clear();
    flat.alter(|it| _ = it.ship.pay(it.ship.stores().held()));
    assert!((10.0..=20.0).contains(&flat.jump().unwrap()));
    assert!(
        flat.ship().stores().level(Resource::Electricity) <= 0.25,
        "that charge is good for nothing else"
    );
}

#[test]
fn a_warden_shuts_one_bridge_repairs_when_the_player_does_and_leaves_a_choice_of_three() {
    let mut trip = Trip::new();
    trip.warp(gate(&trip, 1));
    assert_eq!(trip.run().bridges().iter().filter(|&&it| trip.run().is_shut(it)).count(), 1);
    assert_eq!(trip.jump(), Err(Refusal::Shut));

    trip.put_at(Vec2::ZERO);
    let warden = trip.run().enemies_near().next().unwrap();
    let (id, mut dented) = (warden.id(), warden.ship().clone());
    dented.hurt(0, 5.0);
    trip.0.arena.refit(id, dented);
    trip.hurt("hull", 5.0);
    trip.order(Order::Repair).unwrap();
    assert!(trip.0.arena.vessel(id).unwrap().ship().hurt_parts().is_empty());

    assert!(trip.clear().contains(&News::WardenFell));
    let spoils = trip.run().spoils().to_vec();
    assert!(spoils.len() == 3 && spoils.iter().all(|it| !trip.run().blueprints().has(it)));
    assert_eq!(trip.order(Order::TakeSpoil(spoils[1].clone())), Ok(0));
    assert_eq!(trip.order(Order::TakeSpoil(spoils[0].clone())), Err(Refusal::NotOnOffer));
    trip.jump().unwrap();
    assert!(trip.run().tier() == 2 && trip.run().blueprints().has(&spoils[1]));
}

#[test]
fn skipped_wardens_join_the_tenth_whose_death_wins_a_run_that_goes_on() {
    let mut trip = Trip::new();
    for tier in [1, 4] {
        trip.warp(gate(&trip, tier));
        trip.clear();
    }
    trip.warp(CENTRE);
    let outlook = trip.run().outlook(CENTRE).unwrap();
    assert_eq!((outlook.enemies, outlook.wardens), (10, 8));
    assert!(
        trip.run().warden_tiers().eq([10, 2, 3, 5, 6, 7, 8, 9])
            && trip.run().guarded_gates().eq([CENTRE])
    );

    trip.alter(|it| it.invulnerable = true);
    let last = trip
        .run()
        .enemies_near()
        .find(|it| it.ship().layout().design().name() == "Cantor")
        .unwrap();
    assert!(trip.kill(vec![last.id()]).contains(&News::Won));
    trip.wait(5.0);
    assert_eq!(
        (trip.run().record().outcome(), trip.run().enemies_near().count()),
        (Some(Outcome::Won), 0)
    );
    trip.order(Order::SetCourse(trip.run().bridges()[0].to)).unwrap();
    assert!(trip.jump().is_ok() && trip.run().at() != CENTRE);
}

#[test]
fn after_six_systems_of_a_tier_hunters_take_the_place_of_locals_and_follow() {
    let mut trip = Trip::new();
    let galaxy = trip.run().galaxy().clone();
    let near = galaxy
        .systems_in(hullsong_galaxy::Area::new(galaxy.home().at() - 200, glam::UVec2::splat(400)));
    let systems: Vec<_> =
        near.filter(|&it| galaxy.tier(it) == 3 && !galaxy.road().contains(&it)).take(7).collect();
    let hunters = systems.iter().map(|&square| {
        trip.warp(square);
        let outlook = trip.run().outlook(square).unwrap();
        assert_eq!(outlook.enemies, Outlook::untouched(&galaxy, square, &CONTENT).0.enemies);
        outlook.hunters
    });
    assert_eq!(hunters.collect::<Vec<_>>(), [0, 0, 0, 0, 0, 0, 1]);
    let hunter = *trip
        .turn(|turn| turn.run.memory().residents.clone())
        .iter()
        .find(|it| it.is_hunter)
        .unwrap();
    assert_eq!(hunter.tier, 4);

    trip.alter(|it| it.invulnerable = true);
    trip.jump().unwrap();
    assert!(trip.turn(|turn| turn.run.memory().residents.contains(&hunter)));
    assert!(trip.wait(7.0).contains(&News::Hunted));
}

#[test]
fn ships_left_far_behind_wait_outside_the_arena_and_are_there_on_return() {
    let mut trip = Trip::new();
    let apart = |trip: &Trip| trip.run().dock().unwrap().0 - trip.run().portals().next().unwrap().1;
    let (before, ships) = (apart(&trip), trip.0.arena.vessels().len());
    trip.put_at(Vec2::new(90_000.0, 0.0));
    assert!(trip.wait(1.0).iter().any(|it| matches!(it, News::OriginMoved(_))));
    assert!(
        trip.0.arena.vessels().len() == 1
            && trip.0.arena.vessels()[0].motion().position.length() < 1024.0
    );
    trip.go_to_portal();
    trip.wait(1.0);
    assert!(trip.0.arena.vessels().len() == ships && apart(&trip).distance(before) < 0.01);
}
