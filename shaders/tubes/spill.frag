// Gathers the blur chain, so that the pass that runs in every frame needs one fetch.
//   red: glow in the air   green: light on the wall   blue: the tubes' shadow
#include "lib/bicubic.glsl"
#include "lib/measure.glsl"

uniform sampler2D level_1;
uniform sampler2D level_2;
uniform sampler2D level_3;
uniform sampler2D level_4;

once vec2 stand_off = to_uv(vec2(0.012, -0.022)) * unit();

void main()
{
    float close = texture(level_2, uv).r;
    frag_color = vec4(0.7 * texture(level_1, uv).r + 0.3 * close,
                      0.5 * bicubic(level_3, uv).r + 1.3 * bicubic(level_4, uv).r,
                      texture(level_1, uv - stand_off).r, 0.0);
}
