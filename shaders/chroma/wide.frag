// The three wide levels, summed, at a quarter of their strength.
#include "lib/bicubic.glsl"

uniform float weight_2 = 0.55; // [0, 1.3] Share of blur level 2 in the glow
uniform float weight_3 = 0.22; // [0, 1.3] Share of level 3
uniform float weight_4 = 0.10; // [0, 1.3] Share of level 4

uniform sampler2D level_2;
uniform sampler2D level_3;
uniform sampler2D level_4;

once vec3 weights = vec3(weight_2, weight_3, weight_4);

void main()
{
    vec3 levels = vec3(texture(level_2, uv).r, bicubic(level_3, uv).r, bicubic(level_4, uv).r);
    frag_color = vec4(dot(levels, weights) / 4.0);
}
