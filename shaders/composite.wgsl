// The only pass that touches every pixel, which is why the nebula is laid in here.

@group(1) @binding(0) var scene: texture_2d<f32>;
@group(1) @binding(1) var clamping: sampler;
@group(2) @binding(0) var bloom: texture_2d<f32>;
@group(3) @binding(0) var tile: texture_2d<f32>;
@group(3) @binding(1) var wrapping: sampler;

override BLOOM: f32;
override RECOLOURS = false;
override LOST_R = 0.0;
override LOST_G = 0.0;
override LOST_B = 0.0;
override SHIFT_R = 0.0;
override SHIFT_G = 0.0;
override SHIFT_B = 0.0;

// What needs no pixel is worked out for the three vertices.
struct Pixel {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    // In the nebula's tile, and in heights from the mass that bends it.
    @location(1) place: vec4f,
    @location(2) @interpolate(flat) haze: vec3f,
    @location(3) @interpolate(flat) figures: vec3f, // the bend, the nebula's brightness, the alarm
}

const TILES_TO_A_HEIGHT = 0.42;

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> Pixel {
    let screen = cover_the_screen(vertex);
    let heights = (screen.uv - 0.5) * vec2f(frame.size_px.x / frame.size_px.y, -1.0);
    let place = vec4f(heights * TILES_TO_A_HEIGHT + frame.centre_m * 0.00006, heights - frame.bend.xy);
    let figures = vec3f(frame.bend.z * TILES_TO_A_HEIGHT, frame.nebula[0].w, frame.alarm);
    return Pixel(screen.clip, screen.uv, place, frame.haze.rgb, figures);
}

@fragment
fn fragment(in: Pixel) -> @location(0) vec4f {
    let from_centre = in.uv - 0.5;
    let bent = in.place.xy - in.place.zw * (in.figures.x / (dot(in.place.zw, in.place.zw) + 1e-5));
    let gas = 0.5 * textureSampleLevel(tile, wrapping, bent, 0.0).rgb;
    let drawn = textureSampleLevel(scene, clamping, in.uv, 0.0);
    var light = (gas * gas * in.figures.y + in.haze * (gas.r + gas.b)) * (1.0 - drawn.a) + drawn.rgb + BLOOM * textureSampleLevel(bloom, clamping, in.uv, 0.0).rgb;

    let edge = dot(from_centre, from_centre);
    light = light * (1.0 - 0.7 * edge) + vec3f(0.9, 0.03, 0.04) * in.figures.z * edge * edge;

    // Linear in the darks, with a shoulder; what is too bright for one channel spills into all.
    light += 0.09 * max(max(light.r, max(light.g, light.b)) - 1.0, 0.0);
    var shown = sqrt(light * inverseSqrt(0.8 + light * light));
    if RECOLOURS {
        shown += vec3f(SHIFT_R, SHIFT_G, SHIFT_B) * dot(shown, vec3f(LOST_R, LOST_G, LOST_B));
    }
    let dither = fract(52.98 * fract(dot(in.clip.xy, vec2f(0.0671, 0.00584)))) - 0.5;
    return vec4f(shown + dither / 255.0, 1.0);
}
