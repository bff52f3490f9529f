//! Each effect and each audience of the Voidsongs, measured against the same scene with no song.

use glam::Vec2;
use hullsong_arena::{Event, Falter, Repertoire, Songcraft};
use hullsong_economy::Resource;
use hullsong_pilot::{Pilot, ShipId};
use hullsong_ship::{
    How::{self, *},
    Motif, Note, Ship, Song,
    What::{self, *},
    Who::{self, *},
};

use crate::support::{
    Range, Screening, Setup, assert_near, content, drawn, enemy, hands, layout_of, part_of, player,
    rig, stock, wall,
};

const SURGE: Song = Song::new(Me, Weapons, Surge);
/// A part that songs take for each of the four.
const PARTS: [(What, &str); 4] =
    [(Weapons, "laser"), (Engines, "thruster"), (Hull, "hull"), (Stores, "fuel-tank")];

impl Range {
    fn sing(&mut self, singer: ShipId, song: Song) -> &mut Self {
        song.0.into_iter().for_each(|note| self.arena.play_note(singer, note));
        self
    }
}

/// A rig with a laser sings of itself, or stays silent.
fn solo(song: Option<(What, How)>, prepare: impl Fn(&mut Ship)) -> (Range, ShipId) {
    let mut range = Range::new();
    let own = range.add_with(rig("laser"), 0, [0.0, 0.0], |it| prepare(&mut it.ship));
    song.into_iter().for_each(|(what, how)| _ = range.sing(own, Song::new(Me, what, how)));
    range.run(0.05);
    (range, own)
}

fn without_and_with<T>(what: What, how: How, measure: impl Fn(Range, ShipId) -> T) -> [T; 2] {
    [None, Some((what, how))].map(|song| {
        let (range, own) = solo(song, |_| {});
        measure(range, own)
    })
}

fn speed_after_a_push(mut range: Range, own: ShipId) -> f32 {
    range.arena.take_helm(own, hands(false, Vec2::Y));
    range.run(0.5).vessel(own).motion().velocity.length()
}

#[test]
fn weapons_surge_doubles_the_harm_whatever_the_trigger_says() {
    let harm = |is_held| {
        without_and_with(Weapons, Surge, move |mut range, own| {
            let target = range.add(wall(), 1, [0.0, 40.0]);
            range.arena.take_helm(own, hands(is_held, Vec2::ZERO));
            range.run(0.4).harm(target)
                / range.count(|it| matches!(it, Event::Hit { .. })).max(1) as f32
        })
    };
    let ([plain, surged], [idle, unasked]) = (harm(true), harm(false));
    assert_near(surged / plain, 2.0, 0.05, "the gain");
    assert_eq!((idle, unasked), (0.0, surged));
}

#[test]
fn weapons_hush_stills_the_guns_for_about_five_seconds() {
    let [plain, hushed] = without_and_with(Weapons, Hush, |mut range, own| {
        range.arena.take_helm(own, hands(true, Vec2::ZERO));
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
fn hull_surge_halves_the_harm_to_plating() {
    let [plain, hardened] = without_and_with(Hull, Surge, |mut range, own| {
        range.add_with(rig("laser"), 1, [0.0, -40.0], |it| {
            it.pilot = Pilot::player(hands(true, Vec2::ZERO))
        });
        range.run(0.9).harm(own)
    });
    assert_near(hardened / plain, 0.5, 0.02, "the share");
}

#[test]
fn hull_hush_holds_a_ship_still() {
    let [plain, held] = without_and_with(Hull, Hush, |mut range, own| {
        range.arena.take_helm(own, hands(false, Vec2::Y));
        range.run(0.5).arena.take_helm(own, hands(false, Vec2::ZERO));
        range.run(1.5).vessel(own).motion().velocity.length()
    });
    assert!(plain > 20.0 && held < 0.1, "{plain} {held}");
}

#[test]
fn stores_surge_doubles_a_generator_and_stores_hush_stops_it() {
    let [plain, surged, hushed] = [Burn, Surge, Hush].map(|how| {
        let mut range = Range::new();
        let own = range.add(rig("generator"), 0, [0.0, 0.0]);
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
        ship.hurt(part_of(&ship, "magazine"), 1e9);
        range.arena.refit(own, ship);
        range.run(0.1).count(|it| matches!(it, Event::Exploded { .. }))
    });
    assert_eq!(blasts, [1, 0]);
}

#[test]
fn each_hush_chills_and_each_burn_heats_its_own_parts_and_no_others() {
    let heats = |range: &Range, own| {
        PARTS.map(|(_, kind)| range.ship(own).heat(part_of(range.ship(own), kind)))
    };
    let warm = |ship: &mut Ship| {
        (0..ship.layout().parts().len())
            .for_each(|it| ship.add_heat(it, 60.0, &content().rules().ships()))
    };
    for (index, (what, _)) in PARTS.into_iter().enumerate() {
        let ((chilled, own), (mut burnt, _)) =
            (solo(Some((what, Hush)), warm), solo(Some((what, Burn)), |_| {}));
        let (chilled, burnt) = (heats(&chilled, own), heats(burnt.run(2.5), own));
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
fn weapons_burn_jams_the_guns_and_stores_burn_sets_off_tanks_that_are_hurt() {
    let [plain, burnt] = without_and_with(Weapons, Burn, |mut range, own| {
        range.arena.take_helm(own, hands(true, Vec2::ZERO));
        range.run(5.0).shots(own)
    });
    assert!(3 * burnt < 2 * plain, "{plain} {burnt}");
    let blasts = [None, Some((Stores, Burn))].map(|song| {
        let (mut range, _) = solo(song, |ship| {
            ["fuel-tank", "magazine"].into_iter().for_each(|it| ship.hurt(part_of(ship, it), 20.0))
        });
        range.run(6.0).count(|it| matches!(it, Event::Exploded { .. }))
    });
    assert!(blasts[0] == 0 && blasts[1] >= 2, "{blasts:?}");
}

#[test]
fn each_mend_heals_its_own_parts_and_refills_for_less_than_it_cost() {
    let wear = |ship: &mut Ship| {
        (0..ship.layout().parts().len()).for_each(|it| ship.hurt(it, 0.7 * ship.resistance(it)));
        ship.pay(hullsong_economy::Supplies::from_fn(|it| ship.stores().held()[it].share(1, 2)));
    };
    let refills = [[false, true], [true, false], [false, false], [true, true]];
    for (index, (what, _)) in PARTS.into_iter().enumerate() {
        let ((before, own), (mut range, _)) = (solo(None, wear), solo(Some((what, Mend)), wear));
        let gains = Resource::ALL.map(|it| range.held(own, it) - before.held(own, it));
        assert_eq!([gains[0] > 0.0, gains[1] > 0.0], refills[index], "{what:?}");
        assert!(
            gains[0] / 2.0 + gains[1] * 2.5 + gains[2] * 10.0 < -1.0,
            "{what:?} gains {gains:?}"
        );
        let ship = range.run(5.0).ship(own);
        let healed = PARTS.map(|(_, kind)| ship.condition(part_of(ship, kind)) > 0.85);
        assert_eq!(healed, std::array::from_fn(|it| it == index), "{what:?}");
    }
}

/// The singer, an ally, a foe, a hulk, a wreck, and a foe out of reach.
fn audience() -> (Range, Vec<ShipId>) {
    let mut range = Range::new();
    let cast = [
        (rig("laser"), 0, 0.0),
        (rig("laser"), 0, 20.0),
        (rig("laser"), 1, 40.0),
        (stock("hulk-1"), 1, 60.0),
    ];
    let mut ids: Vec<_> =
        cast.into_iter().map(|(layout, team, x)| range.add(layout, team, [x, 0.0])).collect();
    let broken = layout_of(&drawn(&["L", "B", "^", "F", "h", "A", "C"]));
    range.add_with(broken, 1, [-60.0, 0.0], |it| it.ship.hurt(part_of(&it.ship, "armour"), 1e9));
    ids.extend(range.run(0.1).arena.vessels().iter().find(|it| !it.is_ship()).map(|it| it.id()));
    ids.push(range.add(rig("laser"), 1, [0.0, -150.0]));
    (range, ids)
}

#[test]
fn each_of_the_four_audiences_is_touched_and_no_other() {
    let cases = [
        (Me, [1, 0, 0, 0, 0, 0]),
        (Foes, [0, 0, 1, 0, 0, 0]),
        (Wrecks, [0, 0, 0, 1, 1, 0]),
        (Everyone, [1, 1, 1, 1, 1, 0]),
    ];
    for (who, touched) in cases {
        let (mut range, ids) = audience();
        range.sing(ids[0], Song::new(who, Hull, Burn)).run(1.2);
        let is_hot =
            |&id: &ShipId| i32::from(range.ship(id).heat(part_of(range.ship(id), "hull")) > 0.3);
        assert_eq!(ids.iter().map(is_hot).collect::<Vec<_>>(), touched, "{who:?}");
    }
}

#[test]
fn a_song_spreads_as_a_ring_and_all_64_take_hold() {
    let (mut range, ids) = audience();
    range.sing(ids[0], Song::new(Everyone, Weapons, Hush)).run(0.3);
    assert_eq!([ids[1], ids[2]].map(|it| range.ship(it).spells().len()), [1, 0]);
    for number in 0..64 {
        let (song, (mut range, ids)) =
            (Song([16, 4, 1].map(|it| Note::ALL[number / it % 4])), audience());
        range.sing(ids[0], song).run(1.0);
        assert!(ids.iter().any(|&it| range.ship(it).is_under(song.what(), song.how())), "{song}");
    }
}

#[test]
fn wrecks_stores_burn_turns_a_hulk_into_a_bomb_and_wrecks_weapons_surge_wakes_a_dead_gun() {
    let (mut range, own) = solo(None, |_| {});
    let (hulk, foe) =
        (range.add(stock("hulk-1"), 1, [70.0, 0.0]), range.add(wall(), 1, [70.0, 22.0]));
    range.sing(own, Song::new(Wrecks, Stores, Burn)).run(7.0);
    assert!(
        range.arena.vessel(hulk).is_none() && range.harm(foe) > 300.0 && range.harm(own) == 0.0,
        "{}",
        range.harm(foe)
    );

    let (mut range, ids) = audience();
    let target = range.add(wall(), 1, [-60.0, 60.0]);
    assert!(range.sing(ids[0], Song::new(Wrecks, Weapons, Surge)).run(2.0).harm(target) > 20.0);
}

#[test]
fn a_song_needs_its_motifs_its_electricity_and_its_wait() {
    let falters = |range: &Range| -> Vec<_> {
        range
            .events
            .iter()
            .filter_map(
                |it| if let Event::Faltered { falter, .. } = it { Some(*falter) } else { None },
            )
            .collect()
    };
    let (mut range, own) = solo(None, |_| {});
    let (full, figures) = (
        range.held(own, Resource::Electricity),
        range.arena.song_figures(range.vessel(own), SURGE),
    );
    range.sing(own, SURGE).sing(own, SURGE);
    assert_near(
        full - range.held(own, Resource::Electricity),
        figures.cost.units(),
        1e-4,
        "the cost",
    );
    range.run(figures.cooldown_s + 0.1).sing(own, SURGE).run(figures.cooldown_s + 0.1);
    assert_eq!(
        (falters(&range), range.count(|it| matches!(it, Event::Sang { .. }))),
        (vec![Falter::TooSoon], 2)
    );

    let ranked =
        |rank| Repertoire::new(&SURGE.motifs().map(|it| (it, rank)).into(), Songcraft::default());
    range.arena.teach(own, ranked(5));
    assert!(range.arena.song_figures(range.vessel(own), SURGE).lasts_s > 1.2 * figures.lasts_s);
    range.arena.charge(own, range.ship(own).stores().held());
    range.sing(own, Song::new(Who::Foes, Weapons, Surge)).sing(own, SURGE).run(0.1);
    assert_eq!(
        falters(&range)[1..],
        [Falter::Locked(Motif::Who(Foes)), Falter::NoElectricity(figures.cost)]
    );
}

#[test]
fn notes_that_are_far_apart_make_no_song() {
    let (mut range, own) = solo(None, |_| {});
    for _ in 0..3 {
        range.arena.play_note(own, Note::ALL[0]);
        range.run(3.5);
    }
    assert_eq!(range.count(|it| matches!(it, Event::Sang { .. })), 0);
}

#[test]
fn a_choir_sings_by_wire_until_it_is_shot_off() {
    for is_whole in [true, false] {
        let (mut range, mut helm) = (Range::new(), hands(false, Vec2::ZERO));
        helm.buttons[3] = true;
        let own = range.add_with(rig("choir"), 0, [0.0, 0.0], |it| {
            it.pilot = Pilot::player(helm);
            it.ship.hurt(part_of(&it.ship, "choir"), if is_whole { 0.0 } else { 1e9 });
        });
        assert_eq!(range.run(1.0).ship(own).is_under(Weapons, Surge), is_whole);
    }
}

#[test]
fn a_scripted_song_is_seen_and_each_note_is_heard_at_its_pitch() {
    let singer = player("starter", "script").doing("{ seconds = 1, song = [2, 3, 4] }");
    let mut screening =
        Screening::of(&Setup::new(1, 3.0, [singer, enemy("hawk-1", "idle", [0.0, 3.0])]));
    let before = screening.scene(Default::default()).over.len();
    let notes =
        screening.run(0.8).cues.into_iter().filter(|it| it.sound == hullsong_sound::Sound::Note);
    assert_eq!(notes.map(|it| it.semitones).collect::<Vec<_>>(), [3.0, 7.0, 10.0]);
    assert!(screening.scene(Default::default()).over.len() > before + 200);
}
