// The limb and the atmosphere are worked out for each pixel, so they are sharp at any size.

@group(1) @binding(0) var tile: texture_2d<f32>;
@group(1) @binding(1) var wrapping: sampler;

const WITH_AIR = 1.13;

struct Disc {
    @builtin(position) clip: vec4f,
    @location(0) local: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> Disc {
    let local = corner(vertex) * WITH_AIR;
    return Disc(heights_to_clip(frame.planet_at + local * frame.planet_radius), local);
}

@fragment
fn fragment(in: Disc) -> @location(0) vec4f {
    let radius = length(in.local);
    let bulge = sqrt(max(1.0 - radius * radius, 0.0));
    let tilted = along(vec2f(0.35, 0.937), in.local) / (1.0 + 0.75 * bulge);
    let cloud = textureSampleLevel(tile, wrapping, tilted * 0.62 + vec2f(frame.time_s * 0.0008, 0.0), 0.0).a;

    let sunward = dot(in.local, frame.light) * 0.95 + bulge * 0.1;
    let day = smoothstep(-0.15, 1.1, sunward);
    let ground = mix(frame.planet[0].rgb, frame.planet[1].rgb, smoothstep(0.2, 0.85, cloud));
    let rim = (1.0 - bulge) * (1.0 - bulge);
    let air = frame.planet[2].rgb * smoothstep(-0.5, 1.0, sunward);
    let surface = ground * (0.04 + day) + air * (0.08 * rim + 0.5 * rim * rim * rim);

    let thin = clamp((WITH_AIR - radius) / (WITH_AIR - 1.0), 0.0, 1.0);
    let thinner = thin * thin * thin;
    let cover = clamp((1.0 - radius) * frame.planet_radius * frame.size_px.y + 0.5, 0.0, 1.0);
    return vec4f(mix(air * (0.1 * thinner + 0.3 * thinner * thinner * thinner), surface, cover), cover);
}
