//! What each perk does in a fight, and that no set of them makes an endless chain.

use glam::Vec2;
use hullsong_arena::{
    Arena, DamageCause, Environment, Event as ArenaEvent, ShipSpawn, SongName, Vessel,
};
use hullsong_content::{PerkFamily, Source};
use hullsong_economy::{Resource, Supplies};
use hullsong_game::{Game, Save};
use hullsong_pilot::{Motion, Pilot, PilotKind, ShipId, Team};
use hullsong_ship::{How, Note, Ship, Song, ticks};
use proptest::{prelude::*, sample::subsequence};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::support::{Folder, content, fixed_cases, stock};

const MAX_FIGHT_S: f32 = 60.0;

/// A fight of one ship, which starts with half of its fuel, against two enemies beside a hulk.
struct Fight {
    arena: Arena,
    own: ShipId,
    /// The ship sings this whenever it can once a shot has hit, and then plays one more note.
    song: Option<Song>,
    has_begun: bool,
    fourth_note: Option<Note>,
}

impl Fight {
    fn new(perks: &[&str], ship: &str, enemy: &str, song: &str) -> Self {
        let [(ship, pilot), (enemy, enemy_pilot)] =
            [(ship, PilotKind::Ace), (enemy, PilotKind::Hawk)].map(|(name, usual)| {
                name.strip_suffix("/idle").map_or((name, usual), |name| (name, PilotKind::Idle))
            });
        let mut arena = Arena::new(content().rules(), stock(ship).ps_m(), 1);
        let (ps, rng) = (arena.ps(), &mut ChaCha8Rng::seed_from_u64(1));
        let mut add = |name: &str, team, pilot, at: [f32; 2]| {
            let (pilot, motion) =
                (Pilot::new(pilot, &[], rng), Motion::at_rest(Vec2::from(at) * ps, 0.0));
            arena.spawn(ShipSpawn::new(name, Ship::new(stock(name)), Team(team), pilot, motion))
        };
        let own = add(ship, 0, pilot, [0.0, 0.0]);
        add("hulk-2", 1, PilotKind::Idle, [3.0, 0.0]);
        for enemy in [-2.5, 2.5].map(|x| add(enemy, 1, enemy_pilot, [x, 7.0])) {
            arena.provoke(enemy, own);
        }
        let fuel = stock(ship).capacity()[Resource::Fuel].share(1, 2);
        arena.take_supplies(own, Supplies::of(Resource::Fuel, fuel));
        let content = content();
        arena.set_perks(
            own,
            perks
                .iter()
                .flat_map(|id| content.perks().get(id).expect("a stock perk").held_rules(1))
                .collect(),
        );
        let song = SongName::try_from(song.to_owned()).ok().map(|SongName(song)| song);
        Self { arena, own, song, has_begun: false, fourth_note: None }
    }

    fn step(&mut self) -> Vec<ArenaEvent> {
        let can_sing =
            self.arena.vessel(self.own).is_some_and(|own| own.voice().cooldown_s() == 0.0);
        if let Some(note) = self.fourth_note.take() {
            self.arena.play_note(self.own, note);
        } else if let Some(Song(notes)) = self.song.filter(|_| can_sing && self.has_begun) {
            notes.into_iter().for_each(|note| self.arena.play_note(self.own, note));
            self.fourth_note = Some(notes[0]);
        }
        let events = self.arena.step(&Environment::default());
        self.has_begun |= events.iter().any(|event| matches!(event, ArenaEvent::Hit { .. }));
        events
    }

    /// Steps one tick, and returns whether the `sign` of a perk shows in it, and whether any perk acted.
    fn step_watching(&mut self, sign: &str) -> (bool, bool) {
        let gun_heat = |own: &Vessel| {
            let guns = own.ship().live_parts().filter(|(_, part)| part.machines().gun.is_some());
            guns.map(|(index, _)| own.ship().heat(index)).sum::<f32>()
        };
        let readings = |fight: &Self| {
            let own = fight.arena.vessel(fight.own)?;
            let shells = fight.arena.shells().iter().filter(|shell| shell.shooter() == own.id());
            let others = fight
                .arena
                .vessels()
                .iter()
                .filter(|other| other.is_piloted() && other.id() != own.id());
            let heat = others.flat_map(|other| {
                other.ship().live_parts().map(|(index, _)| other.ship().heat(index))
            });
            Some([gun_heat(own), own.voice().cooldown_s(), shells.count() as f32, heat.sum()])
        };
        let own = Some(self.own);
        let before = readings(self);
        let events = self.step();
        let has = |is_it: &dyn Fn(&ArenaEvent) -> bool| events.iter().any(is_it);
        let has_acted = has(&|event| matches!(event, ArenaEvent::PerkActed { .. }));
        let Some((before, after)) = before.zip(readings(self)) else { return (false, has_acted) };
        let is_fired = |event: &&ArenaEvent| matches!(event, ArenaEvent::ShellFired { ship, .. } if Some(*ship) == own);
        let is_ours = |ship| Some(ship) == own;
        let shows = match sign {
            "lightning" => {
                has(&|event| matches!(event, ArenaEvent::Arced { ship, .. } if !is_ours(*ship)))
            }
            "damage" => has(
                &|event| matches!(event, ArenaEvent::Damaged { by, cause: DamageCause::Perk, .. } if *by == own),
            ),
            "shells" => after[2] - before[2] > events.iter().filter(is_fired).count() as f32,
            "heat" => has_acted && after[3] > before[3] + 0.05,
            "cold-guns" => has_acted && before[0] > 0.0 && after[0] < 0.1 * before[0],
            "breath" => {
                has_acted && self.song.is_some() && {
                    let has_sung = has(&|event| matches!(event, ArenaEvent::SongSung { .. }));
                    if has_sung { after[1] < FULL_WAIT_S - 5.0 } else { after[1] < before[1] - 1.0 }
                }
            }
            "echo" => {
                has_acted
                    && has(
                        &|event| matches!(event, ArenaEvent::SongSung { ship, .. } if is_ours(*ship)),
                    )
            }
            "regrowth" => has(
                &|event| matches!(event, ArenaEvent::PartRegrown { ship, .. } if is_ours(*ship)),
            ),
            song => {
                let SongName(wanted) = song.to_owned().try_into().expect("a sign or a song");
                has(&|event| {
                    matches!(event, ArenaEvent::SongApplied { ship, song }
                        if *song == wanted && is_ours(*ship) == (wanted.how() == How::Surge))
                })
            }
        };
        (shows, has_acted)
    }
}

/// The wait between two songs, with no perk.
const FULL_WAIT_S: f32 = 22.0;

#[test]
#[expect(clippy::disallowed_methods, reason = "the table of cases is a file of the project")]
fn each_perk_does_what_its_card_says_and_a_ship_without_it_does_not() {
    let table =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/perks/cases.txt"))
            .unwrap();
    let rows = table.lines().filter(|line| !line.starts_with('#'));
    let cases =
        rows.map(|row| <[&str; 5]>::try_from(Vec::from_iter(row.split_whitespace())).unwrap());
    let cases = Vec::from_iter(cases);
    assert!(content().perks().iter().map(|perk| &*perk.id).eq(cases.iter().map(|case| case[0])));
    let mut faults = Vec::new();
    for [perk, ship, enemy, song, sign] in cases {
        let mut with = Fight::new(&[perk], ship, enemy, song);
        let mut acts = 0;
        let shown_at = (0..ticks(MAX_FIGHT_S)).find(|_| {
            let (shows, has_acted) = with.step_watching(sign);
            acts += u32::from(has_acted);
            shows
        });
        let mut without = Fight::new(&[], ship, enemy, song);
        match shown_at {
            None => faults.push(format!("{perk} acts {acts} times, and shows no {sign}")),
            Some(tick) if (0..=tick).any(|_| without.step_watching(sign).0) => {
                faults.push(format!("{sign} shows without {perk}"));
            }
            Some(_) => {}
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

proptest! {
    #![proptest_config(fixed_cases(6))]

    #[test]
    fn any_set_of_perks_makes_a_bounded_number_of_events_in_each_tick(
        perks in subsequence(Vec::from_iter(content().perks().iter().map(|perk| perk.id.clone())), 30..=72),
        ship in prop::sample::select(&["flagship-brawler", "flagship-beam", "flagship-singer"][..]),
        song in prop::sample::select(&["foes-hull-burn", "everyone-engines-hush", "wrecks-stores-burn"][..]),
    ) {
        let mut fight = Fight::new(&Vec::from_iter(perks.iter().map(String::as_str)), ship, "hawk-8", song);
        let mut acts = 0;
        for _ in 0..ticks(15.0) {
            let events = fight.step();
            let now = events.iter().filter(|event| matches!(event, ArenaEvent::PerkActed { .. })).count();
            prop_assert!(now < 200 && fight.arena.shells().len() < 1000);
            acts += now;
        }
        prop_assert!(acts > 0);
    }
}

#[test]
fn a_scenario_with_every_perk_goes_on_exactly_from_a_save() {
    let content = content();
    let perks = Vec::from_iter(content.perks().iter().map(|perk| &perk.id));
    let read = |perks: String| {
        let ship = |name, team, y| {
            format!(
                "[[ships]]\nname = '{name}'\ndesign = 'hawk-6'\nteam = {team}\npilot = 'ace'\nat = [0, {y}]\n"
            )
        };
        let text = format!(
            "format = 1\nseconds = 60\n{}perks = {perks}\n{}",
            ship("player", 0, 0),
            ship("foe", 1, 120)
        );
        content.read_scenario(
            &Source::new("fight.toml", text.as_bytes()).unwrap(),
            &mut |_| unreachable!(),
        )
    };
    let error = read("['thorn']".into()).unwrap_err().to_string();
    assert!(error.starts_with("fight.toml:9: ") && error.contains("`thorn`"), "{error}");
    let mut game = Game::scenario(content.clone(), &read(format!("{perks:?}")).unwrap());
    let have_five_acted = |game: &Game| {
        let rules = game.view().arena().perks_of(game.view().player_id().unwrap());
        rules.iter().filter(|rule| rule.since_acting_s().is_some()).count() >= 5
    };
    assert!((0..ticks(20.0)).any(|_| !game.step(&[]).is_empty() && have_five_acted(&game)));
    // A save is tried at many ticks, so that some fall just after lightning has destroyed a part.
    for _ in 0..ticks(3.0) / 3 {
        let save = Save::from_bytes(&game.save().to_bytes().unwrap()).unwrap();
        let mut resumed = Game::load(content.clone(), save).unwrap();
        for _ in 0..3 {
            resumed.step(&[]);
            game.step(&[]);
        }
        assert_eq!(resumed.state_hash(), game.state_hash());
    }
}

#[test]
fn the_command_lists_at_least_48_perks_of_which_12_are_songs() {
    let listed = Folder::new().json("perks");
    let perks = listed["perks"].as_array().unwrap();
    assert!(
        perks.len() >= 48 && perks.iter().filter(|perk| perk["family"] == "songs").count() >= 12
    );
    assert!(perks.iter().all(|perk| !perk["description"].as_str().unwrap().contains('{')));
}

#[test]
fn a_mod_adds_a_perk_and_a_wrong_one_is_named_with_its_line() {
    let with_rule = |rule: &str| {
        let text = format!(
            "[[perks]]\nid = \"mine\"\nname = \"Mine\"\nfamily = \"hull\"\ndescription = \"\"\nrules = [{rule}]\n"
        );
        (*content()).clone().apply_mods(vec![Source::new("mine.toml", text.as_bytes())])
    };
    let modded = with_rule(r#"{ on = "kill", do = [{ mend = 3 }] }"#);
    assert_eq!(modded.perks().get("mine").map(|perk| perk.family), Some(PerkFamily::Hull));
    for wrong in [
        r#"{ on = "kil", do = ["echo"] }"#,
        r#"{ on = "hurt", when = [{ struck = "gnu" }], do = ["echo"] }"#,
    ] {
        let error = with_rule(wrong).skipped_mods()[0].to_string();
        assert!(error.starts_with("mine.toml:6: "), "{error}");
    }
}
