#include "look/catalog.h"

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

Catalog *catalog_new(const char *const *roots)
{
    Catalog *catalog = g_new0(Catalog, 1);
    catalog->roots = g_strdupv((char **)roots);
    catalog->listings = g_ptr_array_new_with_free_func(listing_free);
    catalog_refresh(catalog);
    return catalog;
}

void catalog_free(Catalog *catalog)
{
    g_strfreev(catalog->roots);
    watch_free(catalog->watch);
    g_ptr_array_unref(catalog->listings);
    g_free(catalog);
}

Listing *catalog_find(const Catalog *catalog, const char *name)
{
    for (unsigned i = 0; i < catalog->listings->len; i++) {
        Listing *listing = catalog->listings->pdata[i];
        if (g_ascii_strcasecmp(listing->name, name) == 0)
            return listing;
    }
    return NULL;
}

static void list(Catalog *catalog, const char *path, int rank)
{
    g_autofree char *name = look_files_name(path);
    Listing *listing = catalog_find(catalog, name);
    if (!listing) {
        listing = g_new0(Listing, 1);
        listing->name = g_steal_pointer(&name);
        g_ptr_array_add(catalog->listings, listing);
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

bool listing_is_stale(const Listing *listing)
{
    return !listing->watch || watch_changed(listing->watch);
}

bool listing_is_gone(const Listing *listing)
{
    return !g_file_test(listing->path, G_FILE_TEST_EXISTS);
}

Look *catalog_read(const Catalog *catalog, Listing *listing, GError **error)
{
    watch_renew(&listing->watch);
    watch_add(listing->watch, listing->path);
    return look_load(listing->path, (const char *const *)catalog->roots, listing->watch, error);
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
    return archive_recall(listing->name, (const char *const *)catalog->roots);
}

void catalog_keep(const Catalog *catalog, const Listing *listing)
{
    if (listing->watch)
        archive_keep(listing->look, (const char *const *)catalog->roots, listing->watch);
}
