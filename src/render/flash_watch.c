#include "render/flash_watch.h"

#include <glib.h>
#include <math.h>
#include <string.h>

// Light is counted in parts of WHITE, and time in milliseconds.
enum { WHITE = 30000, BRIGHT = WHITE * 8 / 10 };
enum { LUMINANCE_SWING = WHITE / 10, RED_SWING = WHITE * 20 / 320 };
enum { SECOND = 1000, QUICK = 200, TRANSITIONS_ALLOWED = 6 };
// Fields are tried at every block.
enum { FIELD_BLOCKS = 10, BLOCKS = 3 * FIELD_BLOCKS };
enum { FLASHING, SPENT, FLICKERING, STATES };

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

// The last transitions of a Swing, the newest first.
typedef struct {
    int64_t times[TRANSITIONS_ALLOWED];
} History;

typedef struct {
    Swing luminance, red;
    int64_t until[STATES];
} Cell;

struct FlashWatch {
    bool has_begun;
    int linear[UINT8_MAX + 1];
    uint8_t block_of_column[FLASH_COLUMNS];
    Cell cells[FLASH_SAMPLES];
    History histories[FLASH_SAMPLES][2];
};

FlashWatch *flash_watch_new(void)
{
    FlashWatch *watch = g_new0(FlashWatch, 1);
    for (int code = 0; code <= UINT8_MAX; code++) {
        double value = code / (double)UINT8_MAX;
        double light = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
        watch->linear[code] = (int)lround(light * WHITE);
    }
    for (int column = 0; column < FLASH_COLUMNS; column++)
        watch->block_of_column[column] = column * BLOCKS / FLASH_COLUMNS;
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

static inline void read_sample(const FlashWatch *watch, FlashSample sample, Reading *luminance,
                               Reading *redness)
{
    int red = watch->linear[sample.red];
    int green = watch->linear[sample.green];
    int blue = watch->linear[sample.blue];
    int level = (2126 * red + 7152 * green + 722 * blue) / 10000;
    *luminance = (Reading){level, level < BRIGHT};
    *redness = (Reading){MAX(red - green - blue, 0), red > 0 && red >= 4 * (green + blue)};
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

static void note_transition(Cell *cell, History *history, int64_t now, bool keeps)
{
    int64_t *times = history->times;
    int64_t until[STATES] = {
        [FLASHING] = times[TRANSITIONS_ALLOWED - 1] + SECOND,
        [SPENT] = times[TRANSITIONS_ALLOWED - 2] + SECOND,
        [FLICKERING] = now - times[0] < QUICK ? now + QUICK : 0,
    };
    for (int state = 0; state < STATES; state++)
        cell->until[state] = MAX(cell->until[state], until[state]);
    if (keeps) {
        memmove(times + 1, times, (TRANSITIONS_ALLOWED - 1) * sizeof *times);
        times[0] = now;
    }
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
        Reading luminance;
        Reading redness;
        read_sample(watch, picture[i], &luminance, &redness);
        watch->cells[i] = (Cell){swing_at(luminance, 0), swing_at(redness, 0), {0}};
    }
    watch->has_begun = true;
}

static FlashAreas look_at(FlashWatch *watch, const FlashSample *picture, double time,
                          float tolerance, bool keeps)
{
    if (!watch->has_begun)
        begin(watch, picture);
    // A second on, so that the zeros of a new history are long ago.
    int64_t now = llround(time * SECOND) + SECOND;
    int luminance_size = (int)(LUMINANCE_SWING * tolerance);
    int red_size = (int)(RED_SWING * tolerance);
    int blocks[STATES][BLOCKS][BLOCKS] = {0};
    for (int row = 0, i = 0; row < FLASH_ROWS; row++) {
        int y = row * BLOCKS / FLASH_ROWS;
        for (int column = 0; column < FLASH_COLUMNS; column++, i++) {
            Cell trial;
            Cell *cell = keeps ? &watch->cells[i] : memcpy(&trial, &watch->cells[i], sizeof trial);
            Reading luminance;
            Reading redness;
            read_sample(watch, picture[i], &luminance, &redness);
            if (swing_follow(&cell->luminance, luminance, luminance_size))
                note_transition(cell, &watch->histories[i][0], now, keeps);
            if (swing_follow(&cell->red, redness, red_size))
                note_transition(cell, &watch->histories[i][1], now, keeps);
            for (int state = 0; state < STATES; state++) {
                if (now < cell->until[state])
                    blocks[state][y][watch->block_of_column[column]]++;
            }
        }
    }
    return (FlashAreas){worst_field(blocks[FLASHING]), worst_field(blocks[SPENT]),
                        worst_field(blocks[FLICKERING])};
}

FlashAreas flash_watch_see(FlashWatch *watch, const FlashSample *picture, double time,
                           float tolerance)
{
    return look_at(watch, picture, time, tolerance, true);
}

FlashAreas flash_watch_foresee(FlashWatch *watch, const FlashSample *picture, double time,
                               float tolerance)
{
    return look_at(watch, picture, time, tolerance, false);
}
