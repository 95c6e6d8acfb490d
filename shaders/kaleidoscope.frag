// Kaleidoscope: one wedge of the picture, mirrored all the way round. An effect: /fx/1/shader kaleidoscope

uniform sampler2D picture; // Reading this is what makes a shader an effect

uniform int mirrors = 6;         // [1, 16] 1 mirrors left and right, 2 also top and bottom, 6 is a snowflake
uniform float zoom = 0.8;        // [0.5, 4] How large the picture is in them
uniform float pump = 0.04;       // [0, 0.5] How much the picture swells on each beat
uniform float wander = 0.12;     // [0, 0.5] How far the wedge wanders over the word
uniform float wander_rate = 0.3; // [0, 6] How fast the wedge wanders, in radians a second
uniform float wander_phase;
uniform float spin_rate = 0.0;   // [-3, 3] How fast the whole pattern turns, in radians a second
uniform float spin_phase;

// Turns clockwise, so that an angle measured from straight up grows.
mat2 turn(float angle)
{
    return mat2(cos(angle), -sin(angle), sin(angle), cos(angle));
}

// The way that the mirror faces, so many wedges round from straight up.
vec2 mirror(int wedges)
{
    return turn(3.14159265 * min(float(wedges) / float(mirrors), 1.0))[0];
}

once float size = zoom * (1.0 + pump * pow(1.0 - fract(beat), 3.0) + 0.5 * disperse);
once mat2 to_pattern = turn(-spin_phase) * mat2(aspect, 0.0, 0.0, 1.0) / size;
once vec4 far_mirrors = vec4(mirror(8), mirror(4));
once vec4 near_mirrors = vec4(mirror(2), mirror(1));
// The wedge is laid along the word, with its point in the word or under the pointer.
once mat2 to_picture = mat2(1.0 / aspect, 0.0, 0.0, 1.0) * turn(1.5707963 * (1.0 - 1.0 / float(mirrors)));
once vec4 box = mix(word_from_box, word_to_box, word_blend);
once vec2 wandered = wander * vec2((sin(wander_phase) - 1.0) / aspect, 0.4 * sin(2.0 * wander_phase));
once vec2 point = mix((box.xy + box.zw) / 2.0 + wandered, pointer, pointer_on);

vec2 fold(vec2 at, vec2 facing)
{
    return at - 2.0 * max(dot(at, facing), 0.0) * facing;
}

void main()
{
    // Like folding paper for a snowflake: each fold halves what is left, down to one wedge.
    vec2 at = to_pattern * (uv - 0.5);
    at.x = abs(at.x);
    at = fold(fold(at, far_mirrors.xy), far_mirrors.zw);
    at = fold(fold(at, near_mirrors.xy), near_mirrors.zw);
    // The picture's edges are folded back in too. Nothing is mixed, so alpha comes through as it is.
    frag_color = texture(picture, 1.0 - abs(mod(point + to_picture * at, 2.0) - 1.0));
}
