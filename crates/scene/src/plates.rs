//! Turns a layout into the renderer's plates. Damage never changes them, so they are built once.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use hullsong_render::{Plate, PlateSymbol, linear_rgb};
use hullsong_ship::{Glyph, Layout, Outline, Part};

/// How far a barrel sticks out in front of its part.
const BARREL_OVERHANG_M: f32 = 0.7;
const GRADE_MARK_GOLD: Vec3 = Vec3::new(1.0, 0.7, 0.1);

/// The plates of every part. Barrels come last, so that they are drawn over their neighbours.
pub(crate) fn plates_of(layout: &Layout) -> Arc<[Plate]> {
    let mut plates = Vec::new();
    let mut barrels = Vec::new();
    for (index, part) in layout.parts().iter().enumerate() {
        let colour = linear_rgb(layout.colour_of(index).rgb());
        let of_part = |plate: Plate| plate.of_part(index);
        plates.push(of_part(base_plate(part, colour)));
        plates.extend(drawing_strokes(part).chain(grade_marks(part)).map(of_part));
        barrels.extend(barrel(part, colour).map(of_part));
    }
    plates.into_iter().chain(barrels).collect()
}

fn base_plate(part: &Part, colour: Vec3) -> Plate {
    let prototype = part.prototype();
    let size = Vec2::from(prototype.size.map(f32::from));
    let plate = Plate::new(part.centre(), part.forward(), size, colour, symbol(prototype.glyph));
    if prototype.outline == Outline::Wedge { plate.wedge(part.is_flipped()) } else { plate }
}

/// The lines of the drawing that a prototype may have in its data file.
fn drawing_strokes(part: &Part) -> impl Iterator<Item = Plate> {
    let scale_m = part.extent().min_element();
    let to_hull = move |point: Vec2| part.centre() - part.forward().perp().rotate(point * scale_m);
    part.prototype().drawing.iter().flat_map(move |drawing| {
        let colour = linear_rgb(drawing.colour().rgb());
        drawing.strokes().map(move |[from, to]| {
            Plate::stroke(to_hull(from), to_hull(to), 0.085 * scale_m, colour)
        })
    })
}

/// A short line in the part's corner for each grade above the first.
fn grade_marks(part: &Part) -> impl Iterator<Item = Plate> {
    let corner = part.centre() + part.extent() * Vec2::new(-0.5, 0.5);
    (1..part.prototype().grade()).map(move |mark| {
        let top = corner + Vec2::new(0.08 + 0.12 * f32::from(mark), -0.17);
        Plate::fine_stroke(top, top - Vec2::Y * 0.1, 0.06, GRADE_MARK_GOLD)
    })
}

fn barrel(part: &Part, colour: Vec3) -> Option<Plate> {
    let (symbol, width) = match part.prototype().glyph {
        Glyph::Lens => (PlateSymbol::ThinBarrel, 0.3),
        Glyph::Barrel => (PlateSymbol::ThickBarrel, 0.52),
        Glyph::None
        | Glyph::Armour
        | Glyph::Core
        | Glyph::Nozzle
        | Glyph::Tank
        | Glyph::Shells
        | Glyph::Bolt
        | Glyph::Dynamo => return None,
    };
    let [width_m, length_m] = part.prototype().size.map(f32::from);
    // The barrel of a long gun runs most of its length. A square gun's starts on its pivot.
    let breech_m = 0.1 * width_m + 0.4 * (length_m - width_m).max(0.0);
    let size = Vec2::new(width * width_m.powf(0.7), breech_m + muzzle_m(part));
    let plate = Plate::new(part.centre(), part.forward(), size, colour, symbol);
    Some(plate.barrel(muzzle_m(part)))
}

/// The distance from the centre of a gun's part to its muzzle.
pub(crate) fn muzzle_m(gun: &Part) -> f32 {
    f32::from(gun.prototype().size[1]) / 2.0 + BARREL_OVERHANG_M
}

fn symbol(glyph: Glyph) -> PlateSymbol {
    match glyph {
        Glyph::None => PlateSymbol::None,
        Glyph::Armour => PlateSymbol::Armour,
        Glyph::Core => PlateSymbol::Core,
        Glyph::Nozzle => PlateSymbol::Nozzle,
        Glyph::Lens | Glyph::Barrel => PlateSymbol::Mount,
        Glyph::Tank => PlateSymbol::Tank,
        Glyph::Shells => PlateSymbol::Shells,
        Glyph::Bolt => PlateSymbol::Bolt,
        Glyph::Dynamo => PlateSymbol::Dynamo,
    }
}
