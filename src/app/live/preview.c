#include "app/live/preview.h"

#include <math.h>
#include <turbojpeg.h>

enum { LONGER_SIDE = 480, JPEG_QUALITY = 80 };
static const double INTERVAL = 0.1, ATTENTION_SPAN = 1;

void preview_clear(Preview *preview)
{
    g_free(preview->capture);
    g_clear_pointer(&preview->jpeg, g_bytes_unref);
}

static GBytes *encode(const Capture *capture)
{
    unsigned char *bytes = NULL;
    unsigned long length = 0;
    tjhandle encoder = tjInitCompress();
    tjCompress2(encoder, capture->bytes, capture->size.width, 0, capture->size.height, TJPF_BGRX,
                &bytes, &length, TJSAMP_444, JPEG_QUALITY, TJFLAG_BOTTOMUP);
    tjDestroy(encoder);
    return g_bytes_new_with_free_func(bytes, length, (GDestroyNotify)tjFree, bytes);
}

GBytes *preview_watch(Preview *preview, double now)
{
    g_mutex_lock(&preview->lock);
    preview->wanted_until = now + ATTENTION_SPAN;
    g_autofree Capture *capture = g_steal_pointer(&preview->capture);
    g_mutex_unlock(&preview->lock);
    if (capture) {
        GBytes *jpeg = encode(capture);
        g_clear_pointer(&preview->jpeg, g_bytes_unref);
        preview->jpeg = jpeg;
    }
    return preview->jpeg;
}

bool preview_is_due(Preview *preview, double now)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&preview->lock);
    return now < preview->wanted_until && now >= preview->next_due;
}

void preview_take(Preview *preview, const Target *picture, Target *small, double now)
{
    Size whole = picture->size;
    double scale = fmin((double)LONGER_SIDE / MAX(whole.width, whole.height), 1);
    Size size = {(int)ceil(whole.width * scale), (int)ceil(whole.height * scale)};
    target_fit(small, size, FORMAT_PICTURE);
    target_copy(picture, small);
    Capture *capture = capture_read(small, false);

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&preview->lock);
    g_free(preview->capture);
    preview->capture = capture;
    preview->next_due = now + INTERVAL;
}
