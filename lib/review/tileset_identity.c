// Recognises a map's tileset after it was renumbered, converted, embedded or renamed.
#include "base/path.h"
#include "base/table.h"
#include "review/identity.h"

enum {
    BY_FILE,
    BY_NAME_AND_IMAGE,
    BY_WRITTEN_PATH,
    BY_EMBEDDED_NAME,
    BY_NAME, // from here on, it must also be used in the same places
    BY_FIRST_GID,
    PASSES
};

static const char *first_image(tbki_arena *arena, const tbk_tileset *tileset)
{
    const char *source = tileset->image.source;
    if (!source[0] && tileset->tiles.count > 0) {
        source = tileset->tiles.items[0]->image.source;
    }
    return source[0] ? tbki_path_absolute(arena,
                                          tbki_path_resolve(arena, tileset->document->path, source))
                     : "";
}

static uint64_t key_of_source(tbki_arena *arena, const tbk_tileset_ref *ref, int pass)
{
    const char *referrer = pass == BY_FILE ? ref->embedded.document->path : "";
    const char *path = tbki_path_resolve(arena, referrer, ref->source);
    return tbki_key_text(0, pass == BY_FILE ? tbki_path_absolute(arena, path)
                                            : tbki_path_with_extension(arena, path, ""));
}

static uint64_t key(tbki_arena *arena, const tbki_item *item, int pass)
{
    const tbk_tileset_ref *ref = (const tbk_tileset_ref *)item->node;
    uint64_t name = ref->tileset ? tbki_key_text(0, ref->tileset->name) : 0;
    switch (pass) {
    case BY_FILE:
    case BY_WRITTEN_PATH:
        return ref->source[0] ? key_of_source(arena, ref, pass) : 0;
    case BY_NAME_AND_IMAGE:
        return name ? tbki_key_text(name, first_image(arena, ref->tileset)) : 0;
    case BY_EMBEDDED_NAME:
        return ref->source[0] ? 0 : name;
    case BY_NAME:
        return name;
    default:
        return ref->first_gid;
    }
}

enum { SAMPLES = 256 };

// Some uses of a tileset in one version, to be looked for in the other.
typedef struct survey {
    tbki_table uses;
    uint32_t first_gid, end_gid;
    bool looking;
    size_t found;
} survey;

static bool note_uses(void *user, uint32_t *gids, size_t count, tbk_node *owner)
{
    survey *poll = user;
    for (size_t i = 0; i < count && (poll->looking || poll->uses.count < SAMPLES); i++) {
        uint32_t gid = gids[i] & ~TBK_GID_FLAGS;
        if (gid < poll->first_gid || gid >= poll->end_gid) {
            continue;
        }
        double use[] = {gid - poll->first_gid, 0, 0};
        if (owner->kind == TBK_ELEMENT_OBJECT) {
            use[1] = ((tbk_object *)owner)->x;
            use[2] = ((tbk_object *)owner)->y;
        } else {
            size_t width = (size_t)tbki_cells_of(owner).width;
            size_t row = i / width;
            const tbk_chunk *chunk = owner->kind == TBK_ELEMENT_CHUNK ? (tbk_chunk *)owner : NULL;
            use[1] = (double)(i % width) + (chunk ? chunk->x : 0);
            use[2] = (double)row + (chunk ? chunk->y : 0);
        }
        tbki_entry *entry = poll->looking ? tbki_table_find(&poll->uses, use, sizeof use)
                                          : tbki_table_put(&poll->uses, use, sizeof use);
        poll->found += poll->looking && entry && !entry->number++;
    }
    return poll->looking || poll->uses.count < SAMPLES;
}

static void take_survey(survey *poll, const tbki_item *item)
{
    tbk_map *map = (tbk_map *)item->parent->node;
    poll->first_gid = ((const tbk_tileset_ref *)item->node)->first_gid;
    poll->end_gid = UINT32_MAX;
    for (size_t i = 0; i < map->tilesets.count; i++) {
        uint32_t other = map->tilesets.items[i]->first_gid;
        poll->end_gid = other > poll->first_gid && other < poll->end_gid ? other : poll->end_gid;
    }
    tbk_each_gids(&map->node, note_uses, poll);
}

static bool accept(tbki_arena *arena, const tbki_item *a, const tbki_item *b, int pass)
{
    if (pass < BY_NAME) {
        return true;
    }
    survey poll = {.uses.arena = arena};
    take_survey(&poll, a);
    if (poll.uses.count == 0) {
        return pass == BY_NAME;
    }
    poll.looking = true;
    take_survey(&poll, b);
    return 2 * poll.found > poll.uses.count;
}

const tbki_pairing tbki_tileset_pairing = {key, accept, PASSES, BY_FILE, BY_EMBEDDED_NAME};
