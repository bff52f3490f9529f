//! The Wardens: that each one's trick matters, and that its phases can be read and saved. `--nocapture`
//! prints the figures.

mod duel;

use std::{collections::BTreeSet, sync::Arc};

use hullsong_arena::{Event, danger_zones};
use hullsong_economy::Pixels;
use hullsong_game::{Game, Save, duel_score};
use hullsong_pilot::Stage;
use hullsong_ship::{Layout, Ship, TICK_S, ticks};
use hullsong_shipgen::{Breeder, Role};
use rayon::prelude::*;

use self::duel::{
    Aiming::{self, Core, Kind, WeakPoint},
    Duel,
    Flying::{self, Ahead, Close, Dodging, Still},
};
use crate::support::{ScenarioBuilder, content, enemy, player, stock};

/// What the bot's ship is worth when it meets each Warden, at the median.
const USUAL_VALUES: [u64; 10] =
    [1500, 2000, 3200, 5900, 7500, 14_000, 17_500, 22_000, 23_000, 23_000];
const FIGHTS: u64 = 6;

/// A ship such as a player has when it meets the Warden of a `tier`.
fn usual_ship(tier: u32, role: Role, seed: u64) -> Arc<Layout> {
    let content = content();
    let generator = content.generator_for_tier(tier);
    let recipe =
        generator.recipe(role, content.design_book().style_from_number(seed), seed).for_a_voyage();
    let budget = Pixels::new(USUAL_VALUES[tier as usize - 1]);
    Arc::new(generator.build(&recipe, budget).expect("the budget is enough"))
}

type Play = (Role, Flying, Aiming);

fn wins(tier: u32, (role, flying, aiming): Play) -> usize {
    let play = |seed| {
        let mut duel = Duel::new(tier, usual_ship(tier, role, seed), seed);
        (duel.play(flying, aiming), duel.seconds as u32)
    };
    let results = Vec::from_par_iter((0..FIGHTS).into_par_iter().map(play));
    println!("Warden {tier}, {role} {flying:?} {aiming:?}: {results:?}");
    results.iter().filter(|(has_won, _)| *has_won).count()
}

/// Checks that a player who dodges and shoots the signature parts with a ship of this role wins two fights
/// in three, and that one who plays as in `ignoring` wins one in six at most.
#[track_caller]
fn assert_trick_matters(tier: u32, role: Role, ignoring: Play) {
    let [answered, ignored] = [(role, Dodging, WeakPoint), ignoring].map(|play| wins(tier, play));
    assert!(answered >= 4 && ignored <= 1, "{answered} and {ignored} of {FIGHTS}");
}

#[test]
fn tusk_rams_a_player_who_stands_still() {
    assert_trick_matters(1, Role::Beam, (Role::Beam, Still, WeakPoint));
}

#[test]
fn millwheel_grinds_a_player_who_stays_in_its_circle() {
    assert_trick_matters(2, Role::Beam, (Role::Beam, Close, WeakPoint));
}

#[test]
fn gemini_outlasts_a_player_who_shoots_its_twin() {
    assert_trick_matters(3, Role::Beam, (Role::Beam, Dodging, Kind("twin-core")));
}

#[test]
fn the_looking_glass_beats_lasers_from_the_front() {
    assert_trick_matters(4, Role::Brawler, (Role::Beam, Ahead, WeakPoint));
}

#[test]
fn the_sowers_mines_close_on_a_player_who_stands_still() {
    assert_trick_matters(5, Role::Beam, (Role::Beam, Still, WeakPoint));
}

#[test]
fn the_hive_outlasts_a_player_who_shoots_its_fighters() {
    assert_trick_matters(6, Role::Beam, (Role::Beam, Dodging, Kind("wasp")));
}

#[test]
fn the_bastion_cannot_be_hurt_from_the_front() {
    assert_trick_matters(7, Role::Beam, (Role::Beam, Ahead, WeakPoint));
}

#[test]
fn the_hydra_outlasts_a_player_who_shoots_its_heads() {
    assert_trick_matters(8, Role::Beam, (Role::Beam, Ahead, Kind("hydra-head")));
}

#[test]
fn the_angler_swallows_a_player_who_stays_on_its_line() {
    assert_trick_matters(9, Role::Beam, (Role::Beam, Ahead, WeakPoint));
}

#[test]
fn the_cantor_outlasts_a_player_who_shoots_its_core() {
    assert_trick_matters(10, Role::Beam, (Role::Beam, Dodging, Core));
}

#[test]
fn a_core_takes_no_damage_until_the_last_of_two_to_four_signature_parts_is_gone() {
    for tier in 1..=10 {
        let layout = stock(&format!("warden-{tier}"));
        let core = layout.core().expect("it has one");
        let mut ship = Ship::new(layout.clone());
        assert!((2..=4).contains(&layout.signature_parts().len()), "tier {tier}");
        for &part in layout.signature_parts() {
            ship.damage_part(core, 500.0);
            assert_eq!(ship.health_fraction(core), 1.0, "tier {tier}");
            ship.destroy_part(part);
            ship.break_up();
        }
        ship.damage_part(core, 500.0);
        assert!(ship.health_fraction(core) < 1.0, "tier {tier}");
    }
}

#[test]
fn a_signature_part_takes_full_damage_only_in_its_wardens_opening() {
    use Stage::{Attacking, Resting, Venting, WindingUp};
    let openings: [(u32, &[Stage]); 3] =
        [(1, &[Venting]), (5, &[WindingUp, Attacking]), (7, &[Resting, WindingUp, Attacking])];
    for (tier, expected) in openings {
        let mut duel = Duel::new(tier, usual_ship(tier, Role::Beam, 1), 1);
        duel.arena.set_damage_factor(duel.player, 0.0);
        duel.arena.set_damage_factor(duel.warden, 1e-6);
        let mut open_stages = Vec::new();
        while duel.seconds < 30.0 && duel.step(Dodging, WeakPoint).is_some() {
            let warden = duel.arena.vessel(duel.warden).expect("it lives");
            let (ship, part) = (warden.ship(), warden.ship().layout().signature_parts()[0]);
            let full_health = ship.layout().parts()[part].prototype().health;
            let is_open = ship.damage_to_destroy(part) * 1e-6 < 1.01 * full_health;
            let stage = warden.pilot().as_warden().expect("it is one").stage();
            if is_open && !open_stages.contains(&stage) {
                open_stages.push(stage);
            }
        }
        assert_eq!(open_stages, expected, "tier {tier}");
    }
}

#[test]
fn a_warden_that_loses_no_part_grows_furious_and_fires_without_a_pause() {
    let mut duel = Duel::new(2, usual_ship(2, Role::Beam, 1), 1);
    for ship in [duel.player, duel.warden] {
        duel.arena.set_damage_factor(ship, 0.0);
    }
    // The ticks, and the shots of the turrets, before the fury and in it.
    let mut tallies = [[0; 2]; 2];
    while duel.seconds < 70.0 {
        let events = duel.step(Dodging, WeakPoint).expect("both live");
        let warden = duel.arena.vessel(duel.warden).expect("it lives");
        let is_turret_shot = |event: &&Event| {
            matches!(**event, Event::BeamFired { ship, part, .. }
                if ship == duel.warden && !warden.ship().layout().signature_parts().contains(&part))
        };
        let tally =
            &mut tallies[usize::from(warden.pilot().as_warden().expect("it is one").is_furious())];
        *tally = [tally[0] + 1, tally[1] + events.iter().filter(is_turret_shot).count()];
    }
    let [calm, furious] = tallies.map(|[ticks, shots]| shots as f32 / ticks as f32);
    assert!(calm > 0.0 && furious > 3.0 * calm, "{tallies:?}");
}

#[test]
fn every_attack_is_announced_for_1_5_s_and_a_signature_gun_fires_only_after_that() {
    (1..=10).into_par_iter().for_each(|tier| {
        let mut duel = Duel::new(tier, usual_ship(tier, Role::Beam, 1), 1);
        duel.arena.set_damage_factor(duel.player, 0.0);
        duel.arena.set_damage_factor(duel.warden, 0.5);
        let (mut stage, mut since_s, mut attacks, mut shown_s) = (Stage::Asleep, 0.0, 0, 0.0);
        while let Some(events) = duel.step(Dodging, WeakPoint).filter(|_| duel.seconds < 60.0) {
            let Some(warden) = duel.arena.vessel(duel.warden) else { break };
            let is_shown =
                stage == Stage::WindingUp && !danger_zones(warden, &duel.arena).is_empty();
            shown_s = if is_shown { shown_s + TICK_S } else { shown_s };
            for event in events {
                match event {
                    Event::WardenStageBegan { stage: next, .. } => {
                        if next == Stage::Attacking {
                            assert!(
                                stage == Stage::WindingUp && duel.seconds - since_s > 1.45,
                                "tier {tier}"
                            );
                            attacks += 1;
                        }
                        shown_s = if next == Stage::WindingUp { 0.0 } else { shown_s };
                        (stage, since_s) = (next, duel.seconds);
                    }
                    Event::BeamFired { ship, part, .. } | Event::ShellFired { ship, part, .. }
                        if ship == duel.warden
                            && warden.ship().layout().signature_parts().contains(&part) =>
                    {
                        assert!(
                            shown_s > 1.4,
                            "tier {tier} fired in {stage:?}, after {shown_s} s of warning"
                        );
                    }
                    _ => {}
                }
            }
        }
        assert!(attacks >= 3, "tier {tier} made {attacks} attacks");
    });
}

#[test]
fn a_save_and_a_load_in_any_stage_of_any_phase_of_any_warden_changes_no_hash() {
    (1..=10).into_par_iter().for_each(|tier| {
        let design = hullsong_content::ship_file_text(usual_ship(tier, Role::Beam, 1).design());
        let ace = player(&design, "ace").invulnerable().with("unlimited", true);
        let ships = [ace, enemy(&format!("warden-{tier}"), "warden", [0.0, 12.0])];
        let mut game = ScenarioBuilder::new(1, 400.0, ships).game();
        let mut saved_in = BTreeSet::new();
        while !game.is_over() {
            game.step(&[]);
            let warden =
                game.view().arena().vessels().iter().find_map(|ship| ship.pilot().as_warden());
            let Some(warden) = warden.filter(|warden| warden.progress() > 0.3) else { continue };
            if saved_in.insert((warden.parts_lost(), warden.stage() as u8)) {
                let save =
                    Save::from_bytes(&game.save().to_bytes().expect("it saves")).expect("it reads");
                let mut loaded = Game::load(content(), save).expect("it loads");
                for _ in 0..ticks(0.5) {
                    assert_eq!(loaded.step(&[]).len(), game.step(&[]).len());
                }
                assert_eq!(
                    loaded.state_hash(),
                    game.state_hash(),
                    "tier {tier}, after {saved_in:?}"
                );
            }
        }
        let phases = BTreeSet::from_iter(saved_in.iter().map(|&(parts_lost, _)| parts_lost));
        let signature_parts = stock(&format!("warden-{tier}")).signature_parts().len();
        assert_eq!(phases.len(), signature_parts + 1, "tier {tier}: {saved_in:?}");
    });
}

#[test]
#[ignore = "it breeds 30 ships"]
fn no_bred_ship_of_half_the_usual_value_beats_a_warden_more_than_1_time_in_5() {
    let content = content();
    let mut misses = Vec::new();
    for (tier, value) in (1..).zip(USUAL_VALUES) {
        let warden = stock(&format!("warden-{tier}"));
        let generator = content.generator_for_tier(tier);
        for seed in 10..13 {
            let mut breeder = Breeder::new(&generator, &[], Pixels::new(value / 2), None, seed)
                .expect("the budget is enough");
            (0..6).for_each(|_| breeder.step(|ships, seed| duel_score(&content, ships, seed)));
            let has_won = |&seed: &u64| {
                Duel::new(tier, breeder.champion().clone(), seed).play(Dodging, WeakPoint)
            };
            let wins = (100..120).into_par_iter().filter(has_won).count();
            println!("{}: champion {seed} wins {wins} of 20", warden.design().name());
            misses.extend((wins > 4).then_some((tier, seed, wins)));
        }
    }
    assert_eq!(misses, []);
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
