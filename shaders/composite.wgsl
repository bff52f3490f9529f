// Adds up the nebula, the shapes and the bloom, then tone maps and dithers the sum. This is the
// only pass that touches every pixel, so the nebula is laid in here and needs no pass of its own.

@group(1) @binding(0) var scene: texture_2d<f32>;
@group(1) @binding(1) var clamp_sampler: sampler;
@group(2) @binding(0) var bloom: texture_2d<f32>;
@group(3) @binding(0) var nebula: texture_2d<f32>;
@group(3) @binding(1) var repeat_sampler: sampler;

override BLOOM_STRENGTH: f32;

// Whatever is constant or linear across the screen is computed in the vertex shader.
struct VertexOutput {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) nebula_uv: vec2f,
    // The offset from the gravitational lens, in screen heights.
    @location(2) from_lens: vec2f,
    @location(3) @interpolate(flat) haze: vec3f,
    @location(4) @interpolate(flat) lens_strength: f32,
    @location(5) @interpolate(flat) nebula_brightness: f32,
    @location(6) @interpolate(flat) damage_vignette: f32,
}

const TILES_PER_HEIGHT = 0.42;

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> VertexOutput {
    let screen = screen_triangle(vertex);
    let heights = (screen.uv - 0.5) * vec2f(frame.size_px.x / frame.size_px.y, -1.0);
    return VertexOutput(
        screen.clip,
        screen.uv,
        heights * TILES_PER_HEIGHT + frame.camera_centre_m * 0.00006,
        heights - frame.lens_centre,
        frame.haze.rgb,
        frame.lens_strength * TILES_PER_HEIGHT,
        frame.nebula_brightness,
        frame.damage_vignette,
    );
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
    let lensed_uv = in.nebula_uv - in.from_lens * (in.lens_strength / (dot(in.from_lens, in.from_lens) + 1e-5));
    let gas = 0.5 * textureSampleLevel(nebula, repeat_sampler, lensed_uv, 0.0).rgb;
    let backdrop = gas * gas * in.nebula_brightness + in.haze * (gas.r + gas.b);
    let shapes = textureSampleLevel(scene, clamp_sampler, in.uv, 0.0);
    let blurred = textureSampleLevel(bloom, clamp_sampler, in.uv, 0.0).rgb;
    var light = backdrop * (1.0 - shapes.a) + shapes.rgb + BLOOM_STRENGTH * blurred;

    let from_centre = in.uv - 0.5;
    let edge = dot(from_centre, from_centre);
    light = light * (1.0 - 0.7 * edge) + vec3f(1.1, 0.04, 0.05) * in.damage_vignette * edge * edge * edge;

    let dither = fract(52.98 * fract(dot(in.clip.xy, vec2f(0.0671, 0.00584)))) - 0.5;
    return vec4f(to_display(light) + dither / 255.0, 1.0);
}
