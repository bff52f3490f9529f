// Bakes a relief into the atlas. Its shapes are drawn on three layers, `resolve` packs those into the
// atlas's two textures, and `downsample` makes each smaller mip level.
//
// The first texture holds colour, with a gamma of 2, and coverage, which the colour is multiplied by.
// The second holds the normal's x and y, the height, and the finish.

// The kinds of shape. A box is 0.
const DISC = 1u;
const CAPSULE = 2u;
const CYLINDER = 3u;
const TILE = 4u;

// The length and the width of the plates between a slab's seams.
const PLATE_M = vec2f(3.0, 2.5);

struct Stripes {
    bands: vec4f,
    colour: vec3f,
    spine_x: f32,
    direction: vec2f,
}

struct Bake {
    // The relief's region of the atlas.
    corner_px: vec2f,
    size_px: vec2f,
    // The point of the relief at that corner, and the texels for each metre.
    low_m: vec2f,
    density: f32,
    @align(16) stripes: Stripes,
}

@group(0) @binding(1) var<uniform> bake: Bake;
// The two ends of each edge of the slabs' outlines.
@group(0) @binding(2) var<storage> edges: array<vec4f>;
@group(0) @binding(3) var colour_layer: texture_2d<f32>;
@group(0) @binding(4) var form_layer: texture_2d<f32>;
@group(0) @binding(5) var finish_layer: texture_2d<f32>;

struct Shape {
    @location(0) centre_and_forward: vec4f,
    @location(1) half_size_height_bevel: vec4f,
    @location(2) colour_and_gloss: vec4f,
    // A solid's corner, taper, wall and glow, or how strongly a tile shows seams and stripes.
    @location(3) details: vec4f,
    // The kind, and a tile's first edge, number of edges and number of edges that cut it.
    @location(4) kind_and_edges: vec4u,
}

struct ShapeVertex {
    @builtin(position) clip: vec4f,
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) centre_and_forward: vec4f,
    @location(2) @interpolate(flat) half_size_height_bevel: vec4f,
    @location(3) @interpolate(flat) colour_and_gloss: vec4f,
    @location(4) @interpolate(flat) details: vec4f,
    @location(5) @interpolate(flat) kind_and_edges: vec4u,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, shape: Shape) -> ShapeVertex {
    // Tiles end between texels, and must not overlap. Any other shape needs room for a soft edge.
    let margin = f32(shape.kind_and_edges.x != TILE) / bake.density;
    let local = quad_corner(vertex) * (shape.half_size_height_bevel.xy + margin);
    let point = shape.centre_and_forward.xy + rotate(shape.centre_and_forward.zw, local);
    let uv = (point - bake.low_m) * bake.density / bake.size_px;
    return ShapeVertex(
        vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0),
        local,
        shape.centre_and_forward,
        shape.half_size_height_bevel,
        shape.colour_and_gloss,
        shape.details,
        shape.kind_and_edges,
    );
}

// A shape at one point.
struct Surface {
    // How far the point is inside the shape's outline.
    depth: f32,
    normal: vec2f,
    height: f32,
    colour: vec3f,
    glow: f32,
}

// How far a point is inside the outline of a solid.
fn solid_depth(in: ShapeVertex, point: vec2f) -> f32 {
    let kind = in.kind_and_edges.x;
    let taper = in.details.y;
    let wall = in.details.z;
    var half_size = in.half_size_height_bevel.xy;
    half_size.x *= 1.0 - 0.5 * (abs(taper) + taper * clamp(point.y / half_size.y, -1.0, 1.0));
    let inside = half_size - abs(point);
    var depth = min(min(inside.x, inside.y), (inside.x + inside.y - in.details.x) * 0.7071 + f32(in.details.x == 0.0));
    if kind == DISC || kind == CAPSULE {
        let radius = min(half_size.x, half_size.y);
        depth = radius - length(max(radius - inside, vec2f(0.0)));
    }
    return select(depth, min(depth, wall - depth), wall > 0.0);
}

fn solid_surface(in: ShapeVertex) -> Surface {
    let kind = in.kind_and_edges.x;
    let half_size = in.half_size_height_bevel.xy;
    let bevel = in.half_size_height_bevel.w;
    let wall = in.details.z;
    let depth = solid_depth(in, in.local);
    let nudge = vec2f(0.004, 0.0);
    let outward = normalize(depth - vec2f(solid_depth(in, in.local + nudge.xy), solid_depth(in, in.local + nudge.yx)) + 1e-7);

    var normal = outward * 0.7 * saturate((bevel - depth) * bake.density + 0.5) * f32(bevel > 0.0);
    var drop = max(bevel - depth, 0.0);
    if kind == CAPSULE {
        let radius = select(min(half_size.x, half_size.y), wall / 2.0, wall > 0.0);
        let tilt = saturate(1.0 - depth / radius);
        normal = outward * tilt * 0.95;
        drop = radius * (1.0 - sqrt(1.0 - tilt * tilt));
    } else if kind == CYLINDER {
        let taper = in.details.y;
        let radius = half_size.x * (1.0 - 0.5 * (abs(taper) + taper * in.local.y / half_size.y));
        let tilt = clamp(in.local.x / max(radius, 1e-3), -1.0, 1.0);
        let rise = sqrt(1.0 - tilt * tilt);
        normal = vec2f(0.95 * tilt, rise * clamp(0.4 * taper * half_size.x / half_size.y, -0.5, 0.5));
        drop = radius * (1.0 - rise);
    }
    let height = in.half_size_height_bevel.z;
    return Surface(depth, rotate(in.centre_and_forward.zw, normal), max(height - drop, 0.4 * height), in.colour_and_gloss.rgb, in.details.w);
}

// How far a point is inside a slab, and the direction to the nearest point of its outline.
fn slab_depth(point: vec2f, first_edge: u32, count: u32, cutting_count: u32) -> vec3f {
    var nearest = vec3f(9.0, 0.0, 0.0);
    for (var index = 0u; index < count; index++) {
        let edge = edges[first_edge + index];
        let line = edge.zw - edge.xy;
        let offset = edge.xy + line * saturate(dot(point - edge.xy, line) / dot(line, line)) - point;
        var found = vec3f(length(offset), offset / max(length(offset), 1e-5));
        if index < cutting_count {
            let outward = normalize(vec2f(line.y, -line.x));
            found = vec3f(dot(edge.xy - point, outward), outward);
        }
        if found.x < nearest.x {
            nearest = found;
        }
    }
    return nearest;
}

fn tile_surface(in: ShapeVertex) -> Surface {
    let point = in.centre_and_forward.xy + in.local;
    let bevel = in.half_size_height_bevel.w;
    let nearest = slab_depth(point, in.kind_and_edges.y, in.kind_and_edges.z, in.kind_and_edges.w);
    let depth = nearest.x;
    let on_bevel = saturate((bevel - depth) * bake.density + 0.5);

    let mirrored = vec2f(abs(point.x - bake.stripes.spine_x), point.y);
    let across = dot(mirrored, bake.stripes.direction);
    let bands = saturate(min(across - bake.stripes.bands.xz, bake.stripes.bands.yw - across) * bake.density + 0.5);
    var colour = mix(in.colour_and_gloss.rgb, bake.stripes.colour, max(bands.x, bands.y) * in.details.y);

    // Plates lie in columns, each of which is shifted along and swept back a little.
    let column = mirrored.x / PLATE_M.y + 0.5;
    let plate = vec2f(column, (mirrored.y + 0.25 * mirrored.x) / PLATE_M.x + 0.43 * floor(column));
    let to_seam = (0.5 - abs(fract(plate) - 0.5)) * PLATE_M.yx;
    let seam = saturate((0.03 - min(to_seam.x, to_seam.y)) * bake.density + 0.5);
    let shade = random(u32(floor(plate.x) * 97.0 + floor(plate.y) + 500.0)).x - 0.5;
    colour *= 1.0 + in.details.x * (0.3 * shade - seam);
    // The paint is worn bright where the bevel meets the top.
    colour *= 1.0 + 0.35 * saturate((0.035 - abs(depth - bevel)) * bake.density + 0.5);

    let height = in.half_size_height_bevel.z * mix(0.45, 1.0, saturate(depth / bevel));
    return Surface(depth, nearest.yz * 0.55 * on_bevel, height, colour, 0.0);
}

struct Layers {
    @location(0) colour: vec4f,
    @location(1) form: vec4f,
    @location(2) finish: vec4f,
}

@fragment
fn fragment(in: ShapeVertex) -> Layers {
    var surface: Surface;
    if in.kind_and_edges.x == TILE {
        surface = tile_surface(in);
    } else {
        surface = solid_surface(in);
    }
    let coverage = saturate(surface.depth * bake.density + 0.5);
    return Layers(
        vec4f(sqrt(saturate(surface.colour)), 1.0) * coverage,
        vec4f(0.5 + 0.5 * surface.normal, surface.height / MAX_RELIEF_HEIGHT_M, 1.0) * coverage,
        vec4f(in.colour_and_gloss.a, surface.glow, 0.0, 1.0) * coverage,
    );
}

struct AtlasTexel {
    @location(0) colour: vec4f,
    @location(1) form: vec4f,
}

// How much of the sky is hidden from a texel at this `height` by what stands round it, from 0 to 1.
fn occlusion(texel: vec2i, height: f32) -> f32 {
    var hidden = 0.0;
    var offset = vec2f(0.09 * bake.density, 0.0);
    for (var tap = 0; tap < 10; tap++) {
        let other = clamp(texel + vec2i(round(offset)), vec2i(0), vec2i(bake.size_px) - 1);
        let rise = (textureLoad(form_layer, other, 0).b - height) * MAX_RELIEF_HEIGHT_M;
        hidden += saturate(3.0 * rise - 0.25);
        // The taps spiral outward by the golden angle.
        offset = rotate(vec2f(0.675, -0.737), offset) * 1.17;
    }
    return hidden / 10.0;
}

@fragment
fn resolve(in: ScreenVertex) -> AtlasTexel {
    let texel = vec2i(in.clip.xy - bake.corner_px);
    let colour = textureLoad(colour_layer, texel, 0);
    if colour.a == 0.0 {
        return AtlasTexel(vec4f(0.0), vec4f(0.5, 0.5, 0.0, MATT_FINISH));
    }
    let form = textureLoad(form_layer, texel, 0).rgb / colour.a;
    let gloss_and_glow = textureLoad(finish_layer, texel, 0).rg / colour.a;
    let glow = gloss_and_glow.y;
    let shade = 1.0 - 0.6 * occlusion(texel, form.z) * saturate(1.0 - 8.0 * glow);
    let finish = select(MATT_FINISH * (1.0 - gloss_and_glow.x), mix(MATT_FINISH, 1.0, glow), glow > 0.01);
    return AtlasTexel(vec4f(colour.rgb * shade, colour.a), vec4f(form.xy, form.z * colour.a, finish));
}

@fragment
fn downsample(in: ScreenVertex) -> AtlasTexel {
    var sum = AtlasTexel(vec4f(0.0), vec4f(0.0));
    for (var corner = 0; corner < 4; corner++) {
        let texel = 2 * vec2i(in.clip.xy) + vec2i(corner & 1, corner >> 1u);
        sum.colour += 0.25 * textureLoad(colour_layer, texel, 0);
        sum.form += 0.25 * textureLoad(form_layer, texel, 0);
    }
    return sum;
}
