#include "app/out/feed.h"

#include "app/out/feed_consumer.h"
#include "app/out/feed_pacer.h"

#include <math.h>

enum { READINGS = 3 };

typedef struct {
    Readback readback;
    int64_t tick;
    bool has_alpha;
} Reading;

struct Feed {
    Pacer *pacer;
    Size size;
    bool carries_alpha; // a video that began without it gets the picture over black
    Target fitted;      // for a picture of another size
    Reading readings[READINGS];
    unsigned begun, ended;
    uint64_t content; // of the last picture taken
    int64_t next_tick;
};

ExitStatus feed_start(Feed **made, const Options *options, bool has_alpha, Report *report,
                      GError **error)
{
    if (!options->output)
        return EXIT_DONE;
    VideoJob job = {.destination = options->output,
                    .size = options->size,
                    .fps = options->fps,
                    .has_alpha = has_alpha,
                    .is_live = true};
    if (!consumer_check(job.destination, job.has_alpha, error))
        return EXIT_USAGE;
    Pacer *pacer = pacer_start(&job, report, error);
    if (!pacer)
        return EXIT_FAILED;
    Feed feed = {.pacer = pacer,
                 .size = job.size,
                 .carries_alpha = job.has_alpha || !video_format_for(job.destination)};
    *made = g_memdup2(&feed, sizeof feed);
    return EXIT_DONE;
}

void feed_stop(Feed *feed)
{
    if (feed)
        pacer_stop(feed->pacer);
    g_free(feed);
}

static void collect(Feed *feed)
{
    for (; feed->ended != feed->begun; feed->ended++) {
        Reading *reading = &feed->readings[feed->ended % READINGS];
        if (!readback_is_ready(&reading->readback))
            return;
        Capture *capture = pacer_borrow(feed->pacer);
        capture->has_alpha = reading->has_alpha;
        if (readback_end(&reading->readback, capture))
            pacer_give(feed->pacer, capture, reading->tick);
        else
            g_free(capture);
    }
}

void feed_prepare(Feed *feed, Target *picture)
{
    if (!feed)
        return;
    collect(feed);
    // A window cannot be read once it has been swapped, so a still that was missed is drawn again.
    if (picture->content && picture->content != feed->content)
        picture->content = CONTENT_STALE;
}

// Whole and in its own shape, with black bars if that is not the feed's.
static const Target *fit(Feed *feed, const Target *picture)
{
    Size from = picture->size;
    Size to = feed->size;
    if (size_equal(from, to))
        return picture;
    double scale = fmin((double)to.width / from.width, (double)to.height / from.height);
    int left = (int)lround((to.width - from.width * scale) / 2);
    int bottom = (int)lround((to.height - from.height * scale) / 2);
    target_fit(&feed->fitted, to, FORMAT_PICTURE);
    target_bind(&feed->fitted);
    if (left > 0 || bottom > 0)
        glClear(GL_COLOR_BUFFER_BIT);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->framebuffer);
    glBlitFramebuffer(0, 0, from.width, from.height, left, bottom, to.width - left,
                      to.height - bottom, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    return &feed->fitted;
}

void feed_send(Feed *feed, const Target *picture, bool has_alpha)
{
    if (!feed || picture->content == feed->content || feed->begun - feed->ended == READINGS)
        return;
    // A frame within a tick of its turn takes that turn, so jitter neither repeats nor skips one.
    double lateness = pacer_clock(feed->pacer) - (double)feed->next_tick;
    if (lateness < -1 || !pacer_has_room(feed->pacer))
        return;
    Reading *reading = &feed->readings[feed->begun++ % READINGS];
    reading->tick = feed->next_tick + (int64_t)fmax(lateness, 0);
    reading->has_alpha = has_alpha && feed->carries_alpha;
    readback_begin(&reading->readback, fit(feed, picture));
    feed->next_tick = reading->tick + 1;
    feed->content = picture->content;
}

void feed_release(Feed *feed)
{
    if (!feed)
        return;
    for (int i = 0; i < READINGS; i++)
        readback_clear(&feed->readings[i].readback);
    target_clear(&feed->fitted);
    feed->ended = feed->begun;
    feed->content = 0;
}
