//! Each effect and each audience of the Voidsongs, measured against the same scene with no song.

use glam::Vec2;
use hullsong_arena::{Event, Repertoire, SongError, SongModifier};
use hullsong_economy::Resource;
use hullsong_pilot::{Pilot, ShipId};
use hullsong_ship::{
    How::{self, *},
    Motif, Note, Ship, Song,
    What::{self, *},
    Who::{self, *},
};

use crate::support::{
    ObservedGame, ScenarioBuilder, TestRange, armoured_target, ascii_ship, assert_near, content,
    enemy, layout_of, manual_helm, part_of, player, stock, test_ship,
};

const SURGE: Song = Song::new(Me, Weapons, Surge);
/// One kind of part from each category that a song can target.
const PARTS: [(What, &str); 4] =
    [(Weapons, "laser"), (Engines, "thruster"), (Hull, "hull"), (Stores, "fuel-tank")];

impl TestRange {
    fn sing(&mut self, singer: ShipId, song: Song) -> &mut Self {
        for note in song.0 {
            self.arena.play_note(singer, note);
        }
        self
    }
}

/// A ship with a laser, which has just sung `song` on itself. `prepare` changes the ship first.
fn solo(song: Option<(What, How)>, prepare: impl Fn(&mut Ship)) -> (TestRange, ShipId) {
    let mut range = TestRange::new();
    let own = range.add_with(test_ship("laser"), 0, [0.0, 0.0], |spawn| prepare(&mut spawn.ship));
    if let Some((what, how)) = song {
        range.sing(own, Song::new(Me, what, how));
    }
    range.run(0.05);
    (range, own)
}

/// Takes one measurement without the song, and one with it.
fn without_and_with<T>(what: What, how: How, measure: impl Fn(TestRange, ShipId) -> T) -> [T; 2] {
    [None, Some((what, how))].map(|song| {
        let (range, own) = solo(song, |_| {});
        measure(range, own)
    })
}

fn speed_after_a_push(mut range: TestRange, own: ShipId) -> f32 {
    range.arena.take_helm(own, manual_helm(false, Vec2::Y));
    range.run(0.5).vessel(own).motion().velocity.length()
}

#[test]
fn weapons_surge_doubles_the_damage_and_fires_without_the_trigger() {
    let damage_per_hit = |is_held| {
        without_and_with(Weapons, Surge, move |mut range, own| {
            let target = range.add(armoured_target(), 1, [0.0, 40.0]);
            range.arena.take_helm(own, manual_helm(is_held, Vec2::ZERO));
            range.run(0.4).health_lost(target)
                / range.count_events(|event| matches!(event, Event::Hit { .. })).max(1) as f32
        })
    };
    let [plain, surged] = damage_per_hit(true);
    let [idle, unasked] = damage_per_hit(false);
    assert_near(surged / plain, 2.0, 0.05, "the gain");
    assert_eq!((idle, unasked), (0.0, surged));
}

#[test]
fn weapons_hush_silences_the_guns_for_about_five_seconds() {
    let [plain, hushed] = without_and_with(Weapons, Hush, |mut range, own| {
        range.arena.take_helm(own, manual_helm(true, Vec2::ZERO));
        [4.8, 1.0].map(|seconds| range.run(seconds).shots(own))
    });
    assert!(plain[0] > 25 && hushed[0] == 0 && hushed[1] > 3, "{plain:?} {hushed:?}");
}

#[test]
fn engines_surge_doubles_ones_own_thrust_and_flings_a_foe() {
    let [plain, surged] = without_and_with(Engines, Surge, speed_after_a_push);
    assert_near(surged / plain, 2.0, 0.1, "the gain");
    let (mut range, own) = solo(None, |_| {});
    let foe = range.add(stock("vulture-2"), 1, [60.0, 0.0]);
    assert!(
        range.sing(own, Song::new(Foes, Engines, Surge)).run(5.0).vessel(foe).motion().position.y
            > 100.0
    );
}

#[test]
fn engines_hush_leaves_a_ship_adrift() {
    let [plain, hushed] = without_and_with(Engines, Hush, speed_after_a_push);
    assert!(plain > 20.0 && hushed == 0.0, "{plain} {hushed}");
}

#[test]
fn hull_surge_halves_the_damage_to_plating() {
    let [plain, hardened] = without_and_with(Hull, Surge, |mut range, own| {
        range.add_with(test_ship("laser"), 1, [0.0, -40.0], |spawn| {
            spawn.pilot = Pilot::player(manual_helm(true, Vec2::ZERO));
        });
        range.run(0.9).health_lost(own)
    });
    assert_near(hardened / plain, 0.5, 0.02, "the share");
}

#[test]
fn hull_hush_holds_a_ship_still() {
    let [plain, held] = without_and_with(Hull, Hush, |mut range, own| {
        range.arena.take_helm(own, manual_helm(false, Vec2::Y));
        range.run(0.5).arena.take_helm(own, manual_helm(false, Vec2::ZERO));
        range.run(1.5).vessel(own).motion().velocity.length()
    });
    assert!(plain > 20.0 && held < 0.1, "{plain} {held}");
}

#[test]
fn stores_surge_doubles_a_generator_and_stores_hush_stops_it() {
    let [plain, surged, hushed] = [Burn, Surge, Hush].map(|how| {
        let mut range = TestRange::new();
        let own = range.add(test_ship("generator"), 0, [0.0, 0.0]);
        let before = range
            .sing(own, Song::new(Me, if how == Burn { Weapons } else { Stores }, how))
            .run(0.5)
            .held(own, Resource::Electricity);
        range.run(2.0).held(own, Resource::Electricity) - before
    });
    assert!(
        plain > 0.07 && (surged - 2.0 * plain).abs() < 0.003 && hushed == 0.0,
        "{plain} {surged} {hushed}"
    );
}

#[test]
fn stores_hush_keeps_a_magazine_from_exploding() {
    let blasts = without_and_with(Stores, Hush, |mut range, own| {
        let mut ship = range.ship(own).clone();
        ship.damage_part(part_of(&ship, "magazine"), 1e9);
        range.arena.refit(own, ship);
        range.run(0.1).count_events(|event| matches!(event, Event::Exploded { .. }))
    });
    assert_eq!(blasts, [1, 0]);
}

#[test]
fn each_hush_chills_and_each_burn_heats_its_own_parts_and_no_others() {
    let heats = |range: &TestRange, own| {
        PARTS.map(|(_, kind)| range.ship(own).heat(part_of(range.ship(own), kind)))
    };
    let warm = |ship: &mut Ship| {
        for part in 0..ship.layout().parts().len() {
            ship.add_heat(part, 60.0, &content().rules().ships());
        }
    };
    for (index, (what, _)) in PARTS.into_iter().enumerate() {
        let (chilled, own) = solo(Some((what, Hush)), warm);
        let chilled = heats(&chilled, own);
        let (mut burnt, own) = solo(Some((what, Burn)), |_| {});
        let burnt = heats(burnt.run(2.5), own);
        for other in 0..PARTS.len() {
            assert_eq!(
                (chilled[other] < 0.02, burnt[other] > 0.9),
                (other == index, other == index),
                "{what:?}: {chilled:?} {burnt:?}"
            );
        }
    }
}

#[test]
fn weapons_burn_jams_the_guns_and_stores_burn_sets_off_tanks_that_are_damaged() {
    let [plain, burnt] = without_and_with(Weapons, Burn, |mut range, own| {
        range.arena.take_helm(own, manual_helm(true, Vec2::ZERO));
        range.run(5.0).shots(own)
    });
    assert!(3 * burnt < 2 * plain, "{plain} {burnt}");
    let blasts = [None, Some((Stores, Burn))].map(|song| {
        let (mut range, _) = solo(song, |ship| {
            for kind in ["fuel-tank", "magazine"] {
                ship.damage_part(part_of(ship, kind), 20.0);
            }
        });
        range.run(6.0).count_events(|event| matches!(event, Event::Exploded { .. }))
    });
    assert!(blasts[0] == 0 && blasts[1] >= 2, "{blasts:?}");
}

#[test]
fn each_mend_heals_its_own_parts_and_refills_for_less_than_it_cost() {
    let wear = |ship: &mut Ship| {
        for part in 0..ship.layout().parts().len() {
            ship.damage_part(part, 0.7 * ship.damage_to_destroy(part));
        }
        ship.pay(hullsong_economy::Supplies::from_fn(|resource| {
            ship.stores().held()[resource].share(1, 2)
        }));
    };
    // Whether mending each category of `PARTS` refills fuel, and whether it refills ammunition.
    let refills = [[false, true], [true, false], [false, false], [true, true]];
    for (index, (what, _)) in PARTS.into_iter().enumerate() {
        let (before, _) = solo(None, wear);
        let (mut range, own) = solo(Some((what, Mend)), wear);
        let gains =
            Resource::ALL.map(|resource| range.held(own, resource) - before.held(own, resource));
        assert_eq!([gains[0] > 0.0, gains[1] > 0.0], refills[index], "{what:?}");
        assert!(
            gains[0] / 2.0 + gains[1] * 2.5 + gains[2] * 10.0 < -1.0,
            "{what:?} gains {gains:?}"
        );
        let ship = range.run(5.0).ship(own);
        let healed = PARTS.map(|(_, kind)| ship.health_fraction(part_of(ship, kind)) > 0.85);
        assert_eq!(healed, std::array::from_fn(|other| other == index), "{what:?}");
    }
}

/// A range with six ships, in this order: the singer, an ally, a foe, a hulk, a wreck, and a foe out of reach.
fn audience() -> (TestRange, Vec<ShipId>) {
    let mut range = TestRange::new();
    let ships = [
        (test_ship("laser"), 0, 0.0),
        (test_ship("laser"), 0, 20.0),
        (test_ship("laser"), 1, 40.0),
        (stock("hulk-1"), 1, 60.0),
    ];
    let mut ids: Vec<_> =
        ships.into_iter().map(|(layout, team, x)| range.add(layout, team, [x, 0.0])).collect();
    let broken = layout_of(&ascii_ship(&["L", "B", "^", "F", "h", "A", "C"]));
    range.add_with(broken, 1, [-60.0, 0.0], |spawn| {
        spawn.ship.damage_part(part_of(&spawn.ship, "armour"), 1e9)
    });
    ids.extend(
        range
            .run(0.1)
            .arena
            .vessels()
            .iter()
            .find(|vessel| !vessel.has_core())
            .map(|wreck| wreck.id()),
    );
    ids.push(range.add(test_ship("laser"), 1, [0.0, -150.0]));
    (range, ids)
}

#[test]
fn each_of_the_four_audiences_is_affected_and_no_other() {
    let cases = [
        (Me, [1, 0, 0, 0, 0, 0]),
        (Foes, [0, 0, 1, 0, 0, 0]),
        (Wrecks, [0, 0, 0, 1, 1, 0]),
        (Everyone, [1, 1, 1, 1, 1, 0]),
    ];
    for (who, affected) in cases {
        let (mut range, ids) = audience();
        range.sing(ids[0], Song::new(who, Hull, Burn)).run(1.2);
        let is_hot =
            |&id: &ShipId| i32::from(range.ship(id).heat(part_of(range.ship(id), "hull")) > 0.3);
        assert_eq!(ids.iter().map(is_hot).collect::<Vec<_>>(), affected, "{who:?}");
    }
}

#[test]
fn a_song_spreads_as_a_ring_and_all_64_take_effect() {
    let (mut range, ids) = audience();
    range.sing(ids[0], Song::new(Everyone, Weapons, Hush)).run(0.3);
    assert_eq!([ids[1], ids[2]].map(|id| range.ship(id).song_effects().len()), [1, 0]);
    for number in 0..64 {
        let song = Song([16, 4, 1].map(|place| Note::ALL[number / place % 4]));
        let (mut range, ids) = audience();
        range.sing(ids[0], song).run(1.0);
        assert!(
            ids.iter().any(|&id| range.ship(id).has_song_effect(song.what(), song.how())),
            "{song}"
        );
    }
}

/// How long a `song` works, with this `how`, on the singer and on the foe of [`audience`].
fn seconds_on_singer_and_foe(song: Song, hows: [How; 2]) -> [f32; 2] {
    let (mut range, ids) = audience();
    range.sing(ids[0], song);
    let mut seconds = [0.0; 2];
    for _ in 0..120 {
        range.run(0.1);
        for (index, id) in [ids[0], ids[2]].into_iter().enumerate() {
            seconds[index] +=
                0.1 * f32::from(range.ship(id).has_song_effect(song.what(), hows[index]));
        }
    }
    seconds
}

#[test]
fn songs_for_everyone_favour_the_singer_and_mending_foes_or_wrecks_draws_on_them() {
    let cases = [
        (Everyone, Surge, [Surge, Surge], [7.5, 1.5]),
        (Everyone, Hush, [Hush, Hush], [1.5, 7.5]),
        (Foes, Mend, [Mend, Hush], [5.0, 2.5]),
        (Foes, Mend, [Hush, Mend], [0.0, 0.0]),
        (Wrecks, Surge, [Surge, Surge], [5.0, 0.0]),
    ];
    for (who, how, hows, expected) in cases {
        let seconds = seconds_on_singer_and_foe(Song::new(who, Hull, how), hows);
        let is_near = (0..2).all(|index| (seconds[index] - expected[index]).abs() < 0.4);
        assert!(is_near, "{who:?} {how:?}: {seconds:?}");
    }
}

#[test]
fn wrecks_stores_burn_turns_a_hulk_into_a_bomb_and_wrecks_weapons_surge_wakes_a_dead_gun() {
    let (mut range, own) = solo(None, |_| {});
    let hulk = range.add(stock("hulk-1"), 1, [70.0, 0.0]);
    let foe = range.add(armoured_target(), 1, [70.0, 22.0]);
    range.sing(own, Song::new(Wrecks, Stores, Burn)).run(7.0);
    assert!(
        range.arena.vessel(hulk).is_none()
            && range.health_lost(foe) > 300.0
            && range.health_lost(own) == 0.0,
        "{}",
        range.health_lost(foe)
    );

    let (mut range, ids) = audience();
    let target = range.add(armoured_target(), 1, [-60.0, 60.0]);
    assert!(
        range.sing(ids[0], Song::new(Wrecks, Weapons, Surge)).run(2.0).health_lost(target) > 20.0
    );
}

#[test]
fn a_song_needs_its_motifs_its_electricity_and_its_cooldown() {
    let errors = |range: &TestRange| -> Vec<_> {
        range
            .events
            .iter()
            .filter_map(|event| {
                if let Event::SongFailed { error, .. } = event { Some(*error) } else { None }
            })
            .collect()
    };
    let (mut range, own) = solo(None, |_| {});
    let full = range.held(own, Resource::Electricity);
    let stats = range.arena.song_stats(range.vessel(own), SURGE);
    range.sing(own, SURGE).sing(own, SURGE);
    assert_near(
        full - range.held(own, Resource::Electricity),
        stats.cost.units(),
        1e-4,
        "the cost",
    );
    range.run(stats.cooldown_s + 0.1).sing(own, SURGE).run(stats.cooldown_s + 0.1);
    assert_eq!(
        (errors(&range), range.count_events(|event| matches!(event, Event::SongSung { .. }))),
        (vec![SongError::TooSoon], 2)
    );

    let ranked = |rank| {
        Repertoire::new(&SURGE.motifs().map(|motif| (motif, rank)).into(), SongModifier::default())
    };
    range.arena.set_repertoire(own, ranked(5));
    assert!(range.arena.song_stats(range.vessel(own), SURGE).lasts_s > 1.2 * stats.lasts_s);
    range.arena.take_supplies(own, range.ship(own).stores().held());
    range.sing(own, Song::new(Who::Foes, Weapons, Surge)).sing(own, SURGE).run(0.1);
    assert_eq!(
        errors(&range)[1..],
        [SongError::Locked(Motif::Who(Foes)), SongError::NoElectricity(stats.cost)]
    );
}

#[test]
fn notes_that_are_far_apart_make_no_song() {
    let (mut range, own) = solo(None, |_| {});
    for _ in 0..3 {
        range.arena.play_note(own, Note::ALL[0]);
        range.run(3.5);
    }
    assert_eq!(range.count_events(|event| matches!(event, Event::SongSung { .. })), 0);
}

#[test]
fn a_choir_sings_by_wire_until_it_is_shot_off() {
    for is_whole in [true, false] {
        let mut range = TestRange::new();
        let mut helm = manual_helm(false, Vec2::ZERO);
        helm.buttons[3] = true;
        let own = range.add_with(test_ship("choir"), 0, [0.0, 0.0], |spawn| {
            spawn.pilot = Pilot::player(helm);
            spawn.ship.damage_part(part_of(&spawn.ship, "choir"), if is_whole { 0.0 } else { 1e9 });
        });
        assert_eq!(range.run(1.0).ship(own).has_song_effect(Weapons, Surge), is_whole);
    }
}

#[test]
fn a_scripted_song_is_seen_and_each_note_is_heard_at_its_pitch() {
    let singer = player("starter", "script").with_script("{ seconds = 1, song = [2, 3, 4] }");
    let mut observed = ObservedGame::of(&ScenarioBuilder::new(
        1,
        3.0,
        [singer, enemy("hawk-1", "idle", [0.0, 3.0])],
    ));
    let before = observed.scene(Default::default()).glows_in_front.len();
    let notes =
        observed.run(0.8).cues.into_iter().filter(|cue| cue.sound == hullsong_sound::Sound::Note);
    assert_eq!(notes.map(|cue| cue.semitones).collect::<Vec<_>>(), [3.0, 7.0, 10.0]);
    assert!(observed.scene(Default::default()).glows_in_front.len() > before + 200);
}
