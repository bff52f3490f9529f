//! A design as plates, which no damage changes.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use hullsong_render::{Plate, Sign, linear};
use hullsong_ship::{Glyph, Layout, Outline, Part};

/// From the middle of a gun's part to its muzzle, in lengths of the part.
pub(crate) const MUZZLE: f32 = 1.2;

/// Barrels come last, so that they lie over their neighbours.
pub(crate) fn plates_of(layout: &Layout) -> Arc<[Plate]> {
    let (mut plates, mut barrels) = (Vec::new(), Vec::new());
    for (index, part) in layout.parts().iter().enumerate() {
        let (colour, own) = (linear(layout.colour_of(index).rgb()), |it: Plate| it.of_part(index));
        plates.extend(
            [base(part, colour)].into_iter().chain(strokes(part)).chain(pips(part)).map(own),
        );
        barrels.extend(barrel(part, colour).map(own));
    }
    plates.into_iter().chain(barrels).collect()
}

fn base(part: &Part, colour: Vec3) -> Plate {
    let prototype = part.prototype();
    let size = Vec2::from(prototype.size.map(f32::from));
    let plate = Plate::new(part.centre(), part.forward(), size, colour, sign(prototype.glyph));
    if prototype.outline == Outline::Wedge { plate.wedge() } else { plate }
}

fn strokes(part: &Part) -> impl Iterator<Item = Plate> {
    let width_m = part.extent().min_element();
    let place = move |end: Vec2| part.centre() - part.forward().perp().rotate(end * width_m);
    part.prototype().drawing.iter().flat_map(move |drawing| {
        let colour = linear(drawing.colour().rgb());
        drawing.strokes().map(move |ends| Plate::stroke(ends.map(place), 0.085 * width_m, colour))
    })
}

/// A tick in the corner for each grade above the plain one.
fn pips(part: &Part) -> impl Iterator<Item = Plate> {
    let corner = part.centre() + part.extent() * Vec2::new(-0.5, 0.5);
    (1..part.prototype().grade()).map(move |pip| {
        let top = corner + Vec2::new(0.08 + 0.12 * f32::from(pip), -0.17);
        Plate::stroke([top, top - Vec2::Y * 0.1], 0.06, Vec3::new(1.0, 0.7, 0.1)).fine()
    })
}

fn barrel(part: &Part, colour: Vec3) -> Option<Plate> {
    let (sign, width) = match part.prototype().glyph {
        Glyph::Lens => (Sign::ThinBarrel, 0.3),
        Glyph::Barrel => (Sign::ThickBarrel, 0.52),
        _ => return None,
    };
    let length_m = part.extent().max_element();
    let plate =
        Plate::new(part.centre(), part.forward(), Vec2::new(width, 1.3) * length_m, colour, sign);
    Some(plate.barrel(MUZZLE * length_m))
}

fn sign(glyph: Glyph) -> Sign {
    match glyph {
        Glyph::Armour => Sign::Armour,
        Glyph::Core => Sign::Core,
        Glyph::Nozzle => Sign::Nozzle,
        Glyph::Lens | Glyph::Barrel => Sign::Mount,
        Glyph::Tank => Sign::Tank,
        Glyph::Shells => Sign::Shells,
        Glyph::Bolt => Sign::Bolt,
        Glyph::Dynamo => Sign::Dynamo,
        _ => Sign::None,
    }
}
