// What the passes share: the gases, the current in each letter, and the frame round the word.
#include "lib/measure.glsl"
#include "lib/noise.glsl"

uniform vec3 gas = vec3(1.0, 0.12, 0.42);      // The letters' light
uniform vec3 frame_gas = vec3(0.08, 0.78, 1.0); // The frame's light
uniform float stutter = 0.6;  // [0, 1] How much a letter falters as it strikes
uniform float frame = 1.0;    // [0, 1] How bright the frame is; 0 takes it down
uniform float padding = 0.085; // [0.03, 0.25] From the word to the frame

// From 0 to 1, for the letter at this place in reading order. The old word goes out in the first
// half of the change and the new one strikes in the second, so `word` is the only mask needed.
float current(float order)
{
    if (progress < 0.5)
        return 1.0 - smoothstep(0.0, 0.14, progress - 0.3 * order);
    float age = (progress - 0.5 - 0.26 * order) / 0.24;
    float falters_at = 0.45 + 0.15 * white_noise(vec2(order * 255.0 + 0.5, 0.0), 0);
    float dip = 1.0 - smoothstep(0.08, 0.2, abs(age - falters_at));
    return smoothstep(0.0, 0.15, age) * (1.0 - stutter * dip);
}

// The frame slides from one word's box to the next, and goes out when there is no word.
once vec4 frame_box = grow_box(mix(word_from_box, word_to_box, word_blend), padding * unit());
once float frame_current = frame * word_presence();
once vec2 frame_middle = (frame_box.xy + frame_box.zw) / 2.0;
once vec2 to_units = vec2(aspect, 1.0) / unit();
once vec2 frame_half = (frame_box.zw - frame_middle) * to_units;

// To the middle of the frame's tube, in units: negative inside the sign.
float frame_distance(vec2 at)
{
    const float BEND = 0.07;
    vec2 past = abs(at - frame_middle) * to_units - frame_half + BEND;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - BEND;
}
