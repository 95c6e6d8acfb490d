// The three wide levels, summed. Green keeps the widest alone, to tint the paper.
#include "cast.glsl"
#include "lib/bicubic.glsl"

uniform float weight_2 = 0.78; // [0, 2] Share of blur level 2 in the glow
uniform float weight_3 = 0.58; // [0, 2] Share of level 3
uniform float weight_4 = 0.40; // [0, 2] Share of level 4

uniform sampler2D level_2;
uniform sampler2D level_3;
uniform sampler2D level_4;

once vec2 fall_2 = cast_by(cast_2);
once vec2 fall_3 = cast_by(cast_3);
once vec2 fall_4 = cast_by(cast_4);
once vec3 weights = vec3(weight_2, weight_3, weight_4);

void main()
{
    vec3 levels = vec3(texture(level_2, uv - fall_2).r, bicubic(level_3, uv - fall_3).r,
                       bicubic(level_4, uv - fall_4).r);
    frag_color = vec4(dot(levels, weights) / 4.0, levels.z, 0.0, 0.0);
}
