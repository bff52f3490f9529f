// Lights baked reliefs, and shows the state of their cells. Everything here is in the frame of the
// relief that is being drawn, in metres.

// The number of steps toward the key light in which a shadow is looked for.
override SHADOW_STEPS: i32;

// The value that a full byte of heat or tint stands for.
const FULL_SCALE = 2.0;
// The key light's direction: how far it leans toward its side, and how high it stands.
const KEY_LEAN = 0.72;
const KEY_RISE = 0.69;
const GLOW_STRENGTH = 5.0;
const EMBER_ORANGE = vec3f(2.6, 0.55, 0.06);

// Each field packs the values that it is named for, from its lowest byte up.
struct CellState {
    absence_damage_heat_flash: u32,
    tint_and_lights: u32,
}

@group(1) @binding(0) var colours: texture_2d<f32>;
@group(1) @binding(1) var forms: texture_2d<f32>;
@group(1) @binding(2) var atlas_sampler: sampler;
@group(1) @binding(3) var<storage> cells: array<CellState>;

struct Sprite {
    // Where the relief's origin is in clip space, and the size of a metre there.
    @location(0) origin_and_scale: vec4f,
    // The relief's +y on the target, and the direction to the key light.
    @location(1) forward_and_key: vec4f,
    // The lowest and the highest corner of the quad.
    @location(2) bounds: vec4f,
    // The origin's place in the atlas, the size of a metre there, and the mip level.
    @location(3) atlas: vec4f,
    // The origin's place in the grid of cells, the cells in a metre (none for a fitting, which is
    // all of one cell), and the side of a pixel.
    @location(4) grid: vec4f,
    // A brightness of 0 makes the sprite a shadow.
    @location(5) opacity_power_brightness: vec3f,
    @location(6) first_cell_and_grid_size: vec3u,
    // Two point lights, each as its centre and radius, and then its colour.
    @location(7) light_a: vec3f,
    @location(8) light_a_colour: vec3f,
    @location(9) light_b: vec3f,
    @location(10) light_b_colour: vec3f,
}

struct VertexOutput {
    @builtin(position) clip: vec4f,
    @location(0) local_and_uv: vec4f,
    @location(1) in_grid: vec2f,
    @location(2) @interpolate(flat) key_uv_scale_mip: vec4f,
    @location(3) @interpolate(flat) opacity_power_brightness_pixel: vec4f,
    @location(4) @interpolate(flat) first_cell_and_grid_size: vec3u,
    @location(5) @interpolate(flat) light_a: vec3f,
    @location(6) @interpolate(flat) light_a_colour: vec3f,
    @location(7) @interpolate(flat) light_b: vec3f,
    @location(8) @interpolate(flat) light_b_colour: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, sprite: Sprite) -> VertexOutput {
    let local = mix(sprite.bounds.xy, max(sprite.bounds.xy, sprite.bounds.zw), 0.5 + 0.5 * quad_corner(vertex));
    return VertexOutput(
        vec4f(sprite.origin_and_scale.xy + rotate(sprite.forward_and_key.xy, local) * sprite.origin_and_scale.zw, 0.0, 1.0),
        vec4f(local, sprite.atlas.xy + local * sprite.atlas.z),
        sprite.grid.xy + local * sprite.grid.z,
        vec4f(sprite.forward_and_key.zw, sprite.atlas.zw),
        vec4f(sprite.opacity_power_brightness, sprite.grid.w),
        sprite.first_cell_and_grid_size,
        sprite.light_a,
        sprite.light_a_colour,
        sprite.light_b,
        sprite.light_b_colour,
    );
}

// The absence, damage, heat and flash at a point, blended between the four nearest cells.
fn blended_state(in: VertexOutput) -> vec4f {
    let size = in.first_cell_and_grid_size.yz;
    let point = clamp(in.in_grid - 0.5, vec2f(0.0), vec2f(size) - 1.001);
    let first = in.first_cell_and_grid_size.x + u32(point.y) * size.x + u32(point.x);
    let share = fract(point);
    let below = mix(unpack4x8unorm(cells[first].absence_damage_heat_flash), unpack4x8unorm(cells[first + 1u].absence_damage_heat_flash), share.x);
    let above = mix(unpack4x8unorm(cells[first + size.x].absence_damage_heat_flash), unpack4x8unorm(cells[first + size.x + 1u].absence_damage_heat_flash), share.x);
    return mix(below, above, share.y) * vec4f(1.0, 1.0, FULL_SCALE, 1.0);
}

fn tint_and_lights(in: VertexOutput) -> vec4f {
    let size = in.first_cell_and_grid_size.yz;
    let cell = min(vec2u(in.in_grid), size - 1u);
    return unpack4x8unorm(cells[in.first_cell_and_grid_size.x + cell.y * size.x + cell.x].tint_and_lights);
}

fn zigzag(x: vec2f) -> vec2f {
    return abs(fract(x) - 0.5);
}

// Angular noise from -0.5 to 0.5, like the edge of torn metal.
fn jagged(point: vec2f) -> f32 {
    let waves = zigzag(point * vec2f(1.13, 0.91) + 1.7 * zigzag(point.yx * vec2f(0.71, 1.37)));
    return waves.x + waves.y - 0.5;
}

// The share of the key light that reaches a point at this `height`.
fn unshadowed(in: VertexOutput, height: f32) -> f32 {
    let toward_light = in.key_uv_scale_mip.xy * in.key_uv_scale_mip.z;
    let level = ceil(in.key_uv_scale_mip.w);
    var shadow = 0.0;
    for (var step = 1; step <= SHADOW_STEPS; step++) {
        let distance = 0.62 * f32(step) / (f32(SHADOW_STEPS) + 0.8);
        let other = textureSampleLevel(forms, atlas_sampler, in.local_and_uv.zw + toward_light * distance, level).b;
        shadow = max(shadow, 7.0 * ((other - height) * MAX_RELIEF_HEIGHT_M - 0.62 * distance));
    }
    return 1.0 - 0.85 * saturate(shadow);
}

fn point_light(centre_and_radius: vec3f, point: vec2f, normal: vec3f) -> f32 {
    let offset = vec3f(centre_and_radius.xy - point, 1.2);
    let distance = length(offset);
    let falloff = saturate(1.0 - distance / max(centre_and_radius.z, 0.01));
    return falloff * falloff * saturate(0.15 + dot(normal, offset) / distance);
}

// The light of hot metal, from dull red through orange to white.
fn heat_glow(heat: f32) -> vec3f {
    let above = clamp(heat * 1.4 - 0.42, 0.0, 1.5);
    return vec3f(1.3, 0.26 * above, 0.05 * above * above) * above * above;
}

// The light that leaves a point, and its opacity.
fn shade(in: VertexOutput, key_colour: vec3f, fill_colour: vec3f) -> vec4f {
    let point = in.local_and_uv.xy;
    let level = in.key_uv_scale_mip.w;
    let opacity = in.opacity_power_brightness_pixel.x;
    let power = in.opacity_power_brightness_pixel.y;
    let pixel = in.opacity_power_brightness_pixel.w;
    let texel = textureSampleLevel(colours, atlas_sampler, in.local_and_uv.zw, level);
    if texel.a < 0.004 || in.opacity_power_brightness_pixel.z == 0.0 {
        return vec4f(0.0, 0.0, 0.0, texel.a * opacity);
    }
    let form = textureSampleLevel(forms, atlas_sampler, in.local_and_uv.zw, level);
    let normal_xy = 2.0 * form.xy - 1.0;
    let normal = vec3f(normal_xy, sqrt(max(1.0 - dot(normal_xy, normal_xy), 0.0)));
    let state = blended_state(in);
    let own_state = tint_and_lights(in);
    let damage = state.y;

    var colour = texel.rgb * texel.rgb / (texel.a * texel.a);
    let grey = dot(colour, vec3f(0.3, 0.55, 0.15));
    colour = mix(mix(vec3f(grey), colour, 0.55) * 0.6, colour, power);
    if any(own_state.rgb > vec3f(0.0)) {
        colour = own_state.rgb * FULL_SCALE * (0.1 + 0.8 * sqrt(grey));
    }
    var coverage = saturate((0.5 - state.x) / pixel + 0.5);
    var embers = 0.0;
    if damage > 0.0 {
        // Detail that is finer than a pixel would shimmer, so it fades out with distance.
        let detail = saturate(1.35 - 2.2 * pixel);
        let noise = jagged(point) * detail;
        let is_torn = saturate(2.0 * damage) * saturate(12.0 * state.x);
        let past_edge = state.x + 0.75 * noise * is_torn - 0.5;
        let to_rib = zigzag(point * 1.5);
        let rib = saturate((0.075 - min(to_rib.x, to_rib.y) / 1.5) / pixel + 0.5) * detail * is_torn;
        let plate = saturate(-past_edge / pixel + 0.5);
        coverage = max(plate, rib * saturate((0.3 - past_edge) / pixel) * saturate(8.0 - 8.0 * state.x));
        let soot = saturate(damage * (1.1 + 2.0 * noise) + state.x);
        colour = mix(vec3f(0.045), colour * (1.0 - 0.88 * soot), plate);
        let flicker = 0.75 + 0.9 * jagged(0.6 * point + 0.35 * frame.time_s) * detail;
        let rim = saturate(1.0 - abs(past_edge + 0.06) / (0.16 + 1.1 * pixel));
        let crack = saturate(1.0 - abs(noise) / (0.025 + 0.2 * pixel)) * detail * saturate(2.2 * damage - 1.2) * (1.0 - is_torn);
        embers = flicker * (rim * rim * is_torn + 0.3 * crack);
    }

    let key = vec3f(in.key_uv_scale_mip.xy * KEY_LEAN, KEY_RISE);
    let sunlit = key_colour * unshadowed(in, form.b);
    var light = 1.02 * sunlit * max(dot(normal, key), 0.0) + fill_colour * (0.45 + 0.55 * normal.z);
    if in.light_a.z > 0.0 {
        light += in.light_a_colour * point_light(in.light_a, point, normal) + in.light_b_colour * point_light(in.light_b, point, normal);
    }
    let gloss = saturate(1.0 - form.a / MATT_FINISH) * (1.0 - damage);
    var glint = saturate(dot(normal, normalize(key + vec3f(0.0, 0.0, 1.0))));
    glint *= glint;
    glint *= glint;
    glint *= glint;
    glint *= glint;
    let glow = max(form.a - MATT_FINISH, 0.0) * GLOW_STRENGTH * own_state.a * power;
    let lit = colour * (light + glow) + sunlit * (0.2 + colour) * gloss * glint * glint;
    let hot = heat_glow(state.z) * (0.35 + 1.2 * sqrt(grey)) + EMBER_ORANGE * embers + state.w * (0.35 + colour);
    return vec4f(lit + hot, 1.0) * texel.a * coverage * opacity;
}

// A hull in the world, where the star is the key light and the nebula is the fill.
@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
    return shade(in, frame.key_colour.rgb, 0.17 + 0.3 * (frame.nebula_colours[1].rgb + frame.nebula_colours[2].rgb));
}

// A hull in the user interface, in white light and in display colours.
@fragment
fn portrait(in: VertexOutput) -> @location(0) vec4f {
    let shaded = shade(in, vec3f(1.05), vec3f(0.26, 0.28, 0.34));
    return vec4f(to_display(shaded.rgb / max(shaded.a, 1e-3)), 1.0) * shaded.a;
}
