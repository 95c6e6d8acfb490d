// The picture: the lit air, the crisp letters, and grain.
#include "lamp.glsl"
#include "lib/noise.glsl"

uniform float grain = 0.12; // [0, 0.6] Film grain

uniform sampler2D air;

// Outside this box the shader is compiled with no letters, which halves its cost.
once vec4 region = word_box;
once vec3 face = mix(mix(hot, vec3(1.0), 0.8), vec3(0.0), backlight);
once float veil = mix(0.6, 0.08, backlight);
once float solid = 1.0 - 0.7 * disperse;
once float grain_amount = grain * grain_scale();

void main()
{
    vec4 color = texture(air, uv);
#if !OUTSIDE_REGION
    float letters = dot(vec2(texture(word_from, uv).r, texture(word_to, uv).r), opening());
    // Some of the haze is in front of the letters.
    color = mix(color, vec4(face + veil * color.rgb * (1.0 - face), 1.0), letters * solid);
#endif
    frag_color = add_grain(color, grain_amount, 0);
}
