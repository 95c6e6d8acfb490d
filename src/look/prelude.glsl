// What the engine gives every shader. Places run from 0 to 1, from the bottom left.

uniform vec2 resolution; // of this pass's target, in pixels
uniform float aspect;    // the picture's width over its height
uniform float time;      // in seconds; wraps at 7100
uniform float beat;      // wraps at 4096

uniform float delta_time; // seconds since this shader's last frame: 0 at first, and at most 1
uniform int frame_index;  // how many frames it has drawn before

// 1, or less over a backdrop and for transparent output. Leave out that much of the wall, and give
// the rest with premultiplied alpha.
uniform float wall_opacity;

uniform float disperse;   // 0 at rest, 1 at the peak of a burst
uniform float progress;   // of the change of word, evenly from 0 to 1; 1 at rest
uniform float word_blend; // how far the new word has replaced the old, eased

uniform vec2 pointer;
uniform vec2 pointer_velocity; // in pictures a second
uniform float pointer_on;      // eases between 0 and 1

uniform float audio_level, audio_low, audio_mid, audio_high; // 0 to 1
uniform float audio_onset;                                   // 1 at a kick, then falling

// Crisp masks, at the picture's size. `word` is whichever of the two is nearer.
uniform sampler2D word, word_from, word_to;
// Small copies, at the canvas's size. Green is the nearest letter's place in reading order.
uniform sampler2D word_map, word_from_map, word_to_map;
// Left, bottom, right, top. `word_box` holds both words.
uniform vec4 word_box, word_from_box, word_to_box;
// The size of the letters as drawn, in picture heights.
uniform float word_from_em, word_to_em;

// A box grown by `margin` picture heights all round, for a pass's `region`.
vec4 grow_box(vec4 box, float margin)
{
    return box + margin * vec4(-1.0 / aspect, -1.0, 1.0 / aspect, 1.0);
}
