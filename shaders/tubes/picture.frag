// The picture: soft light times crisp bricks, and the tubes in front.
#include "lib/alpha.glsl"
#include "sign.glsl"

uniform float heat = 0.95; // [0, 1] How white the middle of a tube burns

uniform sampler2D bricks;
uniform sampler2D glass;
uniform sampler2D light;

const float FRAME_RADIUS = 0.007;

// Outside this box the shader is compiled with no tubes, which halves its cost.
once vec4 region = grow_box(vec4(min(word_box.xy, frame_box.xy), max(word_box.zw, frame_box.zw)),
                            FRAME_RADIUS * unit() + 1.0 / resolution.y);
// Dead glass fades for a moment, as one word's tubes become the other's.
once float present = smoothstep(0.0, 0.07, abs(progress - 0.5));
once vec3 letter_gas = 1.0 - exp(-3.0 * gas);
once vec3 border_gas = 1.0 - exp(-2.0 * frame_gas);
once float burn = mix(heat, 1.0, disperse);
once float to_pixels = resolution.y * unit();

void main()
{
    vec4 soft = texture(light, uv);
    vec2 surface = texelFetch(bricks, ivec2(pixel), 0).rg - 0.5;
    vec4 color = as_light(soft.rgb * (1.0 + 2.0 * soft.a * surface.r));
#if !OUTSIDE_REGION
    // The frame's tube burns whiter where its own glow is brighter.
    float inside = FRAME_RADIUS - abs(frame_distance(uv));
    float white = min(as_light(soft.rgb).a * burn * (0.7 + 0.9 / FRAME_RADIUS * inside), 1.0);
    color = mix(color, vec4(mix(border_gas, vec3(1.0), max(white, 0.0)), 1.0),
                clamp(inside * to_pixels + 0.5, 0.0, 1.0) * frame_current);

    // More gas is seen through the middle of a lit tube, and more glass through the rim of a dead one.
    vec2 tube = texture(glass, uv).rg;
    vec3 dead = color.rgb + 0.24 - 0.2 * tube.r;
    vec3 lit = mix(letter_gas, vec3(1.0), burn * tube.g * tube.g * tube.r);
    color = mix(color, vec4(mix(dead, lit, tube.g), 1.0), texture(word, uv).r * present);
#endif
    frag_color = color + surface.g / 255.0;
}
