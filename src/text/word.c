#include "text/word.h"

WordSpec word_spec_copy(const WordSpec *spec)
{
    WordSpec copy = *spec;
    copy.text = spec->text ? g_ref_string_acquire(spec->text) : NULL;
    copy.font = spec->font ? g_ref_string_acquire(spec->font) : NULL;
    return copy;
}

void word_spec_clear(WordSpec *spec)
{
    g_clear_pointer(&spec->text, g_ref_string_release);
    g_clear_pointer(&spec->font, g_ref_string_release);
}

bool word_spec_equal(const WordSpec *a, const WordSpec *b)
{
    return g_strcmp0(a->text, b->text) == 0 && g_strcmp0(a->font, b->font) == 0 &&
           a->letter_case == b->letter_case && a->size == b->size && a->fit == b->fit &&
           a->center == b->center && a->baseline == b->baseline && a->tracking == b->tracking &&
           a->leading == b->leading;
}

static void clear_image(void *data)
{
    WordImage *image = data;
    g_free(image->mask);
    g_free(image->map);
    g_free(image->problem);
}

void word_image_unref(WordImage *image)
{
    g_atomic_rc_box_release_full(image, clear_image);
}
