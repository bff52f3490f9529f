// Plates, from distance fields in metres, with +y along the plate's facing.

const WEDGE = 1u;
const BARE = 2u;
const STROKE = 3u;
const FINE_STROKE = 4u;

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

// A byte of heat or of tint runs up to this.
const BRIGHTEST = 2.0;
// In a view higher than this, a fine stroke would be too small to see.
const FINE_WITHIN_M = 70.0;
// A part with less power than this loses its colour too.
const GREY_BELOW = 0.29;

struct Pose {
    place: vec4f, // origin, nose
    firsts: vec4u, // quad, plate, wear
}

struct Plate {
    place: vec4f, // centre, forward
    colour: vec3f,
    part: u32,
    size: vec3f, // half of it, and how far it stands ahead of its centre
    form: u32, // shape, sign
}

struct Wear {
    levels: u32, // damage, heat, flash, power
    stance: u32, // opacity, open sides, and two bytes of swivel
    tint: u32,
}

@group(1) @binding(0) var<storage> poses: array<Pose>;
@group(1) @binding(1) var<storage> plates: array<Plate>;
@group(1) @binding(2) var<storage> wears: array<Wear>;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) half_size_and_light: vec4f,
    @location(2) @interpolate(flat) colour: vec4f,
    @location(3) @interpolate(flat) wear: vec4f, // damage, heat, flash, power
    @location(4) @interpolate(flat) form: vec4u, // shape, sign, open sides, seed
}

fn pose_of(quad: u32) -> Pose {
    var first = 0u;
    for (var count = arrayLength(&poses); count > 1u; count -= count / 2u) {
        first += select(0u, count / 2u, poses[first + count / 2u].firsts.x <= quad);
    }
    return poses[first];
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> Point {
    let pose = pose_of(vertex / 6u);
    let plate = plates[pose.firsts.y + vertex / 6u - pose.firsts.x];
    let worn = wears[pose.firsts.z + plate.part];
    let wear = unpack4x8unorm(worn.levels) * vec4f(1.0, BRIGHTEST, 1.0, 1.0);
    let form = vec4u(min(plate.form & 0xffffu, STROKE), plate.form >> 16u, worn.stance >> 8u, plate.part * 2u);

    let tint = unpack4x8unorm(worn.tint);
    let paint = mix(mix(plate.colour, vec3f(0.3), 0.65 * f32(wear.w < GREY_BELOW)), tint.rgb * BRIGHTEST, tint.a);
    let is_too_fine = f32((plate.form & 0xffffu) == FINE_STROKE) * step(FINE_WITHIN_M, 2.0 * frame.half_m.y);
    let colour = vec4f(select(paint, plate.colour, form.x == STROKE), unpack4x8unorm(worn.stance).x * (1.0 - is_too_fine));

    let swivel = unpack2x16snorm(worn.stance).y * TAU / 2.0 * f32(form.x == BARE);
    let forward = along(along(pose.place.zw, plate.place.zw), vec2f(-sin(swivel), cos(swivel)));
    let centre = pose.place.xy + along(pose.place.zw, plate.place.xy) + forward * plate.size.z;
    // What cannot be seen has no area.
    let local = corner(vertex) * (plate.size.xy + pixel_m()) * sign(colour.a);
    let light = along(vec2f(-forward.x, forward.y), frame.light);
    return Point(metres_to_clip(centre + along(forward, local)), local, vec4f(plate.size.xy, light), colour, wear, form);
}

fn box(p: vec2f, half_size: vec2f, rounding: f32) -> f32 {
    let q = abs(p) - half_size + rounding;
    return length(max(q, vec2f(0.0))) + min(max(q.x, q.y), 0.0) - rounding;
}

fn stroke(p: vec2f, a: vec2f, b: vec2f) -> f32 {
    let line = b - a;
    return length(p - a - line * clamp(dot(p - a, line) / dot(line, line), 0.0, 1.0));
}

fn cover(distance: f32, pixel: f32) -> f32 {
    return clamp(0.5 - distance / pixel, 0.0, 1.0);
}

// The sign's light, and in w the distance to it, on a plate scaled to one cell.
fn sign_of(kind: u32, p: vec2f, paint: vec3f, power: f32) -> vec4f {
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
            return vec4f(vec3f(1.15, 0.36, 0.06) * lit, box(p, vec2f(0.14, 0.29), 0.14));
        }
        case SHELLS: {
            let column = p.x - 0.22 * clamp(round(p.x / 0.22), -1.0, 1.0);
            return vec4f(vec3f(1.1, 0.8, 0.12) * lit, box(vec2f(column, p.y), vec2f(0.06, 0.25), 0.05));
        }
        case BOLT: {
            let half = select(p, -p, p.y < p.x * -0.2);
            let knee = vec2f(-0.14, 0.02);
            let shape = min(stroke(half, vec2f(0.07, 0.3), knee), stroke(half, knee, vec2f(0.0)));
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

// Three crooked cracks run out from one point, the farther the worse the damage.
fn cracks(p: vec2f, damage: f32, seed: u32) -> f32 {
    let origin = (random(seed) - 0.5) * 0.4;
    var heading = normalize(random(seed + 1u) - 0.499);
    var nearest = 9.0;
    for (var crack = 0; crack < 3; crack++) {
        let bend = origin + heading * damage * 0.35;
        let end = bend + along(heading, vec2f(0.4, 0.5)) * damage;
        nearest = min(nearest, min(stroke(p, origin, bend), stroke(p, bend, end)));
        heading = along(heading, vec2f(0.82, -0.57));
    }
    return nearest - 0.02 - 0.04 * damage;
}

fn barrel(in: Point, pixel: f32) -> vec4f {
    let half_size = in.half_size_and_light.xy;
    let is_thick = in.form.y == THICK_BARREL;
    let body = box(in.local, half_size * vec2f(0.7, 1.0), 0.06);
    let muzzle = box(in.local - vec2f(0.0, half_size.y - 0.14), vec2f(half_size.x, 0.14), 0.05);
    let across = in.local.x / half_size.x;
    let steel = vec3f(0.72, 0.78, 0.85) * (1.0 - 0.6 * across * across) * (0.3 + 0.7 * in.wear.w);
    let tip = select(in.colour.rgb * 2.0 + 0.3, steel * 1.2, is_thick) * (0.2 + 0.8 * in.wear.w);
    let light = mix(steel, tip, cover(muzzle, pixel)) + glow_of(in.wear.y) + in.wear.z;
    return vec4f(light, 1.0) * cover(min(body, muzzle), pixel) * in.colour.a;
}

// From dull red through orange to white.
fn glow_of(heat: f32) -> vec3f {
    let above = clamp(heat * 1.25 - 0.25, 0.0, 1.5);
    return vec3f(1.9, 0.42 * above, 0.09 * above * above) * above * above;
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    let pixel = pixel_m();
    if in.form.x == BARE {
        return barrel(in, pixel);
    }
    let p = in.local;
    let half_size = in.half_size_and_light.xy;
    let paint = in.colour.rgb;
    if in.form.x == STROKE {
        let lit = paint * (0.25 + 0.85 * in.wear.w) + in.wear.z;
        return vec4f(lit, 1.0) * cover(box(p, half_size, half_size.x), pixel) * in.colour.a;
    }
    var outline = box(p, half_size - 0.025, 0.09);
    // The distance in from each side that has nothing beside it: ahead, behind, port, starboard.
    let is_open = (vec4u(in.form.z) & vec4u(1u, 2u, 4u, 8u)) != vec4u(0u);
    let inward = select(vec4f(9.0), half_size.yyxx + vec4f(-p.y, p.y, p.x, -p.x), is_open);
    var to_space = min(min(inward.x, inward.y), min(inward.z, inward.w));
    if in.form.x == WEDGE {
        let slope = (p.x + p.y) * 0.7071;
        outline = max(outline, slope);
        to_space = min(to_space, -slope);
    }

    let is_armour = in.form.y == ARMOUR;
    let line = max(0.07, 0.85 * pixel);
    let sheen = 1.0 + 0.75 * dot(p / half_size, in.half_size_and_light.zw) * 0.6;
    var light = (paint * select(0.022, 0.1, is_armour) + vec3f(0.004, 0.006, 0.01)) * sheen;
    let inlay = cover(abs(outline + 0.24) - 0.02, pixel) * f32(is_armour);
    light += paint * 0.14 * inlay;
    light = mix(light, paint * select(0.26, 0.62, is_armour) * sheen, cover(-outline - line, pixel));
    light = mix(light, paint * 1.15 + 0.04, cover(to_space - 0.04 - line, pixel));
    light *= 0.45 + 0.55 * in.wear.w;

    let cells = 2.0 * min(half_size.x, half_size.y);
    let sign = sign_of(in.form.y, p / cells, paint, in.wear.w);
    light = mix(light, sign.rgb, cover(sign.w * cells, pixel));

    let damage = in.wear.x;
    var crack = 0.0;
    if damage > 0.08 {
        crack = cover(cracks(p / cells, damage, in.form.w) * cells, pixel);
    }
    light *= (1.0 - 0.5 * damage) * (1.0 - crack);
    light += crack * vec3f(1.3, 0.3, 0.05) * damage * damage;
    light += glow_of(in.wear.y) * (0.55 + 0.6 * cover(-outline - 2.0 * line, pixel)) + in.wear.z * 2.2;
    return vec4f(light, 1.0) * cover(outline, pixel) * in.colour.a;
}
