// GLSL as a list of words and signs that can be edited and put together again, on the same lines.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *text;
    const char *before; // the space and line ends that lead up to it, without comments
    const char *after;  // for an edit to add
    int line;
    int closer; // for an opening round bracket, the index of its partner; or 0
    bool in_directive;
} Token;

typedef struct {
    GArray *list; // of Token
    GStringChunk *texts;
} Tokens;

Tokens tokens_split(const char *glsl);
void tokens_clear(Tokens *tokens);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tokens, tokens_clear)
void tokens_append_to(const Tokens *tokens, GString *glsl);

// "" beyond either end.
const char *tokens_text(const Tokens *tokens, int index);
bool tokens_match(const Tokens *tokens, int index, const char *text);
// The line of the first such token, or 0.
int tokens_find_line(const Tokens *tokens, const char *text);
// A new text that lives as long as the list.
const char *tokens_join(Tokens *tokens, const char *first, const char *second);

static inline Token *tokens_at(const Tokens *tokens, int index)
{
    return &g_array_index(tokens->list, Token, index);
}

static inline int tokens_count(const Tokens *tokens)
{
    return (int)tokens->list->len;
}

static inline bool is_identifier(const char *text)
{
    return g_ascii_isalpha(*text) || *text == '_';
}
