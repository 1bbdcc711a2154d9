// The indexes give what the public searches give, also for lists that are out of order.
#include "map/lookup.h"
#include "support/support.h"

enum { GIDS = 200 };

static void add_tileset(tbk_map *map, uint64_t *random)
{
    tbk_tileset_ref *ref = tbk_element_create(map->document, TBK_ELEMENT_TILESET_REF);
    assert_true(tbk_list_append(map->document, &map->tilesets, ref));
    ref->first_gid = 1 + random_below(random, GIDS / 10) * 10;
    uint32_t first_id = random_below(random, 23);
    for (uint32_t i = random_below(random, 20); i > 0; i--) {
        tbk_tile *tile = tbk_element_create(map->document, TBK_ELEMENT_TILE);
        assert_true(tbk_list_append(map->document, &ref->embedded.tiles, tile));
        tile->id = (first_id + i * 7) % 23;
    }
}

static void it_finds_what_a_search_finds(void **state)
{
    (void)state;
    size_t tiles_found = 0;
    for (uint64_t seed = 1; seed <= 50; seed++) {
        uint64_t random = seed;
        tbk_map *map = tbk_map_create(NULL, 1, 1, 8, 8, NULL, NULL);
        assert_non_null(map);
        for (uint32_t i = random_below(&random, 8); i > 0; i--) {
            add_tileset(map, &random);
        }
        tbki_arena arena = tbki_arena_start(NULL);
        tbki_lookup lookup = tbki_lookup_start(map, &arena);
        for (uint32_t id = 0; id < GIDS; id++) {
            uint32_t gid = id | (id % 2 ? TBK_GID_FLAGS : 0);
            assert_ptr_equal(tbki_lookup_tileset(&lookup, gid), tbk_map_find_tileset(map, gid));
            assert_ptr_equal(tbki_lookup_tile(&lookup, gid), tbk_map_find_tile(map, gid));
            tiles_found += tbk_map_find_tile(map, gid) != NULL;
        }
        tbki_arena_free(&arena);
        tbk_map_free(map);
    }
    assert_true(tiles_found > 500);
}

static void it_sees_references_that_were_appended(void **state)
{
    (void)state;
    tbk_map *map = tbk_map_create("a.tmx", 1, 1, 8, 8, NULL, NULL);
    tbk_tileset *tileset = tbk_tileset_create("a.tsx", "a", 8, 8, NULL, NULL);
    assert_non_null(map);
    assert_non_null(tileset);
    tbki_arena arena = tbki_arena_start(NULL);
    tbki_lookup lookup = tbki_lookup_start(map, &arena);
    assert_null(tbki_lookup_reference(&lookup, tileset));
    const tbk_tileset_ref *first = tbk_map_add_tileset(map, tileset);
    assert_non_null(tbk_map_add_tileset(map, tileset));
    assert_ptr_equal(tbki_lookup_reference(&lookup, tileset), first);
    tbki_arena_free(&arena);
    tbk_map_free(map);
    tbk_document_free(tileset->document);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_finds_what_a_search_finds),
                                       cmocka_unit_test(it_sees_references_that_were_appended)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
