#include "look/foreign/tokens.h"

#include <string.h>

typedef struct {
    const char *at;
    int line;
    bool in_directive;
    GString *gap;
} Scan;

static bool starts(const char *text, const char two[static 2])
{
    return text[0] == two[0] && text[1] == two[1];
}

// A directive goes on after a comment of several lines, so those lines are made up for later.
static void skip_comment(Scan *scan)
{
    const char *close = starts(scan->at, "//") ? NULL : strstr(scan->at + 2, "*/");
    const char *end =
        close ? close + 2 : scan->at + strcspn(scan->at, scan->at[1] == '/' ? "\n" : "");
    for (; scan->at < end; scan->at++)
        scan->line += *scan->at == '\n';
}

// Anything but ASCII counts as a space, as with the no-break ones in code pasted from a page.
static void skip_gap(Scan *scan, int *lines_written)
{
    const char *start = scan->at;
    g_string_truncate(scan->gap, 0);
    while (*scan->at) {
        if (starts(scan->at, "//") || starts(scan->at, "/*")) {
            skip_comment(scan);
        } else if (starts(scan->at, "\\\n")) {
            scan->at += 2;
            scan->line++;
        } else if (!g_ascii_isgraph(*scan->at)) {
            scan->in_directive &= *scan->at != '\n';
            scan->line += *scan->at++ == '\n';
        } else {
            break;
        }
    }
    for (; !scan->in_directive && *lines_written < scan->line; ++*lines_written)
        g_string_append_c(scan->gap, '\n');
    if (scan->at > start)
        g_string_append_c(scan->gap, ' ');
}

static void pair_brackets(const Tokens *tokens)
{
    g_auto(GQueue) open = G_QUEUE_INIT;
    for (int i = 0; i < tokens_count(tokens); i++) {
        Token *token = tokens_at(tokens, i);
        if (*token->text == '(')
            g_queue_push_tail(&open, token);
        else if (*token->text == ')' && open.length > 0)
            ((Token *)g_queue_pop_tail(&open))->closer = i;
    }
}

Tokens tokens_split(const char *glsl)
{
    Tokens tokens = {g_array_new(false, false, sizeof(Token)), g_string_chunk_new(4096)};
    g_autoptr(GString) gap = g_string_new(NULL);
    Scan scan = {.at = glsl, .line = 1, .gap = gap};
    int lines_written = 1;
    for (skip_gap(&scan, &lines_written); *scan.at; skip_gap(&scan, &lines_written)) {
        size_t length = 0;
        while (g_ascii_isalnum(scan.at[length]) || scan.at[length] == '_')
            length++;
        length = MAX(length, 1);
        scan.in_directive |= *scan.at == '#';
        Token token = {g_string_chunk_insert_len(tokens.texts, scan.at, (gssize)length),
                       g_string_chunk_insert_const(tokens.texts, gap->str),
                       "",
                       scan.line,
                       0,
                       scan.in_directive};
        g_array_append_val(tokens.list, token);
        scan.at += length;
    }
    pair_brackets(&tokens);
    return tokens;
}

void tokens_clear(Tokens *tokens)
{
    g_array_unref(tokens->list);
    g_string_chunk_free(tokens->texts);
}

void tokens_append_to(const Tokens *tokens, GString *glsl)
{
    for (int i = 0; i < tokens_count(tokens); i++) {
        g_string_append(glsl, tokens_at(tokens, i)->before);
        g_string_append(glsl, tokens_at(tokens, i)->text);
        g_string_append(glsl, tokens_at(tokens, i)->after);
    }
    g_string_append_c(glsl, '\n');
}

const char *tokens_text(const Tokens *tokens, int index)
{
    return index >= 0 && index < tokens_count(tokens) ? tokens_at(tokens, index)->text : "";
}

bool tokens_match(const Tokens *tokens, int index, const char *text)
{
    return strcmp(tokens_text(tokens, index), text) == 0;
}

int tokens_find_line(const Tokens *tokens, const char *text)
{
    for (int i = 0; i < tokens_count(tokens); i++) {
        if (tokens_match(tokens, i, text))
            return tokens_at(tokens, i)->line;
    }
    return 0;
}

const char *tokens_join(Tokens *tokens, const char *first, const char *second)
{
    g_autofree char *both = g_strconcat(first, second, NULL);
    return g_string_chunk_insert(tokens->texts, both);
}
