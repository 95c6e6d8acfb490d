// All the soft light, at a small size. Alpha is the share of it that comes off the bricks.
#include "lib/alpha.glsl"
#include "sign.glsl"

uniform vec3 wall = vec3(0.04, 0.03, 0.055); // The wall, where no light falls
uniform float glow = 1.0;     // [0, 3] The glow in the air round the tubes
uniform float wash = 1.0;     // [0, 3] The light that they throw on the wall
uniform float relief = 1.0;   // [0, 1] How much the bricks show
uniform float surge = 1.1;    // [0, 4] How much a disperse overdrives the sign
uniform float bass = 0.6;     // [0, 2] How much the bass does
uniform float torch = 0.5;    // [0, 2] The pointer's pool of light
uniform float chase = 0.6;    // [0, 1] How deep the waves are that run round the frame, a lap a bar
uniform float hum = 0.06;     // [0, 0.4] How much the gas wavers
uniform float hum_rate = 2.3; // [0, 20] How fast the gas wavers, in radians a second
uniform float hum_phase;

uniform sampler2D spill;

// Surges on top of striking letters would flash too often, so they wait for the change of word.
once float settled = smoothstep(0.4, 0.5, abs(progress - 0.5));
once float drive = 1.0 + settled * (surge * disperse + bass * audio_low);
once vec3 gains = drive * vec3(glow, wash, 0.0) + vec3(0.0, 0.0, torch * pointer_on);
once vec3 chasing = vec3(sin(3.1416 * mod(beat, 2.0) + vec2(0.0, 1.5708)), chase);

// Two bright stretches, opposite each other: the sine of twice the angle, with no atan.
float frame_brightness()
{
    vec2 p = (uv - frame_middle) * to_units / frame_half;
    float wave = dot(vec2(p.x * p.x - p.y * p.y, 2.0 * p.x * p.y), chasing.xy) / (dot(p, p) + 0.1);
    return frame_current * (1.0 - chasing.z * (0.5 + 0.5 * wave));
}

void main()
{
    vec3 letters = texture(spill, uv).rgb;
    letters.rg *= 1.0 + hum * sin(hum_phase + 7.0 * uv.x);

    // The frame needs no blur: its light is a function of the distance from it.
    float away = abs(frame_distance(uv));
    float framing = frame_brightness();
    float reach = max(1.0 - away / 0.42, 0.0);
    vec2 from_pointer = (uv - pointer) * vec2(aspect, 1.0);
    float pool = max(1.0 - 4.0 * dot(from_pointer, from_pointer), 0.0);

    vec3 in_air = gains.x * (4.6 * letters.r * gas + 1.3 * framing / (1.0 + 5000.0 * away * away) * reach * frame_gas);
    vec3 on_wall = gains.y * (1.7 * letters.g * gas + 0.26 * framing * pow(reach, 4.0) * frame_gas) +
                   gains.z * pool * pool * pool * mix(gas, vec3(1.0), 0.7);
    on_wall = on_wall * (1.0 - 0.9 * letters.b) + wall * wall_shown;

    // 1 - exp(-x) is how film takes light: it never clips, and strong colour burns towards white.
    vec3 exposed = 1.0 - exp(-in_air - on_wall);
    float share = dot(on_wall, vec3(1.0)) / (dot(on_wall + in_air, vec3(1.0)) + 1e-5);
    frag_color = vec4(max(exposed - FAINTEST * (1.0 - wall_shown), 0.0), share * relief * wall_shown);
}
