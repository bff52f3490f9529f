// Planets, stars and black holes. Each body is a quad, measured in its own radii. Its edge is
// computed for each pixel, so that it is sharp at any size.

@group(1) @binding(0) var surface_noise: texture_2d<f32>;
@group(1) @binding(1) var repeat_sampler: sampler;

struct CelestialSprite {
    @location(0) centre: vec2f,
    @location(1) radius_m: f32,
    // How far the quad reaches from the centre across the body's axis, in radii.
    @location(2) extent: f32,
    @location(3) axis: vec2f,
    @location(4) light_direction: vec2f,
    // The body's style, which each fragment shader unpacks in its own way.
    @location(5) style_0: vec4f,
    @location(6) style_1: vec4f,
    @location(7) style_2: vec4f,
    @location(8) style_3: vec4f,
    @location(9) seed: f32,
    @location(10) opacity: f32,
    @location(11) axial_extent: f32,
}

struct VertexOutput {
    @builtin(position) clip: vec4f,
    // The position in radii, and the direction to the light, with +y along the body's axis.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) light_direction: vec2f,
    @location(2) @interpolate(flat) radius_px: f32,
    @location(3) @interpolate(flat) extent: f32,
    @location(4) @interpolate(flat) style_0: vec4f,
    @location(5) @interpolate(flat) style_1: vec4f,
    @location(6) @interpolate(flat) style_2: vec4f,
    @location(7) @interpolate(flat) style_3: vec4f,
    // Each body reads a different region of the surface noise.
    @location(8) @interpolate(flat) noise_offset: vec2f,
    @location(9) @interpolate(flat) opacity: f32,
    @location(10) @interpolate(flat) time_s: f32,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, body: CelestialSprite) -> VertexOutput {
    let local = quad_corner(vertex) * vec2f(body.extent, body.axial_extent);
    return VertexOutput(
        metres_to_clip(body.centre + rotate(body.axis, local) * body.radius_m),
        local,
        rotate(body.axis * vec2f(-1.0, 1.0), body.light_direction),
        body.radius_m / pixel_m(),
        body.extent,
        body.style_0,
        body.style_1,
        body.style_2,
        body.style_3,
        random(u32(body.seed)),
        body.opacity,
        frame.time_s,
    );
}

// The channels of the result are land height, clouds, craters and bands.
fn sample_noise(uv: vec2f) -> vec4f {
    return textureSampleLevel(surface_noise, repeat_sampler, uv, 0.0);
}

// The share of a pixel at `radius` that the body covers, which antialiases the body's edge.
fn edge_coverage(radius: f32, in: VertexOutput) -> f32 {
    return saturate((1.0 - radius) * in.radius_px + 0.5);
}

// The thickness of a planet's atmosphere, in radii.
const ATMOSPHERE = 0.16;
// The ratio of the short axis of the rings' ellipse to the long one.
const RING_TILT = 0.3;

@fragment
fn planet(in: VertexOutput) -> @location(0) vec4f {
    let lowland = in.style_0.rgb;
    let sea_level = in.style_0.w;
    let highland = in.style_1.rgb;
    let banding = in.style_1.w;
    let atmosphere = in.style_2.rgb;
    let cloud_cover = in.style_2.w;
    let ring_density = in.style_3.x;
    let crater_depth = in.style_3.y;
    let heat_glow = in.style_3.z;
    let lumpiness = in.style_3.w;

    let outward = normalize(in.local + 1e-6);
    let ring_radius = length(in.local / vec2f(1.0, RING_TILT));
    // One sample serves for either the rings' bands or the lumps of the outline.
    let outer = sample_noise(in.noise_offset + select(outward * 0.07, vec2f(0.0, ring_radius * 0.55), ring_density > 0.0));
    let radius = length(in.local) * (1.0 + lumpiness * outer.r);
    let bulge = sqrt(max(1.0 - radius * radius, 0.0));
    let sphere = in.local / (1.0 + 0.7 * bulge);
    let uv = in.noise_offset + vec2f(sphere.x + in.time_s * 0.004 * banding, mix(sphere.y, in.local.y * 0.8 + bulge * 0.12, banding)) * 0.42;
    let ground = sample_noise(uv);
    let detail = sample_noise(uv * 2.0 + vec2f(in.time_s * 0.002, 0.0) * cloud_cover);
    // The difference from a sample a little toward the light gives the slope that shades the
    // relief.
    let toward_light = sample_noise(uv + in.light_direction * 0.004);

    let height = mix(ground.r + 0.12 * (detail.r - 0.5), ground.a, banding);
    let is_land = smoothstep(0.0, 0.012, height - sea_level);
    let has_sea = f32(sea_level > 0.0);
    let dry = mix(lowland, highland, smoothstep(0.28, 0.72, height));
    let sea = lowland * (0.6 + 1.3 * smoothstep(-0.12, 0.0, height - sea_level));
    let land = mix(highland, vec3f(0.24, 0.19, 0.11), smoothstep(0.03, 0.24, height - sea_level));
    let relief = is_land * (1.0 - banding) * ((ground.r - toward_light.r) * 5.0 + (ground.b - toward_light.b) * 3.5 * crater_depth);
    let cloud = cloud_cover * smoothstep(0.5, 0.78, detail.g * 0.45 + ground.g * 0.55);
    let colour = mix(mix(dry, mix(sea, land, is_land), has_sea) * max(1.0 + relief, 0.2), vec3f(0.5, 0.54, 0.58), cloud);

    let sunward = dot(in.local, in.light_direction) * 0.9 + bulge * 0.38;
    let daylight = smoothstep(-0.12, 1.0, sunward);
    let rim = (1.0 - bulge) * (1.0 - bulge);
    let air = atmosphere * smoothstep(-0.7, 0.9, sunward);
    let heat = heat_glow * mix(1.0 - smoothstep(0.3, 0.42, height), height * height * (0.4 + bulge) * 2.0, banding);
    let surface = colour * (0.05 + daylight) + air * (0.12 * rim + 0.5 * rim * rim * rim) + vec3f(1.0, 0.2, 0.06) * heat;
    let air_depth = saturate(1.0 - (radius - 1.0) / ATMOSPHERE);
    let air_density = air_depth * air_depth * air_depth;
    let coverage = edge_coverage(radius, in);
    let body = vec4f(mix(air * (0.12 * air_density + 0.4 * air_density * air_density * air_density), surface, coverage), coverage);

    let ring_mask = smoothstep(1.3, 1.36, ring_radius) * (1.0 - smoothstep(2.1, 2.2, ring_radius)) * smoothstep(0.02, 0.05, abs(ring_radius - 1.85));
    let ring_opacity = ring_density * ring_mask * smoothstep(0.1, 0.8, outer.a) * select(1.0 - coverage, 1.0, in.local.y < 0.0);
    // The planet casts a shadow on the side of its rings that is away from the light.
    let from_shadow_axis = abs(dot(in.local, in.light_direction.yx * vec2f(1.0, -1.0)));
    let ring_light = select(1.0, 0.15 + 0.85 * smoothstep(0.9, 1.05, from_shadow_axis), dot(in.local, in.light_direction) < 0.0 && radius > 1.0);
    return mix(body, vec4f((highland * 0.6 + vec3f(0.1, 0.09, 0.08)) * ring_light, 1.0), ring_opacity) * in.opacity;
}

@fragment
fn star(in: VertexOutput) -> @location(0) vec4f {
    let surface_colour = in.style_0.rgb;
    let flattening = in.style_0.w;
    let corona_colour = in.style_1.rgb;
    let activity = in.style_1.w;
    let spots = in.style_3.x;
    let twist = in.style_3.y;

    let local = in.local / vec2f(1.0 + 0.5 * flattening, 1.0 - 0.5 * flattening);
    let radius = length(local);
    let bulge = sqrt(max(1.0 - radius * radius, 0.0));
    let altitude = max(radius - 1.0, 0.0);
    let twist_rad = twist * (altitude - in.time_s * 0.15);
    let outward = rotate(vec2f(sin(twist_rad), cos(twist_rad)), local / max(radius, 1e-6));
    let sphere = local / (1.0 + 0.7 * bulge) + vec2f(in.time_s * (0.002 + 0.06 * twist), 0.0);
    let is_inside = radius < 1.0;
    let coarse = sample_noise(in.noise_offset + select(outward * 0.26 + in.time_s * 0.004, sphere * 0.5, is_inside));
    let turbulence = vec2f(0.0, in.time_s * 0.008) + coarse.rg * 0.05;
    let fine = sample_noise(select(outward * (1.3 + 0.5 * altitude), sphere * 2.4, is_inside) + turbulence);

    let heat = (0.45 + 1.1 * fine.r) * (0.7 + 0.6 * coarse.g) * (1.0 - spots * smoothstep(0.7, 0.86, coarse.r + 0.2 * fine.g - 0.1));
    let white = max(surface_colour.r, surface_colour.b);
    let rim = (1.0 - bulge) * (1.0 - bulge);
    let surface = surface_colour * (heat * heat * (0.36 + 0.4 * bulge) + 1.4 * rim * rim * rim) + white * 0.035 * heat * heat * heat * bulge;

    let falloff = saturate(1.0 - altitude / (in.extent / (1.0 + 0.5 * flattening) - 1.0));
    let streamers = falloff * falloff * falloff * (0.12 + 0.9 * coarse.r * coarse.r * coarse.r * (0.6 + 0.8 * fine.g));
    let flares = saturate(1.0 - altitude / ((0.03 + 0.3 * fine.r * fine.r * coarse.g) * (1.0 + 3.0 * activity)));
    let corona = corona_colour * (streamers * (1.0 + 2.0 * activity) + 1.8 * flares * flares);
    let coverage = edge_coverage(radius, in);
    return vec4f(mix(corona, surface, coverage), coverage) * in.opacity;
}

const DISC_INNER_RADIUS = 1.45;
// The ratio of the short axis of the accretion disc's ellipse to the long one.
const DISC_TILT = 0.17;

// The light and the opacity of a black hole's accretion disc, at a radius and an angle.
fn accretion_disc(radius: f32, angle: f32, in: VertexOutput) -> vec4f {
    let inner_colour = in.style_0.rgb;
    let outer_colour = in.style_1.rgb;
    let outward = saturate((radius - DISC_INNER_RADIUS) / (in.extent - DISC_INNER_RADIUS));
    let gas = sample_noise(in.noise_offset + vec2f(angle / TAU - in.time_s * 0.035 + 0.5 / radius, radius * 0.42));
    let heat = (1.0 - outward) * (1.0 - outward) * (0.25 + 1.5 * gas.a * gas.a) * (0.7 + 0.6 * gas.g);
    // The side of the disc that moves toward the viewer is the brighter.
    let doppler = 1.0 - 0.55 * cos(angle);
    let light = mix(outer_colour, inner_colour, saturate(heat * doppler)) * heat * doppler;
    return vec4f(light, saturate(3.0 * heat)) * smoothstep(DISC_INNER_RADIUS, DISC_INNER_RADIUS + 0.18, radius);
}

// `atan2` is undefined at the origin, so the vector is nudged off it.
fn angle_of(vector: vec2f) -> f32 {
    return atan2(vector.y, vector.x + 1e-9);
}

@fragment
fn black_hole(in: VertexOutput) -> @location(0) vec4f {
    let inner_colour = in.style_0.rgb;
    let outer_colour = in.style_1.rgb;
    let radius = length(in.local);
    let outward = in.local / max(radius, 1e-6);
    let shadow = edge_coverage(radius, in);

    // The image of the disc's far side is lensed up over the shadow, and more thinly under it.
    let lensed_width = mix(0.16, 0.4, smoothstep(-0.5, 0.9, outward.y));
    let lensed = accretion_disc(DISC_INNER_RADIUS + (radius - 1.07) / lensed_width, angle_of(outward), in);
    let in_disc_plane = in.local / vec2f(1.0, DISC_TILT);
    let is_in_front = 1.0 - smoothstep(-0.02, 0.12, in.local.y);
    let direct = accretion_disc(length(in_disc_plane), angle_of(in_disc_plane), in) * max(is_in_front, smoothstep(1.1, 1.9, radius));
    let photon_ring = saturate(1.0 - abs(radius - 1.025) / max(0.02, 1.5 / in.radius_px));
    let falloff = saturate((2.2 - radius) / 1.5);
    let halo = (lensed.rgb + inner_colour * photon_ring * photon_ring + outer_colour * falloff * falloff * falloff * 0.12) * (1.0 - shadow);
    return vec4f(halo * (1.0 - direct.a) + direct.rgb, max(shadow, direct.a)) * in.opacity;
}
