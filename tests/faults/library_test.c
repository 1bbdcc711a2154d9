// Fails each allocation of the calls that no command makes. The result must be an error that says
// so, or else just what it is with enough memory. Nothing may leak.
#include "support/budget.h"
#include "support/documents.h"

#include "base/writer.h"

// Describes its result to `sink`.
typedef bool job_fn(const tbk_options *options, tbk_sink sink, tbk_error *error);

static void fail_in_turn(job_fn *job)
{
    tbk_error error;
    tbki_buffer whole = {0};
    assert_ok(job(NULL, tbki_buffer_sink(&whole), &error), error);
    bool has_failed = true;
    for (size_t failing = 0; has_failed; failing++) {
        budget memory = {failing};
        error.kind = TBK_ERROR_NONE;
        tbki_buffer made = {0};
        tbk_options options = {.allocator = budget_allocator(&memory)};
        if (job(&options, tbki_buffer_sink(&made), &error)) {
            assert_int_equal(made.size, whole.size);
            assert_memory_equal(made.data, whole.data, whole.size);
        } else {
            assert_ok(error.kind == TBK_ERROR_MEMORY, error);
        }
        assert_int_equal(memory.live, 0);
        tbki_buffer_free(&made);
        has_failed = memory.count > failing;
    }
    tbki_buffer_free(&whole);
}

static const char *const level =
    "<map width='2' height='2' tilewidth='4' tileheight='4' infinite='1'>"
    "<tileset firstgid='1' tilewidth='4' tileheight='4'><image source='tiles.png'/>"
    "<tile id='1'><objectgroup><object width='4' height='4'/></objectgroup></tile></tileset>"
    "<tileset firstgid='5'><tile id='0' type='lamp'><image source='tiles.png'/>"
    "<properties><property name='lit' value='yes'/></properties></tile></tileset>"
    "<layer><data encoding='csv'><chunk width='3' height='1'>1,1,2</chunk></data></layer>"
    "<objectgroup name='solid'><object template='lamp.tx' x='8' y='12'/></objectgroup></map>";

static int write_files(void **state)
{
    (void)state;
    tbk_bytes picture = read_bytes(source_path("tests/cases/12-doctype/tiles.png"));
    write_bytes("tiles.png", picture.data, picture.size);
    write_text("level.tmx", level);
    write_text("lamp.tsx", "<tileset><tile id='0' type='lamp'><image source='tiles.png'/>"
                           "<properties><property name='lit'/></properties></tile></tileset>");
    write_text("lamp.tx", "<template><tileset firstgid='1' source='lamp.tsx'/><object gid='1'>"
                          "<properties><property name='hue'/></properties></object></template>");
    return 0;
}

static bool preview(const tbk_options *options, tbk_sink sink, tbk_error *error)
{
    tbk_map *map = tbk_map_load(scratch_path("level.tmx"), options, error);
    tbk_padded_scene *padded = map ? tbk_padded_scene_create(map, options, error) : NULL;
    tbk_solids *solids = padded ? tbk_solids_create(padded->scene, NULL, options, error) : NULL;
    tbk_walker walker = {{8.5, 0.5, 3, 3}};
    bool ok = solids && tbk_walker_place(&walker, solids, error) &&
              tbk_walker_move(&walker, solids, (tbk_point){20, 20}, error) &&
              sink.write(sink.user, &walker.box, sizeof walker.box, error);
    for (size_t i = 0; ok && i < padded->page_count; i++) {
        const tbk_image *page = padded->pages[i];
        tbk_rgba corner = tbk_image_pixel(page, page->width - 1, page->height - 1);
        ok = sink.write(sink.user, &corner, sizeof corner, error);
    }
    tbk_solids_free(solids);
    tbk_padded_scene_free(padded);
    tbk_map_free(map);
    return ok;
}

// These calls give no error. It is saving that has to refuse the map afterwards.
static void furnish(tbk_map *map, const tbk_tileset *tiles)
{
    tbk_map_add_tileset(map, tiles);
    tbk_layer *cells = tbk_map_add_cells(map, "cells", (uint32_t[]){1, 2, 3, 4});
    if (cells) {
        tbk_map_set_cell(map, cells, -20, 7, 3);
    }
    tbk_layer *things = tbk_map_add_layer(map, NULL, TBK_LAYER_OBJECTS, "things");
    if (things) {
        tbk_map_add_object(map, things, "door", 1, 2);
    }
    tbk_property_put_string(map->document, &map->properties, "a", "text");
    tbk_property_put_int(map->document, &map->properties, "b", 1);
    tbk_property_put_float(map->document, &map->properties, "c", 0.5);
    tbk_property_put_bool(map->document, &map->properties, "d", true);
}

static bool edit(const tbk_options *options, tbk_sink sink, tbk_error *error)
{
    tbk_tileset *tiles = tbk_tileset_load(scratch_path("lamp.tsx"), options, error);
    tbk_map *map = tiles ? tbk_map_load(scratch_path("level.tmx"), options, error) : NULL;
    if (map) {
        furnish(map, tiles);
    }
    bool ok = map && tbk_map_resolve_types(map, NULL, error) &&
              tbk_map_detach_templates(map, error) && tbk_map_make_finite(map, error) &&
              tbk_document_write(map->document, NULL, sink, NULL, options, error);
    tbk_map_free(map);
    tbk_document_free(tiles ? tiles->document : NULL);
    return ok;
}

static bool compare(const tbk_options *options, tbk_sink sink, tbk_error *error)
{
    tbk_document *before = parse_text(level, NULL), *after = parse_text(level, NULL);
    after->map->layers.items[0]->chunks.items[0]->cells[1] = 3;
    tbk_diff *diff = tbk_diff_documents(before, after, options, error);
    if (diff) {
        assert_int_equal(diff->count, 1);
        assert_int_equal(diff->changes[0].kind, TBK_CHANGE_CELLS);
    }
    bool ok = diff && tbk_diff_write_json(diff, sink, error);
    tbk_diff_free(diff);
    tbk_document_free(before);
    tbk_document_free(after);
    return ok;
}

static void previewing(void **state)
{
    (void)state;
    fail_in_turn(preview);
}

static void editing(void **state)
{
    (void)state;
    fail_in_turn(edit);
}

static void comparing(void **state)
{
    (void)state;
    fail_in_turn(compare);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(previewing), cmocka_unit_test(editing),
                                       cmocka_unit_test(comparing)};
    return cmocka_run_group_tests(tests, write_files, NULL);
}
