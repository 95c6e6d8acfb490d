// Counts flashes as WCAG 2.1 defines them, in a grid of samples of the picture. No GL.
//
// A transition is a change of 0.1 in relative luminance whose darker end is under 0.8, or of 20 in
// (R - G - B) x 320 to or from a saturated red. Two opposing ones are a flash. More than three
// flashes in a second are too many, if they cover a quarter of any 10 degree field: a third of the
// picture's width by a third of its height.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Primes, so that no regular pattern falls between the samples.
enum { FLASH_COLUMNS = 241, FLASH_ROWS = 137, FLASH_SAMPLES = FLASH_COLUMNS * FLASH_ROWS };
enum { FLASH_TRANSITIONS = 6 };

typedef struct {
    uint8_t blue, green, red, alpha;
} FlashSample;

typedef struct {
    int allowed;     // transitions in a second; FLASH_TRANSITIONS at most
    float tolerance; // a change counts from this share of WCAG's size
} FlashRule;

// The share of the worst field in which samples...
typedef struct {
    float offending;  // make a transition too many in this picture
    float flashing;   // have done so in the last second
    float spent;      // would do so with one more
    float flickering; // have just made two in quick succession
} FlashAreas;

typedef struct FlashWatch FlashWatch;

FlashWatch *flash_watch_new(void);
void flash_watch_free(FlashWatch *watch);
void flash_watch_copy(FlashWatch *to, const FlashWatch *from);

// Seeing a picture adds it to the history; foreseeing only says what seeing it would.
FlashAreas flash_watch_see(FlashWatch *watch, const FlashSample *picture, double time,
                           FlashRule rule);
FlashAreas flash_watch_foresee(FlashWatch *watch, const FlashSample *picture, double time,
                               FlashRule rule);
