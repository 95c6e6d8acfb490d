// From glow to colour: the levels are summed, and the sum is mapped through five stops.

uniform vec3 stop_0 = vec3(0.05, 0.02, 0.13); // The ramp's core, at full glow
uniform vec3 stop_1 = vec3(0.36, 0.12, 0.84); // Its second stop
uniform vec3 stop_2 = vec3(1.0, 0.23, 0.83);  // Its middle stop, the band that hugs the letters
uniform vec3 stop_3 = vec3(1.0, 0.81, 0.3);   // Its outer band
uniform vec3 paper = vec3(0.98, 0.97, 1.0);   // Its last stop, where there is no glow
uniform float stop_1_at = 0.22; // [0.02, 0.34] Where the second stop lies, from core to paper
uniform float stop_2_at = 0.46; // [0.36, 0.6] Where the middle stop lies
uniform float stop_3_at = 0.72; // [0.62, 0.95] Where the outer band lies

uniform float weight_1 = 0.92;      // [0, 2] Share of blur level 1 in the glow
uniform float glow_full = 2.45;     // [1.6, 6] The sum at which the glow saturates
uniform float glow_exponent = 0.6;  // [0.4, 1.5] Shapes the glow; lower spreads it further
uniform float paper_tint = 0.16;    // [0, 1] How much of the middle stop the paper takes from level 4
uniform float breathe = 0.2;        // [0, 0.8] How much the wide levels breathe
uniform float breathe_rate = 0.6;   // [0, 12] How fast the glow breathes, in radians a second
uniform float breathe_phase;
uniform float drift = 0.022;        // [0, 0.15] How far the ramp drifts
uniform float drift_rate = 0.5;     // [0, 12] How fast the ramp drifts, in radians a second
uniform float drift_phase;
uniform float disperse_swell = 1.4; // [0, 2.5] How much a disperse swells the wide levels

// The passes before store the glow at a half, and the wide sum at a quarter of that.
once vec2 level_gains = vec2(2.0 * weight_1 * (1.0 - 0.25 * disperse),
                             8.0 * (1.0 + breathe * sin(breathe_phase)) * (1.0 + disperse_swell * disperse)) / glow_full;
once float shaping = glow_exponent;
once float drifted = 4.0 * drift * sin(drift_phase);
once vec4 band_starts = vec4(0.0, stop_1_at, stop_2_at, stop_3_at);
once vec4 band_scales = 1.0 / (vec4(stop_1_at, stop_2_at, stop_3_at, 1.0) - band_starts);
once vec3 core = stop_0;
once vec3 to_stop_1 = stop_1 - stop_0;
once vec3 to_stop_2 = stop_2 - stop_1;
once vec3 to_stop_3 = stop_3 - stop_2;
once vec3 to_paper = paper - stop_3;
once vec3 to_tinted = 2.0 * paper_tint * (stop_2 - paper);

// From this brightness up, the halo hides whatever is behind it.
const float SOLID = 0.45;

// From 0 on bare paper to 1 in full glow.
float brightness(float sum)
{
    // The exponent would lift the faintest glow into a stain across the paper, so that is let go.
    return pow(clamp(sum * sum / (sum + 0.012), 1e-9, 1.0), shaping);
}

vec3 ramp(float bright, float widest)
{
    float place = 1.0 - bright + drifted * bright * (1.0 - bright);
    vec4 through = clamp((place - band_starts) * band_scales, 0.0, 1.0);
    // Eased, so that no stop shows as a contour.
    through = through * through * (3.0 - 2.0 * through);
    return core + to_stop_1 * through.x + to_stop_2 * through.y + to_stop_3 * through.z +
           (to_paper + to_tinted * widest) * through.w;
}
