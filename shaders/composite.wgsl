// The only pass that touches every pixel, which is why the nebula is laid in here.

@group(1) @binding(0) var scene: texture_2d<f32>;
@group(1) @binding(1) var clamping: sampler;
@group(2) @binding(0) var bloom: texture_2d<f32>;
@group(3) @binding(0) var tile: texture_2d<f32>;
@group(3) @binding(1) var wrapping: sampler;

override BLOOM: f32;

@fragment
fn fragment(in: Screen) -> @location(0) vec4f {
    let from_centre = in.uv - 0.5;
    let heights = from_centre * vec2f(frame.size_px.x / frame.size_px.y, -1.0);
    let from_mass = heights - frame.bend.xy;
    let bent = heights - from_mass * frame.bend.z / (dot(from_mass, from_mass) + 1e-5);
    let gas = 0.5 * textureSampleLevel(tile, wrapping, bent * 0.42 + frame.centre_m * 0.00006, 0.0).rgb;
    let drawn = textureSampleLevel(scene, clamping, in.uv, 0.0);
    var light = (gas * gas * frame.nebula[0].w + frame.haze.rgb * (gas.r + gas.b)) * (1.0 - drawn.a) + drawn.rgb + BLOOM * textureSampleLevel(bloom, clamping, in.uv, 0.0).rgb;

    let edge = dot(from_centre, from_centre);
    light = light * (1.0 - 0.7 * edge) + vec3f(0.9, 0.03, 0.04) * frame.alarm * edge * edge;

    // Linear in the darks, with a shoulder; what is too bright for one channel spills into all.
    light += 0.09 * max(max(light.r, max(light.g, light.b)) - 1.0, 0.0);
    let shown = sqrt(light * inverseSqrt(0.8 + light * light));
    let dither = fract(52.98 * fract(dot(in.clip.xy, vec2f(0.0671, 0.00584)))) - 0.5;
    return vec4f(shown + dither / 255.0, 1.0);
}
