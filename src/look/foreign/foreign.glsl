// What ISF and Shadertoy shaders both start with, in either stage.

// Conversions and functions that other hosts have. A driver that lacks one only warns.
#extension GL_ARB_gpu_shader5 : enable
#extension GL_ARB_shading_language_420pack : enable
#extension GL_ARB_shading_language_packing : enable

uniform float wall_opacity;
#define once_wall_opacity wall_opacity
uniform vec4 DATE;

#if IS_VERTEX
out vec2 isf_FragNormCoord;

void isf_vertShaderInit()
{
    isf_FragNormCoord = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(isf_FragNormCoord * 2.0 - 1.0, 0.0, 1.0);
}
#else
in vec2 isf_FragNormCoord;
out vec4 frag_color;
#endif

// These are functions, not macros, since an author may give `texture` another meaning below.
vec4 IMG_NORM_PIXEL(sampler2D image, vec2 place)
{
    return texture(image, place);
}

vec4 IMG_NORM_PIXEL(sampler2D image, vec2 place, float unused_bias)
{
    return texture(image, place);
}

float isf_whole_pow(float base, float exponent)
{
    return pow(abs(base), exponent) * (mod(exponent, 2.0) == 1.0 ? sign(base) : 1.0);
}
