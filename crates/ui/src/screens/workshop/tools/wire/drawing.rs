//! Draws ports and wires on the ship, with the values that they carry.

use egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, epaint::QuadraticBezierShape, pos2, vec2};
use hullsong_editor::{PartId, PortRef, TestRig};
use hullsong_ship::{InputDefault, SignalType, SignalValue};

use super::{
    WireStart,
    circuit::Circuit,
    port_row::{signal_colour, signal_mark},
    ports::{PartPort, Side, format_value, ports_of},
};
use crate::{
    screens::workshop::{overlay::Overlay, workspace::CursorInput},
    theme::{self, TextStyle},
    widgets::{Labels, PainterExt, to_screen},
};

const VALUE: TextStyle = TextStyle { size: 11.0, ..theme::FIGURE };
/// Ports are not drawn on cells smaller than this, in points.
const MIN_CELL_SIZE_FOR_PORTS: f32 = 20.0;
/// With more wires than this, only those of the inspected part show their values.
const MAX_LABELLED_WIRES: usize = 16;
/// With more wires than this, only those of the inspected part are curved.
const MAX_CURVED_WIRES: usize = 150;

/// The value on a wire, before a place along its curve is found for it.
struct WireLabel {
    curve: QuadraticBezierShape,
    value: SignalValue,
    signal: SignalType,
}

/// Draws the wires faintly and without values, for other tools.
pub(crate) fn draw_idle_wires(overlay: Overlay) {
    draw_wires(overlay, None, None);
}

/// Draws in red the `wires` that an edit would cut.
pub(crate) fn draw_cut_wires(overlay: Overlay, wires: impl Iterator<Item = [PortRef; 2]>) {
    for [from, to] in wires.take(MAX_CURVED_WIRES) {
        if let Some(((start, _), (end, _))) =
            locate(overlay, from, Side::Output).zip(locate(overlay, to, Side::Input))
        {
            draw_curve(overlay, [start, end], Stroke::new(2.5, theme::DANGER));
        }
    }
}

/// Draws every port and wire with its value. The `inspected` part's stand out.
pub(super) fn draw_circuit(overlay: Overlay, circuit: &Circuit, inspected: Option<PartId>) {
    let mut labels =
        Labels { painter: overlay.painter, bounds: overlay.text_area, taken: Vec::new() };
    if circuit.ship().needs_sightings() {
        draw_pretend_enemy(circuit, &mut labels);
    }
    draw_ports(overlay, inspected);
    if let Some(part) = inspected {
        draw_default_wires(overlay, part);
    }
    for label in draw_wires(overlay, Some(circuit), inspected).iter().take(MAX_LABELLED_WIRES) {
        draw_label(label, &mut labels);
    }
    for (id, part) in overlay.draft.parts() {
        if let Some((name, rect)) =
            part.own_name().and_then(|name| Some((name, overlay.rect_of(id)?)))
            && rect.intersects(overlay.text_area)
        {
            let places = [
                (Align2::CENTER_BOTTOM, rect.center_top()),
                (Align2::CENTER_TOP, rect.center_bottom()),
            ];
            labels.draw(name, VALUE, &places);
        }
    }
}

pub(super) fn draw_pulled_wire(overlay: Overlay, start: WireStart) {
    let cursor = overlay.workspace.canvas.cursor_rect().center();
    let hand =
        if let CursorInput::Pointer(at) = overlay.workspace.cursor_input { at } else { cursor };
    let start = match start {
        WireStart::Part(part) => overlay.rect_of(part).map(|rect| rect.center()),
        WireStart::Port(port) => locate(overlay, port.id(), port.side).map(|(at, _)| at),
    };
    if let Some(start) = start {
        draw_curve(overlay, [start, hand], Stroke::new(2.2, theme::BRIGHT));
        overlay.painter.circle_filled(hand, 4.0, theme::BRIGHT);
    }
}

/// Where the ports of a part are: inputs down its left edge, and outputs down its right.
fn place_ports(overlay: Overlay, part: PartId, side: Side) -> Vec<(Pos2, PartPort)> {
    let Some(rect) = overlay.rect_of(part) else { return Vec::new() };
    let rect = rect.shrink(0.12 * overlay.workspace.canvas.cell_size());
    let x = match side {
        Side::Input => rect.left(),
        Side::Output => rect.right(),
    };
    let ports = ports_of(overlay.draft, part, side);
    let spacing = rect.height() / ports.len() as f32;
    (0..).map(|row| pos2(x, rect.top() + spacing * (row as f32 + 0.5))).zip(ports).collect()
}

fn locate(overlay: Overlay, id: PortRef, side: Side) -> Option<(Pos2, PartPort)> {
    place_ports(overlay, id.part, side).into_iter().find(|(_, port)| port.id() == id)
}

fn draw_ports(overlay: Overlay, inspected: Option<PartId>) {
    let canvas = &overlay.workspace.canvas;
    if canvas.cell_size() < MIN_CELL_SIZE_FOR_PORTS {
        return;
    }
    let screen = overlay.painter.clip_rect();
    let visible_cells = [screen.min, screen.max].map(|corner| canvas.cell_at(corner));
    for part in overlay.draft.parts_within(visible_cells) {
        let opacity = if Some(part) == inspected { 1.0 } else { 0.7 };
        for ports in [Side::Input, Side::Output].map(|side| place_ports(overlay, part, side)) {
            let radius = canvas.cell_size() * (0.34 / ports.len() as f32).min(0.06);
            for (at, PartPort { port, .. }) in ports {
                overlay.painter.add(signal_mark(port.signal, at, radius, opacity));
            }
        }
    }
}

/// Dashes the links from the core that a part's unwired inputs have by default.
fn draw_default_wires(overlay: Overlay, part: PartId) {
    let draft = overlay.draft;
    let Some(core) = draft.core() else { return };
    for (end, input) in place_ports(overlay, part, Side::Input) {
        if let InputDefault::Pilot(output) = input.port.default
            && draft.source_of(input.id()).is_none()
            && let Some((start, _)) =
                locate(overlay, PortRef { part: core, port: output }, Side::Output)
        {
            let stroke = Stroke::new(1.0, signal_colour(input.port.signal).gamma_multiply(0.6));
            overlay.painter.extend(Shape::dashed_line(&[start, end], stroke, 4.0, 4.0));
        }
    }
}

/// Draws the wires, and returns the values that deserve a label.
fn draw_wires(
    overlay: Overlay,
    circuit: Option<&Circuit>,
    inspected: Option<PartId>,
) -> Vec<WireLabel> {
    let Overlay { painter, workspace, draft, .. } = overlay;
    let count = draft.wires().len();
    let usual_width = (workspace.canvas.cell_size() / 28.0).clamp(0.6, 2.2);
    let (mut labels, mut labelled) = (Vec::new(), Vec::new());
    for [from, to] in draft.wires() {
        let ends = locate(overlay, from, Side::Output).zip(locate(overlay, to, Side::Input));
        let Some(((start, output), (end, _))) = ends else { continue };
        let signal = output.port.signal;
        let value = circuit.and_then(|circuit| circuit.value(from, Side::Output));
        let is_live = value.is_some_and(|value| value != SignalValue::Switch(false));
        let is_inspected = [Some(from.part), Some(to.part)].contains(&inspected);
        let stroke = Stroke::new(
            usual_width * if is_inspected { 1.5 } else { 1.0 },
            signal_colour(signal).gamma_multiply(if is_live { 1.0 } else { 0.47 }),
        );
        if count > MAX_CURVED_WIRES && !is_inspected {
            painter.line_segment([start, end], stroke);
            continue;
        }
        let curve = draw_curve(overlay, [start, end], stroke);
        let Some((circuit, value)) = circuit.zip(value) else { continue };
        if is_live {
            let pulse = curve.sample((0.8 * circuit.time_s()).fract());
            painter.circle_filled(pulse, 1.5 * stroke.width, stroke.color);
        }
        let has_room = start.distance(end) > 2.0 * label_width(signal);
        // The wires of one output all carry the same value.
        if (is_inspected || (has_room && count <= MAX_LABELLED_WIRES)) && !labelled.contains(&from)
        {
            labelled.push(from);
            labels.push(WireLabel { curve, value, signal });
        }
    }
    labels
}

/// A wire bows to its left, so that wires there and back lie apart.
fn draw_curve(overlay: Overlay, [start, end]: [Pos2; 2], stroke: Stroke) -> QuadraticBezierShape {
    let cell_size = overlay.workspace.canvas.cell_size();
    let span = end - start;
    let bow = (0.16 * span.length()).min(cell_size).max(0.3 * cell_size);
    let points = [start, start.lerp(end, 0.5) + span.normalized().rot90() * bow, end];
    let curve = |stroke| {
        QuadraticBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke)
    };
    overlay.painter.add(curve(Stroke::new(stroke.width + 2.0, theme::NIGHT.gamma_multiply(0.5))));
    overlay.painter.add(curve(stroke));
    curve(stroke)
}

/// A label's width goes by the signal's type, so that it keeps its place as the value changes.
fn label_width(signal: SignalType) -> f32 {
    match signal {
        SignalType::Switch => 24.0,
        SignalType::Number => 36.0,
        SignalType::Vector => 76.0,
    }
}

/// Draws a label at the first spot along its wire that is in sight and free.
fn draw_label(WireLabel { curve, value, signal }: &WireLabel, labels: &mut Labels) {
    let size = vec2(label_width(*signal), 15.0);
    let bounds = labels.bounds;
    let spots = [0.5, 0.35, 0.65, 0.2, 0.8].map(|t| Rect::from_center_size(curve.sample(t), size));
    if let Some(spot) = labels.claim(spots.into_iter().filter(|spot| spot.intersects(bounds))) {
        let style = VALUE.in_colour(signal_colour(*signal));
        labels.painter.rect_filled(spot, 4, theme::NIGHT.gamma_multiply(0.9));
        let text = format_value(*value);
        labels.painter.draw_text(spot.center(), Align2::CENTER_CENTER, &text, style);
    }
}

/// Marks the direction of the enemy that the ship's sensors see.
fn draw_pretend_enemy(circuit: &Circuit, labels: &mut Labels) {
    let offset = TestRig::enemy_at(circuit.time_s());
    let track = labels.bounds.shrink2(vec2(70.0, 26.0));
    let at = track.center() + to_screen(offset / offset.abs().max_element()) * track.size() / 2.0;
    labels.painter.circle(at, 5.0, theme::DANGER.gamma_multiply(0.4), (1.5, theme::DANGER));
    let text = format!("pretend enemy, {:.0} m", offset.length());
    let style = theme::LABEL.in_colour(theme::DANGER);
    labels.draw(&text, style, &[(Align2::CENTER_BOTTOM, at - vec2(0.0, 9.0))]);
}
