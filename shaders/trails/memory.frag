// The trails alone: this pass's last frame, moved on and faded, with the new picture stamped on it.
// Every change is a rate times `delta_time`, so they are as long at 30 frames a second as at 144.
#include "subject.glsl"

uniform float seconds = 0.7;        // [0.05, 8] How long a trail takes to fade to a third
uniform float zoom = 0.5;           // [-2, 2] How fast a trail grows, from the middle or the pointer
uniform float spin = 0.0;           // [-3, 3] How fast a trail turns, in radians a second
uniform vec2 wind = vec2(0.0, 0.0); // [-1, 1] How fast a trail blows right and up, in heights a second
uniform vec3 early = vec3(1.0, 0.15, 0.45); // A trail's colour at first
uniform vec3 late = vec3(0.1, 0.15, 1.0);   // A trail's colour as it fades
uniform float tinted = 0.9;         // [0, 1] From the picture's own colours to those two
uniform float echo = 0.7;           // [0, 1] From one smooth streak to separate echoes
uniform float echo_rate = 15.708;   // [0, 60] How fast echoes come, in radians a second: one a turn
uniform float echo_phase;

uniform sampler2D memory;

once float kept = exp(-delta_time / seconds);
once float stamped = mod(echo_phase, 6.2831853) < echo_rate * delta_time ? 1.0 : 1.0 - echo;
once vec2 centre = mix(vec2(0.5), pointer, pointer_on);
once vec2 turn = exp(-zoom * (1.0 + 2.0 * disperse) * delta_time) * sin(vec2(1.5707963, 0.0) - spin * delta_time);
once float cooled = 1.0 - pow(kept, tinted);

void main()
{
    vec2 at = (uv - centre) * vec2(aspect, 1.0) - wind * delta_time;
    at = centre + mat2(turn, -turn.y, turn.x) * at / vec2(aspect, 1.0);
    // Nothing comes in from beyond the edge.
    vec4 old = at == clamp(at, 0.0, 1.0) ? kept * texture(memory, at) : vec4(0.0);
    old.rgb = mix(old.rgb, late * old.a, cooled);

    vec4 now = texture(picture, uv);
    float stamp = stamped * smoothstep(0.7, 0.88, stands_out(now));
    // Topping up to the stamp's strength, unlike adding, does not depend on how often it is done.
    frag_color = old + max(stamp - old.a, 0.0) * vec4(mix(now.rgb, early, tinted), 1.0);
}
