// Slices: on the beat the picture tears into strips, which snap back. An effect: /fx/1/shader slices
#include "lib/noise.glsl"

uniform sampler2D picture; // Reading this is what makes a shader an effect

uniform float beats = 1.0;  // [0, 16] From one tear to the next; 0 leaves it to a disperse or a kick
uniform float hold = 0.45;  // [0.05, 1] The share of that time for which it lasts
uniform float kick = 0.0;   // [0, 1] How much a kick in the music tears it
uniform float throw = 0.16; // [0, 1] How far the strips move, in picture heights
uniform float strips = 22.0; // [2, 120] How many strips there are
uniform float torn = 0.55;  // [0, 1] The share of them that move
uniform float tint = 0.3;   // [0, 1] The share of those that also change colour

// It is all a function of `beat`, with no memory, so any frame rate draws the same tears.
once float tears = beat / (beats > 0.0 ? beats : 1.0);
once float force = max(sign(beats) * max(1.0 - fract(tears) / hold, 0.0), max(disperse, kick * audio_onset));
once int seed = int(tears) * 7919;
once vec4 shape = vec4(strips, torn, tint, throw * force * force * resolution.y);
once float last_column = resolution.x - 1.0;

void main()
{
    // Two grids that do not line up cut strips of many heights. Each strip throws its own dice.
    vec2 strip = uv.y * shape.x * vec2(0.62, 0.38) + vec2(0.0, float(seed & 15) / 16.0);
    float dice = white_noise(strip, seed);
    float chance = fract(dice * 256.0);
    float shift = chance < shape.y ? dice * shape.w : 0.0;

    // A shift by whole pixels needs no filtering, which halves the cost.
    vec4 color = texelFetch(picture, ivec2(clamp(pixel.x + shift, 0.0, last_column), pixel.y), 0);
    // Swapping channels leaves white, black and alpha as they are.
    frag_color = chance < shape.y * shape.z * force ? color.gbra : color;
}
