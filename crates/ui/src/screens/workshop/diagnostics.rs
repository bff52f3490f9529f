//! The overlays that the player can lay over the ship: arcs, heat, load and armour.

use std::collections::BTreeSet;

use egui::{Align2, Color32, Mesh, Rect, Stroke};
use hullsong_editor::{Bearing, DraftAnalysis, HeatTrial};

use super::{lanes::LaneOverlay, overlay::Overlay};
use crate::{text::rounded, theme};

/// A part shows a figure only if it is at least this large on the screen, in points.
const MIN_SIZE_FOR_A_FIGURE: f32 = 17.0;
/// A part that is cooler than this share of its melting point is not marked.
const MIN_MARKED_HEAT: f32 = 0.04;
/// Cover of this many times the core's own health is shown as the best.
const GOOD_COVER: f32 = 1.0;
/// Darkens the ship, so that its own colours are not taken for an overlay's.
const VEIL: Color32 = Color32::from_rgba_premultiplied(3, 5, 11, 150);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Diagnostic {
    Arcs,
    Heat,
    Load,
    Armour,
}

impl Diagnostic {
    pub(super) const ALL: [Self; 4] = [Self::Arcs, Self::Heat, Self::Load, Self::Armour];

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Arcs => "Arcs",
            Self::Heat => "Heat",
            Self::Load => "Load",
            Self::Armour => "Cover",
        }
    }

    /// How to read the overlay.
    pub(super) fn legend(self) -> &'static str {
        match self {
            Self::Arcs => "Where each gun can fire, and each thruster’s exhaust. Red is blocked.",
            Self::Heat => {
                "Peak heat in 20 s of fire, in percent. Blue is cool, red is hot, and at yellow (85) guns stall. Parts melt at 100."
            }
            Self::Load => "The violet figure is the load that a part puts on the core.",
            Self::Armour => {
                "The health between the outside and the core. Green is thick, and red is thin."
            }
        }
    }
}

/// The overlays that are on.
#[derive(Default)]
pub(super) struct Diagnostics(BTreeSet<Diagnostic>);

impl Diagnostics {
    pub(super) fn is_on(&self, diagnostic: Diagnostic) -> bool {
        self.0.contains(&diagnostic)
    }

    /// Turns one on or off, and returns whether it is now on.
    pub(super) fn toggle(&mut self, diagnostic: Diagnostic) -> bool {
        !self.0.remove(&diagnostic) && self.0.insert(diagnostic)
    }

    /// Shows only the overlay after the last that is on, and returns it. After the last comes none.
    pub(super) fn cycle(&mut self) -> Option<Diagnostic> {
        let next = Diagnostic::ALL.into_iter().find(|next| Some(next) > self.0.last());
        self.0 = next.into_iter().collect();
        next
    }

    pub(super) fn draw(&self, overlay: Overlay) {
        let document = &overlay.workspace.document;
        let Some(analysis) = document.analysis() else { return };
        if self.0.iter().any(|&diagnostic| diagnostic != Diagnostic::Arcs) {
            overlay.painter.rect_filled(overlay.painter.clip_rect(), 0, VEIL);
        }
        for diagnostic in self.0.iter().rev() {
            match diagnostic {
                Diagnostic::Arcs => LaneOverlay { overlay, analysis, focus: None }.draw_all(),
                Diagnostic::Heat => draw_heat(overlay, analysis, document.heat().trial()),
                Diagnostic::Load if self.is_on(Diagnostic::Heat) => {
                    draw_load(overlay, analysis, Align2::CENTER_BOTTOM)
                }
                Diagnostic::Load => draw_load(overlay, analysis, Align2::CENTER_CENTER),
                Diagnostic::Armour => draw_cover(overlay, analysis),
            }
        }
    }
}

/// From blue at 0, through violet and red, to yellow where guns stall.
pub(super) fn heat_colour(heat: f32) -> Color32 {
    const RAMP: [Color32; 4] = [
        Color32::from_rgb(50, 90, 235),
        Color32::from_rgb(190, 70, 220),
        theme::DANGER,
        theme::GOLD,
    ];
    let position = (3.0 * heat / 0.85).clamp(0.0, 2.999);
    RAMP[position as usize].lerp_to_gamma(RAMP[position as usize + 1], position.fract())
}

/// Fills each part that has a colour, and writes its figure on it if there is room.
fn shade_parts(
    overlay: Overlay,
    analysis: &DraftAnalysis,
    colour_of: impl Fn(usize) -> Option<Color32>,
    figure_of: impl Fn(usize) -> Option<String>,
    (spot, ink): (Align2, Color32),
) {
    let layout = analysis.layout();
    let mut mesh = Mesh::default();
    let mut tags = Vec::new();
    for (index, part) in layout.parts().iter().enumerate() {
        let Some(colour) = colour_of(index) else { continue };
        let corner = |side: f32| {
            overlay
                .workspace
                .canvas
                .to_screen(layout.origin().as_vec2() + part.centre() + side * part.extent())
        };
        let rect = Rect::from_two_pos(corner(-0.5), corner(0.5));
        if rect.intersects(overlay.painter.clip_rect()) {
            mesh.add_colored_rect(rect.shrink(0.5), colour.gamma_multiply(0.72));
            if rect.size().min_elem() >= MIN_SIZE_FOR_A_FIGURE {
                tags.extend(figure_of(index).map(|figure| (spot.pos_in_rect(&rect), figure)));
            }
        }
    }
    overlay.painter.add(mesh);
    for (at, figure) in tags {
        overlay.tag(at, &figure, ink);
    }
}

fn draw_heat(overlay: Overlay, analysis: &DraftAnalysis, trial: Option<&HeatTrial>) {
    let Some(peaks) = trial.map(HeatTrial::peaks) else { return };
    let is_working = |part: usize| analysis.layout().parts()[part].prototype().load() > 0;
    shade_parts(
        overlay,
        analysis,
        |part| {
            peaks.get(part).filter(|&&heat| heat >= MIN_MARKED_HEAT).map(|&heat| heat_colour(heat))
        },
        |part| is_working(part).then(|| format!("{:.0}", 100.0 * peaks[part])),
        (Align2::CENTER_CENTER, theme::BRIGHT),
    );
}

/// Writes each part's load at this `spot` of it.
fn draw_load(overlay: Overlay, analysis: &DraftAnalysis, spot: Align2) {
    let load_of = |part: usize| analysis.layout().parts()[part].prototype().load();
    let heaviest = (0..analysis.layout().parts().len()).map(load_of).max().unwrap_or(0) as f32;
    let colour_of =
        |part| theme::VIOLET.gamma_multiply(0.45 + 0.55 * load_of(part) as f32 / heaviest);
    shade_parts(
        overlay,
        analysis,
        |part| (load_of(part) > 0).then(|| colour_of(part)),
        |part| Some(load_of(part).to_string()),
        (spot, Color32::from_rgb(214, 186, 255)),
    );
}

/// A fan from the core to the ship's edge, coloured by its cover, with the weakest line marked.
fn draw_cover(overlay: Overlay, analysis: &DraftAnalysis) {
    let layout = analysis.layout();
    let Some(core) = layout.core().map(|core| &layout.parts()[core]) else { return };
    let bearings = analysis.coverage().bearings();
    let best = bearings
        .iter()
        .map(|bearing| bearing.cover)
        .fold(GOOD_COVER * core.prototype().health, f32::max);
    let at = |bearing: &Bearing, radius_m: f32| {
        overlay
            .workspace
            .canvas
            .to_screen(layout.origin().as_vec2() + core.centre() + bearing.direction * radius_m)
    };
    const GOOD: Color32 = Color32::from_rgb(40, 220, 150);
    let mut fan = Mesh::default();
    for (index, bearing) in (0..).zip(bearings) {
        let colour = match (bearing.cover / best).sqrt() {
            share @ ..0.55 => theme::DANGER.lerp_to_gamma(theme::GOLD, (share / 0.55).powi(2)),
            share => theme::GOLD.lerp_to_gamma(GOOD, (share - 0.55) / 0.45),
        };
        fan.colored_vertex(at(bearing, 0.0), Color32::TRANSPARENT);
        fan.colored_vertex(at(bearing, bearing.depth_m + 0.6), colour.gamma_multiply(0.75));
        fan.add_triangle(2 * index, 2 * index + 1, (2 * index + 3) % (2 * bearings.len() as u32));
    }
    overlay.painter.add(fan);
    if let Some(weakest) = analysis.coverage().weakest() {
        let end = at(weakest, weakest.depth_m + 2.2);
        overlay.painter.line_segment([at(weakest, 0.0), end], Stroke::new(2.0, theme::DANGER));
        let room = overlay.text_area.shrink2(egui::vec2(70.0, 10.0));
        overlay.tag(
            end.max(room.min).min(room.max),
            &format!("Thinnest: {} health", rounded(weakest.cover)),
            theme::DANGER,
        );
    }
}
