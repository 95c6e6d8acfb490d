// The beams in colour, caught by drifting haze and dust.
#include "lamp.glsl"
#include "lib/alpha.glsl"
#include "lib/noise.glsl"

uniform vec3 far = vec3(0.94, 0.24, 0.04);  // The light where it thins out
uniform vec3 wall = vec3(0.03, 0.01, 0.04); // The dark behind it
uniform float power = 1.0;       // [0, 3] How bright the beams are
uniform float glow = 1.0;        // [0, 3] The glow round the letters
uniform float surge = 0.8;       // [0, 4] How much a disperse adds to both
uniform float bass = 0.8;        // [0, 2] How much the bass adds
uniform float haze = 0.6;        // [0, 1] How cloudy the air is
uniform float dust = 0.5;        // [0, 1] How bright the motes in it are
uniform float drift_rate = 0.15; // [0, 2] How fast haze and dust drift, in radians a second
uniform float drift_phase;

uniform sampler2D beams;
uniform sampler2D halo;
uniform sampler2D smoke;

once vec3 gains = (1.0 + surge * disperse + bass * audio_low) *
                  vec3(mix(19.0, 12.0, backlight) * power, glow * vec2(6.0 * (1.0 - backlight), 1.8 * backlight));
once vec2 drifted = 0.2 * sin(drift_phase + vec2(0.0, 1.5708));
once vec2 thickness = vec2(2.0 * haze, 9.0 * dust);
once vec3 near_color = hot;
once vec3 far_color = far;
once vec3 dark = wall_opacity * wall;

// One speck, or none, somewhere in each cell of a grid.
float mote(vec2 at)
{
    vec2 chance = vec2(white_noise(at, 1), white_noise(at, 2));
    vec2 away = fract(at) - 0.5 - 0.35 * chance;
    return max(fract(64.0 * chance.x) - 0.65, 0.0) * (1.0 - smoothstep(0.0, 0.14, length(away)));
}

void main()
{
    float cloud = texture(smoke, 0.2 + 0.6 * uv + drifted).r - 0.5;
    // Pushed about by the cloud, the motes leave their grid and swirl.
    float motes = mote((uv * vec2(aspect, 1.0) - drifted.yx + 0.012 * cloud) * 23.0);
    float amount = dot(gains, vec3(texture(beams, uv).r, texture(halo, uv).r, behind_word())) *
                   (1.0 + dot(thickness, vec2(cloud, motes)));

    // This levels off short of white, so that the letters stand out from the brightest beam.
    float level = amount / (amount + 0.75);
    frag_color = as_light(min(1.25 * level, 1.0) * mix(far_color, near_color, smoothstep(0.1, 0.85, level)));
    frag_color.rgb += dark * (1.0 - frag_color.a);
}
