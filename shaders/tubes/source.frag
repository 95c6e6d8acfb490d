// What glows: the letters that have current. The blur chain reads this.
#include "sign.glsl"

once vec4 region = grow_box(word_box, 0.01);

void main()
{
    vec2 letter = texture(word_map, uv).rg;
    frag_color = vec4(letter.r * current(letter.g));
}
