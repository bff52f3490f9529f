// Shapes made of light, which add to what lies behind them. Each glow is a quad round the line
// between two points.

const HALO = 0u;
const BEAM = 1u;
const FLAME = 2u;
const RING = 3u;
const SQUARE = 4u;
const DISC = 5u;
const CONE = 6u;
const SHADOW = 7u;
const DARK_PATCH = 8u;

struct Glow {
    @location(0) start: vec2f,
    @location(1) end: vec2f,
    @location(2) colour: vec3f,
    @location(3) radius_m: f32,
    // A ring's thickness in metres, or the opacity of a shadow or a dark patch.
    @location(4) parameter: f32,
    @location(5) kind: u32,
}

struct VertexOutput {
    @builtin(position) clip: vec4f,
    // The position in metres across the line, and along it from its start.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) colour: vec3f,
    @location(2) @interpolate(flat) radius_parameter_length: vec3f,
    @location(3) @interpolate(flat) kind: u32,
    @location(4) @interpolate(flat) scale_and_time: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, glow: Glow) -> VertexOutput {
    let line = glow.end - glow.start;
    let length_m = length(line);
    let forward = select(vec2f(0.0, 1.0), line / length_m, length_m > 1e-4);
    let half_line = vec2f(0.0, length_m / 2.0);
    let local = quad_corner(vertex) * (glow.radius_m + pixel_m() + half_line) + half_line;
    return VertexOutput(
        metres_to_clip(glow.start + rotate(forward, local)),
        local,
        glow.colour,
        vec3f(glow.radius_m, glow.parameter, length_m),
        glow.kind,
        vec2f(1.0 / pixel_m(), frame.time_s),
    );
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
    let radius_m = in.radius_parameter_length.x;
    let parameter = in.radius_parameter_length.y;
    let length_m = in.radius_parameter_length.z;
    let pixels_per_m = in.scale_and_time.x;
    let time_s = in.scale_and_time.y;

    let distance = length(in.local - vec2f(0.0, clamp(in.local.y, 0.0, length_m)));
    let falloff = max(1.0 - distance / radius_m, 0.0);
    // The hot core of a beam or a flame is white, whatever its colour.
    let white = max(in.colour.r, max(in.colour.g, in.colour.b));
    var light = in.colour * falloff * falloff * falloff;
    switch in.kind {
        case BEAM: {
            light += white * clamp((radius_m * 0.2 - distance) * pixels_per_m + 0.5, 0.0, 1.0) * 0.7;
        }
        case FLAME: {
            let progress = clamp(in.local.y / length_m, 0.0, 1.0);
            let width = radius_m * (1.0 - progress * 0.85);
            let body = max(1.0 - distance / width, 0.0) * (1.0 - progress);
            let shock_diamonds = 1.0 + 0.25 * sin(in.local.y / radius_m * 4.0 - time_s * 40.0);
            light = in.colour * body * sqrt(body) + white * body * body * body * body * shock_diamonds;
        }
        case RING: {
            let fade = max(1.0 - (radius_m - distance) / parameter, 0.0);
            light = in.colour * fade * fade * fade * clamp((radius_m - distance) * pixels_per_m, 0.0, 1.0);
        }
        case SQUARE: {
            let edge = max(abs(in.local.x), abs(in.local.y)) - radius_m * 0.3;
            light = in.colour * (clamp(0.5 - edge * pixels_per_m, 0.0, 1.0) + 0.3 * falloff * falloff);
        }
        case DISC: {
            let coverage = clamp((radius_m - distance) * pixels_per_m + 0.5, 0.0, 1.0);
            return vec4f(in.colour * (0.35 + 0.65 * sqrt(falloff)), 1.0) * coverage;
        }
        case CONE: {
            let progress = in.local.y / length_m;
            let inward = saturate(1.0 - abs(in.local.x) / (radius_m * max(progress, 1e-4)));
            light = in.colour * (0.25 * smoothstep(0.0, 0.08, inward) + inward * inward * inward) * saturate(1.0 - progress);
        }
        case SHADOW: {
            let coverage = saturate(8.0 * falloff) * saturate(in.local.y / radius_m) * saturate(8.0 - 8.0 * in.local.y / length_m);
            return vec4f(in.colour, parameter) * coverage;
        }
        case DARK_PATCH: {
            return vec4f(0.0, 0.0, 0.0, parameter * smoothstep(0.0, 0.55, falloff));
        }
        case HALO, default: {}
    }
    return vec4f(light, 0.0);
}
