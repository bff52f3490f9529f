//! The eight kinds of system: what wins each, what loses it, and what it pays.

use hullsong_starsystem::{Mission, roster};

use super::*;

impl TestRun {
    /// A run whose ship cannot be hurt, on its first visit to a system of tier 3 with this `mission`
    /// and at least two enemies.
    fn on_mission(mission: Mission) -> Self {
        let mut test = Self::new();
        let galaxy = test.galaxy();
        let fits = |&square: &Square| {
            let residents = roster(&galaxy, square);
            Mission::of(&galaxy, square, &residents) == Some(mission)
                && residents.iter().filter(|resident| resident.is_enemy()).count() >= 2
        };
        test.warp(test.systems_of_tier_3(400).into_iter().find(fits).unwrap());
        test.make_invulnerable();
        assert_eq!(test.run().missions().active(), Some(mission));
        test
    }

    fn visit_marker(&mut self) -> Vec<RunEvent> {
        let marker = self.run().missions().markers().next().unwrap();
        self.put_at(marker);
        self.step(&[])
    }

    fn enemies_left(&self) -> usize {
        self.run().map().population(self.square()).unwrap().enemies
    }
}

fn result(events: &[RunEvent]) -> Option<MissionResult> {
    events.iter().find_map(|event| match event {
        &RunEvent::MissionEnded(_, result) => Some(result),
        _ => None,
    })
}

#[test]
fn every_mission_is_common_and_a_portal_foretells_the_one_that_waits() {
    let mut test = TestRun::new();
    let galaxy = test.galaxy();
    let systems = test.systems_of_tier_3(400);
    for mission in Mission::ALL {
        let has_it = |&&square: &&Square| {
            Mission::of(&galaxy, square, &roster(&galaxy, square)) == Some(mission)
        };
        let share = systems.iter().filter(has_it).count() as f32 / systems.len() as f32;
        assert!((0.02..0.25).contains(&share), "{mission:?} is in {share} of systems");
    }
    assert_eq!(test.run().missions().active(), None);
    test.kill_enemies();
    let next = test.run().map().next_bridge().unwrap().to;
    let foretold = test.run().missions().waiting_in(next);
    test.jump().unwrap();
    assert!(foretold.is_some());
    assert_eq!(test.run().missions().active(), foretold);
    test.warp(next);
    assert_eq!(test.run().missions().active(), None, "a second visit has no mission");
}

#[test]
fn no_mission_starts_the_ship_in_range_of_an_enemy_and_each_survives_a_save() {
    for mission in Mission::ALL {
        let mut test = TestRun::on_mission(mission);
        let ps = test.0.view().arena().ps();
        for enemy in test.run().system().enemies_near() {
            assert!(enemy.motion().position.distance(test.motion().position) >= 13.0 * ps);
        }
        let mut resumed = test.reloaded();
        resumed.wait(0.5);
        test.wait(0.5);
        assert_eq!(resumed.0.state_hash(), test.0.state_hash(), "{mission:?}");
    }
}

#[test]
fn an_ambush_attacks_from_both_sides_and_pays_once_it_is_beaten() {
    let mut test = TestRun::on_mission(Mission::Ambush);
    let own = test.motion();
    let is_ahead = |enemy: &Vessel| own.nose().dot(enemy.motion().position - own.position) > 0.0;
    let sides = BTreeSet::from_iter(test.run().system().enemies_near().map(is_ahead));
    assert_eq!(sides.len(), 2);
    test.wait(4.0);
    assert!(test.run().system().enemies_near().all(|enemy| enemy.pilot().target().is_some()));
    let pay = test.run().system().bounties(6.0);
    assert!(test.kill_enemies().contains(&RunEvent::PixelsGained(pay)));
}

#[test]
fn a_blockade_shuts_the_portals_until_the_ship_has_stayed_by_the_jammer() {
    let mut test = TestRun::on_mission(Mission::Blockade);
    test.kill_enemies();
    assert_eq!(test.jump(), Err(Refusal::Jammed));
    assert_eq!(test.order(Order::FollowLead), Err(Refusal::Jammed));
    let learnt = |test: &TestRun| test.run().research().state().learnt().count();
    let before = learnt(&test);
    test.visit_marker();
    assert_eq!(result(&test.wait(JAMMER_HOLD_S - 1.0)), None);
    assert_eq!(result(&test.wait(1.5)), Some(MissionResult::Won(Prize::Technology)));
    assert_eq!(learnt(&test), before + 1);
    assert!(test.jump().is_ok());
}

#[test]
fn a_freighter_that_is_left_alone_crosses_the_field_and_pays() {
    let mut test = TestRun::on_mission(Mission::Escort);
    for enemy in Vec::from_iter(test.run().system().enemies_near().map(Vessel::id)) {
        test.edit_arena(|arena, _| {
            arena.change_team(enemy, hullsong_pilot::Team::NEUTRAL, Default::default())
        });
    }
    assert_eq!(result(&test.wait(25.0)), None);
    let pay = test.run().system().bounties(10.0);
    assert_eq!(result(&test.wait(20.0)), Some(MissionResult::Won(Prize::Pixels(pay))));
    assert!(test.run().missions().ally().is_none());
}

#[test]
fn an_outpost_falls_without_help_but_not_at_once_and_a_saved_one_upgrades_a_part() {
    let mut test = TestRun::on_mission(Mission::Siege);
    let mut saved = test.reloaded();
    test.put_at(test.motion().nose() * -25.0 * test.0.view().arena().ps());
    let fell_at_s = (1..150).find(|_| result(&test.wait(1.0)) == Some(MissionResult::Lost));
    assert!(fell_at_s.is_some_and(|seconds| seconds > 20), "{fell_at_s:?}");

    let events = saved.kill_enemies();
    assert_eq!(result(&events), Some(MissionResult::Won(Prize::Upgrade)));
    let fits = |event: &RunEvent| matches!(event, RunEvent::BlueprintLearnt(kind) if saved.run().player().fitting(kind).is_some());
    assert!(events.iter().any(fits));
}

#[test]
fn a_derelict_field_gives_a_gun_for_its_hulks_and_its_enemies_come_when_it_ends() {
    let mut test = TestRun::on_mission(Mission::Derelicts);
    let mut slow = test.reloaded();
    assert_eq!((result(&slow.wait(24.0)), slow.enemy_count()), (None, 0));
    assert_eq!(result(&slow.wait(2.0 + WAVE_WARNING_S)), Some(MissionResult::Lost));
    assert!(slow.enemy_count() > 0);

    let events = test.kill(test.run().system().hulks_near().map(Vessel::id).collect());
    let is_gun = |kind: &str| CONTENT.catalogue().get(kind).unwrap().machines.gun.is_some();
    assert!(events.iter().any(|event| matches!(event, RunEvent::PartGained(kind) if is_gun(kind))));
}

#[test]
fn a_maze_has_walls_and_its_cache_holds_a_choice_of_blueprints() {
    let mut test = TestRun::on_mission(Mission::Maze);
    let vessels = test.0.view().arena().vessels().iter();
    assert!(vessels.filter(|rock| test.run().system().is_asteroid(rock.id())).count() >= 18);
    assert_eq!(result(&test.visit_marker()), Some(MissionResult::Won(Prize::Blueprint)));
    assert_eq!(test.run().spoils().len(), 3);
}

#[test]
fn a_duel_is_one_on_one_and_winning_it_clears_the_system_and_earns_a_perk() {
    let mut test = TestRun::on_mission(Mission::Duel);
    test.wait(2.0 * WAVE_WARNING_S);
    assert_eq!(test.enemy_count(), 1);
    assert!(test.run().system().is_elite(test.first_enemy().id()) && test.enemies_left() > 1);
    test.kill(vec![test.first_enemy().id()]);
    assert_eq!((test.enemies_left(), test.run().perks().source()), (0, Some(PerkSource::Elite)));
    assert!(matches!(test.run().missions().prize(Mission::Duel, test.square()), Prize::Pixels(_)));
}

#[test]
fn a_flare_race_needs_all_three_pods_before_the_star_flares() {
    let mut test = TestRun::on_mission(Mission::FlareRace);
    test.kill_enemies();
    let lives = test.run().lives().matter().unwrap();
    assert_eq!(result(&[test.visit_marker(), test.visit_marker()].concat()), None);
    let mut slow = test.reloaded();
    test.visit_marker();
    assert_eq!(test.run().lives().matter(), Some(lives + Amount::from_thousandths(250)));

    let events = slow.wait(35.0);
    assert_eq!(result(&events), Some(MissionResult::Lost));
    assert!(events.contains(&RunEvent::FlareComing) && events.contains(&RunEvent::Flaring));
}

#[test]
fn the_last_kill_brings_a_portal_within_a_few_ships_of_the_player() {
    let mut test = TestRun::on_mission(Mission::Ambush);
    let nearest_ps = |test: &TestRun| {
        let ranges =
            test.run().system().portals().map(|(_, at)| at.distance(test.motion().position));
        ranges.fold(f32::INFINITY, f32::min) / test.0.view().arena().ps()
    };
    assert!(nearest_ps(&test) > 25.0);
    test.kill_enemies();
    assert!(nearest_ps(&test) < 8.0);
}

#[test]
fn pixels_are_doubled_off_the_road_and_easy_pays_them_in_place_of_lives() {
    let mut test = TestRun::on_mission(Mission::FlareRace);
    let galaxy = test.galaxy();
    let on_road =
        *galaxy.route_to_centre().iter().find(|&&system| galaxy.tier(system) == 3).unwrap();
    let prizes =
        [on_road, test.square()].map(|at| test.run().missions().prize(Mission::Ambush, at));
    assert_eq!(prizes, [3.0, 6.0].map(|count| Prize::Pixels(test.run().system().bounties(count))));
    test.order(Order::SetDifficulty(Difficulty::Easy)).unwrap();
    assert!(matches!(test.run().missions().prize(Mission::FlareRace, on_road), Prize::Pixels(_)));
}
