//! The feats that unlock motifs, and research in a run.

use hullsong_content::{Benefit, Bonus};
use hullsong_pilot::Pilot;
use hullsong_research::RuleSet;
use hullsong_ship::{How, Motif, Song, What, Who};
use hullsong_starsystem::ENEMY_TEAM;

use super::*;

const SURGE: Song = Song::new(Who::Me, What::Weapons, How::Surge);

fn rank(test: &TestRun, feat: Feat) -> u8 {
    feat.motifs().map(|motif| test.vessel().voice().repertoire().rank(motif)).min().unwrap()
}

/// Changes the first enemy's ship, so that the player gets the credit.
fn maim_enemy(test: &mut TestRun, change: impl FnOnce(&mut Ship)) {
    let enemy = test.first_enemy().id();
    let mut ship = test.first_enemy().ship().clone();
    change(&mut ship);
    test.edit_arena(|arena, player| arena.destroy_by(enemy, player));
    test.0.arena.refit(enemy, ship);
    test.wait(0.5);
}

#[test]
fn the_first_kill_gives_one_song_and_a_kill_in_a_higher_tier_a_rank() {
    let mut test = TestRun::new();
    let unlocked = |run: RunView| -> Vec<_> {
        Motif::all().filter(|&motif| run.repertoire().rank(motif) > 0).collect()
    };
    assert!(unlocked(test.run()).is_empty());
    test.step(&[Command::Sing(SURGE)]);
    assert!(test.wait(1.0).is_empty() && test.ship().song_effects().is_empty());
    assert!(test.kill_enemies().contains(&RunEvent::FeatAchieved(Feat::Kill, 1)));
    assert_eq!(unlocked(test.run()), SURGE.motifs());
    test.step(&SURGE.0.map(Command::Note));
    assert!(test.ship().has_song_effect(What::Weapons, How::Surge));
    for square in test.systems_of_tier_3(2) {
        test.warp(square);
        test.kill_enemies();
        assert_eq!(rank(&test, Feat::Kill), 2);
    }
    assert_eq!(test.vessel().voice().last_song(), Some(SURGE));
}

#[test]
fn a_warden_ten_hulks_and_a_narrow_win_each_unlock_their_motif() {
    let mut test = TestRun::new();
    for (square, mining) in test.systems_of_tier_3(4).into_iter().zip([0, 0, 0, 1]) {
        test.warp(square);
        test.kill(test.run().system().hulks_near().map(Vessel::id).collect());
        assert_eq!([Feat::Mining, Feat::Kill].map(|feat| rank(&test, feat)), [mining, 0]);
    }
    test.kill_enemies();
    assert_eq!([Feat::Warden, Feat::NarrowWin].map(|feat| rank(&test, feat)), [0, 0]);
    let (gate, _) = test.galaxy().tier_gates().next().unwrap();
    test.warp(gate);
    test.respawn(|ShipSpawn { ship, .. }| {
        let mut inert = ship.layout().parts_from_core();
        inert.retain(|&part| ship.layout().parts()[part].machines().explosive.is_none());
        for &part in &inert[8..] {
            ship.damage_part(part, 1e9);
        }
    });
    test.step(&[]);
    test.kill_enemies();
    assert_eq!([Feat::Warden, Feat::NarrowWin].map(|feat| rank(&test, feat)), [1, 1]);
}

#[test]
fn shooting_off_every_thruster_and_melting_a_core_each_unlock_their_motif() {
    let mut test = TestRun::new();
    for spared in [1, 0] {
        maim_enemy(&mut test, |ship| {
            let mut thrusters = ship.layout().parts_from_core();
            thrusters.retain(|&part| ship.layout().parts()[part].machines().rocket.is_some());
            for &part in &thrusters[spared..] {
                ship.damage_part(part, 1e9);
            }
        });
        assert_eq!(rank(&test, Feat::Crippling), u8::from(spared == 0));
    }
    assert_eq!(rank(&test, Feat::Melting), 0);
    let rules = CONTENT.rules().ships();
    maim_enemy(&mut test, |ship| ship.add_heat(ship.layout().core().unwrap(), 1e4, &rules));
    assert_eq!(rank(&test, Feat::Melting), 1);
}

#[test]
fn leaving_enemies_unalerted_unlocks_hush_but_leaving_an_empty_system_does_not() {
    for is_cleared in [true, false] {
        let mut test = TestRun::new();
        // A ship with no pilot is never alerted.
        let enemy = test.first_enemy().id();
        test.0.arena.change_team(enemy, ENEMY_TEAM, Pilot::default());
        test.kill(is_cleared.then_some(enemy).into_iter().collect());
        test.jump().unwrap();
        assert_eq!(rank(&test, Feat::Stealth), u8::from(!is_cleared));
    }
}

#[test]
fn a_kill_by_a_drone_unlocks_stores() {
    let mut test = TestRun::new();
    let fly = test.first_enemy().id();
    let behind_fly = test.first_enemy().motion().position - Vec2::Y * 50.0;
    test.0.arena.change_team(fly, ENEMY_TEAM, Pilot::default());
    test.0.arena.set_damage_factor(fly, 100.0);
    test.respawn(|spawn| {
        spawn.ship = stock_ship("example-missile");
        spawn.motion = Motion::at_rest(behind_fly, 0.0);
    });
    test.hold(Helm { buttons: [true, false, false, false], ..Helm::default() });
    assert!(test.wait(6.0).contains(&RunEvent::FeatAchieved(Feat::DroneKill, 1)));
}

#[test]
fn clearing_a_system_is_a_turn_of_research_at_most_six_times_in_a_tier() {
    let mut test = TestRun::new();
    let turns = test.systems_of_tier_3(8).into_iter().map(|square| {
        test.warp(square);
        test.kill_enemies().iter().filter(|event| matches!(event, RunEvent::Researched(_))).count()
    });
    assert_eq!(turns.collect::<Vec<_>>(), [1, 1, 1, 1, 1, 1, 0, 0]);
    assert!(test.run().research().state().learnt().count() >= 3);
}

#[test]
fn labs_add_points_and_the_allocation_decides_what_is_learnt() {
    let points = |test: &TestRun| test.run().research().report().available;
    let mut test = TestRun::at_the_shop(1000);
    assert_eq!(points(&test), 4);
    test.learn_blueprint("lab");
    test.refit_adding(&["lab", "lab"]).unwrap();
    assert_eq!(points(&test), 8);
    let allocation = |points| Order::Research([("fine-focus".into(), points)].into());
    assert!(matches!(test.order(allocation(9)), Err(Refusal::Research(_))));
    test.order(allocation(8)).unwrap();
    test.warp(test.systems_of_tier_3(1)[0]);
    // The turn that clearing home saved is taken too.
    let learnt = ["fine-focus", "dense-cells"].map(String::from);
    assert!(test.kill_enemies().contains(&RunEvent::Researched(learnt.into())));

    for (&rules, expected) in RuleSet::ALL.iter().zip([4, 1, 100]) {
        let setup = RunSetup { research: rules, ..RunSetup::new("1", Difficulty::Normal) };
        assert_eq!(points(&TestRun::from_setup(&setup)), expected);
    }
}

#[test]
fn what_is_learnt_stays_through_a_refit_a_jump_a_save_and_a_return() {
    let mut test = TestRun::at_the_shop(100);
    let toughness = |ship: &Ship| ship.damage_to_destroy(ship.layout().core().unwrap());
    let expected = 1.3 * toughness(test.ship());
    test.order(Order::SetCheckpoint).unwrap();
    test.learn_technology("core-casing");
    let steps: [fn(&mut TestRun); 4] = [
        |test| _ = test.refit_adding(&["hull"]).unwrap(),
        |test| _ = test.jump().unwrap(),
        |test| *test = test.reloaded(),
        |test| _ = test.order(Order::ReturnToCheckpoint(0)).unwrap(),
    ];
    for step in steps {
        step(&mut test);
        assert!((toughness(test.ship()) - expected).abs() < 0.01 && test.is_unharmed());
    }
}

/// What bonuses change, as measured by singing a song and taking a portal.
#[derive(Debug)]
struct Readings {
    /// The song's cost, cooldown, length and reach.
    song: [f32; 4],
    portal_fare: f32,
    portal_speed: f32,
    research_points: f32,
    systems_seen: f32,
    matter: Amount,
    technologies_known: usize,
}

fn readings_with(technology: Option<&str>) -> Readings {
    let mut test = TestRun::at_the_shop(5000);
    test.learn_blueprint("lab");
    test.refit_adding(&["lab"; 28]).unwrap();
    test.go_to_portal();
    if let Some(id) = technology {
        test.learn_technology(id);
    }
    let before = test.reloaded();
    let charge = |test: &TestRun| test.held(Resource::Electricity).units();
    test.step(&SURGE.0.map(Command::Note));
    let song = [
        charge(&before) - charge(&test),
        test.vessel().voice().cooldown_s(),
        test.ship().song_effects()[0].left_s(),
        test.0.arena.song_rings()[0].radius_m(),
    ];
    test.wait(9.0);
    // Full batteries gain nothing while the portal opens.
    test.fill_stores();
    let full = charge(&test);
    let portal_speed = 1.0 / test.jump().unwrap();
    let research = before.run().research();
    let technologies = CONTENT.technologies().technologies().iter();
    Readings {
        song,
        portal_fare: full - charge(&test),
        portal_speed,
        research_points: research.report().available as f32,
        systems_seen: before.run().map().seen().count() as f32,
        matter: before.run().lives().matter().unwrap(),
        technologies_known: technologies.filter(|known| research.state().knows(known)).count(),
    }
}

#[test]
fn each_technology_that_changes_songs_travel_or_research_does_so_by_what_it_says() {
    let plain = readings_with(None);
    let technologies = CONTENT.technologies().technologies();
    for technology in technologies {
        let learnt = readings_with(Some(&technology.id));
        let is = |ratio: f32, factor: f32| (ratio - factor).abs() < 0.04;
        let is_as_said = |bonus: &Bonus| match *bonus {
            Bonus::Blueprint(ref kind) => {
                let mut test = TestRun::new();
                let was_new = !test.run().player().blueprints().has(kind);
                test.learn_technology(&technology.id);
                was_new && test.run().player().blueprints().has(kind)
            }
            Bonus::Songs(song) => {
                let factors = [song.cost, song.cooldown, song.length, song.reach];
                (0..4).all(|index| is(learnt.song[index] / plain.song[index], factors[index]))
            }
            Bonus::PortalFareFactor(factor) => is(learnt.portal_fare / plain.portal_fare, factor),
            Bonus::PortalSpeedFactor(factor) => {
                is(learnt.portal_speed / plain.portal_speed, factor)
            }
            Bonus::ResearchFactor(factor) => {
                is(learnt.research_points / plain.research_points, factor)
            }
            Bonus::FarSight => learnt.systems_seen > 1.2 * plain.systems_seen,
            // These are tested with the parts and the ways to travel that they change.
            Bonus::Parts(_) | Bonus::WormholeScan | Bonus::PlusMinus | Bonus::NoGatePursuit => true,
        };
        assert!(
            technology.provides.iter().all(is_as_said),
            "{}: {learnt:?} {plain:?}",
            technology.id
        );
        for benefit in &technology.benefits {
            match *benefit {
                Benefit::Matter(amount) => assert_eq!(learnt.matter, plain.matter + amount),
                Benefit::DataBank => assert_eq!(learnt.technologies_known, technologies.len()),
            }
        }
    }
}

#[test]
fn at_least_half_of_the_technologies_unlock_a_part_a_rule_or_a_way_and_every_fork_is_known() {
    let technologies = CONTENT.technologies().technologies();
    let unlocks = |bonus: &Bonus| {
        use Bonus::*;
        matches!(bonus, Blueprint(_) | FarSight | WormholeScan | PlusMinus | NoGatePursuit)
    };
    let unlocking =
        technologies.iter().filter(|technology| technology.provides.iter().any(unlocks));
    assert!(2 * unlocking.count() >= technologies.len());
    let test = TestRun::new();
    let mut forks = technologies.iter().filter(|technology| !technology.conflicts.is_empty());
    assert!(forks.all(|technology| test.run().research().state().knows(technology)));
}

#[test]
fn early_turns_of_research_wait_for_the_players_choice() {
    let mut test = TestRun::without_encounters();
    test.kill_enemies();
    assert_eq!(test.run().research().saved_turns(), 1);
    test.order(Order::Research([("dense-cells".to_owned(), 4)].into())).unwrap();
    test.jump().unwrap();
    test.kill_enemies();
    assert_eq!(Vec::from_iter(test.run().research().state().learnt()), ["dense-cells"]);
}
