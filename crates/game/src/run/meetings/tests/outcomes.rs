//! Plays every encounter to each of its ends, from the table in `outcomes.txt`.

use hullsong_economy::{Resource, Supplies};
use hullsong_ship::Ship;

use super::*;

/// What a play has been through: each stage, and each choice.
type Seen = BTreeSet<String>;

fn choice_key(id: &str, choice: &hullsong_encounter::Choice) -> String {
    format!("{id}: {} → {}", choice.say, choice.go.as_deref().unwrap_or(""))
}

impl Trip {
    fn measure(&self, what: &str) -> f32 {
        let (run, level) = (self.run(), |it| self.ship().stores().level(it));
        match what {
            "pixels" => run.pixels().count() as f32,
            "items" => run.cargo().map(|it| it.0.count).sum::<u32>() as f32,
            "matter" => run.matter().unwrap().units(),
            "learnt" => run.research().learnt().count() as f32,
            "scouted" => run.run.chart.scouted.len() as f32,
            "addresses" => run.book().count() as f32,
            "standing" => run.run.meetings.relations.values().map(|it| it.standing as f32).sum(),
            "foes" => run.enemies_near().count() as f32,
            "ships" => run.arena.vessels().iter().filter(|it| it.is_ship()).count() as f32,
            "hurt" => self.ship().hurt_parts().len() as f32,
            "spells" => self.ship().spells().len() as f32,
            "fuel" => (10.0 * level(Resource::Fuel)).round(),
            "charge" => (10.0 * level(Resource::Electricity)).round(),
            item => f32::from(self.has(&CONTENT.compendium().item(item).expect(item).id)),
        }
    }

    fn act(&mut self, id: &str, step: &str, seen: &mut Seen) {
        let (verb, word) = step.split_once(' ').unwrap_or((step, ""));
        let story = self.run().happenstance(id).unwrap().story.clone();
        let change = |trip: &mut Self, deed: &dyn Fn(&mut Story)| {
            trip.turn(|turn| turn.run.meetings.stories.iter_mut().for_each(deed))
        };
        match verb {
            "wait" => (0..(4.0 * word.parse::<f32>().unwrap()) as u32).for_each(|_| {
                self.wait(0.25);
                seen.extend(
                    self.run().happenstance(id).map(|it| format!("{id} at {}", it.story.stage)),
                );
            }),
            "in" | "by" => {
                let thing = story.things(word).next().expect(word);
                self.put_at(
                    thing.at + glam::Vec2::X * f32::from(verb == "by") * (thing.radius_m + 14.0),
                );
            }
            "say" => {
                let it = self.run().happenstance(id).unwrap();
                let (index, choice) =
                    self.run().choices(it).find(|it| it.1.say.contains(word)).expect(word);
                seen.insert(choice_key(id, choice));
                self.order(Order::Choose(id.into(), index)).expect(word);
            }
            "shoot" | "kill" => {
                let is_meant = |tag| {
                    story.things(word).any(|it| {
                        it.ship.is_some_and(|it| tag == crate::run::here::Tag::Cast(it.0))
                    })
                };
                let ships: Vec<_> = self
                    .run()
                    .run
                    .here
                    .present
                    .iter()
                    .filter(|it| is_meant(*it.1))
                    .map(|it| *it.0)
                    .collect();
                self.turn(|turn| {
                    ships.into_iter().for_each(|it| {
                        if verb == "kill" {
                            turn.arena.engulf(it)
                        } else {
                            turn.offend_the_cast(it)
                        }
                    })
                });
            }
            "luck" => change(self, &|it| it.luck = word.parse().unwrap()),
            "standing" => self.turn(|turn| {
                turn.run
                    .meetings
                    .relations
                    .values_mut()
                    .for_each(|it| it.standing = word.parse().unwrap())
            }),
            "again" => self.turn(|turn| {
                std::mem::take(&mut turn.run.meetings.stories);
                turn.meet_a_people(story.people.unwrap());
            }),
            "flying" => self.turn(|turn| {
                let ship = Ship::new(CONTENT.stock_ship(word).unwrap().clone());
                turn.arena.refit(turn.run.player, ship)
            }),
            "spent" => {
                let held = self.ship().stores().held();
                self.turn(|turn| {
                    turn.arena.charge(turn.run.player, Supplies::from_fn(|it| held[it].share(3, 4)))
                });
                self.hurt("armour", 20.0);
            }
            "fire" => {
                let mut helm = hullsong_pilot::Helm::default();
                helm.triggers[1] = true;
                self.step(&[crate::Command::Helm(helm)]);
                self.step(&[crate::Command::Helm(Default::default())]);
            }
            "with" => _ = self.give(word),
            "drop" => {
                let number = self.run().cargo().find(|it| it.0.id == word).unwrap().0.number;
                self.order(Order::Jettison(number)).unwrap();
            }
            "jump" => self.wander(),
            "goal" => self.warp(story.goal.unwrap()),
            _ => panic!("`{step}` is no step"),
        }
        for _ in 0..2 {
            seen.extend(
                self.run().happenstance(id).map(|it| format!("{id} at {}", it.story.stage)),
            );
            self.step(&[]);
        }
    }
}

/// Returns what is not as the line says.
fn play(line: &str, seen: &mut Seen) -> Vec<String> {
    let [id, steps, stage, changes] = Vec::from_iter(line.split('|').map(str::trim))[..] else {
        panic!("{line}")
    };
    let (setup, steps) = steps.rsplit_once(';').unwrap_or(("", steps));
    let steps_of = |text: &str| {
        Vec::from_iter(text.split(',').map(|it| it.trim().to_owned()).filter(|it| !it.is_empty()))
    };
    let mut trip = Trip::meeting(id);
    seen.insert(format!("{id} at {}", CONTENT.compendium().encounter(id).unwrap().stages[0].id));
    steps_of(setup).iter().for_each(|it| trip.act(id, it, seen));
    let changes: Vec<_> =
        changes.split_whitespace().map(|it| (it.split_at(1), trip.measure(&it[1..]))).collect();
    let mut reloaded = Trip(Game::load(CONTENT.clone(), trip.0.save()).unwrap());
    for (index, step) in steps_of(steps).iter().enumerate() {
        trip.act(id, step, seen);
        if trip.run().ship().is_err() {
            return vec![format!("{line}: the ship dies")];
        }
        if index == 1 || steps_of(steps).len() == 1 {
            reloaded.reload();
        }
        reloaded.act(id, step, seen);
    }
    let reached = &trip.run().happenstance(id).expect(line).story.stage;
    let wrong = changes.into_iter().filter(|&((sign, what), before)| {
        trip.measure(what).total_cmp(&before) as i32 != "-=+".find(sign).unwrap() as i32 - 1
    });
    let mut faults: Vec<_> = wrong.map(|it| format!("{line}: not {:?}", it.0)).collect();
    faults.extend((reached != stage).then(|| format!("{line}: it is at {reached}")));
    faults.extend(
        (reloaded.0.state_hash() != trip.0.state_hash())
            .then(|| format!("{line}: a reload changes it")),
    );
    faults
}

fn play_all(is_meant: fn(Setting) -> bool) {
    let (mut seen, compendium) = (Seen::new(), CONTENT.compendium());
    let lines =
        include_str!("outcomes.txt").lines().filter(|it| !it.is_empty() && !it.starts_with('#'));
    let each = lines.flat_map(|line| {
        let (ids, rest) = line.split_once('|').unwrap();
        ids.split_whitespace()
            .filter(|it| is_meant(compendium.encounter(it).expect(it).setting))
            .map(move |id| format!("{id} |{rest}"))
    });
    let mut faults: Vec<_> = each.flat_map(|it| play(&it, &mut seen)).collect();
    for it in compendium.encounters().filter(|it| is_meant(it.setting)) {
        let choices = it
            .stages
            .iter()
            .flat_map(|stage| &stage.choices)
            .map(|choice| choice_key(&it.id, choice));
        let all = it.stages.iter().map(|stage| format!("{} at {}", it.id, stage.id)).chain(choices);
        faults.extend(all.filter(|it| !seen.contains(it)).map(|it| format!("never played: {it}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_stage_and_choice_of_every_event_has_its_outcome_with_or_without_a_reload() {
    play_all(|it| matches!(it, Setting::System | Setting::Planet | Setting::Vanished));
}

#[test]
fn so_do_those_of_every_attitude() {
    play_all(|it| it == Setting::People);
}

#[test]
fn so_do_those_of_artifacts_and_of_the_finds_between_the_stars() {
    play_all(|it| matches!(it, Setting::Called | Setting::Between | Setting::Uncharted));
}
