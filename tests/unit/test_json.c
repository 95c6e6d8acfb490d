// The JSON reader, on generated documents and on damaged ones.
#include "unit.h"

#include "base/json_tree.h"

// One document, written twice: strictly, and as loosely as a person may.
typedef struct {
    GRand *rand;
    GString *strict, *loose;
} Writer;

static void put(Writer *writer, const char *token)
{
    static const char *const GAPS[] = {"", "", " ", "\n", "\t", "/* \"é, */", "// ] \"\n", "/**/"};
    g_string_append(writer->strict, token);
    g_string_append_printf(writer->loose, "%s%s", PICK(writer->rand, GAPS), token);
}

static void put_value(Writer *writer, int depth)
{
    static const char *const SCALARS[] = {"0",    "-1.5e3", "true",         "null",
                                          "\"\"", "\"三\"", "\"// /* ,]\"", "\"\\\"\\u00e9\\\\\""};
    if (depth == 0 || g_rand_int_range(writer->rand, 0, 4) == 0) {
        put(writer, PICK(writer->rand, SCALARS));
        return;
    }
    bool is_object = g_rand_boolean(writer->rand);
    int count = g_rand_int_range(writer->rand, 0, 4);
    put(writer, is_object ? "{" : "[");
    for (int i = 0; i < count; i++) {
        g_autofree char *key = g_strdup_printf("\"key %d\":", i);
        put(writer, i > 0 ? "," : "");
        put(writer, is_object ? key : "");
        put_value(writer, depth - 1);
    }
    if (count > 0 && g_rand_boolean(writer->rand))
        g_string_append_c(writer->loose, ',');
    put(writer, is_object ? "}" : "]");
}

TEST(comments_and_trailing_commas_change_nothing)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (int i = 0; i < 2000; i++) {
        g_autoptr(GString) strict = g_string_new(NULL);
        g_autoptr(GString) loose = g_string_new(NULL);
        put_value(&(Writer){rand, strict, loose}, 4);
        g_autoptr(cJSON) expected = cJSON_Parse(strict->str);
        g_autoptr(Json) json = json_parse(loose->str, "x", 1, NULL);
        if (!json || !cJSON_Compare(json->root, expected, true))
            fail_msg("misread: %s", loose->str);

        g_autofree char *printed = json_print(expected);
        g_autoptr(cJSON) again = cJSON_Parse(printed);
        assert_true(cJSON_Compare(again, expected, true));
    }
}

TEST(invisible_spaces_between_values_are_spaces)
{
    g_autoptr(Json) json =
        json_parse("{\u00a0\"a\":\u200b1\u00a0,\v\"b\":\ufeff\"\u00a0\"\u3000}", "x", 1, NULL);
    assert_non_null(json);
    assert_int_equal(cJSON_GetObjectItem(json->root, "a")->valueint, 1);
    assert_string_equal(cJSON_GetObjectItem(json->root, "b")->valuestring, "\u00a0");
}

TEST(damaged_text_is_read_or_refused_with_a_place_inside_it)
{
    static const char DAMAGE[] = "\"\\/*,:[]{}u0e-\n \x01";
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    g_autoptr(GRegex) located = g_regex_new("^x:(\\d+):[1-9]\\d*: .", G_REGEX_RAW, 0, NULL);
    for (int i = 0; i < 10000; i++) {
        g_autoptr(GString) strict = g_string_new(NULL);
        g_autoptr(GString) text = g_string_new(NULL);
        put_value(&(Writer){rand, strict, text}, 3);
        for (int hits = g_rand_int_range(rand, 1, 4); hits > 0; hits--)
            text->str[g_rand_int_range(rand, 0, (int)text->len)] = PICK(rand, DAMAGE);

        g_autoptr(GError) error = NULL;
        g_autoptr(Json) json = json_parse(text->str, "x", 1, &error);
        assert_true(!json != !error);
        if (!error)
            continue;
        g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
        assert_true(g_regex_match(located, error->message, 0, NULL));
        assert_in_range(g_ascii_strtoull(error->message + 2, NULL, 10), 1,
                        MAX(g_strv_length(lines), 1));
    }
}

TEST(errors_give_line_column_and_cause)
{
    static const char *const CASES[][2] = {
        {"{\"é\": wow}", "x:1:7: wow is not a JSON value"},
        {"{“a”: 1}", "x:1:2: “a” is not a JSON value"},
        {"/* ééé */ [1:2]", "x:1:13: not valid JSON"},
        {"[\n \"open]", "x:2:2: this text has no closing quote"},
        {"[\"C:\\users\"]", "x:1:5: write a backslash"},
        {"[\"a\\u0000\"]", "x:1:4: text cannot hold"},
        {"{} /* open", "x:1:4: this comment is never closed"},
        {"{} 1", "x:1:4: not valid JSON"},
        {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "x:1:33: nested deeper"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(json_parse(CASES[i][0], "x", 1, &error));
        assert_contains(error->message, CASES[i][1]);
    }
}

static void assert_tree(const cJSON *tree, const char *expected)
{
    char text[200];
    assert_true(cJSON_PrintPreallocated((cJSON *)tree, text, sizeof text, false));
    assert_string_equal(g_strdelimit(text, "\"", '\''), expected);
}

TEST(trees_are_edited_at_every_depth)
{
    g_autoptr(cJSON) tree = cJSON_CreateObject();
    json_tree_put(tree, "", "word", cJSON_CreateNumber(1));
    json_tree_put(tree, "/word", "cue", cJSON_CreateNumber(2));
    json_tree_put(tree, "/a/b", "c", cJSON_CreateNumber(3));
    json_tree_put(tree, "/a/b", "C", cJSON_CreateNumber(4));
    assert_tree(tree, "{'word':1,'word/cue':2,'a':{'b':{'c':3}}}");

    g_autoptr(cJSON) other = cJSON_Parse("{\"word\": 5, \"A\": {\"b\": {\"c\": 6, \"d\": 7}}}");
    json_tree_fill(tree, other);
    assert_tree(tree, "{'word':1,'word/cue':2,'a':{'b':{'c':3,'d':7}}}");
    json_tree_subtract(tree, other);
    assert_tree(tree, "{'word/cue':2}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(comments_and_trailing_commas_change_nothing),
        cmocka_unit_test(invisible_spaces_between_values_are_spaces),
        cmocka_unit_test(damaged_text_is_read_or_refused_with_a_place_inside_it),
        cmocka_unit_test(errors_give_line_column_and_cause),
        cmocka_unit_test(trees_are_edited_at_every_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
