// The plates of hulls, drawn from signed distance fields in metres, with +y along a plate's facing.

// The shapes of plates. A block is 0.
const WEDGE = 1u;
const FLIPPED_WEDGE = 2u;
const BARREL = 3u;
const STROKE = 4u;
const FINE_STROKE = 5u;

// The symbols on plates. A blank plate is 0.
const ARMOUR = 1u;
const CORE = 2u;
const NOZZLE = 3u;
const MOUNT = 4u;
const TANK = 5u;
const SHELLS = 6u;
const BOLT = 7u;
const DYNAMO = 8u;
const THIN_BARREL = 9u;
const THICK_BARREL = 10u;

// The value that a full byte of heat or tint stands for.
const FULL_SCALE = 2.0;
// In a view higher than this, a fine stroke would be too small to see.
const FINE_STROKE_MAX_VIEW_M = 70.0;
// A part with less power than this turns grey.
const GREY_BELOW_POWER = 0.29;

struct HullPose {
    origin: vec2f,
    nose: vec2f,
    first_quad: u32,
    first_plate: u32,
    first_part_state: u32,
}

struct Plate {
    pivot: vec2f,
    forward: vec2f,
    colour: vec3f,
    part: u32,
    half_size: vec2f,
    // How far the plate's centre lies ahead of its pivot.
    offset_m: f32,
    // Two bytes each, with the shape in the lower half.
    shape_and_symbol: u32,
}

// Each field packs the values that it is named for, from its lowest byte up. Swivel takes two
// bytes.
struct PartState {
    damage_heat_flash_power: u32,
    opacity_sides_swivel: u32,
    tint: u32,
}

@group(1) @binding(0) var<storage> poses: array<HullPose>;
@group(1) @binding(1) var<storage> plates: array<Plate>;
@group(1) @binding(2) var<storage> part_states: array<PartState>;

// Values are packed in fours, to keep the number of locations down for the many small triangles.
struct VertexOutput {
    @builtin(position) clip: vec4f,
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) half_size_and_light: vec4f,
    @location(2) @interpolate(flat) colour: vec4f,
    @location(3) @interpolate(flat) damage_heat_flash_power: vec4f,
    @location(4) @interpolate(flat) shape_symbol_sides_seed: vec4u,
}

// `VertexOutput`, unpacked.
struct PlateFragment {
    local: vec2f,
    half_size: vec2f,
    light_direction: vec2f,
    paint: vec3f,
    opacity: f32,
    damage: f32,
    heat: f32,
    flash: f32,
    power: f32,
    shape: u32,
    symbol: u32,
    open_sides: u32,
    seed: u32,
}

fn unpack_fragment(in: VertexOutput) -> PlateFragment {
    let levels = in.damage_heat_flash_power;
    let codes = in.shape_symbol_sides_seed;
    return PlateFragment(
        in.local,
        in.half_size_and_light.xy, in.half_size_and_light.zw,
        in.colour.rgb, in.colour.a,
        levels.x, levels.y, levels.z, levels.w,
        codes.x, codes.y, codes.z, codes.w,
    );
}

// Finds the hull that a quad belongs to, by binary search.
fn pose_of(quad: u32) -> HullPose {
    var first = 0u;
    for (var count = arrayLength(&poses); count > 1u; count -= count / 2u) {
        first += select(0u, count / 2u, poses[first + count / 2u].first_quad <= quad);
    }
    return poses[first];
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> VertexOutput {
    let pose = pose_of(vertex / 6u);
    let plate = plates[pose.first_plate + vertex / 6u - pose.first_quad];
    let state = part_states[pose.first_part_state + plate.part];
    let levels = unpack4x8unorm(state.damage_heat_flash_power) * vec4f(1.0, FULL_SCALE, 1.0, 1.0);
    let power = levels.w;
    let is_fine_stroke = (plate.shape_and_symbol & 0xffffu) == FINE_STROKE;
    // The fragment shader draws a fine stroke as any other stroke.
    let shape = min(plate.shape_and_symbol & 0xffffu, STROKE);
    let codes = vec4u(shape, plate.shape_and_symbol >> 16u, state.opacity_sides_swivel >> 8u, plate.part * 2u);

    let tint = unpack4x8unorm(state.tint);
    let paint = mix(mix(plate.colour, vec3f(0.3), 0.65 * f32(power < GREY_BELOW_POWER)), tint.rgb * FULL_SCALE, tint.a);
    let is_too_fine = f32(is_fine_stroke) * step(FINE_STROKE_MAX_VIEW_M, 2.0 * frame.half_view_m.y);
    let opacity = unpack4x8unorm(state.opacity_sides_swivel).x * (1.0 - is_too_fine);
    let colour = vec4f(select(paint, plate.colour, shape == STROKE), opacity);

    let swivel = unpack2x16snorm(state.opacity_sides_swivel).y * TAU / 2.0 * f32(shape == BARREL);
    let forward = rotate(rotate(pose.nose, plate.forward), vec2f(-sin(swivel), cos(swivel)));
    let centre = pose.origin + rotate(pose.nose, plate.pivot) + forward * plate.offset_m;
    // An invisible plate collapses to a point, so that it costs no fragments.
    let local = quad_corner(vertex) * (plate.half_size + pixel_m()) * sign(opacity);
    let light_direction = rotate(vec2f(-forward.x, forward.y), frame.light_direction);
    let clip = metres_to_clip(centre + rotate(forward, local));
    return VertexOutput(clip, local, vec4f(plate.half_size, light_direction), colour, levels, codes);
}

fn box_distance(p: vec2f, half_size: vec2f, rounding: f32) -> f32 {
    let q = abs(p) - half_size + rounding;
    return length(max(q, vec2f(0.0))) + min(max(q.x, q.y), 0.0) - rounding;
}

fn segment_distance(p: vec2f, a: vec2f, b: vec2f) -> f32 {
    let line = b - a;
    return length(p - a - line * clamp(dot(p - a, line) / dot(line, line), 0.0, 1.0));
}

// The share of a pixel that a shape covers, from the pixel's signed distance to the shape.
fn coverage(distance: f32, pixel: f32) -> f32 {
    return clamp(0.5 - distance / pixel, 0.0, 1.0);
}

// A symbol's colour, and in w the signed distance to it, at a point of a plate scaled to one cell.
fn draw_symbol(kind: u32, p: vec2f, paint: vec3f, power: f32) -> vec4f {
    let lit = 0.3 + 0.7 * power;
    switch kind {
        case CORE: {
            let beat = 1.0 + 0.25 * sin(frame.time_s * 3.0);
            let shape = min(abs(length(p) - 0.36) - 0.04, length(p) - 0.21);
            return vec4f((0.75 + 0.5 * paint) * (0.25 + 2.4 * beat * power), shape);
        }
        case NOZZLE: {
            let bell = max(abs(p.x) * 0.93 + p.y * 0.36 - 0.17, abs(p.y + 0.06) - 0.3);
            return vec4f((paint * 0.5 + 0.1) * (0.45 - p.y * 1.2) * lit, bell);
        }
        case MOUNT: {
            return vec4f((paint + 0.15) * lit, abs(length(p) - 0.27) - 0.04);
        }
        case TANK: {
            return vec4f(vec3f(1.15, 0.36, 0.06) * lit, box_distance(p, vec2f(0.14, 0.29), 0.14));
        }
        case SHELLS: {
            let column = p.x - 0.22 * clamp(round(p.x / 0.22), -1.0, 1.0);
            return vec4f(vec3f(1.1, 0.8, 0.12) * lit, box_distance(vec2f(column, p.y), vec2f(0.06, 0.25), 0.05));
        }
        case BOLT: {
            let half = select(p, -p, p.y < p.x * -0.2);
            let knee = vec2f(-0.14, 0.02);
            let shape = min(segment_distance(half, vec2f(0.07, 0.3), knee), segment_distance(half, knee, vec2f(0.0)));
            return vec4f(vec3f(0.62, 0.36, 1.4) * lit, shape - 0.06);
        }
        case DYNAMO: {
            let shape = min(abs(length(p) - 0.28) - 0.05, length(p) - 0.11);
            return vec4f(vec3f(0.72, 0.38, 1.5) * lit, shape);
        }
        default: {
            return vec4f(0.0, 0.0, 0.0, 9.0);
        }
    }
}

// The signed distance to three crooked cracks, which run out from one point as the damage grows.
fn crack_distance(p: vec2f, damage: f32, seed: u32) -> f32 {
    let origin = (random(seed) - 0.5) * 0.4;
    var heading = normalize(random(seed + 1u) - 0.499);
    var nearest = 9.0;
    for (var crack = 0; crack < 3; crack++) {
        let bend = origin + heading * damage * 0.35;
        let end = bend + rotate(heading, vec2f(0.4, 0.5)) * damage;
        nearest = min(nearest, min(segment_distance(p, origin, bend), segment_distance(p, bend, end)));
        heading = rotate(heading, vec2f(0.82, -0.57));
    }
    return nearest - 0.02 - 0.04 * damage;
}

fn draw_barrel(in: PlateFragment, pixel: f32) -> vec4f {
    let half_size = in.half_size;
    let is_thick = in.symbol == THICK_BARREL;
    let body = box_distance(in.local, half_size * vec2f(0.7, 1.0), 0.06);
    let muzzle = box_distance(in.local - vec2f(0.0, half_size.y - 0.14), vec2f(half_size.x, 0.14), 0.05);
    let across = in.local.x / half_size.x;
    let steel = vec3f(0.72, 0.78, 0.85) * (1.0 - 0.6 * across * across) * (0.3 + 0.7 * in.power);
    let tip = select(in.paint * 2.0 + 0.3, steel * 1.2, is_thick) * (0.2 + 0.8 * in.power);
    let light = mix(steel, tip, coverage(muzzle, pixel)) + heat_glow(in.heat) + in.flash;
    return vec4f(light, 1.0) * coverage(min(body, muzzle), pixel) * in.opacity;
}

// The light of hot metal, from dull red through orange to white.
fn heat_glow(heat: f32) -> vec3f {
    let above = clamp(heat * 1.25 - 0.25, 0.0, 1.5);
    return vec3f(1.9, 0.42 * above, 0.09 * above * above) * above * above;
}

@fragment
fn fragment(packed_in: VertexOutput) -> @location(0) vec4f {
    let in = unpack_fragment(packed_in);
    let pixel = pixel_m();
    if in.shape == BARREL {
        return draw_barrel(in, pixel);
    }
    let p = in.local;
    let half_size = in.half_size;
    let paint = in.paint;
    if in.shape == STROKE {
        let lit = paint * (0.25 + 0.85 * in.power) + in.flash;
        return vec4f(lit, 1.0) * coverage(box_distance(p, half_size, half_size.x), pixel) * in.opacity;
    }
    var outline = box_distance(p, half_size - 0.025, 0.09);
    // The distance in from each side that faces empty space: front, rear, port and starboard.
    let is_open = (vec4u(in.open_sides) & vec4u(1u, 2u, 4u, 8u)) != vec4u(0u);
    let inward = select(vec4f(9.0), half_size.yyxx + vec4f(-p.y, p.y, p.x, -p.x), is_open);
    var to_space = min(min(inward.x, inward.y), min(inward.z, inward.w));
    if in.shape == WEDGE || in.shape == FLIPPED_WEDGE {
        let side = select(1.0, -1.0, in.shape == FLIPPED_WEDGE);
        let slope = dot(p, normalize(half_size.yx) * vec2f(side, 1.0));
        outline = max(outline, slope);
        to_space = min(to_space, -slope);
    }

    let is_armour = in.symbol == ARMOUR;
    let line = max(0.07, 0.85 * pixel);
    let sheen = 1.0 + 0.75 * dot(p / half_size, in.light_direction) * 0.6;
    var light = (paint * select(0.022, 0.1, is_armour) + vec3f(0.004, 0.006, 0.01)) * sheen;
    let inlay = coverage(abs(outline + 0.24) - 0.02, pixel) * f32(is_armour);
    light += paint * 0.14 * inlay;
    light = mix(light, paint * select(0.26, 0.62, is_armour) * sheen, coverage(-outline - line, pixel));
    light = mix(light, paint * 1.15 + 0.04, coverage(to_space - 0.04 - line, pixel));
    light *= 0.45 + 0.55 * in.power;

    let cell_count = 2.0 * min(half_size.x, half_size.y);
    let symbol = draw_symbol(in.symbol, p / cell_count, paint, in.power);
    light = mix(light, symbol.rgb, coverage(symbol.w * cell_count, pixel));

    let damage = in.damage;
    var crack = 0.0;
    if damage > 0.08 {
        crack = coverage(crack_distance(p / cell_count, damage, in.seed) * cell_count, pixel);
    }
    light *= (1.0 - 0.5 * damage) * (1.0 - crack);
    light += crack * vec3f(1.3, 0.3, 0.05) * damage * damage;
    light += heat_glow(in.heat) * (0.55 + 0.6 * coverage(-outline - 2.0 * line, pixel)) + in.flash * 2.2;
    return vec4f(light, 1.0) * coverage(outline, pixel) * in.opacity;
}
