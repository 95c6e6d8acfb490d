// Enlarges a coarse picture without the creases that bilinear filtering leaves between its texels:
// a cubic B-spline, in four bilinear fetches.
vec4 bicubic(sampler2D image, vec2 at)
{
    vec2 size = vec2(textureSize(image, 0));
    vec2 texel = floor(at * size - 0.5);
    vec2 f = at * size - 0.5 - texel;
    vec2 g = 1.0 - f;
    vec2 inner_low = 2.0 / 3.0 - f * f * (1.0 - 0.5 * f);
    vec2 outer_high = f * f * f / 6.0;
    vec2 low_weight = g * g * g / 6.0 + inner_low;
    vec2 low = (texel - 0.5 + inner_low / low_weight) / size;
    vec2 high = (texel + 1.5 + outer_high / (1.0 - low_weight)) / size;
    return mix(mix(texture(image, high), texture(image, vec2(low.x, high.y)), low_weight.x),
               mix(texture(image, vec2(high.x, low.y)), texture(image, low), low_weight.x),
               low_weight.y);
}
