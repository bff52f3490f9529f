//! One part of a draft.

use std::{collections::BTreeMap, sync::Arc};

use glam::IVec2;
use hullsong_ship::{Colour, Decal, Facing, Outline, Placement, Port, Prototype, Setting};

/// A part at its position in a draft.
#[derive(Clone, Debug)]
pub struct PlacedPart {
    pub(crate) prototype: Arc<Prototype>,
    /// The lowest cell that the part covers. Turning and mirroring are simpler with this than with the
    /// anchor cell that a file gives.
    pub(crate) low: IVec2,
    pub(crate) facing: Facing,
    pub(crate) is_flipped: bool,
    /// The `id` of the part in a ship file, if it was read with one or has been named.
    pub(crate) label: Option<String>,
    pub(crate) colour: Option<Colour>,
    pub(crate) decal: Option<Decal>,
    pub(crate) settings: BTreeMap<String, Setting>,
}

impl PlacedPart {
    pub(crate) fn new(prototype: Arc<Prototype>, facing: Facing) -> Self {
        let facing = if prototype.is_directional() { facing } else { Facing::Up };
        Self {
            prototype,
            low: IVec2::ZERO,
            facing,
            is_flipped: false,
            label: None,
            colour: None,
            decal: None,
            settings: BTreeMap::new(),
        }
    }

    pub(crate) fn of(placement: &Placement, prototype: Arc<Prototype>) -> Self {
        let Placement { at, facing, flip: is_flipped, id: label, colour, decal, settings, .. } =
            placement.clone();
        let (low, _) = prototype.footprint(at.into(), facing);
        Self { prototype, low, facing, is_flipped, label, colour, decal, settings }
    }

    pub(crate) fn to_placement(&self, id: Option<String>) -> Placement {
        let (low_from_anchor, _) = self.prototype.footprint(IVec2::ZERO, self.facing);
        let at = self.low - low_from_anchor;
        let mut placement = Placement::new(&self.prototype.kind, at.into(), self.facing);
        placement.flip = self.is_flipped;
        placement.id = id;
        placement.colour = self.colour;
        placement.decal = self.decal;
        placement.settings.clone_from(&self.settings);
        placement
    }

    /// The kind of part.
    pub fn prototype(&self) -> &Arc<Prototype> {
        &self.prototype
    }

    /// The direction that the part faces.
    pub fn facing(&self) -> Facing {
        self.facing
    }

    /// Whether the part is a wedge that is mirrored from side to side.
    pub fn is_flipped(&self) -> bool {
        self.is_flipped
    }

    /// The way that the part lies.
    pub(crate) fn orientation(&self) -> (Facing, bool) {
        (self.facing, self.is_flipped)
    }

    pub(crate) fn is_long_wedge(&self) -> bool {
        self.prototype.outline == Outline::Wedge && self.prototype.cells() > 1
    }

    /// The part's own colour, if it differs from the ship's.
    pub fn colour(&self) -> Option<Colour> {
        self.colour
    }

    /// The emblem on the part.
    pub fn decal(&self) -> Option<Decal> {
        self.decal
    }

    /// The name that the builder gave the part. One such as `laser-2`, which was made up for its wires when
    /// it was saved, does not count.
    pub fn own_name(&self) -> Option<&str> {
        let is_made_up = |label: &str| {
            let number = label
                .strip_prefix(self.prototype.base_kind())
                .and_then(|rest| rest.strip_prefix('-'));
            number.is_some_and(|number| {
                number.chars().all(|digit| digit.is_ascii_digit() || digit == '-')
            })
        };
        self.label.as_deref().filter(|label| !self.is_core() && !is_made_up(label))
    }

    /// The lowest and the highest cell of the box round some `parts`.
    pub fn bounds_of<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Option<[IVec2; 2]> {
        parts.into_iter().map(Self::corners).reduce(|[a, b], [c, d]| [a.min(c), b.max(d)])
    }

    /// What the builder has set an input to.
    pub fn setting(&self, input: &str) -> Option<&Setting> {
        self.settings.get(input)
    }

    /// The lowest and the highest cell that the part covers.
    pub fn corners(&self) -> [IVec2; 2] {
        let (low, high) = self.prototype.footprint(IVec2::ZERO, self.facing);
        [self.low, self.low + high - low]
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = [i32; 2]> + use<> {
        let [low, high] = self.corners();
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| [x, y]))
    }

    pub(crate) fn is_core(&self) -> bool {
        self.prototype.machines.core
    }

    pub(crate) fn input(&self, name: &str) -> Option<&'static Port> {
        self.prototype.machines.inputs().find(|port| port.name == name)
    }

    pub(crate) fn output(&self, name: &str) -> Option<&'static Port> {
        self.prototype.machines.outputs().find(|port| port.name == name)
    }

    /// This part with the paint of an `old` one that it replaces, and with the settings that suit it. It
    /// has that one's name too if the two have a port in common.
    pub(crate) fn in_place_of(&self, old: &Self) -> Self {
        let suits = |(name, setting): &(&String, &Setting)| {
            self.input(name).is_some_and(|port| port.parse_setting(setting).is_ok())
        };
        let kept = old.settings.iter().filter(suits).chain(&self.settings);
        let machines = &old.prototype.machines;
        let is_alike = machines.inputs().any(|port| self.input(port.name).is_some())
            || machines.outputs().any(|port| self.output(port.name).is_some());
        Self {
            label: old.own_name().filter(|_| is_alike).map(String::from),
            colour: self.colour.or(old.colour),
            decal: self.decal.or(old.decal),
            settings: kept.map(|(name, setting)| (name.clone(), setting.clone())).collect(),
            ..self.clone()
        }
    }

    pub(crate) fn shifted(&self, by: IVec2) -> Self {
        Self { low: self.low.saturating_add(by), ..self.clone() }
    }

    /// The part after a quarter turn clockwise round the cell (0, 0). One with no front stays upright.
    pub(crate) fn turned(&self) -> Self {
        let [a, b] = self.corners().map(|corner| Facing::Right.turn(corner));
        let facing =
            if self.prototype.is_directional() { self.facing.clockwise() } else { self.facing };
        Self { low: a.min(b), facing, ..self.clone() }
    }

    /// The part as seen in a mirror that takes column x to column `sum` − x.
    pub(crate) fn mirrored(&self, sum: i32) -> Self {
        use Facing::{Down, Left, Right, Up};
        let is_wedge = self.prototype.outline == Outline::Wedge;
        // The mirror image of a short wedge is a turned one.
        let turns = is_wedge && !self.is_long_wedge();
        let facing = match (turns, self.is_flipped, self.facing) {
            (true, false, Up) | (true, true, Down) | (false, _, Right) => Left,
            (true, false, Down) | (true, true, Up) | (false, _, Left) => Right,
            (true, false, Left) | (true, true, Right) | (false, _, Up) => Up,
            (true, false, Right) | (true, true, Left) | (false, _, Down) => Down,
        };
        let is_flipped = self.is_flipped ^ self.is_long_wedge();
        let low = IVec2::new(sum.saturating_sub(self.corners()[1].x), self.low.y);
        Self { low, facing, is_flipped, ..self.clone() }
    }
}
