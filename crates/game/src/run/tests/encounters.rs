//! Encounters, peoples and the finds between the stars.

mod cargo;
mod lander;
mod outcomes;

use hullsong_encounter::{Attitude, EncounterSetting, EncounterState, People};
use hullsong_travel::{Flight, Transit};
use rand::RngExt;

use super::*;

/// A run at the start of the encounter with this `id`, with no other enemy about.
fn staged(id: &str) -> TestRun {
    let mut test = TestRun::new();
    test.set_pixels(5000);
    let encounter = CONTENT.encounter_catalogue().encounter(id).unwrap();
    test.edit(|run, context| {
        let ship = stock_ship("starter");
        start::stage_encounter(run, context, encounter, None, ship, Staging::default());
    });
    test.wait(0.2);
    test
}

fn state_of<'a>(test: &'a TestRun, id: &str) -> Option<&'a EncounterState> {
    test.run().encounters().get(id).map(|active| active.state)
}

fn edit_state(test: &mut TestRun, id: &str, change: impl FnOnce(&mut EncounterState)) {
    test.edit(|run, _| {
        let (index, mut state) = run.encounters.take(id).unwrap();
        change(&mut state);
        run.encounters.put_back(index, state);
    });
}

fn end_encounters(run: &mut Run, _: &mut Context) {
    for id in run.encounters.ids() {
        run.encounters.take(&id);
    }
}

/// Sets the player's standing with the first people that has been met.
fn set_standing(test: &mut TestRun, standing: i32) {
    let peoples = test.run().peoples();
    let (people, relation) = (0..9).find_map(|at| Some((at, peoples.relation(at)?))).unwrap();
    let change = standing - relation.standing;
    test.edit(|run, _| run.relations.change_standing(people, change));
}

fn serial_of(test: &TestRun, id: &str) -> Option<u32> {
    test.run().cargo().items().find(|(held, _)| held.id == id).map(|(held, _)| held.serial)
}

fn has_item(test: &TestRun, id: &str) -> bool {
    serial_of(test, id).is_some()
}

/// Puts an item in the hold, and returns its serial number.
fn give(test: &mut TestRun, id: &str) -> u32 {
    let item = CONTENT.encounter_catalogue().item(id).unwrap();
    let luck = ChaCha8Rng::seed_from_u64(1).random();
    test.edit(|run, context| rewards::gain_item(run, context, item, luck));
    serial_of(test, id).unwrap()
}

/// Goes to the nearest ordinary system that has not been visited.
fn wander(test: &mut TestRun) {
    let map = test.run().map();
    let is_new = |&square: &Square| map.is_ordinary(square) && !map.has_visited(square);
    let to = map.galaxy.systems_by_distance(test.square().middle()).find(is_new);
    test.warp(to.unwrap());
}

/// Goes through five systems of each tier, and returns the encounter that is met in each.
fn tour(seed: &str, reloads: bool) -> Vec<Option<String>> {
    let mut test = TestRun(Game::run(CONTENT.clone(), seed, Difficulty::Normal));
    let mut met = Vec::new();
    for (gate, _) in test.galaxy().tier_gates().take(9) {
        test.warp(gate);
        for _ in 0..5 {
            test.edit(end_encounters);
            if reloads {
                test = test.reloaded();
            }
            wander(&mut test);
            met.push(test.run().encounters().active().next().map(|first| first.state.id.clone()));
        }
    }
    met
}

#[test]
fn a_run_meets_something_in_about_every_third_system_and_no_event_twice() {
    let tours = ["1", "2", "3", "4"].map(|seed| tour(seed, false));
    let is_event = |id: &&String| {
        CONTENT.encounter_catalogue().encounter(id).unwrap().setting != EncounterSetting::People
    };
    for tour in &tours {
        let events: Vec<_> = tour.iter().flatten().filter(is_event).collect();
        let distinct = BTreeSet::from_iter(&events).len();
        assert!(events.len() >= 5 && distinct == events.len(), "{events:?}");
    }
    let systems = tours.concat();
    let share = systems.iter().flatten().count() as f32 / systems.len() as f32;
    assert!((0.27..0.42).contains(&share), "{share}");
    assert_ne!(tours[0], tours[1]);
    assert_eq!(tour("1", true), tours[0]);
}

#[test]
fn every_galaxy_has_all_seven_attitudes_and_each_people_its_own_capital() {
    for seed in ["1", "2", "tuesday"] {
        let galaxy = crate::galaxy_of(hullsong_content::Seed::from_text(seed));
        let peoples = People::generate(&galaxy);
        for &attitude in Attitude::ALL.iter() {
            assert!(peoples.iter().any(|people| people.attitude == attitude));
        }
        assert_eq!(BTreeSet::from_iter(peoples.iter().map(|people| &people.name)).len(), 9);
        assert!(peoples.iter().all(|people| galaxy.has_system(people.capital)));
        let owns_capital =
            |&at: &usize| People::owner_of(&peoples, peoples[at].capital) == Some(at);
        assert!((0..9).filter(owns_capital).count() >= 8, "{peoples:?}");
    }
}

#[test]
fn a_people_remembers_a_shot_in_another_system_and_its_ships_move_on() {
    let mut test = TestRun::new();
    let capital = test.run().peoples().all()[0].capital;
    test.warp(capital);
    test.wait(0.5);
    assert!(matches!(test.run().trade().partner(), Some((_, _, true))));
    assert_eq!(state_of(&test, "friendly").unwrap().actors.len(), 3, "two ships and a station");
    edit_state(&mut test, "friendly", |state| state.actors[0].was_shot = true);
    test.wait(0.5);
    let mut places = BTreeSet::new();
    for _ in 0..6 {
        test.warp(test.galaxy().home());
        test.step(&[]);
        places.insert(test.run().peoples().relation(0).unwrap().convoy);
    }
    let is_theirs =
        |&place: &Square| People::owner_of(test.run().peoples().all(), place) == Some(0);
    assert!(places.len() > 1 && places.iter().all(is_theirs));
    test.warp(capital);
    test.wait(0.5);
    assert_eq!(state_of(&test, "friendly").unwrap().stage, "grudge");
}

#[test]
fn an_encounter_that_can_do_harm_gives_warning_and_any_other_waits_for_the_player() {
    for encounter in CONTENT.encounter_catalogue().encounters() {
        let mut test = staged(&encounter.id);
        test.wait(if encounter.way_out.is_some() { 10.0 } else { 30.0 });
        assert!(test.is_unharmed() && !test.run().player().is_alerted(), "{}", encounter.id);
    }
}

#[test]
fn the_standing_order_says_what_the_ship_does_at_a_find() {
    let [stopped, mut marked] = [StandingOrder::Stop, StandingOrder::Mark].map(|standing_order| {
        let mut test = TestRun::new();
        test.kill_enemies();
        test.set_pixels(5000);
        test.learn_blueprint("ftl-drive");
        test.refit_adding(&["ftl-drive"]).unwrap();
        test.respawn(|spawn| spawn.unlimited = true);
        test.order(Order::SetStandingOrder(standing_order)).unwrap();
        test.depart(Departure::Ftl).unwrap();
        test.respawn(|spawn| spawn.unlimited = true);
        test.make_invulnerable();
        while test.is_in_transit() && test.run().encounters().markers().count() == 0 {
            test.wait(0.1);
        }
        test
    });
    let (square, find) = marked.run().encounters().markers().next().unwrap();
    let id = find.id.clone();
    assert!(state_of(&stopped, &id).is_some() && stopped.run().system().is_between_stars());
    assert!(marked.is_in_transit() && marked.run().encounters().active().count() == 0);

    // A later trip that passes the marker stops there.
    marked.wait(1.0);
    let later = Transit::new(Way::Ftl, Flight::Ftl { is_capsule: false }, square, Vec::new());
    marked.edit(|run, _| run.travel.start_transit(later));
    marked.step(&[]);
    assert!(state_of(&marked, &id).is_some());
    assert!(marked.run().encounters().markers().all(|(marker, _)| marker != square));
}
