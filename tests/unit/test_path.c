#include "base/path.h"
#include "look/catalog.h"
#include "unit.h"

TEST(a_folder_holds_only_what_is_below_it)
{
    assert_true(path_is_inside("/show/patches/a/b.json", "/show/patches"));
    assert_true(path_is_inside("patches/b.json", "./patches/"));
    assert_false(path_is_inside("/show/patches-old/b.json", "/show/patches"));
    assert_false(path_is_inside("/show/patches/../b.json", "/show/patches"));
}

static bool is_blur_shipped(const char *own, const char *shipped)
{
    g_autoptr(Catalog) catalog = catalog_new((const char *[]){own, shipped, NULL}, names_new());
    g_autoptr(Look) look = catalog_read(catalog, catalog_find(catalog, "blur"), NULL);
    return look->is_shipped;
}

TEST(a_look_is_shipped_wherever_the_program_is_installed)
{
    assert_true(is_blur_shipped("none", HALATION_DATA_DIR "/docs/../shaders"));
    assert_false(is_blur_shipped(HALATION_DATA_DIR "/shaders", "none"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_holds_only_what_is_below_it),
        cmocka_unit_test(a_look_is_shipped_wherever_the_program_is_installed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
