// The halo away from the letters, where it is smooth enough to be coloured small and enlarged.
#include "ramp.glsl"

void main()
{
    vec4 parts = texture(glow, uv);
    float bright = brightness(parts, 0.0);
    frag_color = vec4(ramp(bright, parts), 0.5 * grain_amount(bright));
}
