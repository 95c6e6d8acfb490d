// What the passes share: where the lamp is, and how much of each word it shines through.
#include "lib/measure.glsl"

uniform vec3 hot = vec3(1.0, 0.88, 0.44); // The light close to the letters
uniform float backlight = 0.0; // [0, 1] From light through the letters to light round dark ones
uniform float leak = 0.15;     // [0, 1] How much gets round them all the same
uniform vec2 lamp = vec2(0.0, 1.0); // [-3, 3] Where the lamp hangs: 1 is the edge of the word
uniform float sway = 0.4;      // [0, 2] How far the lamp swings
uniform float sway_rate = 0.4; // [0, 6] How fast the lamp swings, in radians a second
uniform float sway_phase;

once vec4 box = mix(word_from_box, word_to_box, word_blend);
once vec2 middle = (box.xy + box.zw) / 2.0;
// It swings in a figure of eight, until the pointer takes it in hand.
once vec2 swung = lamp + sway * vec2(1.0, 0.5) * sin(sway_phase * vec2(1.0, 2.0));
once vec2 lamp_at = mix(middle + swung * (box.zw - middle), pointer, pointer_on);
once vec2 oval = 1.45 * (box.zw - middle) + vec2(0.14 / aspect, 0.14);
once float oval_light = mix(leak, 1.0, backlight) * word_presence();
once vec2 iris = vec2(2.0 / (word_box.z - word_box.x + 0.01), mix(-0.3, 1.75, progress));

// The light behind the word: an oval a little larger than it.
float behind_word()
{
    vec2 off_middle = (uv - middle) / oval;
    float inside = max(1.0 - dot(off_middle, off_middle), 0.0);
    return oval_light * inside * inside;
}

// The change of word opens from the middle like an iris: the old word closes ahead of it (x), and
// the new one opens behind (y).
vec2 opening()
{
    float passed = iris.y - abs(uv.x - middle.x) * iris.x;
    return vec2(1.0 - smoothstep(-0.3, 0.15, passed), smoothstep(0.15, 0.6, passed));
}
