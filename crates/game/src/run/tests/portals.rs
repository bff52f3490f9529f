//! Systems, portals, hunters and Wardens.

use hullsong_galaxy::BridgeKind;
use hullsong_starsystem::{Population, roster};

use super::*;

fn warp_to_warden(test: &mut TestRun, tier: usize) {
    let (gate, _) = test.galaxy().tier_gates().nth(tier - 1).unwrap();
    test.warp(gate);
}

#[test]
fn each_system_holds_what_the_map_said_in_one_field_and_out_of_range() {
    let mut test = TestRun::without_encounters();
    let galaxy = test.galaxy();
    let mut designs = BTreeSet::new();
    for &square in galaxy.route_to_centre()[1..].iter().filter(|&&square| square != CENTRE) {
        let on_map = test.run().map().population(square).unwrap();
        test.warp(square);
        let system = test.run().system();
        assert_eq!(
            (test.enemy_count() + system.reserve_count(), system.hulks_near().count()),
            (on_map.enemies, 3)
        );
        for other in test.0.arena.vessels().iter().filter(|other| other.id() != test.vessel().id())
        {
            let range_m = other.motion().position.length() - other.ship().mass().radius_m;
            assert!((12.5..50.0).contains(&(range_m / test.0.arena.ps())), "{range_m}");
            designs.insert(rmp_serde::to_vec(other.ship().layout().design()).unwrap());
        }
        let kinds: BTreeSet<_> = system.bridges().iter().map(|bridge| bridge.kind).collect();
        assert!(system.portals().map(|(kind, _)| kind).eq(kinds));
        for Bridge { to, .. } in system.bridges().iter().flat_map(|next| galaxy.bridges(next.to)) {
            assert_eq!(test.run().map().has_shop(to), Some(galaxy.has_shop(to)));
        }
    }
    assert!(designs.len() > 120, "fleets are varied: {}", designs.len());
}

#[test]
fn a_kill_pays_a_tenth_and_stays_dead() {
    let mut test = TestRun::new();
    let home = test.square();
    let hulk = test.run().system().hulks_near().next().unwrap();
    let bounty = Pixels::new(hulk.ship().layout().value().count() / 10);
    let expected = test.run().player().pixels() + bounty;
    test.kill(vec![hulk.id()]);
    assert_eq!(test.run().player().pixels(), expected);
    test.kill_enemies();
    test.jump().unwrap();
    test.warp(home);
    let left = test.run().map().population(home).unwrap();
    assert_eq!((left.enemies, left.hulks), (0, 2));
    assert_eq!(test.0.arena.vessels().len(), 4, "the ship, the shop and two hulks");
}

#[test]
fn a_portal_opens_quickly_for_a_fare_that_grows_with_its_kind() {
    let mut test = TestRun::new();
    test.kill_enemies();
    let bridge = test.run().map().next_bridge().unwrap();
    let fare = |kind| test.run().travel().portal_fare(Bridge { kind, ..bridge });
    assert!(BridgeKind::ALL.is_sorted_by(|&shorter, &longer| fare(shorter) < fare(longer)));
    let expected = test.held(Resource::Electricity) - fare(bridge.kind);
    assert_eq!(test.order(Order::Jump(bridge.to)), Err(Refusal::NotAtThePortal));
    assert!(test.jump().unwrap() < 2.0 && test.square() == bridge.to);
    assert_eq!(test.held(Resource::Electricity), expected);
}

#[test]
fn a_portal_takes_8_s_under_threat() {
    let mut test = TestRun::new();
    let bridge = test.go_to_portal();
    test.make_invulnerable();
    let fly = test.first_enemy().id();
    test.edit_arena(|arena, player| arena.provoke(fly, player));
    test.wait(5.0);
    assert_eq!(test.order(Order::Repair), Err(Refusal::Alerted));
    test.order(Order::Jump(bridge.to)).unwrap();
    assert!(!test.wait(7.95).contains(&RunEvent::Jumped));
    assert!(test.wait(0.1).contains(&RunEvent::Jumped));
}

#[test]
fn the_core_charges_a_portal_and_nothing_else_once_no_enemy_is_left() {
    let mut test = TestRun::new();
    test.refit(vec![Placement::new("core", [0, 0], Facing::Up)]).unwrap();
    let most = Supplies::of(Resource::Electricity, Amount::from_thousandths(400));
    test.edit_arena(|arena, player| arena.take_supplies(player, most));
    assert!(matches!(test.jump(), Err(Refusal::NoElectricity(_))));
    test.kill_enemies();
    test.drain_stores();
    assert!((10.0..=20.0).contains(&test.jump().unwrap()));
    assert!(test.ship().stores().level(Resource::Electricity) <= 0.25);
}

#[test]
fn a_warden_shuts_one_bridge_repairs_when_the_player_does_and_leaves_a_choice_of_three() {
    let mut test = TestRun::new();
    warp_to_warden(&mut test, 1);
    let system = test.run().system();
    assert_eq!(system.bridges().iter().filter(|&&bridge| system.is_shut(bridge)).count(), 1);
    assert_eq!(test.jump(), Err(Refusal::BridgeShut));

    test.put_at(Vec2::ZERO);
    let warden = test.first_enemy().id();
    let mut dented = test.first_enemy().ship().clone();
    dented.damage_part(0, 5.0);
    test.0.arena.refit(warden, dented);
    test.damage("hull", 5.0);
    test.order(Order::Repair).unwrap();
    assert!(test.0.arena.vessel(warden).unwrap().ship().damaged_parts().is_empty());

    assert!(test.kill_enemies().contains(&RunEvent::WardenDestroyed(1)));
    let spoils = test.run().spoils().to_vec();
    let owns = |test: &TestRun, kind: &str| test.run().player().blueprints().has(kind);
    assert!(spoils.len() == 3 && !spoils.iter().any(|kind| owns(&test, kind)));
    let is_gun = test.run().content().catalogue().get(&spoils[1]).unwrap().machines.gun.is_some();
    assert!(spoils[0] == "large-core" && is_gun, "{spoils:?}");
    assert_eq!(test.order(Order::TakeSpoil(spoils[1].clone())), Ok(0));
    assert_eq!(test.order(Order::TakeSpoil(spoils[0].clone())), Err(Refusal::NotOnOffer));
    test.jump().unwrap();
    assert!(test.run().system().tier() == 2 && owns(&test, &spoils[1]));
}

#[test]
fn skipped_wardens_join_the_tenth_whose_death_wins_a_run_that_goes_on() {
    let mut test = TestRun::new();
    for tier in [1, 4] {
        warp_to_warden(&mut test, tier);
        test.kill_enemies();
    }
    test.warp(CENTRE);
    let population = test.run().map().population(CENTRE).unwrap();
    assert_eq!((population.enemies, population.wardens), (10, 8));
    assert!(test.run().system().warden_tiers().eq([10, 2, 3, 5, 6, 7, 8, 9]));
    assert!(test.run().map().guarded_gates().eq([CENTRE]));

    test.make_invulnerable();
    let is_last = |enemy: &&Vessel| enemy.ship().layout().design().name() == "Cantor";
    let last = test.run().system().enemies_near().find(is_last).unwrap();
    assert!(test.kill(vec![last.id()]).contains(&RunEvent::Won));
    test.wait(5.0);
    assert_eq!((test.run().stats().outcome(), test.enemy_count()), (Some(Outcome::Won), 0));
    test.order(Order::SetCourse(test.run().system().bridges()[0].to)).unwrap();
    assert!(test.jump().is_ok() && test.square() != CENTRE);
}

#[test]
fn after_six_systems_of_a_tier_hunters_take_the_place_of_locals_and_follow() {
    let mut test = TestRun::without_encounters();
    let hunters = test.systems_of_tier_3(7).into_iter().map(|square| {
        test.warp(square);
        let population = test.run().map().population(square).unwrap();
        assert_eq!(population.enemies, Population::of(&roster(&test.galaxy(), square)).enemies);
        population.hunters
    });
    assert_eq!(hunters.collect::<Vec<_>>(), [0, 0, 0, 0, 0, 0, 1]);
    let residents = test.run().map().residents_here();
    let hunter = *residents.iter().find(|resident| resident.is_hunter).unwrap();
    assert_eq!(hunter.tier, 4);

    test.make_invulnerable();
    test.jump().unwrap();
    assert!(test.run().map().residents_here().contains(&hunter));
    assert!(test.wait(7.0).contains(&RunEvent::Hunted));
}

#[test]
fn ships_left_far_behind_wait_outside_the_arena_and_are_there_on_return() {
    let mut test = TestRun::new();
    let portal_to_shop = |system: SystemView| {
        let ((shop, _), (_, portal)) = system.dock().zip(system.portals().next()).unwrap();
        shop - portal
    };
    let before = portal_to_shop(test.run().system());
    let ships = test.0.arena.vessels().len();
    test.put_at(Vec2::new(90_000.0, 0.0));
    assert!(test.wait(1.0).iter().any(|event| matches!(event, RunEvent::OriginMoved(_))));
    assert!(test.0.arena.vessels().len() == 1 && test.motion().position.length() < 1024.0);
    test.go_to_portal();
    test.wait(1.0);
    assert_eq!(test.0.arena.vessels().len(), ships);
    assert!(portal_to_shop(test.run().system()).distance(before) < 0.01);
}

#[test]
fn the_portal_time_and_the_risk_of_pursuit_that_screens_show_follow_research() {
    let mut test = TestRun::new();
    let opening_s = |test: &TestRun| test.run().travel().portal_opening_s(crate::PortalPower::Core);
    let can_be_pursued = |test: &TestRun| test.run().travel().can_be_pursued(crate::Way::Stargate);
    assert!(opening_s(&test).round() == 16.0 && can_be_pursued(&test));
    test.learn_technology("slipways");
    test.learn_technology("narrow-beam");
    assert!(opening_s(&test).round() == 8.0 && !can_be_pursued(&test));
}

#[test]
fn any_portal_opens_any_bridge_once_no_enemy_is_left() {
    let mut test = TestRun::without_encounters();
    let galaxy = test.galaxy();
    let has_two_portals = |&&square: &&Square| {
        let kinds =
            BTreeSet::from_iter(galaxy.bridges(square).into_iter().map(|bridge| bridge.kind));
        kinds.len() > 1 && !galaxy.is_tier_gate(square)
    };
    test.warp(*galaxy.route_to_centre().iter().find(has_two_portals).unwrap());
    let own = test.go_to_portal();
    let other =
        *test.run().system().bridges().iter().find(|bridge| bridge.kind != own.kind).unwrap();
    assert_eq!(test.run().check(&Order::Jump(other.to)), Err(Refusal::NotAtThePortal));
    test.kill_enemies();
    test.go_to_portal();
    test.order(Order::Jump(other.to)).unwrap();
    test.wait(3.0);
    assert_eq!(test.square(), other.to);
}

#[test]
fn hunters_come_in_the_first_new_system_after_their_clock_has_run_down() {
    let mut test = TestRun::without_encounters();
    for square in test.systems_of_tier_3(7) {
        let is_due = test.run().map().systems_before_hunters(3) == Some(0);
        test.warp(square);
        assert_eq!(test.run().map().population(square).unwrap().hunters > 0, is_due);
    }
    assert_eq!(test.run().map().systems_before_hunters(3), Some(0));
}
