// Light, added to what lies under it. Each glow is a quad round the line between two points.

const HALO = 0u;
const BEAM = 1u;
const FLAME = 2u;
const RING = 3u;
const SQUARE = 4u;
const DISC = 5u;
const FAN = 6u;
const SHADE = 7u;
const GLOOM = 8u;

struct Glow {
    @location(0) ends: vec4f,
    @location(1) light: vec3f,
    @location(2) size: vec2f, // radius, and a ring's thickness
    @location(3) kind: u32,
}

struct Point {
    @builtin(position) clip: vec4f,
    // In metres across the line, and along it from its start.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) light: vec3f,
    @location(2) @interpolate(flat) size: vec3f, // radius, thickness, length
    @location(3) @interpolate(flat) kind: u32,
    @location(4) @interpolate(flat) frame: vec2f, // pixels to a metre, and the time
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, glow: Glow) -> Point {
    let line = glow.ends.zw - glow.ends.xy;
    let span = length(line);
    let forward = select(vec2f(0.0, 1.0), line / span, span > 1e-4);
    let local = corner(vertex) * (glow.size.x + pixel_m() + vec2f(0.0, span / 2.0)) + vec2f(0.0, span / 2.0);
    let clip = metres_to_clip(glow.ends.xy + along(forward, local));
    return Point(clip, local, glow.light, vec3f(glow.size, span), glow.kind, vec2f(1.0 / pixel_m(), frame.time_s));
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    let radius = in.size.x;
    let span = in.size.z;
    let distance = length(in.local - vec2f(0.0, clamp(in.local.y, 0.0, span)));
    let fall = max(1.0 - distance / radius, 0.0);
    // The hot middle of a beam or a flame is white, whatever its colour.
    let white = max(in.light.r, max(in.light.g, in.light.b));
    var light = in.light * fall * fall * fall;
    switch in.kind {
        case BEAM: {
            light += white * clamp((radius * 0.2 - distance) * in.frame.x + 0.5, 0.0, 1.0) * 0.7;
        }
        case FLAME: {
            let out = clamp(in.local.y / span, 0.0, 1.0);
            let width = radius * (1.0 - out * 0.85);
            let body = max(1.0 - distance / width, 0.0) * (1.0 - out);
            let diamonds = 1.0 + 0.25 * sin(in.local.y / radius * 4.0 - in.frame.y * 40.0);
            light = in.light * body * sqrt(body) + white * body * body * body * body * diamonds;
        }
        case RING: {
            let behind = max(1.0 - (radius - distance) / in.size.y, 0.0);
            light = in.light * behind * behind * behind * clamp((radius - distance) * in.frame.x, 0.0, 1.0);
        }
        case SQUARE: {
            let edge = max(abs(in.local.x), abs(in.local.y)) - radius * 0.3;
            light = in.light * (clamp(0.5 - edge * in.frame.x, 0.0, 1.0) + 0.3 * fall * fall);
        }
        case DISC: {
            let cover = clamp((radius - distance) * in.frame.x + 0.5, 0.0, 1.0);
            return vec4f(in.light * (0.35 + 0.65 * sqrt(fall)), 1.0) * cover;
        }
        case FAN: {
            let out = in.local.y / span;
            let across = saturate(1.0 - abs(in.local.x) / (radius * max(out, 1e-4)));
            light = in.light * (0.25 * smoothstep(0.0, 0.08, across) + across * across * across) * saturate(1.0 - out);
        }
        case SHADE: {
            let depth = saturate(8.0 * fall) * saturate(in.local.y / radius) * saturate(8.0 - 8.0 * in.local.y / span);
            return vec4f(in.light, in.size.y) * depth;
        }
        case GLOOM: {
            return vec4f(0.0, 0.0, 0.0, in.size.y * smoothstep(0.0, 0.55, fall));
        }
        default: {}
    }
    return vec4f(light, 0.0);
}
