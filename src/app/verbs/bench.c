#include "app/offline/offline.h"
#include "app/verbs/verbs.h"
#include "base/clock.h"
#include "render/yardstick.h"

#include <math.h>
#include <stdio.h>

// A copy is drawn this often between frames, so that both meet the same load on the machine.
enum { FRAMES_PER_COPY = 4 };
// A cycle that is longer than this, or stands still, is timed for this long.
static const double LONGEST_CYCLE = 12;

typedef struct {
    Offline *offline;
    Yardstick yardstick;
    double time, fps;
    bool moves_pointer, strobes;
} Bench;

typedef struct {
    double mean, p99; // seconds a frame
    double copy;      // seconds
    unsigned frames;
} Timing;

static void send_now(Bench *bench, Command *made)
{
    g_autoptr(Command) command = made;
    session_apply(bench->offline->session, bench->time, command, NULL);
}

static double draw_frame(Bench *bench)
{
    bench->time += 1 / bench->fps;
    if (bench->moves_pointer) {
        Command *move = command_new_number("/pointer", 0.5 + 0.35 * sin(bench->time * 2.3));
        command_add_number(move, 0.5 + 0.25 * sin(bench->time * 3.7));
        send_now(bench, move);
    }
    if (bench->strobes)
        send_now(bench, command_new_number("/master/level", sin(bench->time * 50) > 0 ? 1 : 0.1));
    int64_t start = g_get_monotonic_time();
    offline_draw(bench->offline, bench->time, NULL);
    glFinish();
    return seconds_since(start);
}

static int compare_seconds(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double percentile(GArray *seconds, double share)
{
    if (seconds->len == 0)
        return 0;
    g_array_sort(seconds, compare_seconds);
    return g_array_index(seconds, double, (unsigned)ceil(share * seconds->len) - 1);
}

// From one change of word until `words` more have begun.
static Timing time_words(Bench *bench, unsigned words)
{
    const Walk *walk = &bench->offline->session->show->walk;
    g_autoptr(GArray) frames = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) copies = g_array_new(false, false, sizeof(double));
    double total = 0;
    double end = bench->time + LONGEST_CYCLE;
    for (unsigned last = walk->serial + words; walk->serial != last && bench->time < end;) {
        if (frames->len % FRAMES_PER_COPY == 0)
            g_array_append_vals(copies, &(double){yardstick_measure(&bench->yardstick)}, 1);
        double seconds = draw_frame(bench);
        g_array_append_val(frames, seconds);
        total += seconds;
    }
    return (Timing){total / frames->len, percentile(frames, 0.99), percentile(copies, 0.5),
                    frames->len};
}

static Timing time_cycle(Bench *bench)
{
    return time_words(bench, bench->offline->session->show->walk.list->len);
}

static void add_figure(cJSON *object, const char *key, double figure)
{
    cJSON_AddNumberToObject(object, key, round(figure * 1000) / 1000);
}

static double figure_at(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

static void add_timing(cJSON *look, const char *key, Timing timing)
{
    cJSON *row = cJSON_AddObjectToObject(look, key);
    add_figure(row, "mean_copies", timing.mean / timing.copy);
    add_figure(row, "p99_copies", timing.p99 / timing.copy);
    add_figure(row, "mean_ms", timing.mean * 1000);
    add_figure(row, "copy_ms", timing.copy * 1000);
}

typedef struct {
    const char *name;
    unsigned runs;
    double seconds;
} PassTotal;

static void on_pass(void *user, const char *name, double seconds)
{
    GArray *totals = user;
    for (unsigned i = 0; i < totals->len; i++) {
        PassTotal *total = &g_array_index(totals, PassTotal, i);
        if (total->name == name) {
            total->runs++;
            total->seconds += seconds;
        }
    }
}

static void add_passes(Bench *bench, cJSON *result)
{
    const GPtrArray *passes = bench->offline->session->show->walk.look->look->passes;
    g_autoptr(GArray) totals = g_array_new(false, false, sizeof(PassTotal));
    for (unsigned i = 0; i < passes->len; i++)
        g_array_append_vals(totals, &(PassTotal){.name = ((Pass *)passes->pdata[i])->name}, 1);
    Executor *executor = composer_executor(renderer_composer(bench->offline->renderer));
    executor->on_pass = on_pass;
    executor->user = totals;
    Timing timing = time_cycle(bench);
    executor->on_pass = NULL;

    cJSON *rows = cJSON_AddObjectToObject(result, "passes");
    for (unsigned i = 0; i < totals->len; i++) {
        const PassTotal *total = &g_array_index(totals, PassTotal, i);
        cJSON *row = cJSON_AddObjectToObject(rows, total->name);
        add_figure(row, "share_of_frames", (double)total->runs / timing.frames);
        add_figure(row, "copies_a_run", total->seconds / MAX(total->runs, 1) / timing.copy);
        add_figure(row, "copies_a_frame", total->seconds / timing.frames / timing.copy);
    }
}

static bool bench_look(Bench *bench, const char *name, cJSON *result, GError **error)
{
    Offline *offline = bench->offline;
    send_now(bench, command_new_text("/look", name));
    bench->time += LONGEST_CYCLE;
    if (!offline_draw(offline, bench->time, error))
        return false;
    time_words(bench, 1);

    cJSON *scenes = cJSON_AddObjectToObject(result, "timings");
    Timing plain = time_cycle(bench);
    add_timing(scenes, "cycle", plain);
    add_passes(bench, result);

    bench->moves_pointer = true;
    add_timing(scenes, "pointer_moving", time_cycle(bench));
    bench->moves_pointer = false;
    send_now(bench, command_new_number("/pointer/on", 0));
    time_words(bench, 1);

    composer_executor(renderer_composer(offline->renderer))->never_skips = true;
    add_timing(scenes, "no_skipping", time_cycle(bench));
    composer_executor(renderer_composer(offline->renderer))->never_skips = false;

    Size size = offline->target.size;
    Size doubled = {MIN(size.width * 2, PICTURE_SIDE_LIMIT),
                    MIN(size.height * 2, PICTURE_SIDE_LIMIT)};
    target_fit(&offline->target, doubled, FORMAT_PICTURE);
    time_words(bench, 1);
    Timing large = time_cycle(bench);
    add_timing(scenes, "double_size", large);
    add_figure(result, "double_size_ratio", large.mean / large.copy / (plain.mean / plain.copy));
    target_fit(&offline->target, size, FORMAT_PICTURE);
    return true;
}

static void on_limiter(void *user, bool softens, double seconds)
{
    g_array_append_val(((GArray **)user)[softens], seconds);
}

// Over one word, and then over one with the level strobing, which engages it.
static void bench_limiter(Bench *bench, cJSON *look)
{
    g_autoptr(GArray) watching = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) softening = g_array_new(false, false, sizeof(double));
    Softener *softener = renderer_softener(bench->offline->renderer);
    softener_time(softener, on_limiter, (GArray *[]){watching, softening});
    Timing calm = time_words(bench, 1);
    double watch = percentile(watching, 0.5);
    bench->strobes = true;
    Timing strobed = time_words(bench, 1);
    bench->strobes = false;
    softener_time(softener, NULL, NULL);
    send_now(bench, command_new_number("/master/level", 1));

    cJSON *row = cJSON_AddObjectToObject(look, "flash_limiter");
    add_figure(row, "watching_copies", watch / calm.copy);
    add_figure(row, "watching_share_of_frame", watch / calm.mean);
    add_figure(row, "softening_copies", percentile(softening, 0.5) / strobed.copy);
}

static void print_look(const cJSON *look)
{
    printf("\n%-18s %12s %12s %10s %10s\n", look->string, "mean copies", "p99 copies", "mean ms",
           "copy ms");
    for (const cJSON *row = cJSON_GetObjectItem(look, "timings")->child; row; row = row->next)
        printf("  %-16s %12.2f %12.2f %10.2f %10.2f\n", row->string, figure_at(row, "mean_copies"),
               figure_at(row, "p99_copies"), figure_at(row, "mean_ms"), figure_at(row, "copy_ms"));
    printf("  twice the width and height costs %.2f times as much\n",
           figure_at(look, "double_size_ratio"));
    const cJSON *limiter = cJSON_GetObjectItem(look, "flash_limiter");
    printf("  the flash limiter takes %.2f copies (%.0f%% of a frame), and %.2f while it softens\n",
           figure_at(limiter, "watching_copies"),
           100 * figure_at(limiter, "watching_share_of_frame"),
           figure_at(limiter, "softening_copies"));
    printf("  %-16s %12s %12s %14s\n", "pass", "of frames", "copies a run", "copies a frame");
    for (const cJSON *row = cJSON_GetObjectItem(look, "passes")->child; row; row = row->next)
        printf("  %-16s %11.0f%% %12.3f %14.3f\n", row->string,
               100 * figure_at(row, "share_of_frames"), figure_at(row, "copies_a_run"),
               figure_at(row, "copies_a_frame"));
    fflush(stdout);
}

static bool bench_looks(Bench *bench, const Options *options, GError **error)
{
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    g_autofree char *size = g_strdup_printf("%dx%d", options->size.width, options->size.height);
    g_autoptr(cJSON) root = cJSON_CreateObject();
    cJSON_AddStringToObject(root, "renderer", renderer);
    cJSON_AddStringToObject(root, "size", size);
    cJSON *looks = cJSON_AddObjectToObject(root, "looks");
    if (!options->json)
        printf("%s on %s. A copy is one bilinear 1920x1080 pass.\n", size, renderer);

    const Param *choice = bench->offline->session->show->stage.look;
    bool only_one = options->look || options->operands[0];
    for (unsigned i = 0; i < choice->choices->len; i++) {
        const Library *library = &bench->offline->session->show->library;
        if (only_one ? (int)i != param_choice(choice)
                     : library_find(library, choice->choices->pdata[i])->look->is_on_demand)
            continue;
        cJSON *look = cJSON_AddObjectToObject(looks, choice->choices->pdata[i]);
        if (!bench_look(bench, look->string, look, error))
            return false;
        bench_limiter(bench, look);
        if (!options->json)
            print_look(look);
    }
    g_autofree char *text = json_print(root);
    if (options->json)
        fputs(text, stdout);
    return true;
}

ExitStatus run_bench(const Options *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Session) session = NULL;
    ExitStatus status = session_start(&session, options);
    if (status != EXIT_DONE)
        return status;
    g_autoptr(Offline) offline = offline_new(session, options->size, &error);
    if (!offline)
        return exit_with(EXIT_FAILED, error);

    Bench bench = {.offline = offline, .fps = options->fps};
    yardstick_init(&bench.yardstick);
    bool ok = bench_looks(&bench, options, &error);
    yardstick_clear(&bench.yardstick);
    return ok ? EXIT_DONE : exit_with(EXIT_FAILED, error);
}
