// The glow, in the parts that the ramp needs. It changes only with the word or the pointer.
//   red: level 1   green: the wide levels, which breathe   blue: level 4   alpha: the pointer's lift
#include "cast.glsl"
#include "warp.glsl"

uniform float lift = 0.35;      // [0, 1] How much the glow swells round the pointer
uniform float lift_reach = 2.4; // [0.5, 5] How far the lift reaches, in warp radii

uniform sampler2D level_1;
uniform sampler2D wide;

once vec2 fall_1 = cast_by(cast_1);
once float lift_gain = lift * pointer_on;
once float lift_falloff = 3.0 / (lift_reach * lift_reach);

void main()
{
    vec2 away = radii_from_pointer();
    frag_color = vec4(texture(level_1, uv - fall_1 - warp()).r, texture(wide, uv).rg,
                      lift_gain * exp(-dot(away, away) * lift_falloff));
}
