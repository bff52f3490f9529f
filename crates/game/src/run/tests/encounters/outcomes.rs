//! Plays every encounter to each of its ends, from the table in `outcomes.txt`.

use hullsong_encounter::Choice;

use super::*;

/// The stages and the choices that have been played.
type Coverage = BTreeSet<String>;

fn stage_key(id: &str, stage: &str) -> String {
    format!("{id} at {stage}")
}

fn choice_key(id: &str, choice: &Choice) -> String {
    format!("{id}: {} → {}", choice.say, choice.go.as_deref().unwrap_or(""))
}

/// Measures a `quantity` of the table's last column.
fn measure(test: &TestRun, quantity: &str) -> f32 {
    let run = test.run();
    let tenths = |resource| (10.0 * test.ship().stores().level(resource)).round();
    let relations = (0..run.peoples().all().len()).filter_map(|at| run.peoples().relation(at));
    match quantity {
        "pixels" => run.player().pixels().count() as f32,
        "items" => run.cargo().items().map(|(held, _)| held.count as f32).sum(),
        "matter" => run.lives().matter().unwrap().units(),
        "learnt" => run.research().state().learnt().count() as f32,
        "scouted" => run.map().seen().filter_map(|at| run.map().population(at)).count() as f32,
        "addresses" => run.travel().address_book().count() as f32,
        "standing" => relations.map(|relation| relation.standing).sum::<i32>() as f32,
        "foes" => test.enemy_count() as f32,
        "ships" => test.0.arena.vessels().iter().filter(|other| other.has_core()).count() as f32,
        "hurt" => test.ship().damaged_parts().len() as f32,
        "spells" => test.ship().song_effects().len() as f32,
        "fuel" => tenths(Resource::Fuel),
        "charge" => tenths(Resource::Electricity),
        id => f32::from(has_item(test, &CONTENT.encounter_catalogue().item(id).expect(id).id)),
    }
}

/// Takes one `step` of the table in the encounter with this `id`.
fn take_step(test: &mut TestRun, id: &str, step: &str, coverage: &mut Coverage) {
    let (verb, argument) = step.split_once(' ').unwrap_or((step, ""));
    let state = state_of(test, id).unwrap().clone();
    let actors = || state.actors_with_id(argument);
    let ship_numbers = || actors().filter_map(|actor| actor.ship).map(|ship| ship.number);
    let current_stage = |test: &TestRun| state_of(test, id).map(|now| stage_key(id, &now.stage));
    match verb {
        "wait" => {
            for _ in 0..(4.0 * argument.parse::<f32>().unwrap()) as u32 {
                test.wait(0.25);
                coverage.extend(current_stage(test));
            }
        }
        "in" | "by" => {
            let actor = actors().next().expect(step);
            let gap_m = f32::from(verb == "by") * (actor.radius_m + 14.0);
            test.put_at(actor.position + Vec2::X * gap_m);
        }
        "say" => {
            let encounters = test.run().encounters();
            let choices = Vec::from_iter(encounters.choices(encounters.get(id).unwrap()));
            let found = choices.into_iter().find(|(_, choice)| choice.say.contains(argument));
            let (index, choice) = found.expect(step);
            coverage.insert(choice_key(id, choice));
            test.order(Order::Choose(id.into(), index)).expect(step);
        }
        "shoot" => test.edit(|run, _| {
            ship_numbers().for_each(|number| run.encounters.on_ship_shot(number));
        }),
        "kill" => test.edit(|run, context| {
            let ships = ship_numbers().filter_map(|at| run.system.active_id(ShipTag::Actor(at)));
            ships.for_each(|ship| context.arena.destroy(ship));
        }),
        "luck" => edit_state(test, id, |state| state.luck = argument.parse().unwrap()),
        "standing" => set_standing(test, argument.parse().unwrap()),
        "again" => test.edit(|run, context| {
            end_encounters(run, context);
            scripts::meet_people(run, context, state.people.unwrap());
        }),
        "flying" => test.edit_arena(|arena, player| arena.refit(player, stock_ship(argument))),
        "spent" => {
            let most = Supplies::from_fn(|resource| test.held(resource).share(3, 4));
            test.edit_arena(|arena, player| arena.take_supplies(player, most));
            test.damage("armour", 20.0);
        }
        "fire" => {
            test.hold(Helm { triggers: [false, true], ..Helm::default() });
            test.hold(Helm::default());
        }
        "warden" => test.edit(|run, context| {
            run.songbook.achieve(Feat::Warden, 1);
            let repertoire = run.view(context).repertoire();
            context.arena.set_repertoire(run.player_ship(), repertoire);
        }),
        "perk" => test.edit(|run, context| {
            run.perks.take(argument);
            rewards::apply_perk(run, context, argument);
        }),
        "with" => _ = give(test, argument),
        "drop" => _ = test.order(Order::Jettison(serial_of(test, argument).unwrap())).unwrap(),
        "jump" => wander(test),
        "goal" => test.warp(state.goal.unwrap()),
        _ => panic!("`{step}` is not a step"),
    }
    for _ in 0..2 {
        coverage.extend(current_stage(test));
        test.step(&[]);
    }
}

fn split_steps(steps: &str) -> Vec<&str> {
    steps.split(',').map(str::trim).filter(|step| !step.is_empty()).collect()
}

/// Plays the encounter with this `id` as the other `columns` of a row say, both straight through
/// and with a reload on the way.
fn play_row(id: &str, columns: &str, coverage: &mut Coverage) {
    let [steps, stage, changes] = Vec::from_iter(columns.split('|').map(str::trim))[..] else {
        panic!("{id} |{columns}")
    };
    println!("{id} |{columns}");
    let (setup, steps) = steps.rsplit_once(';').unwrap_or(("", steps));
    let steps = split_steps(steps);
    let mut test = staged(id);
    let first_stage = &CONTENT.encounter_catalogue().encounter(id).unwrap().stages[0];
    coverage.insert(stage_key(id, &first_stage.id));
    for step in split_steps(setup) {
        take_step(&mut test, id, step, coverage);
    }
    let changes = changes.split_whitespace().map(|change| change.split_at(1));
    let before: Vec<_> = changes.clone().map(|(_, quantity)| measure(&test, quantity)).collect();
    let mut twin = test.reloaded();
    for (index, step) in steps.iter().enumerate() {
        take_step(&mut test, id, step, coverage);
        assert!(test.run().player().lost_s().is_none(), "the ship dies");
        if index == 1 || steps.len() == 1 {
            twin = twin.reloaded();
        }
        take_step(&mut twin, id, step, coverage);
    }
    for ((sign, quantity), before) in changes.zip(before) {
        let change = measure(&test, quantity) - before;
        let actual = if change == 0.0 { "=" } else { ["-", "+"][usize::from(change > 0.0)] };
        assert_eq!(actual, sign, "{quantity}");
    }
    assert_eq!(state_of(&test, id).unwrap().stage, stage);
    assert_eq!(twin.0.state_hash(), test.0.state_hash(), "a reload changes the outcome");
}

/// Plays every row for the encounters of these `settings`, which must cover all their stages and choices.
fn play_all(settings: &[EncounterSetting]) {
    let mut coverage = Coverage::new();
    let catalogue = CONTENT.encounter_catalogue();
    let is_wanted = |id: &&str| settings.contains(&catalogue.encounter(id).expect(id).setting);
    let rows = include_str!("outcomes.txt").lines().filter(|row| !row.starts_with('#'));
    for (ids, columns) in rows.filter_map(|row| row.split_once('|')) {
        for id in ids.split_whitespace().filter(is_wanted) {
            play_row(id, columns, &mut coverage);
        }
    }
    for encounter in catalogue.encounters().filter(|encounter| is_wanted(&&*encounter.id)) {
        for stage in &encounter.stages {
            let choices = stage.choices.iter().map(|choice| choice_key(&encounter.id, choice));
            for key in choices.chain([stage_key(&encounter.id, &stage.id)]) {
                assert!(coverage.contains(&key), "never played: {key}");
            }
        }
    }
}

#[test]
fn every_stage_and_choice_of_every_event_has_its_outcome_with_or_without_a_reload() {
    play_all(&[EncounterSetting::System, EncounterSetting::Planet, EncounterSetting::Vanished]);
}

#[test]
fn every_stage_and_choice_of_every_attitude_has_its_outcome() {
    play_all(&[EncounterSetting::People]);
}

#[test]
fn every_stage_and_choice_of_artifacts_and_finds_has_its_outcome() {
    play_all(&[EncounterSetting::Called, EncounterSetting::Between, EncounterSetting::Uncharted]);
}
