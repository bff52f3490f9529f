//! Turns layouts and the models of their parts into the renderer's reliefs. Damage never changes a
//! relief, so each is built once.

use glam::{IVec2, Vec2, Vec3};
use hullsong_render::{self as render, Relief, ReliefBuilder, SlabStyle, Tile, linear_rgb};
use hullsong_ship::{
    Decal, Facing, Layer, Layout, Material, Part, Plate, Prototype, Solid, SolidShape,
    cells_between,
};

use crate::{
    decals::{self, Patch},
    livery,
};

const STEEL: Vec3 = Vec3::new(0.33, 0.35, 0.4);
const IRON: Vec3 = Vec3::new(0.075, 0.08, 0.1);
const DECK_GREY: Vec3 = Vec3::new(0.05, 0.054, 0.066);
const GRADE_GOLD: Vec3 = Vec3::new(0.9, 0.6, 0.1);

const DECK: SlabStyle = SlabStyle { height: 0.1, bevel: 0.14, gloss: 0.15, seams: 0.5 };
const SKIN: SlabStyle = SlabStyle { height: 0.32, bevel: 0.2, gloss: 0.25, seams: 0.6 };
const ARMOUR: SlabStyle = SlabStyle { height: 0.8, bevel: 0.52, gloss: 0.35, seams: 0.62 };
/// The skin of a hull is darker than armour in the same paint, by this factor.
const SKIN_SHADE: f32 = 0.5;

/// The colours that a part's materials stand for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Finish {
    paint: Vec3,
    light: Vec3,
}

impl Finish {
    /// The finish of a part that has this `colour`, on a ship of that one.
    pub(crate) fn new(colour: hullsong_ship::Colour, ship_colour: hullsong_ship::Colour) -> Self {
        let light = linear_rgb(ship_colour.rgb());
        Self { paint: livery::paint(colour), light: light / light.max_element().max(0.05) }
    }

    pub(crate) fn of_part(layout: &Layout, part: usize) -> Self {
        Self::new(layout.colour_of(part), layout.design().livery().accent())
    }

    fn colour_of(self, material: Material) -> Vec3 {
        match material {
            Material::Paint => self.paint,
            Material::Light => self.light,
            Material::Steel => STEEL,
            Material::Iron => IRON,
            Material::Fixed(colour) => linear_rgb(colour.rgb()),
        }
    }
}

/// The relief of the parts of a `layout` that `is_included`, without what moves on them.
pub(crate) fn hull_relief(layout: &Layout, is_included: impl Fn(usize) -> bool) -> Relief {
    let parts = || layout.parts().iter().enumerate().filter(|&(index, _)| is_included(index));
    let (mut deck, mut skin, mut armour, mut bare) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (index, part) in parts() {
        let paint = Finish::of_part(layout, index).paint;
        let has_own_colour = layout.design().parts()[index].colour.is_some();
        let mut deck_tile = tile_of(part, DECK_GREY, false);
        // A wedge that other parts enclose stands on a whole cell of deck, and leaves no hole.
        deck_tile.wedge.take_if(|_| is_surrounded(layout, part));
        match part.prototype().plate {
            Plate::Deck => deck.push(deck_tile),
            Plate::Mount => {
                let enclosed = part.cells().filter(|&cell| is_enclosed(layout, index, cell));
                deck.extend(enclosed.map(|cell| Tile { low: cell, high: cell, ..deck_tile }));
            }
            Plate::Hull if has_own_colour || is_on_rim(layout, part) => {
                deck.push(deck_tile);
                skin.push(tile_of(part, paint * SKIN_SHADE, !has_own_colour));
            }
            Plate::Hull => {
                deck.push(deck_tile);
                bare.extend(part.cells());
            }
            Plate::Armour => {
                deck.push(deck_tile);
                armour.push(tile_of(part, paint, !has_own_colour));
            }
        }
    }
    let mut relief = ReliefBuilder::with_stripes(livery::stripes(layout));
    relief.add_slabs(DECK, &deck);
    for cell in bare {
        add_deck_fittings(cell, layout.grid().size().x, &mut relief);
    }
    relief.add_slabs(SKIN, &skin);
    relief.add_slabs(ARMOUR, &armour);
    for (index, part) in parts() {
        let place =
            Place { centre: part.centre(), forward: part.forward(), is_flipped: part.is_flipped() };
        let finish = Finish::of_part(layout, index);
        add_fixed_parts(
            part.prototype(),
            &[Layer::Fixed, Layer::Gauge],
            place,
            finish,
            &mut relief,
        );
    }
    for (index, part) in parts() {
        if let Some(decal) = layout.design().parts()[index].decal {
            decals::add_decal(decal, patch_on(layout, index, part), &mut relief);
        }
    }
    relief.build()
}

/// Where the decal of the `part` at an `index` goes: clear of the bevel of its slab.
fn patch_on(layout: &Layout, index: usize, part: &Part) -> Patch {
    let paint = Finish::of_part(layout, index).paint;
    let (slab, paint) = match part.prototype().plate {
        Plate::Armour => (ARMOUR, paint),
        Plate::Hull | Plate::Deck | Plate::Mount => (SKIN, paint * SKIN_SHADE),
    };
    let (centre, room_m) = decals::room_on(layout, part);
    let side_m = (room_m - 2.0 * slab.bevel).max(0.7 * room_m);
    Patch {
        centre,
        side_m,
        height: slab.height,
        paint,
        ink: livery::ink(layout.design().livery(), paint),
    }
}

/// The relief of a `decal` by itself, one cell across, as it looks on armour in this `livery`.
pub(crate) fn decal_relief(decal: Decal, livery: hullsong_ship::Livery) -> Relief {
    let paint = livery::paint(livery.base);
    let patch = Patch {
        centre: Vec2::ZERO,
        side_m: 1.0,
        height: SKIN.height,
        paint,
        ink: livery::ink(livery, paint),
    };
    let mut relief = ReliefBuilder::default();
    decals::add_decal(decal, patch, &mut relief);
    relief.build()
}

/// The relief of one `layer` of a part's model, round the part's centre. That of [`Layer::Gauge`] is
/// the part as it looks when its store is empty.
pub(crate) fn layer_relief(prototype: &Prototype, layer: Layer, finish: Finish) -> Relief {
    let mut relief = ReliefBuilder::default();
    match layer {
        Layer::Fixed | Layer::Gauge => {
            add_fixed_parts(prototype, &[Layer::Fixed], Place::ORIGIN, finish, &mut relief)
        }
        Layer::Barrel | Layer::Turret => {
            add_solids(prototype, &[layer], Place::ORIGIN, finish, &mut relief)
        }
    }
    relief.build()
}

/// The relief of a whole part by itself. It faces up, with its first cell at the origin.
pub(crate) fn part_relief(prototype: &Prototype, finish: Finish) -> Relief {
    let size = IVec2::from(prototype.size.map(i32::from));
    let is_wedge = prototype.outline == hullsong_ship::Outline::Wedge;
    let wedge = is_wedge
        .then(|| [IVec2::ZERO, size.with_y(0), size.with_x(0)].map(|corner| corner.as_vec2()));
    let tile =
        |colour| [Tile { low: IVec2::ZERO, high: size - 1, wedge, colour, is_striped: false }];
    let mut relief = ReliefBuilder::default();
    match prototype.plate {
        Plate::Deck => relief.add_slabs(DECK, &tile(DECK_GREY)),
        Plate::Mount => {}
        Plate::Hull => relief.add_slabs(SKIN, &tile(finish.paint * SKIN_SHADE)),
        Plate::Armour => relief.add_slabs(SlabStyle { bevel: 0.3, ..ARMOUR }, &tile(finish.paint)),
    }
    let place = Place { centre: size.as_vec2() / 2.0, ..Place::ORIGIN };
    add_fixed_parts(prototype, &[Layer::Fixed, Layer::Gauge], place, finish, &mut relief);
    for layer in [Layer::Barrel, Layer::Turret] {
        add_solids(prototype, &[layer], place, finish, &mut relief);
    }
    relief.build()
}

fn tile_of(part: &Part, colour: Vec3, is_striped: bool) -> Tile {
    let low = (part.centre() - part.extent() / 2.0).as_ivec2();
    let high = low + part.extent().as_ivec2() - 1;
    Tile { low, high, wedge: part.wedge_corners(), colour, is_striped }
}

fn is_on_rim(layout: &Layout, part: &Part) -> bool {
    let Tile { low, high, wedge, .. } = tile_of(part, Vec3::ZERO, false);
    wedge.is_some()
        || cells_between(low - 1, high + 1).any(|cell| layout.grid().part_at(cell).is_none())
}

fn is_surrounded(layout: &Layout, part: &Part) -> bool {
    let beside = |cell| Facing::ALL.map(|facing| cell + facing.turn(IVec2::Y));
    part.cells().flat_map(beside).all(|cell| layout.grid().part_at(cell).is_some())
}

/// Whether a `cell` of a `part` lies between other parts, on its two sides or ahead and astern.
fn is_enclosed(layout: &Layout, part: usize, cell: IVec2) -> bool {
    let [ahead, astern, port, starboard] = Facing::ALL.map(|facing| {
        let mut beyond =
            (1..).map(|step| layout.grid().part_at(cell + facing.turn(IVec2::Y) * step));
        beyond.find(|&other| other != Some(part)).flatten().is_some()
    });
    (ahead && astern) || (port && starboard)
}

/// Adds a vent, a hatch or a pipe to some cells of bare deck, the same on each side of the ship.
fn add_deck_fittings(cell: IVec2, ship_width: i32, relief: &mut ReliefBuilder) {
    use render::SolidShape::{Box, Capsule};
    let centre = cell.as_vec2() + 0.5;
    let mut add = |shape, offset: [f32; 2], size: [f32; 2], shade: f32| {
        let solid =
            render::Solid::new(shape, centre + Vec2::from(offset), size.into(), DECK_GREY * shade);
        relief.add_solid(render::Solid { height: 0.22, corner: 0.1, gloss: 0.3, ..solid });
    };
    match ((2 * cell.x + 1 - ship_width).abs() * 3 + cell.y * 11 + cell.y * cell.y) % 7 {
        0 | 4 => add(Box, [0.0, 0.0], [0.72, 0.72], 1.6),
        1 => [-0.24, 0.0, 0.24].into_iter().for_each(|y| add(Box, [0.0, y], [0.7, 0.11], 0.25)),
        2 => [-0.15, 0.15].into_iter().for_each(|x| add(Capsule, [x, 0.0], [0.14, 0.9], 2.6)),
        _ => {}
    }
}

/// Where a model stands in a relief.
#[derive(Clone, Copy)]
struct Place {
    centre: Vec2,
    forward: Vec2,
    is_flipped: bool,
}

impl Place {
    const ORIGIN: Self = Self { centre: Vec2::ZERO, forward: Vec2::Y, is_flipped: false };

    fn turn(self, vector: Vec2) -> Vec2 {
        -self.forward.perp().rotate(vector)
    }
}

/// Adds some `layers` of a part's model, with its drawing and a gold stud for each grade above the first.
fn add_fixed_parts(
    prototype: &Prototype,
    layers: &[Layer],
    place: Place,
    finish: Finish,
    relief: &mut ReliefBuilder,
) {
    add_solids(prototype, layers, place, finish, relief);
    let size = Vec2::from(prototype.size.map(f32::from));
    let mut add_mark = |[from, to]: [Vec2; 2], width: f32, colour, glow| {
        let centre = place.centre + place.turn(from.midpoint(to));
        let size = Vec2::new(width, from.distance(to) + width);
        let mark = render::Solid::new(render::SolidShape::Disc, centre, size, colour);
        let forward = place.turn((to - from).normalize_or(Vec2::Y));
        relief.add_solid(render::Solid { forward, height: 0.4, bevel: 0.0, glow, ..mark });
    };
    if let Some(drawing) = &prototype.drawing {
        let scale = 0.85 * size.min_element();
        for ends in drawing.strokes() {
            add_mark(
                ends.map(|end| end * scale),
                0.08 * scale,
                linear_rgb(drawing.colour().rgb()),
                0.12,
            );
        }
    }
    let studs = if prototype.plate == Plate::Armour { 0 } else { prototype.grade() - 1 };
    for stud in 0..studs {
        let at =
            Vec2::new(0.15 * (f32::from(stud) - f32::from(studs - 1) / 2.0), 0.14 - size.y / 2.0);
        let at = if prototype.machines.rocket.is_some() { -at } else { at };
        add_mark([at; 2], 0.1, GRADE_GOLD, 0.05);
    }
}

fn add_solids(
    prototype: &Prototype,
    layers: &[Layer],
    place: Place,
    finish: Finish,
    relief: &mut ReliefBuilder,
) {
    for solid in prototype.model.solids().filter(|solid| layers.contains(&solid.layer)) {
        let Solid { size, at, angle_deg, height, bevel, corner, taper, wall, gloss, glow, .. } =
            if place.is_flipped { solid.mirrored() } else { solid };
        relief.add_solid(render::Solid {
            shape: match solid.shape {
                SolidShape::Box => render::SolidShape::Box,
                SolidShape::Disc => render::SolidShape::Disc,
                SolidShape::Capsule => render::SolidShape::Capsule,
                SolidShape::Cylinder => render::SolidShape::Cylinder,
            },
            centre: place.centre + place.turn(at),
            forward: place.turn(Vec2::from_angle(angle_deg.to_radians()).perp()),
            size,
            height,
            bevel,
            corner,
            taper,
            wall,
            colour: finish.colour_of(solid.colour),
            gloss,
            glow,
        });
    }
}
