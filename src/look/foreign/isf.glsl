// The functions that ISF gives every shader, besides those of foreign.glsl.

vec2 IMG_SIZE(sampler2D image)
{
    return vec2(textureSize(image, 0));
}

vec4 IMG_PIXEL(sampler2D image, vec2 pixel)
{
    return texture(image, pixel / IMG_SIZE(image));
}

vec4 IMG_PIXEL(sampler2D image, vec2 pixel, float unused_bias)
{
    return IMG_PIXEL(image, pixel);
}

vec4 IMG_THIS_PIXEL(sampler2D image)
{
    return texture(image, isf_FragNormCoord);
}

vec4 IMG_THIS_NORM_PIXEL(sampler2D image)
{
    return texture(image, isf_FragNormCoord);
}

// A glow may be brighter than its alpha allows for. It gains alpha, and loses no light.
vec4 isf_straight(vec4 color)
{
    float alpha = max(max(color.r, color.g), max(color.b, color.a));
    return vec4(color.rgb / max(alpha, 1e-6), alpha);
}
