#include "look/catalog.h"

#include "base/path.h"
#include "look/archive.h"

#include <string.h>

static void listing_free(void *data)
{
    Listing *listing = data;
    g_free(listing->name);
    g_free(listing->path);
    g_clear_pointer(&listing->watch, watch_free);
    g_clear_pointer(&listing->look, look_unref);
    g_free(listing);
}

Catalog *catalog_new(const char *const *roots, GPtrArray *reserved)
{
    Catalog *catalog = g_new0(Catalog, 1);
    catalog->roots = g_strdupv((char **)roots);
    catalog->reserved = reserved;
    catalog->listings = g_ptr_array_new_with_free_func(listing_free);
    catalog->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    catalog_refresh(catalog);
    return catalog;
}

void catalog_free(Catalog *catalog)
{
    g_strfreev(catalog->roots);
    watch_free(catalog->watch);
    g_ptr_array_unref(catalog->reserved);
    g_hash_table_unref(catalog->by_name);
    g_ptr_array_unref(catalog->listings);
    g_free(catalog);
}

Listing *catalog_find(const Catalog *catalog, const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_hash_table_lookup(catalog->by_name, lower);
}

// An ISF file was named by someone else, so it hides nothing: Blur.fs becomes blur_2.
static char *free_name_for(const Catalog *catalog, const char *path)
{
    g_autofree char *plain = look_files_name(path);
    char *name = g_strdup(plain);
    for (int n = 2;; n++) {
        const Listing *same = catalog_find(catalog, name);
        if (same ? strcmp(same->path, path) == 0 || listing_is_gone(same)
                 : names_find(catalog->reserved, name) < 0)
            return name;
        g_free(name);
        name = g_strdup_printf("%s_%d", plain, n);
    }
}

static void list(Catalog *catalog, const char *path, int rank)
{
    g_autofree char *name =
        path_has_suffix(path, ".fs") ? free_name_for(catalog, path) : look_files_name(path);
    Listing *listing = catalog_find(catalog, name);
    if (!listing) {
        listing = g_new0(Listing, 1);
        listing->name = g_steal_pointer(&name);
        g_ptr_array_add(catalog->listings, listing);
        g_hash_table_insert(catalog->by_name, listing->name, listing);
    } else if (rank > listing->rank || (rank == listing->rank && !listing_is_gone(listing))) {
        return;
    }
    g_free(listing->path);
    listing->path = g_strdup(path);
    listing->rank = rank;
    g_clear_pointer(&listing->watch, watch_free);
}

void catalog_refresh(Catalog *catalog)
{
    if (catalog->watch && !watch_changed(catalog->watch))
        return;
    watch_renew(&catalog->watch);
    // The shipped looks first, so that their indexes are the same on every machine.
    for (int rank = (int)g_strv_length(catalog->roots) - 1; rank >= 0; rank--) {
        g_autoptr(GPtrArray) paths = look_files_list(catalog->roots[rank], catalog->watch);
        for (unsigned i = 0; i < paths->len; i++)
            list(catalog, paths->pdata[i], rank);
    }
}

bool catalog_is_on_demand(const Catalog *catalog, const Listing *listing)
{
    if (listing->look)
        return listing->look->is_on_demand;
    return catalog->listings->len > SMALL_CATALOG && path_has_suffix(listing->path, ".fs");
}

bool listing_is_stale(const Listing *listing)
{
    return !listing->watch || watch_changed(listing->watch);
}

bool listing_is_gone(const Listing *listing)
{
    return !g_file_test(listing->path, G_FILE_TEST_EXISTS);
}

// Tells a look that has just been loaded, if any, what only the catalog knows.
static Look *place(const Catalog *catalog, const Listing *listing, Look *look)
{
    if (!look)
        return NULL;
    g_free(look->name);
    look->name = g_strdup(listing->name);
    look->is_on_demand = look->dialect != DIALECT_OWN && catalog->listings->len > SMALL_CATALOG;
    return look;
}

Look *catalog_read(const Catalog *catalog, Listing *listing, GError **error)
{
    watch_renew(&listing->watch);
    watch_add(listing->watch, listing->path);
    Look *look =
        look_load(listing->path, (const char *const *)catalog->roots, listing->watch, error);
    if (look)
        look->is_shipped = listing->rank > 0;
    return place(catalog, listing, look);
}

void listing_accept(Listing *listing, Look *look)
{
    g_autoptr(Look) replaced = listing->look;
    listing->look = look_ref(look);
}

Look *catalog_read_live(const Catalog *catalog, Listing *listing, GError **error)
{
    g_autoptr(Look) look = catalog_read(catalog, listing, error);
    return look && archive_check(look, error) ? g_steal_pointer(&look) : NULL;
}

Look *catalog_recall(const Catalog *catalog, const Listing *listing)
{
    return place(catalog, listing,
                 archive_recall(listing->name, (const char *const *)catalog->roots));
}

void catalog_keep(const Catalog *catalog, const Listing *listing)
{
    if (listing->watch)
        archive_keep(listing->look, (const char *const *)catalog->roots, listing->watch);
}
