// Bakes two seamless tiles: a system's nebula, and the surface noise of celestial bodies.

var<private> seed: u32;

fn gradient(cell: vec2f, period: vec2f, salt: u32) -> vec2f {
    // The cell is wrapped in integers, since a GPU may divide 7.0 by 7.0 and get just under 1.
    // Adding one period is enough, because a swirl never moves a cell more than that below zero.
    let wrapped = vec2u(cell + period) % vec2u(period);
    return random(wrapped.x + wrapped.y * 1024u + hash(salt + seed)) * 2.0 - 1.0;
}

// Gradient noise with `period` cells to a tile.
fn noise(uv: vec2f, period: vec2f, salt: u32) -> f32 {
    let cell = floor(uv * period);
    let offset = uv * period - cell;
    let ease = offset * offset * offset * (offset * (offset * 6.0 - 15.0) + 10.0);
    let x = vec2f(1.0, 0.0);
    let y = vec2f(0.0, 1.0);
    return mix(
        mix(dot(gradient(cell, period, salt), offset), dot(gradient(cell + x, period, salt), offset - x), ease.x),
        mix(dot(gradient(cell + y, period, salt), offset - y), dot(gradient(cell + 1.0, period, salt), offset - 1.0), ease.x),
        ease.y,
    );
}

fn fractal_noise(uv: vec2f, period: vec2f, octaves: u32, salt: u32) -> f32 {
    var sum = 0.0;
    var weight = 1.0;
    for (var octave = 0u; octave < octaves; octave++) {
        sum += weight * noise(uv, period * f32(1u << octave), salt * 16u + octave);
        weight *= 0.56;
    }
    return sum;
}

// The square root of the nebula's light in rgb, and the backdrop planet's clouds in alpha.
@fragment
fn nebula(in: ScreenVertex) -> @location(0) vec4f {
    seed = frame.seed;
    let swirl = vec2f(fractal_noise(in.uv, vec2f(5.0), 3u, 1u), fractal_noise(in.uv, vec2f(5.0), 3u, 2u));
    let uv = in.uv + swirl * 0.05;
    let first_gas = smoothstep(-0.12, 0.72, fractal_noise(uv, vec2f(4.0), 6u, 3u));
    let second_gas = smoothstep(-0.12, 0.72, fractal_noise(uv, vec2f(3.0), 6u, 4u));
    let dust_lanes = smoothstep(0.0, 0.45, fractal_noise(uv + swirl * 0.03, vec2f(7.0), 5u, 5u));
    let gas = frame.nebula_colours[1].rgb * first_gas * sqrt(first_gas) + frame.nebula_colours[2].rgb * second_gas * sqrt(second_gas);
    let light = frame.nebula_colours[0].rgb + gas * (1.0 - 0.6 * dust_lanes);

    let bands = fractal_noise(in.uv + swirl * vec2f(0.1, 0.035), vec2f(2.0, 10.0), 5u, 6u);
    // The nebula is dim, so it is stored doubled to use more of the eight bits.
    return vec4f(2.0 * sqrt(light), 0.5 + 0.7 * bands);
}

// The height of craters with raised rims. A tile has `period` cells a side, with one crater in
// each.
fn craters(uv: vec2f, period: f32) -> f32 {
    let cell = floor(uv * period);
    let size = 0.18 + 0.16 * gradient(cell, vec2f(period), 90u).x;
    let radius = length(uv * period - cell - 0.5 - gradient(cell, vec2f(period), 91u) * (0.48 - 1.4 * size)) / size;
    return (1.0 - smoothstep(1.0, 1.4, radius)) * (1.3 * smoothstep(0.45, 1.0, radius) - 1.0) * size * 3.0;
}

// Land height, clouds, craters and bands, one in each channel. They are the same in every system.
@fragment
fn surface_noise(in: ScreenVertex) -> @location(0) vec4f {
    let swirl = vec2f(fractal_noise(in.uv, vec2f(6.0), 3u, 1u), fractal_noise(in.uv, vec2f(6.0), 3u, 2u));
    let land = fractal_noise(in.uv + swirl * 0.015, vec2f(5.0), 6u, 3u);
    let cloud = fractal_noise(in.uv + swirl * 0.07, vec2f(4.0, 7.0), 5u, 4u);
    let pits = 0.5 * craters(in.uv, 7.0) + 0.3 * craters(in.uv, 16.0) + 0.15 * craters(in.uv, 37.0);
    let bands = fractal_noise(in.uv + swirl * vec2f(0.06, 0.012), vec2f(1.0, 11.0), 5u, 5u);
    return 0.5 + vec4f(0.6 * land, 0.7 * cloud, 0.6 * pits, 0.75 * bands);
}
