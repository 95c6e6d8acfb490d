// The brickwork. It reads nothing that moves, so it is drawn once and can afford every pixel.
//   red: its shade, about a half   green: dither, which comes free with the same fetch
#include "lib/noise.glsl"

uniform float courses = 19.0; // [4, 40] Rows of bricks in the picture's height

void main()
{
    vec2 at = (uv - 0.5) * vec2(aspect, 1.0) * courses;
    float pitted = smooth_noise(mat2(0.8, 0.6, -0.6, 0.8) * at * 19.0);
    float worn = smooth_noise(at * vec2(2.3, 4.1) + 7.0);

    const vec2 BRICK = vec2(2.7, 1.0);
    vec2 place = at / BRICK;
    place.x += 0.5 * floor(place.y) + 0.12 * white_noise(vec2(0.0, place.y), 1);
    vec2 from_middle = (fract(place) - 0.5) * BRICK;
    vec2 past = abs(from_middle) - BRICK / 2.0 + 0.16;
    float inside = 0.1 - length(max(past, 0.0)) + 0.022 * worn + 0.012 * pitted;

    // The sign is in the middle, so the edges that face the middle catch its light.
    vec2 slope = smoothstep(0.0, 0.09, past) * sign(from_middle);
    float facing = -dot(slope, at) / (length(at) + 2.0);
    float face = 0.52 + 0.13 * white_noise(place, 2) + 0.07 * worn + 0.06 * pitted + 0.36 * facing;
    float pixel_width = courses / resolution.y;
    float shade = mix(0.17, face, smoothstep(-0.02 - pixel_width, 0.02 + pixel_width, inside));
    // Bricks that are only a few pixels tall would shimmer, so they even out.
    shade = mix(shade, 0.5, smoothstep(0.12, 0.4, pixel_width));
    frag_color = vec4(shade, 0.5 + 0.49 * white_noise(pixel, 0), 0.0, 0.0);
}
