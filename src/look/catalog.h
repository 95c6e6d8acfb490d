// The looks in the shader folders, and which of them have changed on disk.
#pragma once

#include "look/look.h"

// With more shaders than this, those in ISF or Shadertoy's format are on demand.
enum { SMALL_CATALOG = 32 };

typedef struct {
    char *name, *path;
    int rank;     // its root's place: a look in an earlier root hides one of the same name
    Watch *watch; // NULL until it has been read from `path`
    Look *look;   // the last version that was accepted, or NULL
} Listing;

typedef struct {
    GStrv roots;
    Watch *watch;
    GPtrArray *reserved;
    GHashTable *by_name;
    GPtrArray *listings; // they are never removed, so a look outlives its files
} Catalog;

// `roots` are the user's folder and then the shipped one. Takes `reserved`, the names that an ISF
// file is not to be given.
Catalog *catalog_new(const char *const *roots, GPtrArray *reserved);
void catalog_free(Catalog *catalog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalog, catalog_free)

// Lists looks that have appeared.
void catalog_refresh(Catalog *catalog);
Listing *catalog_find(const Catalog *catalog, const char *name);

// Whether it is left alone until it is wanted. See Look.
bool catalog_is_on_demand(const Catalog *catalog, const Listing *listing);
bool listing_is_stale(const Listing *listing);
bool listing_is_gone(const Listing *listing);
// Reads the look as it is now, without accepting it.
Look *catalog_read(const Catalog *catalog, Listing *listing, GError **error);
void listing_accept(Listing *listing, Look *look);

// For a live show; see look/archive.h. As catalog_read, but a version that is set aside fails.
Look *catalog_read_live(const Catalog *catalog, Listing *listing, GError **error);
// The version that ran last, in this program or an earlier one; or NULL.
Look *catalog_recall(const Catalog *catalog, const Listing *listing);
// Call once the accepted version has been drawn.
void catalog_keep(const Catalog *catalog, const Listing *listing);
