// The backdrop's decorative planet. Its edge and its atmosphere are computed for each pixel, so
// they are sharp at any size. Its clouds are in the alpha channel of the nebula's texture.

@group(1) @binding(0) var nebula: texture_2d<f32>;
@group(1) @binding(1) var repeat_sampler: sampler;

const ATMOSPHERE_RADIUS = 1.13;

struct VertexOutput {
    @builtin(position) clip: vec4f,
    @location(0) local: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> VertexOutput {
    let local = quad_corner(vertex) * ATMOSPHERE_RADIUS;
    return VertexOutput(heights_to_clip(frame.planet_centre + local * frame.planet_radius), local);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
    let radius = length(in.local);
    let bulge = sqrt(max(1.0 - radius * radius, 0.0));
    let tilted = rotate(vec2f(0.35, 0.937), in.local) / (1.0 + 0.75 * bulge);
    let cloud = textureSampleLevel(nebula, repeat_sampler, tilted * 0.62 + vec2f(frame.time_s * 0.0008, 0.0), 0.0).a;

    let sunward = dot(in.local, frame.light_direction) * 0.95 + bulge * 0.1;
    let daylight = smoothstep(-0.15, 1.1, sunward);
    let ground = mix(frame.planet_colours[0].rgb, frame.planet_colours[1].rgb, smoothstep(0.2, 0.85, cloud));
    let rim = (1.0 - bulge) * (1.0 - bulge);
    let air = frame.planet_colours[2].rgb * smoothstep(-0.5, 1.0, sunward);
    let surface = ground * (0.04 + daylight) + air * (0.08 * rim + 0.5 * rim * rim * rim);

    let air_depth = clamp((ATMOSPHERE_RADIUS - radius) / (ATMOSPHERE_RADIUS - 1.0), 0.0, 1.0);
    let air_density = air_depth * air_depth * air_depth;
    let coverage = clamp((1.0 - radius) * frame.planet_radius * frame.size_px.y + 0.5, 0.0, 1.0);
    return vec4f(mix(air * (0.1 * air_density + 0.3 * air_density * air_density * air_density), surface, coverage), coverage);
}
