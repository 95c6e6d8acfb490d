// The wall and the glow on it: three tinted copies pulled apart, and a spectrum along the split.
#include "lib/alpha.glsl"
#include "lib/measure.glsl"
#include "wall.glsl"

uniform vec3 warm = vec3(1.0, 0.66, 0.5);   // The copy on one side of the split
uniform vec3 cool = vec3(0.42, 0.6, 0.95);  // The copy on the other side
uniform vec3 fringe = vec3(1.0, 0.42, 0.6); // The copy at a right angle to them
uniform float split = 9.0;      // [0, 30] How far the copies part, in pixels at 620 tall
uniform float bloom = 1.62;     // [0, 4] Gain of the glow into the tone map
uniform float weight_1 = 0.85;  // [0, 2] Share of blur level 1 in the glow
uniform float purity = 0.8;     // [0, 1] How much the copies keep their own colour where they overlap
uniform float halo_split = 3.0; // [1, 5] How many times further the wide levels part than the tight one
uniform float fringe_split = 0.6; // [0, 1.5] How far the fringe copy sits, against the others

uniform float spectral = 0.6;        // [0, 1] How much rainbow rides over the three copies
uniform float spectral_share = 0.55; // [0, 1] The rainbow's share of the glow when spectral is 1
uniform float spectral_centre = 0.6; // [0, 3] The rainbow's reach at the centre, against the split
uniform float spectral_edge = 1.5;   // [0, 3] The rainbow's reach at the picture's edge

uniform float wander = 1.0; // [0, 2] How far the split wanders
uniform vec3 wander_x_rate = vec3(3.1, 6.7, 11.3); // [0, 20] The wander's sines across, in radians a second
uniform vec3 wander_y_rate = vec3(3.7, 7.9, 12.7); // [0, 20] The wander's sines up, in radians a second
uniform vec3 wander_x_phase;
uniform vec3 wander_y_phase;
uniform float pulse = 0.06;     // [0, 0.6] How much the bloom pulses
uniform float pulse_rate = 0.7; // [0, 20] How fast the bloom pulses, in radians a second
uniform float pulse_phase;
uniform float shimmer = 0.001;    // [0, 0.01] How far the glow shimmers, in picture heights
uniform float shimmer_rate = 0.9; // [0, 20] How fast the glow shimmers, in radians a second
uniform float shimmer_phase;
uniform float wall_drift = 0.1;       // [0, 0.6] How much warm and cool drift over the wall
uniform float wall_drift_rate = 0.11; // [0, 3] How fast the wall's tints drift, in radians a second
uniform float wall_drift_phase;

uniform float disperse_split = 1.0;     // [0, 2] How much a disperse adds to the split
uniform float disperse_outward = 0.022; // [0, 0.05] How far a disperse throws the copies outward
uniform float disperse_swirl = 0.6;     // [0, 2] How far a disperse's throw turns, in radians
uniform float disperse_swirl_rate = 0.8; // [0, 12] How fast the throw swirls, in radians a second
uniform float disperse_swirl_phase;
uniform float disperse_bloom = 0.45;    // [0, 2] How much a disperse adds to the bloom
uniform float disperse_spectral = 0.25; // [0, 1] How much a disperse adds to the spectrum
uniform float disperse_haze = 0.88;     // [0, 1] How much of the tight glow a disperse spreads wide

uniform float pool_radius = 0.34;   // [0.05, 1] The size of the pointer's pool of light, in picture heights
uniform float pool_bloom = 0.9;     // [0, 3] How much the pool adds to the bloom
uniform float pool_spectral = 0.4;  // [0, 1] How much the pool adds to the spectrum
uniform float pool_ripple = 0.002;  // [0, 0.015] How far the pool ripples the glow
uniform float pool_ripple_rate = 5.0; // [0, 20] How fast the pool ripples, in radians a second
uniform float pool_ripple_phase;

uniform sampler2D glow;
uniform sampler2D plaster;

// It wanders round a resting direction, so the colours slide but seldom close up into white.
vec2 wandering_split()
{
    const vec3 SHARES = vec3(0.42, 0.15, 0.07);
    vec2 path = vec2(dot(sin(wander_x_phase + vec3(0.0, 2.1, 4.4)), SHARES),
                     dot(sin(wander_y_phase + vec3(0.6, 3.3, 5.2)), SHARES));
    return (vec2(-0.85, 0.5) + wander * path) * split * design_pixel() * (1.0 + disperse_split * disperse);
}

once vec2 base_split = wandering_split();
once vec2 thrown = disperse * disperse_outward * unit() * sin(disperse_swirl * sin(disperse_swirl_phase) + vec2(1.5708, 0.0));

once vec2 to_heights = vec2(aspect, 1.0);
once vec2 level_gains = bloom * (1.0 + pulse * sin(pulse_phase)) * (1.0 + disperse_bloom * disperse) *
                        vec2(weight_1 * (1.0 - disperse_haze * disperse), 4.0 * (1.0 + 0.9 * disperse_haze * disperse));
// Squaring a tint deepens it, which the tone map then undoes.
once mat3 tints = mat3(warm * warm, fringe * fringe, cool * cool);
once vec3 wall_color = bare_wall();
once vec3 wall_tint = wall_drift * (warm - cool) * mix(1.0, 0.3, light);
once vec2 drift_direction = sin(wall_drift_phase + vec2(4.0, 2.4));
once float lightness = light;
// Haze is soft: both of these sharpen, so a disperse lets them go.
once float separation = purity * (1.0 - 0.7 * disperse);
// Past a short split, the longer step through the wide levels would overshoot and leave holes.
once float fanning = mix(1.0, halo_split, (1.0 - sqrt(disperse)) * (1.0 - smoothstep(11.0, 26.0, split)));
once float fringe_reach = fringe_split;
once vec2 spectrum_reach = vec2(spectral_centre, spectral_edge - spectral_centre);
once vec2 spectrum_share = spectral_share * vec2(spectral + disperse_spectral * disperse, pool_spectral);
once vec4 pool_shape = vec4(pointer, 2.0 / (pool_radius * pool_radius), pointer_on);
once float pool_gain = pool_bloom;
once vec4 waves = vec4(shimmer, shimmer_phase, pool_ripple, pool_ripple_phase);

// The wide levels are so smooth that a longer step through them is a multiple of a short one.
float glow_at(vec2 place, float wide_here)
{
    vec2 levels = texture(glow, place).rg;
    return dot(vec2(levels.r, max(mix(wide_here, levels.g, fanning), 0.0)), level_gains);
}

// How much warm, fringe and cool light falls here.
vec3 split_copies(vec2 from_pointer, float pool)
{
    vec2 from_centre = (uv - 0.5) * to_heights;
    float ripple = waves.z * pool * sin(40.0 * length(from_pointer) - waves.w);
    vec2 place = uv + (waves.x * sin(9.0 * from_centre.yx + waves.y) + ripple) / to_heights;

    vec2 outward = from_centre / (length(from_centre) + 0.1);
    vec2 apart = base_split + thrown.x * outward + thrown.y * vec2(-outward.y, outward.x);
    vec2 along = apart / to_heights;
    vec2 across = fringe_reach * vec2(-apart.y, apart.x) / to_heights;
    vec2 here = texture(glow, place).rg;
    vec3 copies = vec3(glow_at(place - along, here.g), glow_at(place - across, here.g),
                       glow_at(place + along, here.g));

    // Five taps from warm through fringe to cool, reaching further towards the picture's edge.
    along *= spectrum_reach.x + spectrum_reach.y * min(2.0 * length(uv - 0.5), 1.0);
    vec3 spectrum = glow_at(place - along, here.g) * vec3(0.667, 0.0, 0.0) +
                    glow_at(place - 0.5 * along, here.g) * vec3(0.333, 0.25, 0.0) +
                    dot(here, level_gains) * vec3(0.0, 0.5, 0.0) +
                    glow_at(place + 0.5 * along, here.g) * vec3(0.0, 0.25, 0.333) +
                    glow_at(place + along, here.g) * vec3(0.0, 0.0, 0.667);
    return mix(copies, spectrum, min(spectrum_share.x + spectrum_share.y * pool, 1.0));
}

void main()
{
    vec2 from_pointer = (uv - pool_shape.xy) * to_heights;
    float pool = pool_shape.w * exp(-dot(from_pointer, from_pointer) * pool_shape.z);
    vec3 copies = split_copies(from_pointer, pool) * (1.0 + pool_gain * pool);

    // Three tints in equal parts make white. So the strongest copy takes light from the others.
    vec3 shares = copies * inversesqrt(dot(copies, copies) + 1e-9);
    copies *= mix(vec3(1.0), 1.5 * shares * shares, separation);
    vec3 shine = tints * copies;
    float amount = copies.x + copies.y + copies.z;

    vec2 surface = texture(plaster, uv).rg;
    vec3 lit = wall_color * surface.g * (1.0 + (2.0 * surface.r - 1.0) * (1.0 - 0.88 * lightness) +
                                         wall_tint * 2.0 * dot(uv - 0.5, drift_direction));
    // On a dark wall the glow is 1 - exp(-x), which never clips. On a light one it is a shadow
    // cast through a gel of the same colour.
    vec3 glowing = 1.0 - (1.0 - lit) * exp(-0.95 * shine);
    vec3 gel = mix(shine / max(amount, 1e-6), vec3(1.0), 0.12);
    vec3 shadowed = lit * mix(gel, vec3(1.0), exp(-1.1 * amount));
    frag_color = lift_off_wall(mix(glowing, shadowed, lightness), lit, 0.0);
}
