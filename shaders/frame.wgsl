// The uniforms and helpers that every pass shares.
//
// Colours are linear light. A gamma of 2 stands in for sRGB's curve, because a square root is far
// cheaper than a power on a software adapter.
//
// The backdrop is laid out in screen heights: the screen's centre is 0, and its top edge is 0.5.

struct FrameUniforms {
    camera_centre_m: vec2f,
    half_view_m: vec2f,
    camera_velocity_m_s: vec2f,
    size_px: vec2f,
    // The backdrop planet's centre and radius, in screen heights.
    planet_centre: vec2f,
    planet_radius: f32,
    time_s: f32,
    // The unit vector toward the light that falls on the backdrop planet.
    light_direction: vec2f,
    damage_vignette: f32,
    seed: u32,
    // The gravitational lens: its centre, and its Einstein radius squared, in screen heights. The
    // strength is negative for a diverging lens.
    lens_centre: vec2f,
    lens_strength: f32,
    nebula_brightness: f32,
    // Coloured light that is added to the nebula.
    haze: vec4f,
    // The colour of the light that casts shadows on hulls.
    key_colour: vec4f,
    // Empty space, and the nebula's two gases.
    nebula_colours: array<vec4f, 3>,
    // The backdrop planet's ground, clouds and atmosphere.
    planet_colours: array<vec4f, 3>,
}

@group(0) @binding(0) var<uniform> frame: FrameUniforms;

const TAU = 6.2831853;

fn metres_to_clip(point: vec2f) -> vec4f {
    return vec4f((point - frame.camera_centre_m) / frame.half_view_m, 0.0, 1.0);
}

fn heights_to_clip(point: vec2f) -> vec4f {
    return vec4f(2.0 * point * vec2f(frame.size_px.y / frame.size_px.x, 1.0), 0.0, 1.0);
}

// The side of one pixel, in metres.
fn pixel_m() -> f32 {
    return 2.0 * frame.half_view_m.y / frame.size_px.y;
}

// The corner of the square from -1 to 1 that a vertex stands at. Six vertices make two triangles.
fn quad_corner(vertex: u32) -> vec2f {
    let bit = 1u << (vertex % 6u);
    return vec2f(f32((0x32u & bit) != 0u), f32((0x2cu & bit) != 0u)) * 2.0 - 1.0;
}

// Rotates `local` by the rotation that takes +y to the unit vector `forward`.
fn rotate(forward: vec2f, local: vec2f) -> vec2f {
    return vec2f(forward.y, -forward.x) * local.x + forward * local.y;
}

fn hash(number: u32) -> u32 {
    var bits = (number ^ (number >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return bits ^ (bits >> 16u);
}

// Two pseudorandom numbers from 0 to 1, which depend only on `seed`.
fn random(seed: u32) -> vec2f {
    return unpack2x16unorm(hash(seed));
}

struct ScreenVertex {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

// A corner of one triangle that covers the whole screen.
fn screen_triangle(vertex: u32) -> ScreenVertex {
    let uv = vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0;
    return ScreenVertex(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

@vertex
fn full_screen(@builtin(vertex_index) vertex: u32) -> ScreenVertex {
    return screen_triangle(vertex);
}
