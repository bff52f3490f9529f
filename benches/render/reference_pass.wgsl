@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(f32(vertex & 1u) * 4.0 - 1.0, f32(vertex >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let texel = 1.0 / vec2f(textureDimensions(source));
    let uv = pixel.xy * texel;
    let step = 1.5 * texel;
    let across = vec2f(step.x, -step.y);
    return 0.2 * (textureSampleLevel(source, filtering, uv, 0.0)
        + textureSampleLevel(source, filtering, uv + step, 0.0)
        + textureSampleLevel(source, filtering, uv - step, 0.0)
        + textureSampleLevel(source, filtering, uv + across, 0.0)
        + textureSampleLevel(source, filtering, uv - across, 0.0));
}
