#include "render/images.h"

#include "base/picture.h"

#include <stdlib.h>

static const int SILENCE[] = {[SOUND_WAVE] = 128, [SOUND_SPECTRUM] = 0};

// A column that stands for several shows the one that is furthest from silence.
static void draw_sound(const Image *image, GBytes *sound, uint8_t (*pixels)[4])
{
    const uint8_t *heard = sound ? g_bytes_get_data(sound, NULL) : NULL;
    int silence = SILENCE[image->view];
    for (int column = 0; column < image->columns; column++) {
        int first = column * SOUND_COLUMNS / image->columns;
        int end = MAX((column + 1) * SOUND_COLUMNS / image->columns, first + 1);
        int peak = silence;
        for (int i = first; heard && i < end; i++)
            peak = abs(heard[i] - silence) > abs(peak - silence) ? heard[i] : peak;
        pixels[column][0] = pixels[column][1] = pixels[column][2] = peak;
        pixels[column][3] = UINT8_MAX;
    }
}

static uint8_t *sound_pixels(const Image *image, GBytes *sound)
{
    void *pixels = g_malloc_n(image->columns, 4);
    draw_sound(image, sound, pixels);
    return pixels;
}

Images *images_new(const Look *look, GError **error)
{
    Images *images =
        g_atomic_rc_box_alloc0(sizeof *images + look->images->len * sizeof *images->textures);
    images->blank = texture_new((Size){1, 1}, FORMAT_RGBA8, (uint8_t[4]){0});
    for (; images->count < look->images->len; images->count++) {
        const Image *image = &g_array_index(look->images, Image, images->count);
        Size size = {image->columns, 1};
        g_autofree uint8_t *pixels =
            image->file ? picture_decode(image->file, &size, error) : sound_pixels(image, NULL);
        if (!pixels) {
            g_prefix_error(error, "%s: ", image->place);
            images_unref(images);
            return NULL;
        }
        images->textures[images->count] =
            (ImageTexture){.texture = texture_new(size, FORMAT_RGBA8, pixels), .size = size};
    }
    return images;
}

Images *images_ref(Images *images)
{
    return g_atomic_rc_box_acquire(images);
}

static void images_clear(void *data)
{
    Images *images = data;
    glDeleteTextures(1, &images->blank);
    for (unsigned i = 0; i < images->count; i++) {
        glDeleteTextures(1, &images->textures[i].texture);
        g_bytes_unref(images->textures[i].heard);
    }
}

void images_unref(Images *images)
{
    g_atomic_rc_box_release_full(images, images_clear);
}

void images_hear(Images *images, const Look *look, GBytes *const sound[static SOUND_VIEWS])
{
    for (unsigned i = 0; i < images->count; i++) {
        const Image *image = &g_array_index(look->images, Image, i);
        ImageTexture *shown = &images->textures[i];
        GBytes *now = sound[image->view];
        if (image->file || shown->heard == now)
            continue;
        g_autofree uint8_t *pixels = sound_pixels(image, now);
        texture_fill(shown->texture, shown->size, FORMAT_RGBA8, pixels);
        g_bytes_unref(shown->heard);
        shown->heard = now ? g_bytes_ref(now) : NULL;
        shown->version++;
    }
}
