#include "text/wrap.h"

#include <math.h>

// How much larger the letters must get to pay for another line. One line reads best by far, so
// giving it up costs the most.
static const float GAIN_FOR_SECOND_LINE = 1.4f;
static const float GAIN_FOR_FURTHER_LINE = 1.08f;

// A run of characters that stays together, without the spaces after it.
typedef struct {
    Range range;
    float left, right; // along the unbroken phrase, in ems
    bool ends_paragraph;
} Piece;

// The best way to set the first so many pieces in so many lines.
typedef struct {
    float squares; // the sum of the squared widths, which is least when the lines are even
    float widest;
    int last_line; // its first piece
} Setting;

GArray *wrap_at_newlines(const Phrase *phrase)
{
    GArray *lines = g_array_new(false, false, sizeof(Range));
    for (Range line = {0}; line.end <= phrase->length; line.end++) {
        if (line.end < phrase->length && phrase->chars[line.end] != '\n')
            continue;
        g_array_append_val(lines, line);
        line.start = line.end + 1;
    }
    return lines;
}

static GArray *split_into_pieces(const Phrase *phrase, const float *advances)
{
    GArray *pieces = g_array_new(false, false, sizeof(Piece));
    Piece piece = {0};
    float pen = 0;
    for (int i = 0; i < phrase->length; i++) {
        pen += advances[i];
        if (!g_unichar_isspace(phrase->chars[i])) {
            piece.range.end = i + 1;
            piece.right = pen;
        }
        piece.ends_paragraph = phrase->chars[i] == '\n' || i + 1 == phrase->length;
        if (piece.ends_paragraph || phrase_can_wrap(phrase, i + 1)) {
            g_array_append_val(pieces, piece);
            piece = (Piece){.range = {i + 1, i + 1}, .left = pen, .right = pen};
        }
    }
    return pieces;
}

// From the settings of each number of pieces in some number of lines, those with one line more.
static Setting *add_line(const Setting *fewer, const Piece *pieces, int count)
{
    Setting *more = g_new(Setting, count + 1);
    for (int end = 0; end <= count; end++) {
        more[end] = (Setting){.squares = INFINITY, .widest = INFINITY};
        for (int first = end - 1; first >= 0; first--) {
            float width = pieces[end - 1].right - pieces[first].left;
            float squares = fewer[first].squares + width * width;
            if (squares < more[end].squares)
                more[end] = (Setting){squares, fmaxf(fewer[first].widest, width), first};
            if (first > 0 && pieces[first - 1].ends_paragraph)
                break;
        }
    }
    return more;
}

static Setting *no_lines(int count)
{
    Setting *settings = g_new0(Setting, count + 1);
    for (int end = 1; end <= count; end++)
        settings[end].squares = INFINITY;
    return settings;
}

// Fills `settings`, which is indexed by the number of lines, until more lines cannot help.
static int choose_line_count(GPtrArray *settings, const Piece *pieces, int count, Room room)
{
    int best = 0;
    float em_to_beat = 0;
    g_ptr_array_add(settings, no_lines(count));
    for (int lines = 1; lines <= count; lines++) {
        float tallest_em = fminf(room.em, room.height / (1 + (lines - 1) * room.leading));
        if (best && tallest_em <= em_to_beat)
            break;
        Setting *row = add_line(settings->pdata[lines - 1], pieces, count);
        g_ptr_array_add(settings, row);
        if (isinf(row[count].squares)) // fewer lines than paragraphs
            continue;
        float em = fminf(tallest_em, room.width / row[count].widest);
        if (!best || em > em_to_beat) {
            best = lines;
            em_to_beat = em * (lines == 1 ? GAIN_FOR_SECOND_LINE : GAIN_FOR_FURTHER_LINE);
        }
    }
    return best;
}

GArray *wrap_to_fit(const Phrase *phrase, const float *advances, Room room)
{
    g_autoptr(GArray) piece_array = split_into_pieces(phrase, advances);
    g_autoptr(GPtrArray) settings = g_ptr_array_new_with_free_func(g_free);
    const Piece *pieces = (const Piece *)(void *)piece_array->data;
    int end = (int)piece_array->len;

    GArray *lines = g_array_new(false, false, sizeof(Range));
    for (int left = choose_line_count(settings, pieces, end, room); left > 0; left--) {
        const Setting *row = settings->pdata[left];
        int first = row[end].last_line;
        Range line = {pieces[first].range.start, pieces[end - 1].range.end};
        g_array_prepend_val(lines, line);
        end = first;
    }
    return lines;
}
