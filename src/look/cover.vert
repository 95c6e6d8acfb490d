// Ends each generated vertex shader. Covers the target, or a region of it, or all but that region.
invariant gl_Position; // so that a region and its outside meet exactly
flat out float once_wall_opacity; // for finish.glsl: in software, cheaper to read than a uniform

void main()
{
    once_wall_opacity = wall_opacity;
    SET_ONCE_VALUES
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
#ifndef HAS_REGION
    uv = corner;
#else
    // On whole blocks of four pixels, which is how they are shaded.
    vec2 blocks = resolution / 4.0;
    vec2 low = clamp(floor(region.xy * blocks) / blocks, 0.0, 1.0);
    vec2 high = clamp(ceil(region.zw * blocks) / blocks, low, vec2(1.0));
    vec4 box = vec4(low, high);
#if OUTSIDE_REGION
    box = vec4[](vec4(0.0, 0.0, 1.0, low.y), vec4(0.0, high.y, 1.0, 1.0),
                 vec4(0.0, low.y, low.x, high.y), vec4(high.x, low.y, 1.0, high.y))[gl_InstanceID];
#endif
    uv = mix(box.xy, box.zw, corner);
#endif
    pixel = uv * resolution;
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
