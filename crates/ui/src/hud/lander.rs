//! What is drawn over a trip to a surface.

use egui::{Align2, Painter, Pos2, Rect, Stroke, vec2};
use hullsong_encounter::{Feature, FeatureKind, Surface};
use hullsong_game::{Destination, Landing, RunView};
use hullsong_ship::Colour;

use super::on_screen;
use crate::{
    bindings::Action,
    pen::Pen,
    prompts::{MOVE, Prompt},
    theme,
    voyage::name_of,
    words::{counted, in_a_row},
};

pub(crate) const PROMPTS: &[Prompt] = &[
    ("Drive", MOVE.1),
    ("Stun", &[Action::Trigger1]),
    ("Call the ship's guns", &[Action::Trigger2]),
    ("Lift off", &[Action::Interact]),
];
const CHART_RADIUS: f32 = 82.0;

pub(super) fn draw(
    painter: &Painter,
    inside: Rect,
    Landing { member, lander, .. }: &Landing,
    run: RunView,
) {
    painter.backed(|| {
        painter.write(
            inside.left_top(),
            Align2::LEFT_TOP,
            &name_of(Destination::Member(*member), run),
            theme::HEADING,
        )
    });
    let near =
        |kind| lander.in_sight().any(|it| it.kind == kind && it.at.distance(lander.at) < 38.0);
    let advice = match () {
        () if lander.hull < 0.35 => "The lander is failing. Lift off, or lose it and its haul.",
        () if near(FeatureKind::Beast) => "A beast bites until it is stunned.",
        () if near(FeatureKind::Vault) => {
            "Lay the sights on the vault, and call the ship's guns. Mind the mines."
        }
        () if near(FeatureKind::Critter) => "Stun a life form, and then drive over it.",
        () if lander.surface.count(FeatureKind::Deposit) == 0 => {
            "The deposits are all gone. Lift off when you like."
        }
        () => "Drive over the gold deposits. Keep out of the rings.",
    };
    painter.backed(|| {
        painter.write_within(
            inside.center_top(),
            Align2::CENTER_TOP,
            advice,
            theme::BODY.in_colour(theme::BRIGHT),
            (inside.width() - 2.0 * super::CORNER_WIDTH, 2),
        )
    });

    let panel = Align2::LEFT_BOTTOM.anchor_size(inside.left_bottom(), vec2(312.0, 76.0));
    painter.panel(panel);
    let (inner, hauled) =
        (panel.shrink(14.0), |kind| lander.haul.iter().filter(|it| it.kind == kind).count());
    painter.write(inner.left_top(), Align2::LEFT_TOP, "LANDER", theme::LABEL);
    painter.write(
        inner.right_top(),
        Align2::RIGHT_TOP,
        &format!("{}%", (100.0 * lander.hull).ceil()),
        theme::FIGURE,
    );
    painter.gauge(
        Rect::from_min_size(inner.min + vec2(0.0, 19.0), vec2(inner.width(), 4.0)),
        lander.hull,
        if lander.hull < 0.35 { theme::DANGER } else { theme::ACCENT },
    );
    let [ore, life] = [FeatureKind::Deposit, FeatureKind::Critter].map(hauled);
    let haul = in_a_row([
        counted(ore, "deposit"),
        counted(life, "life form"),
        counted(lander.haul.len() - ore - life, "find"),
    ]);
    painter.write(inner.left_bottom(), Align2::LEFT_BOTTOM, &haul, theme::ROW);

    let middle = inside.right_bottom() - egui::Vec2::splat(CHART_RADIUS);
    chart(painter, (middle, CHART_RADIUS), &lander.surface, lander.in_sight());
    painter.arrow(
        middle + on_screen(lander.at / Surface::RADIUS_M * CHART_RADIUS - lander.heading * 5.0),
        on_screen(lander.heading) * 11.0,
        Stroke::new(2.0, theme::BRIGHT),
    );
}

/// A surface from above, in a circle with this middle and radius.
pub(crate) fn chart<'a>(
    painter: &Painter,
    (middle, radius): (Pos2, f32),
    surface: &Surface,
    features: impl Iterator<Item = &'a Feature>,
) {
    let scale = radius / Surface::RADIUS_M;
    painter.circle(middle, radius, theme::PANEL, Stroke::new(1.0, theme::RIM));
    for &(at, radius_m) in &surface.lakes {
        painter.circle_filled(
            middle + on_screen(at) * scale,
            radius_m * scale,
            theme::RIM.gamma_multiply(0.6),
        );
    }
    for it in features {
        let (at, colour) = (
            middle + on_screen(it.at) * scale,
            theme::paint(Colour::new(hullsong_scene::colour_of_feature(it.kind))),
        );
        match it.kind {
            FeatureKind::Deposit => {
                _ = painter.rect_filled(Rect::from_center_size(at, vec2(4.0, 4.0)), 0, colour)
            }
            FeatureKind::Critter => _ = painter.circle_filled(at, 2.0, colour),
            FeatureKind::Beast | FeatureKind::Mine => [1.0, -1.0].into_iter().for_each(|it| {
                _ = painter.line_segment(
                    [at - vec2(2.5, 2.5 * it), at + vec2(2.5, 2.5 * it)],
                    Stroke::new(1.2, colour),
                )
            }),
            _ => _ = painter.circle_stroke(at, 4.0, Stroke::new(1.4, colour)),
        }
    }
}
