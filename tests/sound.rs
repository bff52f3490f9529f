//! Sound effects, engines and music, mixed offline.

use std::sync::{Arc, LazyLock};

use hullsong_ship::{TICK_S, ticks};
use hullsong_sound::{
    Cue, Mixer, OfflineBackend, SAMPLE_RATE, SongRecogniser, Sound, SoundBank, Volumes, WardenMusic,
};

use crate::support::{ObservedGame, ScenarioBuilder, enemy, max_of, mean, player};

type Mix = Vec<[f32; 2]>;

pub(crate) fn mixer() -> Mixer<OfflineBackend> {
    static BANK: LazyLock<Arc<SoundBank>> = LazyLock::new(|| Arc::new(SoundBank::synthesise(1)));
    Mixer::new(BANK.clone()).expect("the offline backend needs no device")
}

fn loudness(mix: &[[f32; 2]], channel: usize) -> f32 {
    mean(mix.iter().map(|frame| frame[channel] * frame[channel])).sqrt()
}

fn peak(mix: &[[f32; 2]]) -> f32 {
    assert!(mix.as_flattened().iter().all(|sample| sample.is_finite()));
    max_of(mix.as_flattened().iter().map(|sample| sample.abs()))
}

fn during(mix: &Mix, from_s: f32, to_s: f32) -> &[[f32; 2]] {
    &mix[(from_s * SAMPLE_RATE as f32) as usize..(to_s * SAMPLE_RATE as f32) as usize]
}

fn record_fight(scenario: &ScenarioBuilder, seconds: f32) -> Mix {
    let mut observed = ObservedGame::of(scenario);
    let mut mixer = mixer();
    let tick = |_| {
        let feedback = observed.run(TICK_S);
        mixer.set_engines(feedback.engines);
        for cue in feedback.cues {
            mixer.play(cue);
        }
        mixer.backend().render(TICK_S)
    };
    (0..ticks(seconds)).flat_map(tick).collect()
}

#[test]
fn every_sound_is_heard_dies_away_and_is_like_no_other() {
    let play = |&sound: &Sound| {
        let mut mixer = mixer();
        mixer.play(sound.into());
        mixer.backend().render(4.0)
    };
    let mixes: Vec<Mix> = Sound::ALL.iter().map(play).collect();
    for (index, (sound, mix)) in Sound::ALL.iter().zip(&mixes).enumerate() {
        assert!((0.03..=1.0).contains(&peak(mix)), "{sound:?} peaks at {}", peak(mix));
        assert!(peak(during(mix, 3.5, 3.9)) < 0.002, "{sound:?} goes on");
        for (other_sound, other) in Sound::ALL.iter().zip(&mixes[..index]) {
            let shared = mean(mix.iter().zip(other).map(|(one, two)| one[0] * two[0]));
            let correlation = shared / (loudness(mix, 0) * loudness(other, 0));
            assert!(correlation.abs() < 0.7, "{sound:?} is like {other_sound:?}: {correlation}");
        }
    }
}

#[test]
fn a_sound_varies_each_time() {
    let mut mixer = mixer();
    let [first, second] = [(); 2].map(|()| {
        mixer.play(Sound::Cannon.into());
        mixer.backend().render(4.0)
    });
    let difference: Mix =
        first.iter().zip(&second).map(|(one, two)| [one[0] - two[0]; 2]).collect();
    assert!(loudness(&difference, 0) > 0.05 * loudness(&first, 0));
}

#[test]
fn engines_follow_the_throttle() {
    let steps = "{ seconds = 1 }, { seconds = 1, move = [0, 1] }, { seconds = 9 }";
    let mix = record_fight(
        &ScenarioBuilder::new(1, 9.0, [player("starter", "script").with_script(steps)]),
        9.0,
    );
    let [before, burning, at_rest] =
        [0.2, 1.3, 8.0].map(|from_s| loudness(during(&mix, from_s, from_s + 0.5), 0));
    assert!(burning > 0.02 && before.max(at_rest) < burning / 10.0, "{before} {burning} {at_rest}");
}

#[test]
fn guns_are_heard_on_the_side_where_they_are() {
    for (x_ps, near, far) in [(-7.0, 0, 1), (7.0, 1, 0)] {
        let gunner =
            enemy("starter", "script", [x_ps, 0.0]).with_script("{ seconds = 3, fire = true }");
        let mix =
            record_fight(&ScenarioBuilder::new(1, 3.0, [player("starter", "idle"), gunner]), 3.0);
        assert!(loudness(&mix, near) > 1.2 * loudness(&mix, far).max(0.005), "{x_ps}");
    }
}

#[test]
fn a_barrage_is_loud_but_never_clips_and_the_volume_silences_it() {
    let mut mixer = mixer();
    let barrage = |mixer: &mut Mixer<OfflineBackend>| -> Mix {
        let tick = |_| {
            for &sound in Sound::ALL.iter().cycle().take(100) {
                mixer.play(Cue::from(sound));
            }
            mixer.backend().render(TICK_S)
        };
        (0..90).flat_map(tick).collect()
    };
    let loud = barrage(&mut mixer);
    assert!(peak(&loud) < 0.999 && loudness(&loud, 0) > 0.1, "{}", peak(&loud));
    mixer.set_volumes(Volumes { master: 0.0, ..Volumes::default() });
    assert!(peak(during(&barrage(&mut mixer), 0.5, 1.4)) < 1e-4);
}

pub(crate) fn music(seed: u64, danger: f32, seconds: f32) -> Mix {
    let mut mixer = Mixer::<OfflineBackend>::new(Arc::new(SoundBank::synthesise(seed)))
        .expect("the offline backend needs no device");
    mixer.set_danger(danger);
    mixer.backend().render(seconds)
}

#[test]
fn the_music_swells_with_danger_differs_by_seed_and_has_a_volume_of_its_own() {
    let [calm, tense, grave] =
        [0.0, 0.4, 1.0].map(|danger| loudness(during(&music(1, danger, 12.0), 2.0, 12.0), 0));
    assert!(calm > 0.01 && tense > 1.1 * calm && grave > 1.1 * tense, "{calm} {tense} {grave}");
    assert_ne!(music(1, 1.0, 4.0), music(2, 1.0, 4.0));
    let mut mixer = mixer();
    mixer.set_volumes(Volumes { music: 0.0, ..Volumes::default() });
    mixer.set_danger(1.0);
    assert!(peak(&mixer.backend().render(2.0)) < 1e-4);
    mixer.play(Sound::Cannon.into());
    assert!(peak(&mixer.backend().render(1.0)) > 0.1);
}

fn warden_music(tier: u32, intensity: f32, seconds: f32) -> Mix {
    let mut mixer = mixer();
    mixer.set_danger(1.0);
    mixer.set_warden_music(Some(WardenMusic { tier, intensity }));
    mixer.backend().render(seconds)
}

#[test]
fn each_warden_has_music_of_its_own_that_swells_as_it_weakens_and_casts_no_song() {
    let mut mixes = vec![music(1, 1.0, 12.0)];
    for tier in 1..=10 {
        let [fresh, furious] = [0.0, 1.0].map(|intensity| warden_music(tier, intensity, 12.0));
        assert!(
            loudness(&fresh, 0) > 0.01 && loudness(&furious, 0) > loudness(&fresh, 0),
            "tier {tier}"
        );
        for other in &mixes {
            let shared = mean(furious.iter().zip(other).map(|(one, two)| one[0] * two[0]));
            assert!(shared.abs() < 0.5 * loudness(&furious, 0) * loudness(other, 0), "tier {tier}");
        }
        let mut recogniser = SongRecogniser::default();
        let tones = crate::humming::tones_in(furious.iter().map(|[left, right]| left + right));
        assert!(tones.into_iter().all(|tone| recogniser.push(tone).is_none()), "tier {tier}");
        mixes.push(furious);
    }
}

#[test]
fn a_warden_is_heard_to_wake_wind_up_and_vent_and_its_music_plays_while_it_fights() {
    let ships = [player("starter", "idle").invulnerable(), enemy("warden-2", "warden", [0.0, 9.0])];
    let heard = ObservedGame::of(&ScenarioBuilder::new(1, 30.0, ships)).run(20.0);
    let sounds = Vec::from_iter(heard.cues.iter().map(|cue| cue.sound));
    let first = [Sound::WardenWakes, Sound::WindUp, Sound::Vent]
        .map(|sound| sounds.iter().position(|&one| one == sound));
    assert!(first[0].is_some() && first.is_sorted(), "{first:?}");
    assert_eq!(heard.warden_music, Some(WardenMusic { tier: 2, intensity: 0.0 }));
}

#[test]
fn danger_follows_the_enemies_that_are_after_the_player() {
    let danger = |design, pilot| {
        let ships = [player("starter", "idle"), enemy(design, pilot, [0.0, 12.0])];
        ObservedGame::of(&ScenarioBuilder::new(1, 9.0, ships)).run(0.2).danger
    };
    let dangers =
        [danger("vulture-3", "idle"), danger("fly-1", "fly"), danger("vulture-3", "vulture")];
    assert!(dangers[0] == 0.0 && dangers[1] > 0.3 && dangers[2] > dangers[1] + 0.15, "{dangers:?}");
}

#[test]
fn the_games_own_music_is_no_tone_and_a_fight_casts_nothing() {
    let tones =
        |mix: Mix| crate::humming::tones_in(mix.into_iter().map(|[left, right]| left + right));
    for (seed, danger) in [(1, 0.0), (2, 0.3), (3, 0.6), (4, 1.0)] {
        assert_eq!(tones(music(seed, danger, 40.0)), [], "at {danger}");
    }
    let ships =
        [player("starter", "ace").invulnerable(), enemy("vulture-3", "vulture", [0.0, 8.0])];
    let fight = record_fight(&ScenarioBuilder::new(1, 30.0, ships), 30.0);
    let mut recogniser = SongRecogniser::default();
    assert!(tones(fight).into_iter().all(|tone| recogniser.push(tone).is_none()));
}
