#include "base/picture.h"

#include "base/file.h"

#include <png.h>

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
