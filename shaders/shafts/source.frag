// The letters that are open, with a flare where the new ones are opening.
#include "lamp.glsl"

uniform float flare = 1.5; // [0, 3] How much a new word flares as it opens

once vec4 region = grow_box(word_box, 0.01);

void main()
{
    vec2 open = opening();
    vec2 words = vec2(texture(word_from_map, uv).r, texture(word_to_map, uv).r) * open;
    // A quarter, to leave room for the flare.
    frag_color = vec4((words.x + words.y * (1.0 + flare * 4.0 * (1.0 - open.y))) / 4.0);
}
