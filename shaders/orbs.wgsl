// Planets, stars and black holes. Each is a quad, measured in its own radii, and its limb is worked
// out for each pixel, so that it is sharp at any size.

@group(1) @binding(0) var grain: texture_2d<f32>;
@group(1) @binding(1) var wrapping: sampler;

struct Orb {
    @location(0) place: vec4f, // centre, radius, and how many radii the quad reaches
    @location(1) turn: vec4f, // its axis, and the way to its light
    @location(2) first: vec4f,
    @location(3) second: vec4f,
    @location(4) third: vec4f,
    @location(5) traits: vec4f,
    @location(6) common_to_all: vec3f, // mark, opacity, and how many radii the quad reaches along its axis
}

struct Point {
    @builtin(position) clip: vec4f,
    // Along the orb's own axes.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) light: vec4f, // its way, pixels to a radius, reach
    @location(2) @interpolate(flat) first: vec4f,
    @location(3) @interpolate(flat) second: vec4f,
    @location(4) @interpolate(flat) third: vec4f,
    @location(5) @interpolate(flat) traits: vec4f,
    @location(6) @interpolate(flat) mark: vec4f, // where it starts in the grain, its opacity, the time
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, orb: Orb) -> Point {
    let local = corner(vertex) * vec2f(orb.place.w, orb.common_to_all.z);
    let clip = metres_to_clip(orb.place.xy + along(orb.turn.xy, local) * orb.place.z);
    let light = vec4f(along(orb.turn.xy * vec2f(-1.0, 1.0), orb.turn.zw), orb.place.z / pixel_m(), orb.place.w);
    let mark = vec4f(random(u32(orb.common_to_all.x)), orb.common_to_all.y, frame.time_s);
    return Point(clip, local, light, orb.first, orb.second, orb.third, orb.traits, mark);
}

// Land, clouds, craters and bands.
fn look_up(uv: vec2f) -> vec4f {
    return textureSampleLevel(grain, wrapping, uv, 0.0);
}

fn cover_of(radius: f32, in: Point) -> f32 {
    return saturate((1.0 - radius) * in.light.z + 0.5);
}

const AIR = 0.16;
const RING_TILT = 0.3;

// first: lowlands, sea level. second: highlands, how banded. third: air, cloud.
// traits: rings, craters, its own glow, how lumpy.
@fragment
fn planet(in: Point) -> @location(0) vec4f {
    let way = normalize(in.local + 1e-6);
    let ring = length(in.local / vec2f(1.0, RING_TILT));
    let outer = look_up(in.mark.xy + select(way * 0.07, vec2f(0.0, ring * 0.55), in.traits.x > 0.0));
    let radius = length(in.local) * (1.0 + in.traits.w * outer.r);
    let bulge = sqrt(max(1.0 - radius * radius, 0.0));
    let banded = in.second.w;
    let sphere = in.local / (1.0 + 0.7 * bulge);
    let uv = in.mark.xy + vec2f(sphere.x + in.mark.w * 0.004 * banded, mix(sphere.y, in.local.y * 0.8 + bulge * 0.12, banded)) * 0.42;
    let ground = look_up(uv);
    let above = look_up(uv * 2.0 + vec2f(in.mark.w * 0.002, 0.0) * in.third.w);
    let nearer = look_up(uv + in.light.xy * 0.004);

    let height = mix(ground.r + 0.12 * (above.r - 0.5), ground.a, banded);
    let is_land = smoothstep(0.0, 0.012, height - in.first.w);
    let has_sea = f32(in.first.w > 0.0);
    let dry = mix(in.first.rgb, in.second.rgb, smoothstep(0.28, 0.72, height));
    let shore = in.first.rgb * (0.6 + 1.3 * smoothstep(-0.12, 0.0, height - in.first.w));
    let land = mix(in.second.rgb, vec3f(0.24, 0.19, 0.11), smoothstep(0.03, 0.24, height - in.first.w));
    let relief = is_land * (1.0 - banded) * ((ground.r - nearer.r) * 5.0 + (ground.b - nearer.b) * 3.5 * in.traits.y);
    let cloud = in.third.w * smoothstep(0.5, 0.78, above.g * 0.45 + ground.g * 0.55);
    let colour = mix(mix(dry, mix(shore, land, is_land), has_sea) * max(1.0 + relief, 0.2), vec3f(0.5, 0.54, 0.58), cloud);

    let sunward = dot(in.local, in.light.xy) * 0.9 + bulge * 0.38;
    let day = smoothstep(-0.12, 1.0, sunward);
    let rim = (1.0 - bulge) * (1.0 - bulge);
    let air = in.third.rgb * smoothstep(-0.7, 0.9, sunward);
    let embers = in.traits.z * mix(1.0 - smoothstep(0.3, 0.42, height), height * height * (0.4 + bulge) * 2.0, banded);
    let surface = colour * (0.05 + day) + air * (0.12 * rim + 0.5 * rim * rim * rim) + vec3f(1.0, 0.2, 0.06) * embers;
    let thin = saturate(1.0 - (radius - 1.0) / AIR);
    let thinner = thin * thin * thin;
    let cover = cover_of(radius, in);
    let body = vec4f(mix(air * (0.12 * thinner + 0.4 * thinner * thinner * thinner), surface, cover), cover);

    let in_the_ring = smoothstep(1.3, 1.36, ring) * (1.0 - smoothstep(2.1, 2.2, ring)) * smoothstep(0.02, 0.05, abs(ring - 1.85));
    let dust = in.traits.x * in_the_ring * smoothstep(0.1, 0.8, outer.a) * select(1.0 - cover, 1.0, in.local.y < 0.0);
    let aside = abs(dot(in.local, in.light.yx * vec2f(1.0, -1.0)));
    let lit = select(1.0, 0.15 + 0.85 * smoothstep(0.9, 1.05, aside), dot(in.local, in.light.xy) < 0.0 && radius > 1.0);
    return mix(body, vec4f((in.second.rgb * 0.6 + vec3f(0.1, 0.09, 0.08)) * lit, 1.0), dust) * in.mark.z;
}

// first: its light, how flattened. second: its corona, how stirred up. traits: spots, twist.
@fragment
fn star(in: Point) -> @location(0) vec4f {
    let local = in.local / vec2f(1.0 + 0.5 * in.first.w, 1.0 - 0.5 * in.first.w);
    let radius = length(local);
    let bulge = sqrt(max(1.0 - radius * radius, 0.0));
    let out = max(radius - 1.0, 0.0);
    let twist = in.traits.y * (out - in.mark.w * 0.15);
    let way = along(vec2f(sin(twist), cos(twist)), local / max(radius, 1e-6));
    let sphere = local / (1.0 + 0.7 * bulge) + vec2f(in.mark.w * (0.002 + 0.06 * in.traits.y), 0.0);
    let is_inside = radius < 1.0;
    let coarse = look_up(in.mark.xy + select(way * 0.26 + in.mark.w * 0.004, sphere * 0.5, is_inside));
    let boil = vec2f(0.0, in.mark.w * 0.008) + coarse.rg * 0.05;
    let fine = look_up(select(way * (1.3 + 0.5 * out), sphere * 2.4, is_inside) + boil);

    let hot = (0.45 + 1.1 * fine.r) * (0.7 + 0.6 * coarse.g) * (1.0 - in.traits.x * smoothstep(0.7, 0.86, coarse.r + 0.2 * fine.g - 0.1));
    let white = max(in.first.r, in.first.b);
    let limb = (1.0 - bulge) * (1.0 - bulge);
    let surface = in.first.rgb * (hot * hot * (0.36 + 0.4 * bulge) + 1.4 * limb * limb * limb) + white * 0.035 * hot * hot * hot * bulge;

    let fall = saturate(1.0 - out / (in.light.w / (1.0 + 0.5 * in.first.w) - 1.0));
    let streamers = fall * fall * fall * (0.12 + 0.9 * coarse.r * coarse.r * coarse.r * (0.6 + 0.8 * fine.g));
    let tongues = saturate(1.0 - out / ((0.03 + 0.3 * fine.r * fine.r * coarse.g) * (1.0 + 3.0 * in.second.w)));
    let corona = in.second.rgb * (streamers * (1.0 + 2.0 * in.second.w) + 1.8 * tongues * tongues);
    let cover = cover_of(radius, in);
    return vec4f(mix(corona, surface, cover), cover) * in.mark.z;
}

const DISC_FROM = 1.45;
const DISC_TILT = 0.17;

// The light of an accretion disc at a radius and an angle, and how much it hides.
fn disc(radius: f32, angle: f32, in: Point) -> vec4f {
    let out = saturate((radius - DISC_FROM) / (in.light.w - DISC_FROM));
    let gas = look_up(in.mark.xy + vec2f(angle / TAU - in.mark.w * 0.035 + 0.5 / radius, radius * 0.42));
    let heat = (1.0 - out) * (1.0 - out) * (0.25 + 1.5 * gas.a * gas.a) * (0.7 + 0.6 * gas.g);
    // The side that comes toward the eye is the brighter.
    let beamed = 1.0 - 0.55 * cos(angle);
    let light = mix(in.second.rgb, in.first.rgb, saturate(heat * beamed)) * heat * beamed;
    return vec4f(light, saturate(3.0 * heat)) * smoothstep(DISC_FROM, DISC_FROM + 0.18, radius);
}

// The nudge is for the very centre, where `atan2` is undefined.
fn angle_of(way: vec2f) -> f32 {
    return atan2(way.y, way.x + 1e-9);
}

// first: the inside of its disc. second: the outside.
@fragment
fn hole(in: Point) -> @location(0) vec4f {
    let radius = length(in.local);
    let way = in.local / max(radius, 1e-6);
    let shadow = cover_of(radius, in);
    // The far side of the disc is bent up over the shadow, and more thinly under it.
    let width = mix(0.16, 0.4, smoothstep(-0.5, 0.9, way.y));
    let bent = disc(DISC_FROM + (radius - 1.07) / width, angle_of(way), in);
    let flat = in.local / vec2f(1.0, DISC_TILT);
    let is_in_front = 1.0 - smoothstep(-0.02, 0.12, in.local.y);
    let direct = disc(length(flat), angle_of(flat), in) * max(is_in_front, smoothstep(1.1, 1.9, radius));
    let photons = saturate(1.0 - abs(radius - 1.025) / max(0.02, 1.5 / in.light.z));
    let fall = saturate((2.2 - radius) / 1.5);
    let round = (bent.rgb + in.first.rgb * photons * photons + in.second.rgb * fall * fall * fall * 0.12) * (1.0 - shadow);
    return vec4f(round * (1.0 - direct.a) + direct.rgb, max(shadow, direct.a)) * in.mark.z;
}
