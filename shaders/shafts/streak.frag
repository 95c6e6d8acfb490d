// Smears the light away from the lamp. Each step shrinks the picture towards the lamp and dims it by
// a fixed ratio. Ratios multiply, so short steps after long ones fill the gaps exactly.
#include "lamp.glsl"

uniform float reach = 0.5; // [0, 1] How far the beams carry

uniform sampler2D image;
uniform float steps; // in the whole length of a beam

const float DEPTH = 2.2;

once float shrink = exp(-DEPTH / steps);
once float dim = exp(-DEPTH / steps * mix(5.0, 0.8, mix(reach, 1.0, disperse)));

void main()
{
    vec2 from_lamp = uv - lamp_at;
    float weight = 1.0;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 6; i++) {
        sum += weight * vec2(texture(image, lamp_at + from_lamp).r, 1.0);
        from_lamp *= shrink;
        weight *= dim;
    }
    frag_color = vec4(sum.x / sum.y);
}
