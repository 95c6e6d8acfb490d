// What glows: the two words, part dissolved. The blur chain reads this.
#include "dissolve.glsl"

uniform float heat = 0.3; // [0, 1] How much the dissolve's front brightens the glow

once vec4 region = grow_box(word_box, 0.01);
once float front_heat = heat;

// Most at the middle of the front.
float heated(float share)
{
    return share + front_heat * 4.0 * share * (1.0 - share);
}

void main()
{
    float wisp = texture(smoke, uv).r;
    vec2 from = texture(word_from_map, uv).rg;
    vec2 to = texture(word_to_map, uv).rg;
    float lingering = heated(1.0 - passed(letter_clock(lagging_clock, from.g), wisp));
    float arriving = heated(passed(letter_clock(leading_clock, to.g), wisp));
    // Halved, to leave room for the heat.
    frag_color = vec4(0.5 * max(from.r * lingering, to.r * arriving));
}
