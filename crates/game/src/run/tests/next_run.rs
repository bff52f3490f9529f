//! Starting ships, challenge levels and rivals.

use hullsong_content::{MAX_CHALLENGE, ShipFamily};
use hullsong_starsystem::Resident;

use super::*;

impl TestRun {
    fn at_challenge(challenge: u8) -> Self {
        let mut test =
            Self::from_setup(&RunSetup { challenge, ..RunSetup::new("1", Difficulty::Normal) });
        test.edit(|run, _| run.staging = Some(Staging::default()));
        test
    }

    fn with_rivals(rivals: Vec<Arc<Design>>) -> Self {
        Self::from_setup(&RunSetup { rivals, ..RunSetup::new("1", Difficulty::Normal) })
    }

    /// The tier, the system and the name of each rival on the road.
    fn rivals(&self) -> Vec<(u32, Square, String)> {
        let map = self.run().map();
        let road = self.run().galaxy().route_to_centre().iter();
        let residents = road.flat_map(|&system| {
            map.residents_on_arrival(system, &[]).into_iter().map(move |one| (system, one))
        });
        residents
            .filter_map(|(system, one)| {
                Some((one.tier, system, map.rival_design(one)?.name().into()))
            })
            .collect()
    }

    fn warp_to_gate(&mut self, tier: u32) {
        let (gate, _) = self.galaxy().tier_gates().nth(tier as usize - 1).unwrap();
        self.warp(gate);
        self.make_invulnerable();
    }

    fn part(&self, kind: &str) -> hullsong_ship::Prototype {
        let mut parts = self.ship().layout().parts().iter().map(|part| part.prototype());
        (**parts.find(|part| part.kind == kind).unwrap()).clone()
    }
}

fn named(stock: &str, name: &str) -> Arc<Design> {
    Arc::new(Design::clone(CONTENT.stock_ship(stock).unwrap().design()).with_name(name))
}

#[test]
fn each_starter_has_its_own_role_perk_and_drawback_and_all_are_worth_the_same() {
    let starters = CONTENT.starters().iter();
    assert_eq!(BTreeSet::from_iter(starters.clone().map(|starter| starter.role)).len(), 8);
    assert_eq!(starters.clone().filter(|starter| starter.unlock.is_none()).count(), 2);
    for starter in starters {
        let ship = StartingShip::Starter(starter.id.clone());
        let mut test =
            TestRun::from_setup(&RunSetup { ship, ..RunSetup::new("1", Difficulty::Normal) })
                .reloaded();
        let stock = CONTENT.starter_ship(starter);
        assert_eq!(stock.value() + test.run().player().pixels(), CONTENT.starters().budget);
        let rules = test.0.arena.perks_of(test.vessel().id());
        assert!(!rules.is_empty() && rules.iter().all(|rule| rule.perk() == starter.perk));
        test.kill_enemies();
        assert_eq!(test.refit(stock.design().parts().into()).err(), None, "{}", starter.id);
        let mut pairs = test.ship().layout().parts().iter().zip(stock.parts());
        let is_changed = |(own, stock): (&Part, &Part)| {
            format!("{:?}", own.prototype()) != format!("{:?}", stock.prototype())
        };
        assert!(pairs.any(is_changed), "{} has no drawback", starter.id);
    }
}

#[test]
fn a_design_starts_a_run_only_within_the_budget_and_the_first_blueprints() {
    let start = |name| StartingShip::own(CONTENT.stock_ship(name).unwrap().clone(), &CONTENT).err();
    assert_eq!(start("starter"), None);
    assert_eq!(start("hulk-1"), Some(StartError::CannotFly));
    assert_eq!(start("hawk-5"), Some(StartError::OverBudget(CONTENT.starters().budget)));
    assert_eq!(start("start-quiver"), Some(StartError::NoBlueprint("Missile rack".into())));
}

#[test]
fn each_challenge_level_changes_what_its_rule_names() {
    let has_perks = |test: &mut TestRun, filter: fn(Resident) -> bool| {
        test.wait(0.6);
        test.edit(|run, context| {
            let mut ships =
                run.system.active_ships().filter(|(_, tag)| tag.resident().is_some_and(filter));
            ships.any(|(id, _)| !context.arena.perks_of(id).is_empty())
        })
    };
    let measure = |level: u8, test: &mut TestRun| -> f32 {
        match level {
            1 => -(test.run().map().systems_before_hunters(1).unwrap() as f32),
            2 => {
                let has_elite = |&system: &Square| {
                    test.run().map().residents_on_arrival(system, &[])[0].is_elite()
                };
                let system = test.systems_of_tier_3(200).into_iter().find(has_elite).unwrap();
                test.warp(system);
                has_perks(test, Resident::is_elite).into()
            }
            3 | 5 => {
                test.warp_to_gate(1);
                test.kill_enemies();
                let matter = test.run().lives().matter().unwrap().units();
                -(if level == 3 { matter } else { test.run().perks().offer().count() as f32 })
            }
            4 => {
                let residents = test
                    .systems_of_tier_3(20)
                    .into_iter()
                    .flat_map(|system| test.run().map().residents_on_arrival(system, &[]));
                residents.filter(|resident| resident.is_elite()).count() as f32
            }
            6 => test.part("magazine").machines.explosive.unwrap().radius_m,
            7 => has_perks(test, |resident| resident.family == ShipFamily::Fly).into(),
            8 => {
                test.warp_to_gate(1);
                let warden = test.first_enemy();
                let (id, at) = (warden.id(), warden.motion().position);
                let part = warden.ship().layout().signature_parts()[0];
                test.put_at(at + Vec2::X * 60.0);
                test.wait(8.0);
                test.edit_arena(|arena, _| arena.destroy_parts(id, &[part]));
                -f32::from(
                    test.wait(2.0)
                        .iter()
                        .any(|event| matches!(event, RunEvent::SuppliesSpilled(_))),
                )
            }
            9 => {
                test.warp_to_gate(1);
                has_perks(test, Resident::is_warden).into()
            }
            _ => -test.part("core").health,
        }
    };
    for level in 1..=MAX_CHALLENGE {
        let [easier, harder] =
            [level - 1, level].map(|at| measure(level, &mut TestRun::at_challenge(at).reloaded()));
        assert!(harder > easier, "level {level}: {harder} against {easier}");
    }
}

#[test]
fn rivals_wait_in_tiers_that_match_their_worth_and_one_that_needs_a_missing_mod_is_left_out() {
    let mut parts = named("starter", "").parts().to_vec();
    parts[0].kind = "gun-of-a-missing-mod".into();
    let modded = Arc::new(Design::new("Modded", parts, Vec::new()));
    let rivals = [
        named("starter", "Small"),
        named("starter", "Twin"),
        named("flagship-beam", "Large"),
        named("starter", "Fourth"),
    ];
    let placed = TestRun::with_rivals([modded].into_iter().chain(rivals).collect()).rivals();
    let names = placed.iter().map(|(_, _, name)| name.as_str());
    assert_eq!(Vec::from_iter(names), ["Small", "Twin", "Large"]);
    assert!(placed[0].0 == 2 && placed[1].0 == 3 && placed[2].0 > 5, "{placed:?}");
}

#[test]
fn a_rival_fights_in_its_own_design_and_leaves_its_best_gun_once() {
    let mut test = TestRun::with_rivals(vec![named("start-heron", "Grey Heron")]);
    let (_, system, _) = test.rivals()[0].clone();
    test.edit(|run, _| run.staging = Some(Staging::default()));
    test.warp(system);
    let mut test = test.reloaded();
    test.make_invulnerable();
    let is_rival = |ship: &&Vessel| ship.ship().layout().design().name() == "Grey Heron";
    let rival = test.run().system().enemies_near().find(is_rival).unwrap();
    let (id, at) = (rival.id(), rival.motion().position);
    test.put_at(at + Vec2::Y * 50.0);
    test.wait(5.0);
    assert!(test.0.arena.stats(id).unwrap().shots() > 0);
    assert!(test.kill_enemies().contains(&RunEvent::PartGained("heavy-laser".into())));
    assert_eq!(test.rivals(), []);
}

#[test]
fn a_cheap_rival_with_a_late_gun_waits_until_shops_are_about_to_sell_it() {
    let mut parts = named("starter", "").parts().to_vec();
    let gun = parts.iter_mut().find(|part| part.kind == "laser").unwrap();
    gun.kind = "laser-3".into();
    let late_gun = CONTENT.catalogue().get("laser-3").unwrap();
    let rival = Design::new("Gift", parts, named("starter", "").wires().to_vec());
    let (tier, ..) = TestRun::with_rivals(vec![rival.into()]).rivals()[0];
    assert!(
        tier > 2
            && CONTENT.run().is_sold_by(tier + 1, late_gun)
            && !CONTENT.run().is_sold_by(tier, late_gun)
    );
}

#[test]
fn the_seed_of_the_day_stops_counting_once_it_has_been_played_on_easy() {
    let mut test = TestRun::from_setup(&RunSetup::of_the_day("2027-03-04", &CONTENT));
    assert!(test.run().record().origin.is_daily);
    for difficulty in [Difficulty::Easy, Difficulty::Normal] {
        test.0.step(&[Command::Order(Order::SetDifficulty(difficulty)).by(PlayerId::FIRST)]);
    }
    assert!(!test.run().record().origin.is_daily);
}
