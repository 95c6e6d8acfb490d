// The picture going out while playing, as -o asks: at --size and --fps, whatever the window does.
// The feed may be NULL in the calls after the first, which then do nothing.
#pragma once

#include "app/options.h"
#include "base/report.h"
#include "render/gl/target.h"

typedef struct Feed Feed;

// `*made` stays NULL if there is no -o.
ExitStatus feed_start(Feed **made, const Options *options, bool has_alpha, Report *report,
                      GError **error);
void feed_stop(Feed *feed);

// For the drawing thread, and none of them waits. The first comes before each frame; the second
// after one has been drawn, and before its swap; the third before the context goes.
void feed_prepare(Feed *feed, Target *picture);
void feed_send(Feed *feed, const Target *picture, bool has_alpha);
void feed_release(Feed *feed);
