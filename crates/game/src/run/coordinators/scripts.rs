//! Runs the scripts of encounters and items: their stages, rules, choices and effects.

use hullsong_economy::{Resource, Supplies};
use hullsong_encounter::{
    Effect, Encounter, EncounterSetting, EncounterState, Message, Narrator, Stage,
};
use hullsong_ship::SongEffect;
use hullsong_travel::Information;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::rewards;
use crate::{
    Event,
    run::{Context, LogSubject, Run, RunEvent, encounters::ActorSpawner},
};

/// Begins the encounter with this `id`, perhaps with a `people`, unless it is under way.
pub(in crate::run) fn begin_encounter(
    run: &mut Run,
    context: &mut Context,
    id: &str,
    people: Option<usize>,
) {
    let Some(encounter) = context.content.encounter_catalogue().encounter(id) else { return };
    if !run.encounters.make_room_for(encounter) {
        return;
    }
    // A people can be met many times in one system, so the logbook's length varies its luck.
    let view = run.view(context);
    let visit = people.map_or(0, |_| view.logbook().entries().len() as u64);
    let purpose = id.bytes().fold(visit, |hash, byte| hash.rotate_left(7) ^ u64::from(byte));
    let mut state = EncounterState {
        id: id.into(),
        people,
        origin: view.player().position(),
        luck: run.seed.event_rng(purpose, run.system.square()).random(),
        ..EncounterState::default()
    };
    enter_stage(run, context, &mut state, encounter, &encounter.stages[0].id);
    run.encounters.push(state);
    context.emit(RunEvent::EncounterBegan { is_a_threat: encounter.way_out.is_some() });
}

pub(in crate::run) fn meet_people(run: &mut Run, context: &mut Context, people: usize) {
    run.relations.meet(people, run.system.square());
    rewards::log(run, context, LogSubject::People(people), Message::default());
    let attitude = run.seed.peoples()[people].attitude;
    begin_encounter(run, context, attitude.id(), Some(people));
}

fn enter_stage(
    run: &mut Run,
    context: &mut Context,
    state: &mut EncounterState,
    encounter: &Encounter,
    id: &str,
) {
    let Some(stage) = encounter.stage(id) else { return };
    let has_spoken = !state.message.is_empty();
    state.enter_stage(id);
    apply_effects(run, context, &stage.effects, state);
    if !stage.text.is_empty() {
        state.message = state.quote(&stage.text, run.view(context).system().star_square());
        if has_spoken {
            context.emit(RunEvent::EncounterAdvanced);
        }
    }
    if encounter.setting != EncounterSetting::People {
        rewards::log(run, context, LogSubject::Event(encounter.id.clone()), state.message.clone());
    }
}

/// Lets `action` change the run and the state of the encounter with this `id` together.
fn with_encounter(
    run: &mut Run,
    context: &mut Context,
    id: &str,
    action: impl FnOnce(&mut Run, &mut Context, &mut EncounterState, &Encounter, &Stage),
) {
    let Some(encounter) = context.content.encounter_catalogue().encounter(id) else { return };
    let Some((index, mut state)) = run.encounters.take(id) else { return };
    if let Some(stage) = encounter.stage(&state.stage) {
        action(run, context, &mut state, encounter, stage);
    }
    run.encounters.put_back(index, state);
}

/// Takes the choice at `index` in the encounter with this `id`.
pub(in crate::run) fn choose(run: &mut Run, context: &mut Context, id: &str, index: usize) {
    with_encounter(run, context, id, |run, context, state, encounter, stage| {
        let Some(choice) = stage.choices.get(index) else { return };
        apply_effects(run, context, &choice.effects, state);
        let before = state.message.clone();
        if let Some(next) = &choice.go {
            enter_stage(run, context, state, encounter, next);
        }
        // A reply stays on the radio, ahead of whatever the next stage says.
        let mut effects = choice.effects.iter();
        if let Some(Effect::Tell(reply)) = effects.find(|effect| matches!(effect, Effect::Tell(_)))
        {
            let reply = state.quote(reply, run.view(context).system().star_square());
            state.message =
                if state.message == before { reply } else { reply.followed_by(&state.message) };
        }
    });
}

/// Advances every encounter by one tick, while the player's ship lives.
pub(super) fn step_encounters(run: &mut Run, context: &mut Context) {
    if run.view(context).player().vessel().is_none() {
        return;
    }
    for id in run.encounters.take_queued() {
        begin_encounter(run, context, &id, None);
    }
    run.encounters.track_ships(&run.system, context.arena);
    for id in run.encounters.ids() {
        with_encounter(run, context, &id, |run, context, state, encounter, stage| {
            state.step(run.view(context).player().position());
            // An encounter that follows the ship waits until the trip is over.
            if run.travel.transit().is_some() {
                return;
            }
            for rule in &stage.rules {
                if run.view(context).encounters().all_hold(&rule.when, state) {
                    apply_effects(run, context, &rule.effects, state);
                    if let Some(next) = &rule.go {
                        return enter_stage(run, context, state, encounter, next);
                    }
                }
            }
        });
    }
}

pub(super) fn use_item(run: &mut Run, context: &mut Context, serial: u32) {
    let Some(used) = run.cargo.use_item(serial, run.stats.ticks(), context.content) else { return };
    let item = used.item;
    if used.is_newly_identified {
        context.emit(RunEvent::ItemIdentified(item.id.clone()));
        rewards::log(run, context, LogSubject::Item(item.id.clone()), Message::default());
    }
    if used.is_used_up {
        rewards::lose_item(run, context, |held| held.serial == serial);
    }
    let mut state = EncounterState { luck: used.luck, ..EncounterState::default() };
    apply_effects(run, context, &item.effects, &mut state);
    if used.is_used_up && item.uses.is_some_and(|uses| uses.get() > 1) {
        context.emit(RunEvent::ItemBroke(item.id.clone()));
    }
}

fn apply_effects(
    run: &mut Run,
    context: &mut Context,
    effects: &[Effect],
    state: &mut EncounterState,
) {
    for (index, effect) in effects.iter().enumerate() {
        let mut rng = ChaCha8Rng::seed_from_u64(state.luck);
        rng.set_stream(index as u64);
        apply_effect(run, context, effect, state, &mut rng);
    }
}

fn apply_effect(
    run: &mut Run,
    context: &mut Context,
    effect: &Effect,
    state: &mut EncounterState,
    rng: &mut ChaCha8Rng,
) {
    let player = run.player.ship_id();
    let view = run.view(context);
    match effect {
        Effect::Tell(text) => {
            context.emit(RunEvent::Message(state.quote(text, view.system().star_square())))
        }
        Effect::Pay(bounties) => {
            let pixels = view.system().bounties(*bounties);
            rewards::pay(run, context, pixels);
        }
        Effect::Charge(bounties) => {
            let fine = view.system().bounties(*bounties);
            run.player.purse_mut().forfeit(fine);
        }
        Effect::Fill(resource, fraction) => fill_store(run, context, *resource, *fraction),
        Effect::Matter(amount) => {
            run.lives.add_matter(*amount);
            context.emit(RunEvent::MatterGained(*amount));
        }
        Effect::Give(id) => {
            if let Some(item) = context.content.encounter_catalogue().item(id) {
                rewards::gain_item(run, context, item, rng.random());
            }
        }
        Effect::Loot(sort) => rewards::gain_loot(run, context, *sort, rng),
        Effect::Take(id) => rewards::lose_item(run, context, |held| held.id == *id),
        Effect::Steal => {
            let best = view.cargo().items().map(|(held, _)| held).max_by_key(|held| held.worth);
            if let Some(stolen) = best.cloned() {
                context.emit(RunEvent::ItemStolen(stolen.id));
                rewards::lose_item(run, context, |held| held.serial == stolen.serial);
            }
        }
        Effect::Blueprint(kind) => {
            if !run.player.blueprints().has(kind) {
                rewards::learn_blueprint(run, context, kind);
            }
        }
        Effect::Technology => teach_technology(run, context, state.people, rng),
        Effect::Scout(jumps) => rewards::scout(run, context, *jumps),
        Effect::Wormholes => rewards::learn_information(run, context, Information::Wormholes),
        Effect::Address => rewards::learn_information(run, context, Information::Address),
        Effect::Goal(jumps) => {
            let neighbour = run.system.bridges().first().map(|bridge| bridge.to);
            state.goal = view.map().along_course((*jumps).into()).or(neighbour);
            if let Some(goal) = state.goal {
                run.exploration.mark_seen(goal);
            }
        }
        Effect::Erase => {
            if let Some(system) = view.map().erasable() {
                run.exploration.erase(system);
                context.emit(RunEvent::SystemErased(system));
            }
        }
        Effect::Ship(spec) => spawner(run, context, state).spawn_ships(spec),
        Effect::Mark(spec) => spawner(run, context, state).spawn_mark(spec),
        Effect::Remove(id) => spawner(run, context, state).remove(id),
        Effect::Turn(id, side) => spawner(run, context, state).set_side(id, *side),
        Effect::Chase(id, speed_ps_s) => spawner(run, context, state).chase(id, *speed_ps_s),
        Effect::Blast(id, radius_ps, damage) => {
            spawner(run, context, state).blast(id, *radius_ps, *damage)
        }
        Effect::Pull(id, pull_ps_s2) => spawner(run, context, state).pull(id, *pull_ps_s2),
        Effect::Scorch(heat) => context.arena.heat_by_flare(player, heat.clamp(0.0, 3.0)),
        Effect::Spell(song, seconds) => {
            context.arena.apply_song_effect(player, SongEffect::new(*song, *seconds, true));
        }
        Effect::Curse(song, seconds) => {
            for enemy in Vec::from_iter(view.system().enemies_near().map(|enemy| enemy.id())) {
                context.arena.apply_song_effect(enemy, SongEffect::new(*song, *seconds, false));
            }
        }
        Effect::Mend => {
            let parts = view.player().ship().map(|ship| ship.damaged_parts()).unwrap_or_default();
            context.arena.repair(player, &parts);
            context.events.push(Event::Rebuilt(player));
        }
        Effect::Standing(change) => {
            if let Some(people) = state.people {
                rewards::change_standing(run, context, people, *change);
            }
        }
        Effect::Remember(memory) => {
            if let Some(people) = state.people {
                run.relations.remember(people, memory.clone());
            }
        }
        Effect::Call(id) => run.encounters.queue(id),
    }
}

fn spawner<'a, 'c>(
    run: &'a mut Run,
    context: &'a mut Context<'c>,
    state: &'a mut EncounterState,
) -> ActorSpawner<'a, 'c> {
    let catalogue = context.content.encounter_catalogue();
    ActorSpawner {
        state,
        system: &mut run.system,
        context,
        narrator: Narrator { catalogue, galaxy: run.seed.galaxy(), peoples: run.seed.peoples() },
        player: run.player.ship_id(),
        player_design: run.player.design(),
        last_ship_number: run.encounters.last_ship_number_mut(),
        rng: &mut run.rng,
    }
}

/// Adds a `fraction` of its capacity to one of the ship's stores, or takes it if it is negative.
fn fill_store(run: &Run, context: &mut Context, resource: Resource, fraction: f32) {
    let Ok(stores) = run.view(context).player().ship().map(|ship| *ship.stores()) else { return };
    let amount = stores.capacity()[resource].share((1e5 * fraction.abs().min(1.0)) as u64, 100_000);
    if fraction > 0.0 {
        context.arena.add_supplies(run.player.ship_id(), Supplies::of(resource, amount));
    } else {
        let taken = Supplies::of(resource, amount.min(stores.held()[resource]));
        context.arena.take_supplies(run.player.ship_id(), taken);
    }
}

/// Teaches the player one technology. A `people` can teach only what it has learnt.
fn teach_technology(
    run: &mut Run,
    context: &mut Context,
    people: Option<usize>,
    rng: &mut ChaCha8Rng,
) {
    let theirs = people.map(|people| run.view(context).peoples().technologies_of(people));
    let knows = |technology: &hullsong_content::Technology| {
        theirs.as_ref().is_none_or(|theirs| theirs.iter().any(|known| known.id == technology.id))
    };
    let Some(taught) = run.researcher.pick_technology_to_teach(knows, context.content, rng) else {
        return context.emit(RunEvent::NothingToLearn);
    };
    run.researcher.grant(&taught.id, context.content);
    rewards::apply_technology(run, context, &taught.id);
    context.emit(RunEvent::Researched(vec![taught.id.clone()]));
}
