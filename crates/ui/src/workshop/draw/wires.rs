//! Ports and wires on the ship, with what they carry.

use egui::{
    Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, epaint::QuadraticBezierShape as Curve,
    vec2,
};
use hullsong_editor::{PartId, Socket};
use hullsong_ship::{Port, Reading, Ship, SignalType, Unwired};

use crate::{
    pen::Pen,
    theme::{self, Face},
    workshop::{
        Tab, Workshop,
        wiring::{Loose, inputs_of, outputs_of},
    },
};

const VALUE: Face = Face { size: 11.0, weight: 700.0, spacing: 0.0, colour: theme::BRIGHT };
/// By the type of the signal, so that a value keeps its place as it changes.
const VALUE_WIDTHS: [f32; 3] = [24.0, 36.0, 76.0];
/// In cells smaller than this, in points, ports are not drawn.
const SMALLEST_WITH_PORTS: f32 = 20.0;
/// With more wires than these, only the inspected part's show their values, and then the rest
/// are drawn straight.
const CROWDED: [usize; 2] = [16, 400];

#[derive(Clone, Copy)]
enum Side {
    Input,
    Output,
}

pub(super) fn colour_of(signal: SignalType) -> Color32 {
    match signal {
        SignalType::Switch => theme::LIME,
        SignalType::Number => theme::GOLD,
        SignalType::Vector => theme::PINK,
    }
}

/// Each type has a shape as well as a colour.
pub(super) fn pip(painter: &Painter, at: Pos2, radius: f32, signal: SignalType, strength: f32) {
    let colour = colour_of(signal).gamma_multiply(strength);
    let corners = |corners: &[[f32; 2]]| {
        corners.iter().map(|&it| at + egui::Vec2::from(it) * radius).collect()
    };
    painter.add(match signal {
        SignalType::Switch => {
            Shape::rect_filled(Rect::from_pos(at).expand(0.9 * radius), 0, colour)
        }
        SignalType::Number => Shape::circle_filled(at, radius, colour),
        SignalType::Vector => Shape::convex_polygon(
            corners(&[[-1.0, -1.2], [1.2, 0.0], [-1.0, 1.2]]),
            colour,
            Stroke::NONE,
        ),
    });
}

pub(super) fn in_words(reading: Reading) -> String {
    let short = |number: f32| match number.abs() {
        ..0.005 => "0".into(),
        ..9.995 => format!("{number:.2}"),
        ..99.95 => format!("{number:.1}"),
        ..1e6 => format!("{number:.0}"),
        _ => format!("{number:.1e}"),
    };
    match reading {
        Reading::Switch(is_on) => if is_on { "on" } else { "off" }.into(),
        Reading::Number(number) => short(number),
        Reading::Vector(vector) => format!("{}, {}", short(vector.x), short(vector.y)),
    }
}

impl Workshop {
    /// What a port reads on the rig.
    pub(super) fn reading_at(
        &self,
        socket: Socket,
        read: fn(&Ship, usize, &str) -> Option<Reading>,
    ) -> Option<Reading> {
        read(self.bench.rig()?.ship(), self.bench.survey()?.index_of(socket.part)?, socket.port)
    }

    /// The `room` is the part of the screen that no panel covers.
    pub(super) fn draw_wires(&self, painter: &Painter, screen: Rect, room: Rect) {
        let (draft, is_live) = (self.bench.draft(), self.tab == Tab::Wire);
        if self.tab == Tab::Paint {
            return;
        }
        if is_live {
            self.draw_ports(painter, screen);
            self.draw_default_wires(painter);
        }
        let [hides_values, is_straight] = CROWDED.map(|most| draft.wires().len() > most);
        let inspected = self.inspected().filter(|_| is_live);
        let mut values = Vec::new();
        for [from, to] in draft.wires() {
            let ends = self.place_of(from, Side::Output).zip(self.place_of(to, Side::Input));
            let Some(((start, port), (end, _))) = ends else { continue };
            let is_inspected = [Some(from.part), Some(to.part)].contains(&inspected);
            let reading = self.reading_at(from, Ship::output).filter(|_| is_live);
            let strength = match reading {
                None => 0.45,
                Some(Reading::Switch(false)) => 0.5,
                Some(_) => 1.0,
            };
            let width =
                (self.canvas.cell() / 28.0).clamp(0.6, 2.2) * if is_inspected { 1.5 } else { 1.0 };
            let stroke = Stroke::new(width, colour_of(port.signal).gamma_multiply(strength));
            if is_straight && !is_inspected {
                painter.line_segment([start, end], stroke);
                continue;
            }
            let curve = self.draw_wire(painter, [start, end], stroke);
            if reading.is_some_and(|it| it != Reading::Switch(false)) {
                painter.circle_filled(
                    curve.sample((0.8 * self.time_s).fract()),
                    1.5 * width,
                    stroke.color,
                );
            }
            let has_room = start.distance(end) > 2.0 * VALUE_WIDTHS[port.signal as usize];
            let is_shown = is_inspected || (has_room && !hides_values);
            values
                .extend(reading.filter(|_| is_shown).map(|reading| (curve, reading, port.signal)));
        }
        draw_values(painter, room, &values[..values.len().min(CROWDED[0])]);
        self.draw_loose_wire(painter);
    }

    fn draw_wire(&self, painter: &Painter, [start, end]: [Pos2; 2], stroke: Stroke) -> Curve {
        // It bows to its left, so that wires there and back lie apart.
        let span = end - start;
        let bow = span.normalized().rot90()
            * (0.16 * span.length()).clamp(0.0, self.canvas.cell()).max(0.3 * self.canvas.cell());
        let points = [start, start.lerp(end, 0.5) + bow, end];
        let curve = |stroke| Curve::from_points_stroke(points, false, Color32::TRANSPARENT, stroke);
        painter.add(curve(Stroke::new(stroke.width + 2.0, theme::NIGHT.gamma_multiply(0.5))));
        painter.add(curve(stroke));
        curve(stroke)
    }

    /// Inputs stand down the left of a part, and outputs down its right.
    fn ports_on(&self, part: PartId, side: Side) -> Vec<(Pos2, &'static Port)> {
        let draft = self.bench.draft();
        let Some(placed) = draft.part(part) else { return Vec::new() };
        let rect = self.canvas.rect(placed.corners()).shrink(0.12 * self.canvas.cell());
        let (ports, x) = match side {
            Side::Input => (inputs_of(draft, part), rect.left()),
            Side::Output => (outputs_of(draft, part), rect.right()),
        };
        let count = ports.len() as f32;
        let y_of = |row: u8| rect.top() + rect.height() * (f32::from(row) + 0.5) / count;
        (0..).map(|row| Pos2::new(x, y_of(row))).zip(ports).collect()
    }

    fn place_of(&self, socket: Socket, side: Side) -> Option<(Pos2, &'static Port)> {
        self.ports_on(socket.part, side).into_iter().find(|(_, port)| port.name == socket.port)
    }

    fn draw_ports(&self, painter: &Painter, screen: Rect) {
        let cell = self.canvas.cell();
        if cell < SMALLEST_WITH_PORTS {
            return;
        }
        let in_sight = [screen.min, screen.max].map(|corner| self.canvas.cell_at(corner));
        for part in self.bench.draft().parts_within(in_sight) {
            let strength = if Some(part) == self.inspected() { 1.0 } else { 0.7 };
            for ports in [Side::Input, Side::Output].map(|side| self.ports_on(part, side)) {
                let radius = cell * (0.34 / ports.len() as f32).min(0.06);
                ports
                    .iter()
                    .for_each(|&(at, port)| pip(painter, at, radius, port.signal, strength));
            }
        }
    }

    /// The wires that the inspected part has from the core without being given them.
    fn draw_default_wires(&self, painter: &Painter) {
        let draft = self.bench.draft();
        let Some((part, core)) = self.inspected().zip(draft.core()) else { return };
        for (end, port) in self.ports_on(part, Side::Input) {
            if let Unwired::Pilot(output) = port.unwired
                && draft.source_of(Socket { part, port: port.name }).is_none()
                && let Some((start, _)) =
                    self.place_of(Socket { part: core, port: output }, Side::Output)
            {
                let stroke = Stroke::new(1.0, colour_of(port.signal).gamma_multiply(0.6));
                painter.extend(Shape::dashed_line(&[start, end], stroke, 4.0, 4.0));
            }
        }
    }

    fn draw_loose_wire(&self, painter: &Painter) {
        let Some(loose) = self.wiring.loose else { return };
        let middle = |corners| self.canvas.rect(corners).center();
        let hand =
            if self.hands.points { self.hands.pointer } else { middle([self.canvas.cursor; 2]) };
        let ends = match loose {
            Loose::Part(part) => {
                self.bench.draft().part(part).map(|it| [middle(it.corners()), hand])
            }
            Loose::Output(output) => self.place_of(output, Side::Output).map(|(at, _)| [at, hand]),
            Loose::Input(input) => self.place_of(input, Side::Input).map(|(at, _)| [hand, at]),
        };
        if let Some(ends) = ends {
            self.draw_wire(painter, ends, Stroke::new(2.2, theme::BRIGHT));
            painter.circle_filled(hand, 4.0, theme::BRIGHT);
        }
    }
}

/// Each value stands on its wire, wherever it is in the `room` and clear of the others.
fn draw_values(painter: &Painter, room: Rect, values: &[(Curve, Reading, SignalType)]) {
    let mut taken: Vec<Rect> = Vec::new();
    for &(ref curve, reading, signal) in values {
        let width = VALUE_WIDTHS[signal as usize];
        let places = [0.5, 0.35, 0.65, 0.2, 0.8]
            .map(|t| Rect::from_center_size(curve.sample(t), vec2(width, 15.0)));
        let is_clear = |place: &Rect| {
            room.contains_rect(*place) && !taken.iter().any(|it| it.intersects(*place))
        };
        if let Some(place) = places.into_iter().find(is_clear) {
            painter.rect_filled(place, 4, theme::NIGHT.gamma_multiply(0.9));
            painter.write(
                place.center(),
                Align2::CENTER_CENTER,
                &in_words(reading),
                VALUE.in_colour(colour_of(signal)),
            );
            taken.push(place);
        }
    }
}
