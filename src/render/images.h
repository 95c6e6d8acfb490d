// The textures of a look that no pass draws: image files and views of the sound. The compiler makes
// them; after that they belong to the drawing thread. Reference counted.
#pragma once

#include "render/gl/target.h"

typedef struct {
    GLuint texture;
    Size size;
    GBytes *heard; // the sound that it shows, or NULL
    uint64_t version;
} ImageTexture;

typedef struct {
    GLuint blank; // transparent black
    unsigned count;
    ImageTexture textures[]; // in the order of the look's images
} Images;

Images *images_new(const Look *look, GError **error);
Images *images_ref(Images *images);
void images_unref(Images *images);

// Brings the views of the sound up to date. `sound` is as a Scene has it.
void images_hear(Images *images, const Look *look, GBytes *const sound[static SOUND_VIEWS]);
