//! Each weapon can be told by its shot, its hit and its sound.

use glam::Vec2;
use hullsong_arena::{Event as ArenaEvent, Weapon};
use hullsong_game::Event;
use hullsong_render::{Camera, Scene};
use hullsong_scene::{ComfortOptions, SceneBuilder};
use hullsong_ship::{Availability, PartGroup, Shot};
use hullsong_sound::{SAMPLE_RATE, Sound};

use crate::{
    pictures::Greyscale,
    sound::mixer,
    support::{ObservedGame, ScenarioBuilder, ascii_ship, content, enemy, mean, player},
};

/// The pitches that divide a sound into bands, and the times that divide it into stretches.
const BAND_EDGES_HZ: [f32; 6] = [90.0, 200.0, 450.0, 1000.0, 2200.0, 5000.0];
const STRETCH_EDGES_S: [f32; 6] = [0.0, 0.04, 0.1, 0.22, 0.5, 1.2];

/// The kind of each stock gun that a player can have.
fn guns() -> Vec<String> {
    let content = content();
    let weapons = content.catalogue().iter().filter(|part| part.group == PartGroup::Weapons);
    let guns = weapons.filter(|part| {
        part.grade() == 1 && part.machines.gun.is_some() && part.availability != Availability::Never
    });
    guns.map(|part| part.kind.to_string()).collect()
}

/// A ship with one gun of this `kind` on its nose, which fires at a `target` dead ahead.
fn firing_at(kind: &str, target: &str) -> ObservedGame {
    let design = ascii_ship(&["  *  ", " vhv ", ">BhM<", ">FCh<", " ^A^ "]).replace('*', kind);
    let gunner = player(&design, "script").with_script("{ seconds = 60, fire = true }");
    ObservedGame::of(&ScenarioBuilder::new(1, 60.0, [gunner, enemy(target, "idle", [0.0, 5.0])]))
}

fn sounds_in(seconds: f32, mut observed: ObservedGame) -> Vec<Sound> {
    observed.run(seconds).cues.iter().map(|cue| cue.sound).collect()
}

fn sound_of(kind: &str) -> Sound {
    sounds_in(0.1, firing_at(kind, "hulk-1"))[0]
}

/// The energy of a sound in each stretch of each band, the lowest band first.
fn spectrogram(sound: Sound) -> Vec<f32> {
    let mut mixer = mixer();
    mixer.play(sound.into());
    let mut rest = Vec::from_iter(mixer.backend().render(1.3).iter().map(|frame| frame[0]));
    let mut bands = Vec::new();
    for edge_hz in BAND_EDGES_HZ {
        let rate = 1.0 - libm::expf(-std::f32::consts::TAU * edge_hz / SAMPLE_RATE as f32);
        let mut level = 0.0;
        let take_the_low = |sample: &mut f32| {
            level += rate * (*sample - level);
            *sample -= level;
            level
        };
        bands.push(Vec::from_iter(rest.iter_mut().map(take_the_low)));
    }
    bands.push(rest);
    let edges = STRETCH_EDGES_S.map(|seconds| (seconds * SAMPLE_RATE as f32) as usize);
    let energy = |samples: &[f32]| samples.iter().map(|sample| sample * sample).sum::<f32>();
    let stretches = |band: &Vec<f32>| {
        Vec::from_iter(edges.windows(2).map(|edges| energy(&band[edges[0]..edges[1]])))
    };
    bands.iter().flat_map(stretches).collect()
}

/// The share of one spectrogram's energy that lies elsewhere in the other, whatever their loudness.
fn unlikeness(one: &[f32], other: &[f32]) -> f32 {
    let totals = [one, other].map(|cells| cells.iter().sum::<f32>());
    one.iter()
        .zip(other)
        .map(|(one, other)| (one / totals[0] - other / totals[1]).abs())
        .sum::<f32>()
        / 2.0
}

#[test]
fn any_two_guns_put_a_fifth_of_their_sound_at_different_pitches_or_times() {
    let guns = Vec::from_iter(guns().into_iter().map(|kind| (spectrogram(sound_of(&kind)), kind)));
    let mut pairs = Vec::new();
    for (index, (one, kind)) in guns.iter().enumerate() {
        pairs.extend(guns[..index].iter().map(|(other, kin)| (unlikeness(one, other), kind, kin)));
    }
    pairs.sort_by(|one, other| one.0.total_cmp(&other.0));
    println!("the most alike: {:.2?}", &pairs[..8]);
    assert!(pairs[0].0 > 0.2, "{:?}", pairs[0]);
}

#[test]
fn a_large_gun_has_more_bass_than_its_small_kin() {
    let bass =
        |kind| mean(spectrogram(sound_of(kind)).into_iter().take(2 * (STRETCH_EDGES_S.len() - 1)));
    for (large, small) in [
        ("railgun", "mass-driver"),
        ("siege-cannon", "cannon"),
        ("beam-lance", "heavy-laser"),
        ("flak-battery", "flak"),
        ("twin-turret", "cannon"),
        ("beam-turret", "turret"),
        ("missile-pod", "missile-rack"),
    ] {
        assert!(bass(large) > 1.2 * bass(small), "{large}: {} {}", bass(large), bass(small));
    }
}

#[test]
fn armour_a_machine_and_a_shield_each_sound_their_own_way_when_hit() {
    use Sound::*;
    let wall = |kind| ascii_ship(&["BCB", "hhh", "***"]).replace('*', kind);
    let hits = [BeamOnArmour, BeamOnMachine, ShellOnArmour, ShellOnMachine, ShieldFlare];
    let first_hit = |gun, target: &str| {
        sounds_in(1.0, firing_at(gun, target)).into_iter().find(|sound| hits.contains(sound))
    };
    let shielded = wall("shield").replace("facing = 'up'", "facing = 'down'");
    let heard = [
        first_hit("laser", &wall("armour")),
        first_hit("laser", &wall("generator")),
        first_hit("cannon", &wall("armour")),
        first_hit("cannon", &wall("generator")),
        first_hit("laser", &shielded),
    ];
    assert_eq!(heard, hits.map(Some));
}

#[test]
fn a_large_ship_groans_bursts_in_stages_and_then_blows_up_and_a_small_one_just_blows_up() {
    use Sound::*;
    let death = |target: &[&str]| {
        let mut sounds = sounds_in(12.0, firing_at("heavy-laser", &ascii_ship(target)));
        sounds.retain(|sound| [Kill, HullGroan, DeathBlast, FinalBlast].contains(sound));
        sounds.dedup();
        sounds
    };
    assert_eq!(death(&["hhhhhhhhhhChhhhhhhhhh"]), [HullGroan, DeathBlast, FinalBlast]);
    assert_eq!(death(&["hCh"]), [Kill]);
}

/// Only the shots and the effects of a game, close up round a point.
fn close_up(scene_builder: &SceneBuilder, observed: &ObservedGame, centre: Vec2) -> Greyscale {
    let shown = scene_builder.build(observed.game.view(), ComfortOptions::default());
    Greyscale::of(&Scene {
        has_backdrop_planet: false,
        particles: shown.particles,
        glows_in_front: shown.glows_in_front,
        ..Scene::new(Camera::new(centre, 30.0), 1)
    })
}

#[track_caller]
fn assert_all_differ(pictures: &[(String, Greyscale)]) {
    for (index, (kind, one)) in pictures.iter().enumerate() {
        for (kin, other) in &pictures[..index] {
            let pixels = one.differences(other).len();
            assert!(pixels > 100, "{kind} and {kin} differ in {pixels} pixels");
        }
    }
}

#[test]
fn each_guns_shot_has_its_own_look_in_greyscale() {
    let picture = |kind: String| {
        let mut observed = firing_at(&kind, "hulk-1");
        observed.run(0.05);
        let shell = observed.game.view().arena().shells().first().map(|shell| shell.position());
        let shot = close_up(&observed.scene_builder, &observed, shell.unwrap_or(Vec2::Y * 20.0));
        (kind, shot)
    };
    assert_all_differ(&Vec::from_iter(guns().into_iter().map(picture)));
}

#[test]
fn each_guns_hit_has_its_own_look_in_greyscale() {
    let idle = ObservedGame::of(&ScenarioBuilder::new(1, 9.0, [player("starter", "idle")]));
    let ship = idle.game.view().player_id().unwrap();
    let (at, velocity) = (Vec2::Y * 200.0, Vec2::ZERO);
    let picture = |kind: String| {
        let gun = content().catalogue().get(&kind).unwrap().machines.gun.unwrap();
        let style = gun.style;
        let events = match gun.shot {
            Shot::Shell(_) => vec![ArenaEvent::ShellBurst { at, velocity, radius_m: 2.5, style }],
            Shot::Beam(_) => vec![
                ArenaEvent::BeamFired {
                    ship,
                    part: 0,
                    at,
                    length_m: 0.0,
                    last_resort: false,
                    style,
                },
                ArenaEvent::Hit {
                    ship,
                    part: 0,
                    by: ship,
                    weapon: Weapon::Beam,
                    at,
                    velocity,
                    direction: Vec2::Y,
                },
            ],
        };
        let mut scene_builder = SceneBuilder::default();
        scene_builder
            .observe(&Vec::from_iter(events.into_iter().map(Event::Arena)), idle.game.view());
        scene_builder.advance(0.07);
        (kind, close_up(&scene_builder, &idle, at))
    };
    assert_all_differ(&Vec::from_iter(guns().into_iter().map(picture)));
}
