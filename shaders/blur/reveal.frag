// How much of each word's letters shows (red and green), and where the pointer has pushed them
// (blue and alpha).
#include "dissolve.glsl"
#include "warp.glsl"

uniform float head_start = 0.22;   // [0, 0.6] How far the outgoing letters run ahead, to leave pure glow
uniform float disperse_melt = 1.0; // [0, 1] How much of the letters a disperse melts away

once vec4 region = read_near_letters();
// The head start is taken up gradually, so that nothing jumps.
once float leaving_clock = leading_clock + head_start * smoothstep(0.0, 0.3, word_blend);
once float melting = disperse_melt * disperse;

// Ink thins as the front crosses it, so its last wisps are faint and never read as shards.
float remaining(float clock, float wisp)
{
    return (1.0 - passed(clock, wisp)) * (1.0 - smoothstep(0.0, 0.85, clock));
}

void main()
{
    vec2 push = warp();
    float wisp = texture(smoke, uv).r;
    float leaving = letter_clock(leaving_clock, texture(word_from_map, uv - push).g);
    float arriving = letter_clock(lagging_clock, texture(word_to_map, uv - push).g);
    // A new letter condenses late in its turn, out of the halo that came before it.
    vec2 shown = vec2(remaining(leaving, wisp), remaining(1.0 - arriving * arriving, 1.0 - wisp));
    frag_color = vec4(shown * remaining(melting, wisp), 0.5 + push);
}
