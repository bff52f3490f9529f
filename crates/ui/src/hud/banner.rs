//! The words at the top of the screen: what is coming, and how to beat it.

use egui::{Align2, Painter, Pos2, vec2};
use hullsong_game::{Phase, View};
use hullsong_pilot::PilotKind;

use super::foes;
use crate::{pen::Pen, theme};

/// How long a new wave is announced, and how long its advice stays.
const ANNOUNCED_S: f32 = 2.5;
const ADVISED_S: f32 = 12.0;

const TACTICS: [(PilotKind, &str); 3] = [
    (PilotKind::Fly, "A Fly circles far out. Its hull is thin: track it with your lasers."),
    (PilotKind::Hawk, "A Hawk fires a volley every two seconds. Change course to dodge it."),
    (PilotKind::Vulture, "A Vulture is armoured in front and slow to turn. Get behind it."),
];

pub(super) fn draw(painter: &Painter, (top, width): (Pos2, f32), view: View) {
    let Some(progress) = view.skirmish() else { return };
    let fading = |after_s: f32| {
        let mut faded = painter.clone();
        faded.set_opacity(
            (progress.phase_s * 4.0).min(2.0 * (after_s - progress.phase_s)).clamp(0.0, 1.0),
        );
        faded
    };
    let announce = |painter: &Painter, title: &str| {
        painter.write(top + vec2(0.0, 130.0), Align2::CENTER_TOP, title, theme::BANNER);
    };
    let mut at = top + vec2(0.0, 4.0);
    let mut advise = |painter: &Painter, line: &str| {
        let face = theme::BODY.in_colour(theme::BRIGHT);
        at.y = painter.write_within(at, Align2::CENTER_TOP, line, face, (width, 2)).bottom() + 3.0;
    };
    let seconds = progress.wave_in_s.ceil().max(1.0);
    match progress.phase {
        Phase::Lull if progress.is_trial => {
            advise(painter, "Your ship is rebuilt for another round")
        }
        Phase::Lull if progress.wave == 1 => {
            advise(painter, "A ship dies with its core, the bright disc. Guard yours.");
            advise(painter, &format!("The first wave comes in {seconds}"));
        }
        Phase::Lull => {
            announce(&fading(ANNOUNCED_S), "WAVE CLEARED");
            advise(painter, &format!("Your ship is rebuilt for the next wave, in {seconds}"));
        }
        Phase::Fight => {
            if !progress.is_trial {
                announce(&fading(ANNOUNCED_S), &format!("WAVE {}", progress.wave));
            }
            let is_here = |kind| foes(view).any(|foe| foe.pilot().kind() == Some(kind));
            for (_, tactic) in TACTICS.iter().filter(|it| is_here(it.0)) {
                advise(&fading(ADVISED_S), tactic);
            }
        }
        _ => {}
    }
}
