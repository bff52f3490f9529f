// Bloom: bright light is downsampled level by level, and then added back up the same levels.

@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var clamp_sampler: sampler;

// Four filtered taps, which between them average sixteen texels.
fn blur(uv: vec2f, texels: f32) -> vec4f {
    let step = texels / vec2f(textureDimensions(source));
    let across = vec2f(step.x, -step.y);
    return 0.25 * (textureSampleLevel(source, clamp_sampler, uv + step, 0.0)
        + textureSampleLevel(source, clamp_sampler, uv - step, 0.0)
        + textureSampleLevel(source, clamp_sampler, uv + across, 0.0)
        + textureSampleLevel(source, clamp_sampler, uv - across, 0.0));
}

@fragment
fn threshold(in: ScreenVertex) -> @location(0) vec4f {
    let scene = blur(in.uv, 1.0);
    let light = min(scene.rgb, vec3f(12.0));
    let peak = max(light.r, max(light.g, light.b));
    // What is solid blooms only where it shines, or every sunlit hull would be blurred.
    return vec4f(light * smoothstep(0.2, 1.0, peak - 0.6 * scene.a), 0.0);
}

@fragment
fn downsample(in: ScreenVertex) -> @location(0) vec4f {
    return vec4f(blur(in.uv, 1.0).rgb, 0.0);
}

@fragment
fn upsample(in: ScreenVertex) -> @location(0) vec4f {
    return vec4f(blur(in.uv, 0.6).rgb * 0.9, 0.0);
}
