//! Starts a run: an ordinary one at home, or one that is set up to show a single encounter.

use hullsong_arena::Arena;
use hullsong_content::{Content, Scenario, Seed};
use hullsong_encounter::{Encounter, EncounterSetting};
use hullsong_galaxy::{BodyKind, Square};
use hullsong_ship::Ship;
use hullsong_starsystem::{ENEMY_TEAM, Entrance, PLAYER_TEAM, SystemMemory};

use super::{arrival, rewards, scripts};
use crate::{
    modes::scenario::{perk_rules, ship_of, spawn_of},
    run::{Context, Difficulty, Run, RunSetup, encounters::Staging, exploration::Place},
};

/// A staged encounter looks among this many systems for one whose field lies beside a planet.
const MAX_STAGING_CANDIDATES: usize = 60;

/// Starts a run at home, in the galaxy of a `seed`. The `setup` has that seed as the player typed it.
pub(crate) fn start_run(content: &Content, setup: &RunSetup, seed: Seed) -> (Run, Arena) {
    let mut run = Run::new(setup, seed, content);
    let ship = Ship::new(setup.ship.layout(content).clone());
    let mut arena = Arena::new(content.rules(), ship.layout().ps_m(), 0);
    let context = &mut Context { arena: &mut arena, content, events: &mut Vec::new() };
    let home = run.seed.galaxy().home();
    arrival::arrive(&mut run, context, home, Entrance::Field, ship, Vec::new());
    (run, arena)
}

/// Starts a run on Easy at an `encounter`, for a player to fly in the starter.
pub(crate) fn start_encounter_trial(
    content: &Content,
    seed: &str,
    encounter: &Encounter,
) -> (Run, Arena) {
    let (mut run, mut arena) =
        start_run(content, &RunSetup::new(seed, Difficulty::Easy), Seed::from_text(seed));
    let context = &mut Context { arena: &mut arena, content, events: &mut Vec::new() };
    let ship = Ship::new(content.run().player.clone());
    stage_encounter(&mut run, context, encounter, None, ship, Staging::default());
    (run, arena)
}

/// Starts the encounter of a `scenario`, if it has one and a player's ship. The other ships stand
/// where the scenario says, counted from the player's.
pub(crate) fn start_encounter_scenario(
    content: &Content,
    scenario: &Scenario,
) -> Option<(Run, Arena)> {
    let encounter = content.encounter_catalogue().encounter(scenario.encounter.as_ref()?)?;
    let player = scenario.player()?;
    let (mut run, mut arena) = start_run(content, &RunSetup::default(), scenario.seed);
    for perk in &player.perks {
        run.perks.take(&perk.id);
    }
    let context = &mut Context { arena: &mut arena, content, events: &mut Vec::new() };
    let ship = Ship::new(player.layout.clone());
    stage_encounter(
        &mut run,
        context,
        encounter,
        scenario.system,
        ship,
        Staging::of_scenario(scenario),
    );
    // The player's ship is spawned again, so that it gets the scenario's pilot and place in the order.
    let mut equipped = arena.despawn(run.player.ship_id()).map(|own| own.ship);
    for listed in &scenario.ships {
        let own = equipped.take_if(|_| listed.is_player());
        let ship = own.unwrap_or_else(|| ship_of(listed, Vec::new(), content));
        let mut spawn = spawn_of(listed, ship, content, &mut run.rng);
        spawn.team = if listed.team == player.team { PLAYER_TEAM } else { ENEMY_TEAM };
        spawn.motion.position -= player.motion.position;
        let id = if listed.is_player() {
            run.player.spawn(spawn, &mut arena);
            run.player.ship_id()
        } else {
            arena.spawn(spawn)
        };
        arena.set_perks(id, perk_rules(listed));
    }
    Some((run, arena))
}

/// Moves `ship` to a place that suits an `encounter`, with no enemy of its own, and begins it there.
pub(in crate::run) fn stage_encounter(
    run: &mut Run,
    context: &mut Context,
    encounter: &Encounter,
    system: Option<Square>,
    ship: Ship,
    staging: Staging,
) {
    let map = run.view(context).map();
    let candidates: Vec<_> = match system {
        Some(system) => vec![system],
        None => {
            let near_home = map.galaxy.systems_by_distance(map.galaxy.home().middle());
            near_home
                .filter(|&system| map.is_ordinary(system))
                .take(MAX_STAGING_CANDIDATES)
                .collect()
        }
    };
    run.staging = Some(staging);
    for square in candidates {
        if encounter.setting == EncounterSetting::Vanished {
            run.exploration.erase(square);
        }
        *run.exploration.memory_mut(Place::System(square)) = SystemMemory::default();
        arrival::arrive(run, context, square, Entrance::Field, ship.clone(), Vec::new());
        if run.system.live().host_kind().is_none_or(|kind| matches!(kind, BodyKind::Planet(_))) {
            break;
        }
    }
    if matches!(encounter.setting, EncounterSetting::Between | EncounterSetting::Uncharted) {
        let square = run.system.square();
        arrival::enter_empty_space(run, context, square, ship, false);
    }
    let mut items = context.content.encounter_catalogue().items();
    if let Some(item) = items.find(|item| item.wakes.as_ref() == Some(&encounter.id)) {
        rewards::gain_item(run, context, item, 0);
    }
    match run.seed.peoples().iter().position(|people| people.attitude.id() == encounter.id) {
        Some(people) => scripts::meet_people(run, context, people),
        None => scripts::begin_encounter(run, context, &encounter.id, None),
    }
}
