// What Phaser 3's reader of Tiled maps refuses, passes over or gets wrong.
#include "base/number.h"
#include "review/check.h"

static void refuse(tbki_checker *checker, const tbki_item *item, const char *what)
{
    tbki_add_problem(checker, item, TBKI_ERROR, "phaser", what);
}

static void check_names(tbki_checker *checker, const tbki_item *root, const tbk_map *map)
{
    tbki_table names = {.arena = checker->arena};
    for (size_t i = 0; i < map->tilesets.count; i++) {
        tbk_tileset_ref *ref = map->tilesets.items[i];
        bool is_sheet = ref->tileset && tbk_image_ref_is_set(&ref->tileset->image);
        tbki_entry *name = is_sheet ? tbki_table_put_text(&names, ref->tileset->name) : NULL;
        if (name && name->number++) {
            refuse(checker, &(tbki_item){&ref->node, root, i},
                   "Phaser finds tilesets by name, and another has this one");
        }
    }
}

static void check_map(tbki_checker *checker, const tbki_item *item)
{
    const tbk_map *map = (const tbk_map *)item->node;
    double version = 0;
    tbki_scan_real(map->version, &version);
    if (checker->document->syntax != TBK_SYNTAX_JSON) {
        refuse(checker, item, "Phaser reads only JSON; use `tilebake convert --for phaser`");
    } else if (version <= 1) {
        refuse(checker, item, "Phaser reads tiles' data only if \"version\" is greater than 1");
    }
    if (map->orientation == TBK_OBLIQUE) {
        refuse(checker, item, "Phaser has no oblique maps");
    }
    check_names(checker, item, map);
}

static void check_image(tbki_checker *checker, const tbki_item *item, const tbk_image_ref *image)
{
    if (image->data.size > 0) {
        refuse(checker, item, "Phaser cannot load an embedded image");
    }
    if (image->transparent.set) {
        refuse(checker, item, "Phaser ignores the image's transparent colour");
    }
}

static void check_tileset(tbki_checker *checker, const tbki_item *item)
{
    const tbk_tileset_ref *ref = (const tbk_tileset_ref *)item->node;
    const tbk_tileset *tileset = &ref->embedded;
    if (ref->source[0]) {
        refuse(checker, item, "Phaser loads only embedded tilesets");
        return;
    }
    check_image(checker, item, &tileset->image);
    const tbki_image_size *size =
        tbk_image_ref_is_set(&tileset->image)
            ? tbki_real_size(checker, &tileset->image, checker->document, NULL)
            : NULL;
    if (!size || tileset->margin <= 0) {
        return;
    }
    tbki_sheet tiled = tbki_sheet_of(tileset, *size);
    tbki_sheet phaser = tbki_sheet_of(
        tileset, (tbki_image_size){size->width - tileset->margin, size->height - tileset->margin});
    if (phaser.count != tiled.count) {
        refuse(checker, item,
               tbki_words(checker->arena,
                          "Phaser expects the margin on every side, and finds %d tiles in %d "
                          "columns, not %d in %d",
                          phaser.count, phaser.columns, tiled.count, tiled.columns));
    }
}

static void check_tile(tbki_checker *checker, const tbki_item *item)
{
    const tbk_tile *tile = (const tbk_tile *)item->node;
    tbk_rect part = tile->image_rect;
    check_image(checker, item, &tile->image);
    if (part.x || part.y || (part.width && part.width != tile->image.width) ||
        (part.height && part.height != tile->image.height)) {
        refuse(checker, item, "Phaser shows a tile's whole image, and not a part of it");
    }
}

static void check_layer(tbki_checker *checker, const tbki_item *item)
{
    static const char *const needed[] = {"x", "y", "opacity", "visible", "startx", "starty"};
    const tbk_layer *layer = (const tbk_layer *)item->node;
    if (layer->encoding > TBK_ENCODING_BASE64) {
        refuse(checker, item, "Phaser cannot read compressed layers");
    }
    if (layer->blend_mode != TBK_BLEND_NORMAL) {
        refuse(checker, item, "Phaser ignores its blend mode");
    }
    check_image(checker, item, &layer->image);
    if (checker->document->syntax != TBK_SYNTAX_JSON || layer->kind != TBK_LAYER_TILES) {
        return;
    }
    for (size_t i = 0; i < (layer->cells ? 4 : TBKI_COUNT(needed)); i++) {
        if (!tbk_element_states(item->node, needed[i])) {
            refuse(checker, item, tbki_words(checker->arena, "Phaser needs its \"%s\"", needed[i]));
        }
    }
}

static void check_object(tbki_checker *checker, const tbki_item *item)
{
    const tbk_object *object = (const tbk_object *)item->node;
    if (object->template_source[0]) {
        refuse(checker, item, "Phaser ignores templates");
    }
    if (object->gid & TBK_ROTATE_HEX_120) {
        refuse(checker, item, TBKI_PHASER_TURN);
    }
}

void tbki_check_for_phaser(tbki_checker *checker, const tbki_item *item)
{
    static void (*const checks[TBKI_ELEMENT_KINDS])(tbki_checker *, const tbki_item *) = {
        [TBK_ELEMENT_MAP] = check_map,
        [TBK_ELEMENT_TILESET_REF] = check_tileset,
        [TBK_ELEMENT_TILE] = check_tile,
        [TBK_ELEMENT_LAYER] = check_layer,
        [TBK_ELEMENT_OBJECT] = check_object};
    const tbk_node *node = item->node;
    if (checks[node->kind]) {
        checks[node->kind](checker, item);
    }
    if ((node->kind == TBK_ELEMENT_OBJECT || node->kind == TBK_ELEMENT_TILE) &&
        tbk_element_states(node, "class") && tbki_class_of(node)[0]) {
        refuse(checker, item, "Phaser reads \"type\", and not \"class\"");
    }
}
