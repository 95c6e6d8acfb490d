// The pointer: a swirling bulge, stretched along its path and dragged by its speed.
#include "lib/measure.glsl"

uniform float warp_amp = 0.013;   // [0, 0.06] How far the pointer pushes the letters, in picture heights
uniform float warp_radius = 0.2;  // [0.05, 0.6] How wide the pointer's push reaches
uniform float warp_swirl = 0.6;   // [-2, 2] How much of the push goes round the pointer
uniform float warp_drag = 0.26;   // [0, 1] How much the pointer's speed drags the letters along
uniform float warp_stretch = 0.5; // [0, 2] How much the pointer's speed lengthens the bulge
uniform float warp_max_speed = 2.2; // [0.1, 6] Faster than this many pictures a second counts no more

vec2 capped_velocity()
{
    return pointer_velocity * min(warp_max_speed / max(length(pointer_velocity), 1e-6), 1.0);
}

// The furthest that anything is pushed, in picture heights.
float warp_reach()
{
    return pointer_on * warp_amp * (1.0 + abs(warp_swirl) + 2.0 * warp_drag * length(capped_velocity()));
}

// Where the crisp letters and the tight bands of the halo can be.
vec4 near_letters()
{
    return grow_box(word_box, 0.012 * unit() + warp_reach());
}

// All that the composite reads of a smaller pass: its own region is rounded outward to 4 pixels,
// and filtering reaches a texel further.
vec4 read_near_letters()
{
    vec2 slack = 5.0 / vec2(textureSize(word, 0)) + 1.0 / resolution;
    return near_letters() + vec4(-slack, slack);
}

// A vector along the path, whose length squared is how much distances along it shrink.
vec2 stretch_axis()
{
    vec2 velocity = capped_velocity();
    return velocity * sqrt(warp_stretch / max(length(velocity), 1e-6) / (1.0 + warp_stretch * length(velocity)));
}

once vec2 warp_centre = pointer;
once vec2 to_radii = vec2(aspect, 1.0) / warp_radius;
once vec2 stretch = stretch_axis();
once vec2 dragged = 2.0 * warp_drag * capped_velocity();
once float swirl = warp_swirl;
once vec2 warp_gain = pointer_on * warp_amp / vec2(aspect, 1.0);

vec2 radii_from_pointer()
{
    return (uv - warp_centre) * to_radii;
}

// How far the picture is pushed here, in uv.
vec2 warp()
{
    vec2 away = radii_from_pointer();
    away -= stretch * dot(away, stretch);
    const float TO_PEAK = 2.33; // away * exp(-away^2) peaks at 1 / 2.33
    vec2 push = TO_PEAK * (away + swirl * vec2(-away.y, away.x)) + dragged;
    return push * exp(-dot(away, away)) * warp_gain;
}
