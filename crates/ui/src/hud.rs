//! What is drawn over a fight.

mod banner;
mod corners;
mod diagram;
mod goal;
pub(crate) mod lander;
mod marks;
mod passage;
mod pointers;
mod radar;
mod song;
mod status;
mod tidings;
mod weather;

use egui::{Painter, Rect, vec2};
use glam::Vec2;
use hullsong_arena::Vessel;
use hullsong_game::View;
use hullsong_scene::Director;

pub(crate) use self::{
    goal::prompts as prompts_of_a_run, passage::basics as basics_under_way, song::draw as draw_song,
};
use crate::{pen::Pen, prompts::Prompter, theme, tutor::Tutor};

/// The room at the top for the words in each corner, and the most for those between them.
const CORNER_WIDTH: f32 = 255.0;
const MIDDLE_WIDTH: f32 = 660.0;
/// From the middle of the screen to the middle of the gap between the status panel and the radar.
pub(crate) const PROMPTS_OFFSET: f32 = status::SIZE.x / 2.0 - radar::RADIUS;

/// That gap, less a margin.
pub(crate) fn width_for_prompts(screen: Rect) -> f32 {
    screen.width() - status::SIZE.x - 2.0 * radar::RADIUS - 3.5 * theme::MARGIN
}

/// What the HUD knows of the player.
#[derive(Clone, Copy)]
pub(crate) struct Aids<'a> {
    /// Where the mouse aims, as a share of the screen.
    pub(crate) pointer: Option<Vec2>,
    pub(crate) tutor: &'a Tutor,
    pub(crate) prompter: Prompter<'a>,
    /// What the prompts take of the foot of the screen.
    pub(crate) prompts: Rect,
}

pub(crate) fn draw(painter: &Painter, screen: Rect, view: View, director: &Director, aids: Aids) {
    let inside = screen.shrink(theme::MARGIN);
    if let Some((run, landing)) = view.run().and_then(|run| Some((run, run.landing()?))) {
        return lander::draw(painter, inside, landing, run);
    }
    // What stands on the screen is laid out first, so that marks can keep clear of it, and drawn last.
    let covered = draw_words(&painter.unseen(), inside, view, aids);
    let mut words = painter.clone();
    words.set_opacity(opacity_over_the_fight(&covered, screen, view, director));
    if let Some(player) = view.player() {
        marks::draw(painter, (screen, covered), view, director, player, aids);
        status::draw(painter, inside.left_bottom(), player.ship());
        radar::draw(painter, inside.right_bottom(), view, director, player);
    }
    draw_words(&words, inside, view, aids);
}

/// The words that have these `rooms` fade while an enemy is behind them.
fn opacity_over_the_fight(rooms: &[Rect], screen: Rect, view: View, director: &Director) -> f32 {
    let size = Vec2::new(screen.width(), screen.height());
    let gap = |foe: &Vessel| {
        let at = director.lens().to_screen(director.pose(foe).position(), size).to_array().into();
        let gaps = rooms.iter().map(|room| room.distance_to_pos(at));
        gaps.filter(|_| screen.contains(at)).fold(f32::INFINITY, f32::min)
    };
    let nearest = foes(view).filter(|it| it.is_fighter()).map(gap).fold(f32::INFINITY, f32::min);
    (0.35 + nearest / 40.0).min(1.0)
}

/// Draws all that hangs from the top of the screen, and returns the room that each piece took.
fn draw_words(painter: &Painter, inside: Rect, view: View, aids: Aids) -> Vec<Rect> {
    let mut rooms = vec![
        painter.backed(|| corners::place(painter, inside, view)),
        painter.backed(|| corners::purse(painter, inside, view)),
    ];
    let width = (inside.width() - 2.0 * CORNER_WIDTH).min(MIDDLE_WIDTH);
    banner::draw(painter, (inside.center_top(), width), view);
    let mut top = inside.center_top();
    if let Some(run) = view.run() {
        rooms.push(tidings::draw(painter, inside.right_top() + vec2(0.0, 104.0), run));
        let hint = aids.tutor.hint();
        // At home, the next step is the goal.
        if hint.is_none_or(|it| {
            !it.is_a_first_step() || run.record().systems() > 1 || run.opening().is_some()
        }) {
            rooms.push(goal::draw(painter, (top, width), run));
            top.y = top.y.max(rooms[3].bottom() + 12.0);
        }
        if let Some(lesson) = hint.filter(|_| run.opening().is_none()) {
            let width = width.min(2.0 * (rooms[2].left() - top.x - 6.0));
            let card = lesson.card(aids.prompter.device).draw(
                painter,
                (top, width),
                aids.tutor.freshness(),
                aids.prompter,
            );
            top.y = card.bottom() + 12.0;
            rooms.push(card);
        }
    }
    rooms.push(weather::draw(painter, top, view));
    rooms
}

/// The ships that are against the player, or all of them if there is no player.
fn foes(view: View<'_>) -> impl Iterator<Item = &Vessel> {
    let team = view.player_tally().map(|tally| tally.team());
    view.in_sight().filter(move |it| it.is_ship() && team.is_none_or(|own| own.opposes(it.team())))
}

/// A direction of the arena, where +y is up, as one of the screen.
fn on_screen(vector: Vec2) -> egui::Vec2 {
    vec2(vector.x, -vector.y)
}
