// Kaleidoscope: one wedge of the picture, mirrored all the way round. An effect: /fx/1/shader kaleidoscope

uniform sampler2D picture; // Reading this is what makes a shader an effect

uniform int mirrors = 6;         // [1, 16] 1 mirrors left and right, 2 also top and bottom, 6 is a snowflake
uniform float zoom = 0.8;        // [0.5, 4] How large the picture is in them
uniform float pump = 0.04;       // [0, 0.5] How much it swells on each beat
uniform float wander = 0.12;     // [0, 0.5] How far the wedge wanders over the word
uniform float wander_rate = 0.3; // [0, 6] Radians a second
uniform float wander_phase;
uniform float spin_rate = 0.0;   // [-3, 3] How fast the whole pattern turns, in radians a second
uniform float spin_phase;

once float wedge = 3.14159265 / float(mirrors);
once float spun = spin_phase;
once vec2 to_heights = vec2(aspect, 1.0);
once vec2 to_picture = 1.0 / to_heights / (zoom * (1.0 + pump * pow(1.0 - fract(beat), 3.0) + 0.5 * disperse));
once vec2 middle = mix(word_from_box.xy + word_from_box.zw, word_to_box.xy + word_to_box.zw, word_blend) / 2.0;
// The wedge's point lies in the word, or under the pointer.
once vec2 point = mix(middle + wander * vec2(sin(wander_phase) - 1.0, 0.4 * sin(2.0 * wander_phase)) / to_heights,
                      pointer, pointer_on);

void main()
{
    vec2 at = (uv - 0.5) * to_heights;
    // A triangle wave folds every angle into the one wedge, which then points along the word.
    float angle = abs(mod(atan(at.x, at.y + 1e-9) - spun + wedge, 2.0 * wedge) - wedge) - wedge / 2.0;
    vec2 place = point + length(at) * vec2(cos(angle), -sin(angle)) * to_picture;
    // Another folds the picture's edges back in. Nothing is mixed, so alpha comes through as it is.
    frag_color = texture(picture, 1.0 - abs(mod(place, 2.0) - 1.0));
}
