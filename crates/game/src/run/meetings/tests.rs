//! Encounters, peoples, cargo and the lander, in a run.

mod hold;
mod outcomes;
mod surfaces;

use hullsong_encounter::{Attitude, Setting};

use super::*;
use crate::{
    Departure, Difficulty, Game, Order,
    run::tests::{CONTENT, Trip},
};

impl Trip {
    /// At the start of an encounter, with no other enemy about.
    fn meeting(id: &str) -> Self {
        let mut trip = Self::new();
        trip.turn(|turn| {
            turn.run.purse = Pixels::new(5000);
            turn.stage(
                id,
                None,
                hullsong_ship::Ship::new(CONTENT.run().player.clone()),
                Default::default(),
            );
        });
        trip.wait(0.2);
        trip
    }

    fn reload(&mut self) {
        let bytes = self.0.save().to_bytes().unwrap();
        self.0 = Game::load(CONTENT.clone(), crate::Save::from_bytes(&bytes).unwrap()).unwrap();
    }

    /// Returns the number of the item.
    fn give(&mut self, id: &str) -> u32 {
        self.turn(|turn| turn.stow_one(id, &mut ChaCha8Rng::seed_from_u64(1)));
        self.run().cargo().find(|it| it.0.id == id).unwrap().0.number
    }

    fn has(&self, id: &str) -> bool {
        self.run().cargo().any(|it| it.0.id == id)
    }

    /// To the nearest system that is new and plain.
    fn wander(&mut self) {
        let run = self.run();
        let to = run
            .galaxy()
            .by_distance(run.at().middle())
            .find(|&it| run.is_plain(it) && !run.has_visited(it));
        self.warp(to.unwrap());
    }

    /// Goes through five systems of each tier, and returns what it meets in each.
    fn tour(&mut self, reloads: bool) -> Vec<Option<String>> {
        let road = self.run().galaxy().gates().map(|it| it.0).collect::<Vec<_>>();
        let mut met = Vec::new();
        for gate in &road[..9] {
            self.warp(*gate);
            for _ in 0..5 {
                self.turn(|turn| turn.run.meetings.stories.clear());
                if reloads {
                    self.reload();
                }
                self.wander();
                met.push(self.run().happenstances().next().map(|it| it.story.id.clone()));
            }
        }
        met
    }
}

#[test]
fn a_run_meets_something_in_about_every_third_system_and_no_event_twice() {
    let tours = ["1", "2", "3", "4"]
        .map(|seed| Trip(Game::run(CONTENT.clone(), seed, Difficulty::Normal)).tour(false));
    for tour in &tours {
        let is_an_event =
            |id: &&String| CONTENT.compendium().encounter(id).unwrap().setting != Setting::People;
        let events: Vec<_> = tour.iter().flatten().filter(is_an_event).collect();
        assert!(
            events.len() >= 5 && BTreeSet::from_iter(&events).len() == events.len(),
            "{events:?}"
        );
    }
    let share =
        tours.iter().flatten().flatten().count() as f32 / tours.iter().flatten().count() as f32;
    assert!((0.27..0.42).contains(&share), "{share}");
    assert_ne!(tours[0], tours[1]);
    assert_eq!(Trip::new().tour(true), tours[0]);
}

#[test]
fn every_galaxy_has_all_seven_attitudes_and_each_people_its_own_capital() {
    for seed in ["1", "2", "tuesday"] {
        let galaxy = crate::galaxy_of(hullsong_content::Seed::from_text(seed));
        let peoples = People::all_of(&galaxy);
        assert!(Attitude::ALL.iter().all(|&it| peoples.iter().any(|people| people.attitude == it)));
        assert_eq!(BTreeSet::from_iter(peoples.iter().map(|it| &it.name)).len(), 9);
        let owned = peoples
            .iter()
            .enumerate()
            .filter(|it| People::at(&peoples, it.1.capital) == Some(it.0));
        assert!(
            owned.count() >= 8 && peoples.iter().all(|it| galaxy.has_system(it.capital)),
            "{peoples:?}"
        );
    }
}

#[test]
fn a_people_remembers_a_shot_in_another_system_and_its_ships_move_on() {
    let mut trip = Trip::new();
    let (capital, mut places) = (trip.run().peoples()[0].capital, BTreeSet::new());
    trip.warp(capital);
    trip.wait(0.5);
    assert!(trip.run().company().is_some_and(|it| it.2));
    assert_eq!(
        trip.run().happenstance("friendly").unwrap().story.things.len(),
        3,
        "two ships and a station"
    );
    trip.turn(|turn| turn.run.meetings.stories[0].things[0].was_shot = true);
    trip.wait(0.5);
    for _ in 0..6 {
        trip.warp(trip.run().galaxy().home());
        trip.step(&[]);
        places.insert(trip.run().relation(0).unwrap().convoy);
    }
    assert!(
        places.len() > 1
            && places.iter().all(|&it| People::at(trip.run().peoples(), it) == Some(0))
    );
    trip.warp(capital);
    trip.wait(0.5);
    assert_eq!(trip.run().happenstance("friendly").unwrap().story.stage, "grudge");
}

#[test]
fn what_can_do_harm_names_a_way_out_or_waits_for_the_player() {
    for it in CONTENT.compendium().encounters().filter(|it| it.way_out.is_none()) {
        let mut trip = Trip::meeting(&it.id);
        trip.wait(30.0);
        assert!(trip.ship().hurt_parts().is_empty() && !trip.run().is_alerted(), "{}", it.id);
    }
    for it in CONTENT.compendium().encounters().filter(|it| it.way_out.is_some()) {
        let mut trip = Trip::meeting(&it.id);
        trip.wait(10.0);
        assert!(
            trip.ship().hurt_parts().is_empty() && !trip.run().is_alerted(),
            "{} gives no warning",
            it.id
        );
    }
}

#[test]
fn the_standing_order_says_what_the_ship_does_at_a_find() {
    let flights = [Watch::Stop, Watch::Mark].map(|watch| {
        let mut trip = Trip::new();
        trip.clear();
        trip.turn(|turn| turn.run.purse = Pixels::new(5000));
        trip.turn(|turn| turn.learn("ftl-drive"));
        trip.order(trip.adding(&["ftl-drive"])).unwrap();
        trip.alter(|it| it.unlimited = true);
        trip.order(Order::Watch(watch)).unwrap();
        trip.order(Order::Depart(Departure::Ftl)).unwrap();
        trip.alter(|it| (it.unlimited, it.invulnerable) = (true, true));
        while trip.run().passage().is_some() && trip.run().markers().count() == 0 {
            trip.wait(0.1);
        }
        trip
    });
    let [stopped, mut marked] = flights;
    let (at, found) = marked.run().markers().map(|it| (it.0, it.1.id.clone())).next().unwrap();
    assert!(stopped.run().happenstance(&found).is_some() && stopped.run().is_between_stars());
    assert!(marked.run().passage().is_some() && marked.run().happenstances().count() == 0);
    marked.wait(1.0);
    marked.turn(|turn| turn.keep_the_watch(at.middle(), 1));
    assert!(
        marked.run().happenstance(&found).is_some() && marked.run().markers().all(|it| it.0 != at)
    );
}
