//! What each event sounds and feels like from where the camera is.

use glam::Vec2;
use hullsong_arena::{Event as Fight, Vessel, Weapon};
use hullsong_encounter::{Happening, PerilKind};
use hullsong_galaxy::Answer;
use hullsong_game::{Event, News, View, Way};
use hullsong_render::Lens;
use hullsong_ship::{Style, Veiling};
use hullsong_sound::{Cue, Engines, Sound};

use crate::styles;

/// Anything quieter is not worth a voice.
const FAINTEST: f32 = 0.04;

/// The pan and the gain of something `at` a point.
fn placing(at: Vec2, lens: Lens) -> (f32, f32) {
    let heights = (at - lens.centre) / lens.height_m;
    ((heights.x * 1.1).clamp(-0.8, 0.8), 1.0 / (1.0 + 2.5 * heights.length_squared()))
}

pub(crate) fn cue(event: &Event, view: View, lens: Lens) -> Option<Cue> {
    let is_player = |ship| Some(ship) == view.player_id();
    let placed = |sound: Sound, at, semitones| {
        let mut cue = Cue::from(sound);
        ((cue.pan, cue.gain), cue.semitones) = (placing(at, lens), semitones);
        (cue.gain > FAINTEST).then_some(cue)
    };
    // Others' guns are pitched down, and so are hits on the player, so that both are known by ear.
    let lower_if = |lower| if lower { -5.0 } else { 0.0 };
    let fight = match event {
        Event::Arena(fight) => fight,
        Event::WaveBegan => return Some(Sound::Wave.into()),
        Event::WaveCleared => return Some(Sound::Cleared.into()),
        Event::Rebuilt(_) => return Some(Sound::Rebuilt.into()),
        &Event::Run(News::LampLit(lamp)) => return placed(Sound::Lamp, lens.centre, lamp as f32),
        &Event::Run(News::Answered(answer)) if answer != Answer::Open => {
            let (sound, semitones) = [
                (Sound::Lamp, -12.0),
                (Sound::Refuse, 7.0),
                (Sound::Refuse, -5.0),
                (Sound::Sling, 5.0),
                (Sound::Quasi, 14.0),
            ][answer as usize];
            return placed(sound, lens.centre, semitones);
        }
        Event::Run(news) => return sound_of(news).map(Cue::from),
        _ => return None,
    };
    match *fight {
        Fight::ShellFired { ship, at, style, .. } => placed(
            styles::sound_of(style).unwrap_or(Sound::Cannon),
            at,
            lower_if(!is_player(ship)) / 2.0,
        ),
        Fight::BeamFired { at, last_resort: true, .. } => placed(Sound::Laser, at, 7.0),
        Fight::BeamFired { ship, at, style, .. } => {
            placed(styles::sound_of(style).unwrap_or(Sound::Laser), at, lower_if(!is_player(ship)))
        }
        Fight::Hit { ship, weapon, at, .. } => {
            let sound = match weapon {
                Weapon::Beam => Sound::Scorch,
                Weapon::Ram => Sound::Ram,
                _ => Sound::Impact,
            };
            placed(sound, at, lower_if(is_player(ship)))
        }
        Fight::PartDestroyed { ship, at, .. } => {
            placed(Sound::Break, at, lower_if(is_player(ship)))
        }
        Fight::Shielded { at, .. } => placed(Sound::Shield, at, 0.0),
        Fight::Reflected { from, .. } => placed(Sound::Shield, from, 12.0),
        Fight::Burst { at, style: Style::Antimatter, .. } => placed(Sound::Explosion, at, -4.0),
        Fight::Burst { at, style: Style::Bubble, .. } => placed(Sound::Bubble, at, -9.0),
        Fight::Intercepted { at, .. } => placed(Sound::Intercept, at, 0.0),
        Fight::Veiled { veiling: Veiling::Cloak, at, .. } => placed(Sound::Cloak, at, 0.0),
        Fight::Veiled { at, .. } => placed(Sound::Phase, at, 0.0),
        Fight::Played { ship, note, at } => {
            placed(Sound::Note, at, note.semitones() - if is_player(ship) { 0.0 } else { 12.0 })
        }
        Fight::Sang { ship, at, .. } => {
            placed(Sound::Song, at, if is_player(ship) { 0.0 } else { -12.0 })
        }
        Fight::Released { at, .. } => placed(Sound::Release, at, 0.0),
        Fight::Exploded { at, .. } => placed(Sound::Explosion, at, 0.0),
        Fight::Killed { ship, at, .. } => placed(Sound::Kill, at, lower_if(is_player(ship))),
        _ => None,
    }
}

fn sound_of(news: &News) -> Option<Sound> {
    Some(match news {
        News::PortalOpening => Sound::Portal,
        News::Jumped | News::Rewound(..) => Sound::Jump,
        News::Acquired(_) | News::Loaded(..) | News::MatterSet => Sound::Purchase,
        News::ShopWarned(_) | News::FlareComing => Sound::Alarm,
        News::Answered(_) => Sound::Stargate,
        News::Thrown => Sound::Catapult,
        News::Adrift => Sound::Jump,
        News::Prowler => Sound::Wave,
        News::Unearthed(_) | News::OneWay(_) => Sound::Discovery,
        News::WormholesFound(_) | News::Clue(_) | News::Overheard(_) | News::Planted(_) => {
            Sound::Connect
        }
        News::SetForth(way) => match way {
            Way::Wormhole => Sound::Wormhole,
            Way::Stargate => Sound::Stargate,
            Way::PlusMinus => Sound::Quasi,
            Way::Teleporter => Sound::Teleport,
            Way::Ftl => Sound::Ftl,
            Way::Hyperspace => Sound::Hyperspace,
            Way::AboveSpace => Sound::Stretch,
            Way::BlackHole => Sound::Sling,
            Way::Artifact => Sound::Artifact,
            Way::Wanderer => Sound::Pocket,
            Way::Sublight => Sound::Sublight,
            _ => Sound::Portal,
        },
        News::Flaring => Sound::Flare,
        News::Berthed => Sound::Rebuilt,
        News::TimeSlowed(_) => Sound::Refuse,
        News::ShopClosed | News::Hunted => Sound::Wave,
        News::WardenFell => Sound::Cleared,
        News::Mastered(..) | News::Found(_) => Sound::Discovery,
        News::Researched(learnt) if !learnt.is_empty() => Sound::Discovery,
        News::Won => Sound::Victory,
        News::Met { is_a_threat: true } => Sound::Alarm,
        News::Met { .. } => Sound::Discovery,
        News::Unfolded => Sound::Lamp,
        News::Gained(_) => Sound::Purchase,
        News::LiftedOff { is_lost: true } => Sound::Kill,
        News::Landed | News::LiftedOff { .. } => Sound::Catapult,
        News::OnTheGround(happening) => match happening {
            Happening::Gathered(_) => Sound::Pixel,
            Happening::Zapped => Sound::Turret,
            Happening::Struck(PerilKind::Quake) => Sound::Ram,
            Happening::Struck(PerilKind::Lightning) => Sound::Driver,
            Happening::Struck(PerilKind::Fire) => Sound::Plasma,
            Happening::Struck(_) => Sound::Explosion,
            _ => Sound::Impact,
        },
        _ => return None,
    })
}

/// How hard an event shakes the camera and the pad, from 0 to 1.
pub(crate) fn knock(event: &Fight, view: View, lens: Lens) -> f32 {
    let is_player = |ship| Some(ship) == view.player_id();
    match *event {
        Fight::ShellFired { ship, .. } if is_player(ship) => 0.25,
        Fight::Hit { ship, weapon: Weapon::Beam, .. } if is_player(ship) => 0.1,
        Fight::Hit { ship, .. } if is_player(ship) => 0.5,
        Fight::Hit { by, weapon: Weapon::Shell, .. } if is_player(by) => 0.2,
        Fight::Exploded { at, .. } => 0.25 * placing(at, lens).1,
        Fight::Killed { ship, .. } if is_player(ship) => 1.0,
        Fight::Killed { at, .. } => 0.8 * placing(at, lens).1,
        _ => 0.0,
    }
}

pub(crate) fn engines(view: View, lens: Lens) -> Engines {
    let roar = |vessel: &Vessel| {
        let throttles: f32 = vessel.ship().burning_rockets().map(|(_, throttle, _)| throttle).sum();
        1.0 - (-throttles / 3.0).exp()
    };
    let mut engines = Engines::default();
    for vessel in view.arena().vessels().iter().filter(|vessel| vessel.is_running()) {
        let (pan, gain) = placing(vessel.motion().position, lens);
        if Some(vessel.id()) == view.player_id() {
            engines.own = roar(vessel);
        } else if roar(vessel) * gain > engines.others {
            (engines.others, engines.others_pan) = (roar(vessel) * gain, pan);
        }
    }
    engines
}

/// From 0 in peace, by way of a half in an even fight, to 1 for a hurt ship that is outmatched.
pub(crate) fn danger(view: View) -> f32 {
    let Some(player) = view.player() else { return 0.0 };
    let worth = |it: &Vessel| {
        it.ship().living().map(|(_, part)| part.prototype().price.count() as f32).sum::<f32>()
    };
    let hunters =
        view.arena().vessels().iter().filter(|it| it.pilot().target() == Some(player.id()));
    let (threat, own) = (hunters.map(worth).sum::<f32>(), worth(player).max(1.0));
    let lost = 1.0 - own / player.ship().layout().value().count().max(1) as f32;
    if threat > 0.0 { (0.2 + 0.7 * threat / (threat + own) + lost).min(1.0) } else { 0.0 }
}
