//! Joins tiles into slabs, by finding the edges that no other tile lies against.

use glam::{IVec2, Vec2, Vec3};

use super::{Edge, Shape};

/// The kind of a tile's shape. `relief.wgsl` has the same constant.
const TILE: u32 = 4;
/// How much is cut off a slab's square corners.
const CORNER_CUT_M: f32 = 0.28;
/// The outward directions of a cell's sides, anticlockwise.
const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// What all the tiles of a slab have in common.
#[derive(Clone, Copy, Debug)]
pub struct SlabStyle {
    /// The height of the slab's top.
    pub height: f32,
    /// The width of the slope round the slab, at most 1 m.
    pub bevel: f32,
    /// From 0 for matt to 1 for polished.
    pub gloss: f32,
    /// How dark the seams between the slab's plates are, from 0 to 1.
    pub seams: f32,
}

/// A block of whole cells, or half of one, in a slab. A cell is one metre wide.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    /// The tile's lowest cell.
    pub low: IVec2,
    /// The tile's highest cell.
    pub high: IVec2,
    /// If the tile is a triangle, its corners, anticlockwise from the right angle.
    pub wedge: Option<[Vec2; 3]>,
    /// The tile's colour in white light.
    pub colour: Vec3,
    /// Whether the relief's stripes run across the tile.
    pub is_striped: bool,
}

impl Tile {
    fn cells(&self, margin: i32) -> impl Iterator<Item = IVec2> + use<> {
        let (low, high) = (self.low - margin, self.high + margin);
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
    }

    /// Whether the tile lies all along one `side` of one of its cells.
    fn fills_side(&self, cell: IVec2, side: IVec2) -> bool {
        self.wedge.is_none_or(|[right_angle, ..]| {
            (side_of(cell, side)[0] - right_angle).dot(side.as_vec2()) == 0.0
        })
    }

    fn slope(&self) -> Option<Edge> {
        self.wedge.map(|[_, from, to]| [from, to])
    }
}

/// The edge along one `side` of a `cell`.
fn side_of(cell: IVec2, side: IVec2) -> Edge {
    let middle = cell.as_vec2() + 0.5 + side.as_vec2() / 2.0;
    let half = side.perp().as_vec2() / 2.0;
    [middle - half, middle + half]
}

/// The tile in each cell.
struct TileGrid<'a> {
    tiles: &'a [Tile],
    low: IVec2,
    size: IVec2,
    indices: Vec<Option<usize>>,
}

impl<'a> TileGrid<'a> {
    fn new(tiles: &'a [Tile]) -> Option<Self> {
        // The margin lets any cell beside a tile be looked up.
        let low = tiles.iter().map(|tile| tile.low).reduce(IVec2::min)? - 1;
        let size = tiles.iter().map(|tile| tile.high).reduce(IVec2::max)? + 2 - low;
        let mut grid =
            Self { tiles, low, size, indices: vec![None; size.element_product() as usize] };
        for (index, tile) in tiles.iter().enumerate() {
            for cell in tile.cells(0) {
                let slot = grid.slot(cell);
                grid.indices[slot] = Some(index);
            }
        }
        Some(grid)
    }

    fn slot(&self, cell: IVec2) -> usize {
        (cell - self.low).dot(IVec2::new(1, self.size.x)) as usize
    }

    fn index_at(&self, cell: IVec2) -> Option<usize> {
        self.indices[self.slot(cell)]
    }

    fn fills_side(&self, cell: IVec2, side: IVec2) -> bool {
        self.index_at(cell).is_some_and(|index| self.tiles[index].fills_side(cell, side))
    }

    fn is_outline(&self, cell: IVec2, side: IVec2) -> bool {
        self.fills_side(cell, side) && !self.fills_side(cell + side, -side)
    }

    /// The outline's edges along the sides of a `cell`.
    fn sides_in_outline(&self, cell: IVec2) -> impl Iterator<Item = Edge> {
        let sides = SIDES.into_iter().filter(move |&side| self.is_outline(cell, side));
        sides.map(move |side| side_of(cell, side))
    }

    /// The outline's edges that cut across a `tile`: its slope, and those across its square corners.
    fn cuts(&self, tile: &Tile) -> Vec<Edge> {
        let corners = tile.cells(0).flat_map(|cell| SIDES.map(|side| (cell, side)));
        let square = corners.filter(|&(cell, side)| {
            self.is_outline(cell, side) && self.is_outline(cell, side.perp())
        });
        let across = square.map(|(cell, side)| {
            let [_, corner] = side_of(cell, side);
            [side.perp(), side].map(|outward| corner - outward.as_vec2() * CORNER_CUT_M)
        });
        across.chain(tile.slope()).collect()
    }
}

/// Adds a shape for each tile, with the edges of the outline that are near enough to shape its bevel.
pub(super) fn add(
    style: SlabStyle,
    tiles: &[Tile],
    shapes: &mut Vec<Shape>,
    edges: &mut Vec<Edge>,
) {
    let Some(grid) = TileGrid::new(tiles) else { return };
    let cuts = Vec::from_iter(tiles.iter().map(|tile| grid.cuts(tile)));
    let mut neighbours = Vec::new();
    for (index, tile) in tiles.iter().enumerate() {
        let first_edge = edges.len();
        edges.extend(&cuts[index]);
        neighbours.clear();
        for cell in tile.cells(1) {
            let Some(other) = grid.index_at(cell) else { continue };
            edges.extend(grid.sides_in_outline(cell));
            if other != index && !neighbours.contains(&other) {
                neighbours.push(other);
                edges.extend(&cuts[other]);
            }
        }
        shapes.push(Shape {
            centre: (tile.low + tile.high + 1).as_vec2() / 2.0,
            forward: Vec2::Y,
            half_size: (tile.high - tile.low + 1).as_vec2() / 2.0,
            height: style.height,
            bevel: style.bevel,
            colour: tile.colour,
            gloss: style.gloss,
            details: [style.seams, tile.is_striped.into(), 0.0, 0.0],
            kind: TILE,
            first_edge: first_edge as u32,
            edge_count: (edges.len() - first_edge) as u32,
            own_edge_count: cuts[index].len() as u32,
        });
    }
}
