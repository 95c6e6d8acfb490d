// The picture: the lit wall, the crisp letters over their glow, and moving grain.
#include "lib/noise.glsl"
#include "wall.glsl"

uniform float core = 1.06;          // [0, 2] How strongly the crisp letters show over the glow
uniform float disperse_core = 0.75; // [0, 1] How much of the crisp letters a disperse melts
uniform float pressed = 0.1;        // [0, 1] Brightness of the letters against a light wall
uniform float grain = 0.15;         // [0, 0.6] Film grain

uniform sampler2D lit_wall;

once vec4 region = word_box;
// The letters are gone at the instant that one word becomes the other.
once float solid = core * (1.0 - disperse_core * disperse) * abs(1.0 - 2.0 * word_blend);
// More exposure, not white paint, so glowing letters keep the colours that fall on them.
once float left_dark = exp(-solid);
once float pressure = min(solid, 1.0);
once float lightness = light;
once vec3 pressed_wall = pressed * bare_wall();
once float missing_wall = 0.9 * (1.0 - wall_opacity);
once float grain_amount = 1.3 * grain * grain_scale();
once int grain_seed = int(white_noise(vec2(time * 60.0 + 0.5, 0.0), 0) * 1e9);

void main()
{
    vec4 color = texture(lit_wall, uv);
#if !OUTSIDE_REGION
    vec4 glowing = 1.0 - (1.0 - color) * left_dark;
    vec3 on_pale_wall = color.rgb + missing_wall * (1.0 - color.a);
    vec4 dark = mix(color, vec4(pressed_wall * (0.2 + 2.0 * on_pale_wall), 1.0), pressure);
    color = mix(color, mix(glowing, dark, lightness), texture(word, uv).r);
#endif
    frag_color = add_grain(color, grain_amount, grain_seed);
}
