// A soft glow round the letters: a blur along one axis, run across and then down. Its bell has a
// narrow peak on a wide foot, as the glare round a lamp does.
#include "lib/measure.glsl"

uniform sampler2D image;
uniform vec2 axis;

once vec4 region = grow_box(word_box, 0.17 * unit());
once vec2 tap = to_uv(axis) * 0.011 * unit();

void main()
{
    float sum = 0.0;
    for (float i = -14.0; i <= 14.0; i++)
        sum += texture(image, uv + i * tap).r * (0.08 * exp(-0.16 * i * i) + 0.057 * exp(-0.025 * i * i));
    frag_color = vec4(sum);
}
