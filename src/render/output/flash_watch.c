#include "render/output/flash_watch.h"

#include <glib.h>
#include <math.h>
#include <string.h>

// Light is counted in parts of WHITE, and time in milliseconds.
enum { WHITE = 30000, BRIGHT = WHITE * 8 / 10 };
enum { LUMINANCE_SWING = WHITE / 10, RED_SWING = WHITE * 20 / 320 };
enum { SECOND = 1000, QUICK = 200 };
// Fields are tried at every block.
enum { FIELD_BLOCKS = 10, BLOCKS = 3 * FIELD_BLOCKS };
enum { OFFENDING, FLASHING, SPENT, FLICKERING, STATES };
enum { LUMINANCE, RED, MEASURES };

typedef struct {
    int level;
    bool counts; // at one end of a change, at least, if that is to be a transition
} Reading;

// One measure of one sample.
typedef struct {
    int16_t low, high; // since the last transition
    bool low_counts, high_counts;
    int8_t direction; // of the last transition; 0 before the first
} Swing;

typedef struct {
    Swing swings[MEASURES];
    bool is_stirred; // otherwise its history is too old to matter
} Cell;

typedef struct {
    int64_t times[MEASURES][FLASH_TRANSITIONS]; // of the last transitions, the newest first
    int64_t flashing_until;
} History;

struct FlashWatch {
    bool has_begun;
    int linear[UINT8_MAX + 1];
    Cell cells[FLASH_SAMPLES];
    History histories[FLASH_SAMPLES];
};

FlashWatch *flash_watch_new(void)
{
    FlashWatch *watch = g_new0(FlashWatch, 1);
    for (int code = 0; code <= UINT8_MAX; code++) {
        double value = code / (double)UINT8_MAX;
        double light = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
        watch->linear[code] = (int)lround(light * WHITE);
    }
    return watch;
}

void flash_watch_free(FlashWatch *watch)
{
    g_free(watch);
}

void flash_watch_copy(FlashWatch *to, const FlashWatch *from)
{
    *to = *from;
}

static inline void read_sample(const FlashWatch *watch, FlashSample sample,
                               Reading readings[static MEASURES])
{
    int red = watch->linear[sample.red];
    int green = watch->linear[sample.green];
    int blue = watch->linear[sample.blue];
    int level = (2126 * red + 7152 * green + 722 * blue) / 10000;
    readings[LUMINANCE] = (Reading){level, level < BRIGHT};
    readings[RED] = (Reading){MAX(red - green - blue, 0), red > 0 && red >= 4 * (green + blue)};
}

static inline Swing swing_at(Reading now, int direction)
{
    return (Swing){(int16_t)now.level, (int16_t)now.level, now.counts, now.counts,
                   (int8_t)direction};
}

// Returns whether the reading makes a transition.
static inline bool swing_follow(Swing *swing, Reading now, int size)
{
    bool rises = swing->direction <= 0 && now.level - swing->low >= size &&
                 (now.counts || swing->low_counts);
    bool falls = swing->direction >= 0 && swing->high - now.level >= size &&
                 (now.counts || swing->high_counts);
    if (rises || falls) {
        *swing = swing_at(now, rises ? 1 : -1);
    } else if (now.level < swing->low) {
        swing->low = (int16_t)now.level;
        swing->low_counts = now.counts;
    } else if (now.level > swing->high) {
        swing->high = (int16_t)now.level;
        swing->high_counts = now.counts;
    }
    return rises || falls;
}

// Adds the transitions that the sample `made`, and gives the states that it is then in, as bits.
static unsigned history_update(History *history, const bool made[static MEASURES], int64_t now,
                               int allowed)
{
    unsigned states = 0;
    for (int measure = 0; measure < MEASURES; measure++) {
        int64_t *times = history->times[measure];
        if (made[measure] && now < times[allowed - 1] + SECOND) {
            states |= 1 << OFFENDING;
            history->flashing_until = MAX(history->flashing_until, times[allowed - 1] + SECOND);
        }
        if (made[measure]) {
            memmove(times + 1, times, (FLASH_TRANSITIONS - 1) * sizeof *times);
            times[0] = now;
        }
        states |= (now < times[allowed - 1] + SECOND) << SPENT;
        states |= (now < times[0] + QUICK && times[0] < times[1] + QUICK) << FLICKERING;
    }
    return states | (now < history->flashing_until) << FLASHING;
}

static float worst_field(int blocks[BLOCKS][BLOCKS])
{
    int sums[BLOCKS + 1][BLOCKS + 1] = {0}; // of all the blocks below and to the left
    int worst = 0;
    for (int y = 1; y <= BLOCKS; y++) {
        for (int x = 1; x <= BLOCKS; x++) {
            sums[y][x] =
                blocks[y - 1][x - 1] + sums[y - 1][x] + sums[y][x - 1] - sums[y - 1][x - 1];
            int left = MAX(x - FIELD_BLOCKS, 0);
            int bottom = MAX(y - FIELD_BLOCKS, 0);
            worst = MAX(worst, sums[y][x] - sums[bottom][x] - sums[y][left] + sums[bottom][left]);
        }
    }
    return (float)worst * 9 / FLASH_SAMPLES;
}

static void begin(FlashWatch *watch, const FlashSample *picture)
{
    for (int i = 0; i < FLASH_SAMPLES; i++) {
        Reading readings[MEASURES];
        read_sample(watch, picture[i], readings);
        for (int measure = 0; measure < MEASURES; measure++)
            watch->cells[i].swings[measure] = swing_at(readings[measure], 0);
    }
    watch->has_begun = true;
}

static FlashAreas look_at(FlashWatch *watch, const FlashSample *picture, double time,
                          FlashRule rule, bool keeps)
{
    if (!watch->has_begun)
        begin(watch, picture);
    // A second on, so that the zeros of a new history are long ago.
    int64_t now = llround(time * SECOND) + SECOND;
    int luminance_size = (int)(LUMINANCE_SWING * rule.tolerance);
    int red_size = (int)(RED_SWING * rule.tolerance);
    int blocks[STATES][BLOCKS][BLOCKS] = {0};
    for (int i = 0; i < FLASH_SAMPLES; i++) {
        Cell *cell = keeps ? &watch->cells[i] : memcpy(&(Cell){0}, &watch->cells[i], sizeof *cell);
        Reading readings[MEASURES];
        read_sample(watch, picture[i], readings);
        bool made[] = {swing_follow(&cell->swings[LUMINANCE], readings[LUMINANCE], luminance_size),
                       swing_follow(&cell->swings[RED], readings[RED], red_size)};
        if (!made[LUMINANCE] && !made[RED] && !cell->is_stirred)
            continue;

        History trial;
        History *history =
            keeps ? &watch->histories[i] : memcpy(&trial, &watch->histories[i], sizeof trial);
        unsigned states = history_update(history, made, now, rule.allowed);
        cell->is_stirred = now < MAX(history->times[LUMINANCE][0], history->times[RED][0]) + SECOND;
        int y = i / FLASH_COLUMNS * BLOCKS / FLASH_ROWS;
        int x = i % FLASH_COLUMNS * BLOCKS / FLASH_COLUMNS;
        for (int state = 0; states; state++, states >>= 1)
            blocks[state][y][x] += states & 1;
    }
    return (FlashAreas){worst_field(blocks[OFFENDING]), worst_field(blocks[FLASHING]),
                        worst_field(blocks[SPENT]), worst_field(blocks[FLICKERING])};
}

FlashAreas flash_watch_see(FlashWatch *watch, const FlashSample *picture, double time,
                           FlashRule rule)
{
    return look_at(watch, picture, time, rule, true);
}

FlashAreas flash_watch_foresee(FlashWatch *watch, const FlashSample *picture, double time,
                               FlashRule rule)
{
    return look_at(watch, picture, time, rule, false);
}
