#include "review/diff.h"

#include "review/cells.h"
#include "review/words.h"

#include <string.h>

enum { LONGEST_VALUE = 400 };

typedef struct lister {
    tbki_versions *versions;
    tbki_arena *arena;
    tbki_comparison how;
    tbki_buffer changes;
    const tbki_match *layer, *object; // of the map, that the changes being listed concern
} lister;

// Cuts a long value before a character.
static const char *shortened(tbki_arena *arena, const char *value)
{
    size_t length = strnlen(value, LONGEST_VALUE);
    while (length > 0 && (value[length] & 0xC0) == 0x80) {
        length--;
    }
    return value[length] ? tbki_words(arena, "%.*s...", (int)length, value) : value;
}

static const char *summary_of(tbki_arena *arena, const tbk_change *change)
{
    const char *before = shortened(arena, change->before);
    const char *after = shortened(arena, change->after);
    const char *value = before[0] ? before : after;
    switch (change->kind) {
    case TBK_CHANGE_ADDED:
    case TBK_CHANGE_REMOVED:
        return tbki_words(arena, "%s%s%s", change->kind == TBK_CHANGE_ADDED ? "added" : "removed",
                          value[0] ? " " : "", value);
    case TBK_CHANGE_MOVED:
        return tbki_words(arena, "moved from %s to %s", before, after);
    case TBK_CHANGE_CELLS:
        if (change->region.cell_count > 1) {
            return tbki_words(arena, "%zu changed", change->region.cell_count);
        }
        return tbki_words(arena, "%s -> %s", before, after);
    default:
        return tbki_words(arena, "%s %s -> %s", change->field, before, after);
    }
}

static bool add(lister *list, tbk_change change)
{
    change.field = tbki_or_empty(change.field);
    change.before = tbki_or_empty(change.before);
    change.after = tbki_or_empty(change.after);
    change.text = tbki_words(list->arena, "%s: %s", change.place, summary_of(list->arena, &change));
    for (tbki_side side = 0; side < 2; side++) {
        const tbki_item *object = list->object ? list->object->in[side] : NULL;
        change.objects[side] = object ? (const tbk_object *)object->node : NULL;
        change.layers[side] = (const tbk_layer *)(object        ? object->parent->node
                                                  : list->layer ? tbki_node_in(list->layer, side)
                                                                : NULL);
    }
    return tbki_buffer_append(&list->changes, &change, sizeof change);
}

static const char *content_of(lister *list, tbki_side side, const tbki_item *item)
{
    bool is_too_long =
        !item->parent || (item->node->kind == TBK_ELEMENT_LAYER && !tbki_is_collision(item));
    bool is_tileset = item->node->kind == TBK_ELEMENT_TILESET_REF;
    return is_too_long || is_tileset ? "" : tbki_element_words(list->versions, side, item->node);
}

static bool add_difference(void *user, const tbki_difference *found)
{
    lister *list = user;
    const tbki_item *item = found->items[found->items[1] ? 1 : 0];
    tbk_change change = {found->kind, tbki_place_words(list->arena, item)};
    const char **values[] = {&change.before, &change.after};
    for (tbki_side side = 0; side < 2; side++) {
        const tbki_item *version = found->items[side];
        const tbki_extra *extra = found->extras[side];
        if (!version) {
            continue;
        }
        if (found->kind == TBK_CHANGE_MOVED) {
            *values[side] = tbki_position_words(list->arena, version);
        } else if (found->kind != TBK_CHANGE_FIELD) {
            *values[side] = content_of(list, side, version);
        } else if (found->field) {
            change.field = tbki_field_name(list->arena, found->field);
            *values[side] = tbki_value_words(list->versions, side, found->field, version->node);
        } else {
            change.field = extra ? tbki_extra_name(extra, version->node) : change.field;
            *values[side] = extra ? extra->text : "none";
        }
    }
    return add(list, change);
}

// Lists an element that came, went or moved. Returns whether it is in both versions.
static bool list_fate(lister *list, const tbki_match *match)
{
    const tbki_item *before = match->in[0];
    const tbki_item *after = match->in[1];
    if (!before || !after) {
        add_difference(list, &(tbki_difference){before ? TBK_CHANGE_REMOVED : TBK_CHANGE_ADDED,
                                                {before, after}});
    } else if (after->reordered || (after->parent && tbki_is_rehomed(after))) {
        add_difference(list, &(tbki_difference){TBK_CHANGE_MOVED, {before, after}});
    }
    return before && after;
}

static void list_tileset(lister *list, const tbki_match *match)
{
    const tbk_tileset_ref *a = (const tbk_tileset_ref *)tbki_node_in(match, 0);
    const tbk_tileset_ref *b = (const tbk_tileset_ref *)tbki_node_in(match, 1);
    if (!a || !b) {
        if (!((const tbk_tileset_ref *)match->newest->node)->implied) {
            list_fate(list, match);
        }
    } else if (!a->tileset || !b->tileset) {
        const tbki_field *source =
            tbki_field_at(TBK_ELEMENT_TILESET_REF, offsetof(tbk_tileset_ref, source));
        tbki_compare_field(&list->how, source, match->in[0], match->in[1]);
    } else if (a->tileset != b->tileset) {
        // Only their content counts, wherever each is stored.
        tbki_comparison how = list->how;
        tbk_tileset contents[] = {*a->tileset, *b->tileset};
        tbki_item items[] = {*match->in[0], *match->in[1]};
        for (size_t i = 0; i < 2; i++) {
            contents[i].node.kind = TBK_ELEMENT_TILESET;
            contents[i].export_settings = (tbk_export_settings){"", ""};
            items[i].node = &contents[i].node;
            how.paths[i] = contents[i].document->path;
        }
        tbki_compare(&how, &items[0], &items[1]);
    }
}

static void list_cells(lister *list, const tbki_match *match)
{
    tbki_versions *versions = list->versions;
    tbki_overlay overlay;
    tbki_overlay_start(&overlay, versions, match);
    for (const tbki_patch *patch = overlay.first; patch; patch = patch->next) {
        size_t count = tbki_patch_size(&overlay);
        for (size_t i = 0; i < count; i++) {
            if (patch->cells[0][i] != patch->cells[1][i]) {
                tbki_overlay_mark(&overlay, patch, i);
            }
        }
    }
    size_t count;
    const tbk_region *regions = tbki_overlay_regions(&overlay, &count);
    for (size_t i = 0; i < count; i++) {
        tbk_rect bounds = regions[i].bounds;
        tbk_change change = {TBK_CHANGE_CELLS, tbki_region_words(list->arena, match->in[1], bounds),
                             .region = regions[i]};
        if (regions[i].cell_count == 1) {
            change.before =
                tbki_gid_words(versions, 0, tbki_overlay_cell(&overlay, 0, bounds.x, bounds.y));
            change.after =
                tbki_gid_words(versions, 1, tbki_overlay_cell(&overlay, 1, bounds.x, bounds.y));
        }
        add(list, change);
    }
    tbki_overlay_free(&overlay);
}

static void list_map(lister *list)
{
    tbki_versions *versions = list->versions;
    if (versions->shifted) {
        tbk_rect frame = versions->frames[1];
        add(list, (tbk_change){TBK_CHANGE_MOVED, "map content", .before = "cell 0,0",
                               .after = tbki_words(list->arena, "cell %d,%d", -frame.x, -frame.y)});
        tbki_map_in(versions, 0)->infinite = true; // it may now have cells before the first
    }
    for (const tbki_match *match = versions->tilesets.matches; match; match = match->next) {
        list_tileset(list, match);
    }
    for (const tbki_match *match = versions->layers.matches; match; match = match->next) {
        list->layer = match;
        if (list_fate(list, match)) {
            tbki_compare(&list->how, match->in[0], match->in[1]);
            list_cells(list, match);
        }
    }
    list->layer = NULL;
    for (const tbki_match *match = versions->objects.matches; match; match = match->next) {
        list->object = match;
        if (list_fate(list, match)) {
            tbki_compare(&list->how, match->in[0], match->in[1]);
        }
    }
}

bool tbki_diff(tbki_versions *versions, tbk_diff *diff)
{
    const tbk_document *before = diff->documents[0] = versions->documents[0];
    const tbk_document *after = diff->documents[1] = versions->documents[1];
    lister list = {versions, &versions->arena, .changes = tbki_buffer_start(&versions->options)};
    if ((before || after) && list_fate(&list, &versions->root) && before && after) {
        list.how = (tbki_comparison){versions, {before->path, after->path}, add_difference, &list};
        tbki_compare(&list.how, &versions->roots[0], &versions->roots[1]);
        if (before->map) {
            list_map(&list);
        }
    }
    diff->count = list.changes.size / sizeof(tbk_change);
    diff->changes =
        tbki_arena_copy(&versions->arena, list.changes.data, diff->count, sizeof(tbk_change));
    bool ok = !list.changes.failed && !versions->arena.failed;
    tbki_buffer_free(&list.changes);
    return ok || tbki_fail_memory(versions->error);
}
