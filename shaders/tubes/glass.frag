// Makes flat strokes round. A ring of taps finds how deep in a stroke this is.
//   red: that depth   green: the current
#include "sign.glsl"

uniform float bore = 0.036; // [0.01, 0.1] Half the width of a tube, against the letters' size

once vec4 region = grow_box(word_box, 0.01);
once vec2 ring = to_uv(vec2(bore * (word_blend < 0.5 ? word_from_em : word_to_em)));

void main()
{
    float depth = 0.0;
    for (int i = 0; i < 10; i++) {
        vec2 way = sin(0.6283 * float(i) + vec2(0.0, 1.5708)) * (i % 2 == 0 ? 1.0 : 0.65);
        depth += texture(word_map, uv + ring * way).r / 10.0;
    }
    frag_color = vec4(depth, current(texture(word_map, uv).g), 0.0, 0.0);
}
