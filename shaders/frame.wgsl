// Shared by every pass. Colours are linear light, with a gamma of 2 standing in for sRGB's
// curve: a square root is far cheaper than a power on a software adapter.
//
// The backdrop is laid out in "heights": the screen's centre is 0 and its top is 0.5.

struct Frame {
    centre_m: vec2f,
    half_m: vec2f,
    velocity_m_s: vec2f,
    size_px: vec2f,
    planet_at: vec2f,
    planet_radius: f32,
    time_s: f32,
    // Toward the system's star.
    light: vec2f,
    alarm: f32,
    seed: u32,
    // Where a mass bends the backdrop, and the square of its Einstein radius.
    bend: vec4f,
    // Light that hangs between things.
    haze: vec4f,
    // Three colours. The w of each is how bright the nebula is shown.
    nebula: array<vec4f, 3>,
    planet: array<vec4f, 3>,
}

@group(0) @binding(0) var<uniform> frame: Frame;

const TAU = 6.2831853;

fn metres_to_clip(point: vec2f) -> vec4f {
    return vec4f((point - frame.centre_m) / frame.half_m, 0.0, 1.0);
}

fn heights_to_clip(point: vec2f) -> vec4f {
    return vec4f(2.0 * point * vec2f(frame.size_px.y / frame.size_px.x, 1.0), 0.0, 1.0);
}

fn pixel_m() -> f32 {
    return 2.0 * frame.half_m.y / frame.size_px.y;
}

// A corner of the square from -1 to 1, for six vertices that make two triangles.
fn corner(vertex: u32) -> vec2f {
    let bit = 1u << (vertex % 6u);
    return vec2f(f32((0x32u & bit) != 0u), f32((0x2cu & bit) != 0u)) * 2.0 - 1.0;
}

// Turns a vector whose +y should point along `forward`.
fn along(forward: vec2f, local: vec2f) -> vec2f {
    return vec2f(forward.y, -forward.x) * local.x + forward * local.y;
}

fn scramble(number: u32) -> u32 {
    var bits = (number ^ (number >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return bits ^ (bits >> 16u);
}

// Two numbers from 0 to 1.
fn random(number: u32) -> vec2f {
    return unpack2x16unorm(scramble(number));
}

struct Screen {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

fn cover_the_screen(vertex: u32) -> Screen {
    let uv = vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0;
    return Screen(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

@vertex
fn whole_screen(@builtin(vertex_index) vertex: u32) -> Screen {
    return cover_the_screen(vertex);
}
