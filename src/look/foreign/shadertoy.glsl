// What Shadertoy gives every shader, besides foreign.glsl.
#define HW_PERFORMANCE 0

uniform float iTime;
uniform float iTimeDelta;
uniform int iFrame;
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
uniform vec2 toy_resolution, toy_pointer;
uniform float toy_pointer_on;

vec3 iResolution = vec3(toy_resolution, 1.0);
// Zero is what a shader expects before the first click.
vec4 iMouse = (toy_pointer * toy_resolution * toy_pointer_on).xyxy;
vec4 iDate = DATE - vec4(0.0, 1.0, 0.0, 0.0); // January is 0
float iGlobalTime = iTime;
float iFrameRate = iTimeDelta > 0.0 ? 1.0 / iTimeDelta : 60.0;
float iSampleRate = 44100.0;
float iChannelTime[4] = float[](iTime, 0.0, 0.0, 0.0);
vec3 iChannelResolution[4] = vec3[](iResolution, vec3(0.0), vec3(0.0), vec3(0.0));
