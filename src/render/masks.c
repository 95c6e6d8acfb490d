#include "render/masks.h"

#include "text/typesetter.h"

#include <string.h>

enum { JOB_LIMIT = 5, SPARE_MICROSECONDS = 4000 };

typedef struct {
    Size size;
    int count;
    WordSpec specs[JOB_LIMIT];
    WordImage *images[JOB_LIMIT];
} Job;

struct Masks {
    GPtrArray *masks;
    uint64_t frame, version;
    Report *report;
    bool is_busy; // one job at a time, so that a moving fader builds no backlog
    GAsyncQueue *finished;
    GThreadPool *worker;
    Typesetter *typesetter; // the worker's
    GStrv font_folders;
};

// The path of a font file named in the show's folders, or else `font` itself.
static char *locate_font(const Masks *masks, char *font)
{
    for (char **folder = masks->font_folders; *folder && strchr(font, '.'); folder++) {
        g_autofree char *joined = g_build_filename(*folder, font, NULL);
        g_autofree char *path = g_canonicalize_filename(joined, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_ref_string_new(path);
    }
    return g_ref_string_acquire(font);
}

static void run_job(void *data, void *owner)
{
    Job *job = data;
    Masks *masks = owner;
    for (int i = 0; i < job->count; i++) {
        WordSpec spec = job->specs[i];
        spec.font = locate_font(masks, spec.font);
        job->images[i] =
            typesetter_draw(masks->typesetter, &spec, job->size, canvas_size(job->size));
        g_ref_string_release(spec.font);
        if (job->images[i]->problem)
            report_mishap(masks->report, job->images[i]->problem);
    }
    g_async_queue_push(masks->finished, job);
}

static void job_free(void *data)
{
    Job *job = data;
    for (int i = 0; i < job->count; i++) {
        word_spec_clear(&job->specs[i]);
        word_image_unref(job->images[i]);
    }
    g_free(job);
}

static void delete_textures(Mask *mask)
{
    glDeleteTextures(2, (GLuint[]){mask->mask, mask->map});
}

static void mask_free(void *mask)
{
    delete_textures(mask);
    word_spec_clear(&((Mask *)mask)->spec);
    g_free(mask);
}

Masks *masks_new(const char *const *font_folders, Report *report)
{
    Masks *masks = g_new0(Masks, 1);
    masks->masks = g_ptr_array_new_with_free_func(mask_free);
    masks->report = report;
    masks->finished = g_async_queue_new_full(job_free);
    masks->typesetter = typesetter_new();
    masks->font_folders = g_strdupv((char **)font_folders);
    masks->worker = g_thread_pool_new(run_job, masks, 1, true, NULL);
    return masks;
}

void masks_free(Masks *masks)
{
    g_thread_pool_free(masks->worker, false, true);
    g_async_queue_unref(masks->finished);
    typesetter_free(masks->typesetter);
    g_ptr_array_unref(masks->masks);
    g_strfreev(masks->font_folders);
    g_free(masks);
}

static Mask *spare_mask(Masks *masks)
{
    for (unsigned i = 0; i < masks->masks->len; i++) {
        Mask *mask = masks->masks->pdata[i];
        if (mask->last_used + 1 < masks->frame)
            return mask;
    }
    Mask *mask = g_new0(Mask, 1);
    g_ptr_array_add(masks->masks, mask);
    return mask;
}

static void upload(Masks *masks, const WordSpec *spec, const WordImage *image)
{
    Mask *mask = spare_mask(masks);
    if (size_equal(mask->size, image->size)) {
        texture_fill(mask->mask, image->size, FORMAT_R8, image->mask);
        texture_fill(mask->map, image->map_size, FORMAT_RG8, image->map);
    } else {
        delete_textures(mask);
        mask->mask = texture_new(image->size, FORMAT_R8, image->mask);
        mask->map = texture_new(image->map_size, FORMAT_RG8, image->map);
    }
    word_spec_clear(&mask->spec);
    mask->spec = word_spec_copy(spec);
    mask->size = image->size;
    mask->box = image->box;
    mask->em = image->em;
    mask->version = ++masks->version;
    mask->last_used = masks->frame;
}

static void collect(Masks *masks, Job *job)
{
    if (!job)
        return;
    for (int i = 0; i < job->count; i++)
        upload(masks, &job->specs[i], job->images[i]);
    job_free(job);
    masks->is_busy = false;
}

static bool is_exact(const Mask *mask, const WordSpec *spec, Size size)
{
    return mask && size_equal(mask->size, size) && word_spec_equal(&mask->spec, spec);
}

const Mask *masks_find(Masks *masks, const WordSpec *spec, Size size)
{
    Mask *best = NULL;
    for (unsigned i = 0; i < masks->masks->len && !is_exact(best, spec, size); i++) {
        Mask *mask = masks->masks->pdata[i];
        if (is_exact(mask, spec, size) ||
            (strcmp(mask->spec.text, spec->text) == 0 && (!best || mask->version > best->version)))
            best = mask;
    }
    if (best)
        best->last_used = masks->frame;
    return best;
}

static bool is_listed(const Job *job, const WordSpec *spec)
{
    for (int i = 0; i < job->count; i++) {
        if (word_spec_equal(&job->specs[i], spec))
            return true;
    }
    return false;
}

void masks_prepare(Masks *masks, const WordSpec *const *specs, int count, Size size, bool patient)
{
    g_assert(count <= JOB_LIMIT);
    masks->frame++;
    collect(masks, patient && masks->is_busy ? g_async_queue_pop(masks->finished)
                                             : g_async_queue_try_pop(masks->finished));
    if (masks->is_busy)
        return;

    Job job = {.size = size};
    for (int i = 0; i < count; i++) {
        if (!is_exact(masks_find(masks, specs[i], size), specs[i], size) &&
            !is_listed(&job, specs[i]))
            job.specs[job.count++] = word_spec_copy(specs[i]);
    }
    if (job.count == 0)
        return;
    masks->is_busy = true;
    g_thread_pool_push(masks->worker, g_memdup2(&job, sizeof job), NULL);
    collect(masks, patient ? g_async_queue_pop(masks->finished)
                           : g_async_queue_timeout_pop(masks->finished, SPARE_MICROSECONDS));
}
