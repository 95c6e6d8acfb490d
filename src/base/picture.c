#include "base/picture.h"

#include "base/file.h"

#include <png.h>
#include <turbojpeg.h>

static uint8_t *pixels_new(Size size, GError **error)
{
    if (MIN(size.width, size.height) > 0 && MAX(size.width, size.height) <= IMAGE_SIDE_LIMIT)
        return g_malloc0((size_t)size.width * size.height * 4);
    error_format(error, "it is %dx%d, and the limit is %d pixels a side", size.width, size.height,
                 IMAGE_SIDE_LIMIT);
    return NULL;
}

static uint8_t *decode_png(const uint8_t *bytes, size_t length, Size *size, GError **error)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_memory(&image, bytes, length)) {
        *size = (Size){(int)image.width, (int)image.height};
        image.format = PNG_FORMAT_RGBA;
        image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
        g_autofree uint8_t *pixels = pixels_new(*size, error);
        if (!pixels)
            png_image_free(&image);
        if (!pixels || png_image_finish_read(&image, NULL, pixels, -4 * size->width, NULL))
            return g_steal_pointer(&pixels);
    }
    error_format(error, "the PNG is damaged: %s", image.message);
    return NULL;
}

static uint8_t *decode_jpeg(tjhandle decoder, const uint8_t *bytes, size_t length, Size *size,
                            GError **error)
{
    int unused = 0;
    *size = (Size){0};
    if (tjDecompressHeader3(decoder, bytes, length, &size->width, &size->height, &unused,
                            &unused) == 0) {
        g_autofree uint8_t *pixels = pixels_new(*size, error);
        if (!pixels || tjDecompress2(decoder, bytes, length, pixels, 0, 0, 0, TJPF_RGBA,
                                     TJFLAG_BOTTOMUP | TJFLAG_LIMITSCANS) == 0)
            return g_steal_pointer(&pixels);
    }
    error_format(error, "it is not a whole PNG or JPEG: %s", tjGetErrorStr2(decoder));
    return NULL;
}

uint8_t *picture_decode(GBytes *file, Size *size, GError **error)
{
    size_t length = 0;
    const uint8_t *bytes = g_bytes_get_data(file, &length);
    if (length >= 8 && png_sig_cmp(bytes, 0, 8) == 0)
        return decode_png(bytes, length, size, error);
    tjhandle decoder = tjInitDecompress();
    uint8_t *pixels = decode_jpeg(decoder, bytes, length, size, error);
    tjDestroy(decoder);
    return pixels;
}

bool picture_save(const char *path, const uint8_t *rgba, Size size, GError **error)
{
    // Grain does not compress, so trying hard takes several times as long for little.
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = size.width,
                       .height = size.height,
                       .format = PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree void *bytes = g_malloc(length);
    if (!png_image_write_to_memory(&image, bytes, &length, false, rgba, 0, NULL))
        return error_set(error, "%s: %s", path, image.message);
    return file_write(path, bytes, length, error);
}
