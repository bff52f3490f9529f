// Two seamless tiles. A system's has the square root of its nebula's light in rgb, and the backdrop
// planet's clouds in alpha. The grain, which orbs are made of, is the same everywhere.

var<private> seed: u32;

fn slope(cell: vec2f, period: vec2f, salt: u32) -> vec2f {
    // In whole numbers, since a GPU may divide 7.0 by 7.0 and get just under 1. A swirl takes a cell
    // less than one period below zero.
    let wrapped = vec2u(cell + period) % vec2u(period);
    return random(wrapped.x + wrapped.y * 1024u + scramble(salt + seed)) * 2.0 - 1.0;
}

// Gradient noise with `period` cells to a tile.
fn noise(uv: vec2f, period: vec2f, salt: u32) -> f32 {
    let cell = floor(uv * period);
    let f = uv * period - cell;
    let ease = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    let x = vec2f(1.0, 0.0);
    let y = vec2f(0.0, 1.0);
    return mix(
        mix(dot(slope(cell, period, salt), f), dot(slope(cell + x, period, salt), f - x), ease.x),
        mix(dot(slope(cell + y, period, salt), f - y), dot(slope(cell + 1.0, period, salt), f - 1.0), ease.x),
        ease.y,
    );
}

fn clouds(uv: vec2f, period: vec2f, octaves: u32, salt: u32) -> f32 {
    var sum = 0.0;
    var weight = 1.0;
    for (var octave = 0u; octave < octaves; octave++) {
        sum += weight * noise(uv, period * f32(1u << octave), salt * 16u + octave);
        weight *= 0.56;
    }
    return sum;
}

@fragment
fn fragment(in: Screen) -> @location(0) vec4f {
    seed = frame.seed;
    let swirl = vec2f(clouds(in.uv, vec2f(5.0), 3u, 1u), clouds(in.uv, vec2f(5.0), 3u, 2u));
    let uv = in.uv + swirl * 0.05;
    let first = smoothstep(-0.12, 0.72, clouds(uv, vec2f(4.0), 6u, 3u));
    let second = smoothstep(-0.12, 0.72, clouds(uv, vec2f(3.0), 6u, 4u));
    let lanes = smoothstep(0.0, 0.45, clouds(uv + swirl * 0.03, vec2f(7.0), 5u, 5u));
    let gas = frame.nebula[1].rgb * first * sqrt(first) + frame.nebula[2].rgb * second * sqrt(second);
    let light = frame.nebula[0].rgb + gas * (1.0 - 0.6 * lanes);

    let bands = clouds(in.uv + swirl * vec2f(0.1, 0.035), vec2f(2.0, 10.0), 5u, 6u);
    // Doubled, since the nebula is dim and eight bits are few.
    return vec4f(2.0 * sqrt(light), 0.5 + 0.7 * bands);
}

// Bowls with raised rims, at most one in each of `period` cells.
fn craters(uv: vec2f, period: f32) -> f32 {
    let cell = floor(uv * period);
    let size = 0.18 + 0.16 * slope(cell, vec2f(period), 90u).x;
    let radius = length(uv * period - cell - 0.5 - slope(cell, vec2f(period), 91u) * (0.48 - 1.4 * size)) / size;
    return (1.0 - smoothstep(1.0, 1.4, radius)) * (1.3 * smoothstep(0.45, 1.0, radius) - 1.0) * size * 3.0;
}

@fragment
fn grain(in: Screen) -> @location(0) vec4f {
    let swirl = vec2f(clouds(in.uv, vec2f(6.0), 3u, 1u), clouds(in.uv, vec2f(6.0), 3u, 2u));
    let land = clouds(in.uv + swirl * 0.015, vec2f(5.0), 6u, 3u);
    let cloud = clouds(in.uv + swirl * 0.07, vec2f(4.0, 7.0), 5u, 4u);
    let pits = 0.5 * craters(in.uv, 7.0) + 0.3 * craters(in.uv, 16.0) + 0.15 * craters(in.uv, 37.0);
    let bands = clouds(in.uv + swirl * vec2f(0.06, 0.012), vec2f(1.0, 11.0), 5u, 5u);
    return 0.5 + vec4f(0.6 * land, 0.7 * cloud, 0.6 * pits, 0.75 * bands);
}
