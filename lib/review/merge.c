#include "review/merge.h"

#include "base/number.h"
#include "map/document.h"

#include <string.h>

tbk_properties *tbki_note_holder(const tbk_document *document)
{
    const tbk_template *from = document->object_template;
    return from ? &from->object->properties : tbki_properties_of(tbki_document_root(document));
}

size_t tbki_note_number(const tbk_property *property)
{
    static const char start[] = TBK_CONFLICT_MARK " ";
    int64_t number = 0;
    bool is_note = strncmp(property->name, start, strlen(start)) == 0 &&
                   tbki_scan_int(property->name + strlen(start), &number);
    return is_note && number > 0 ? (size_t)number : 0;
}

// An earlier merge's conflicts may still be there.
static size_t last_note(const tbki_versions *versions)
{
    size_t last = 0;
    for (tbki_side side = TBKI_OURS; side <= TBKI_THEIRS; side++) {
        const tbk_properties *properties = tbki_note_holder(versions->documents[side]);
        for (size_t i = 0; i < properties->count; i++) {
            size_t number = tbki_note_number(properties->items[i]);
            last = TBKI_MAX(last, number);
        }
    }
    return last;
}

bool tbki_merge(tbki_versions *versions, tbk_merge *merge)
{
    tbk_document *document = merge->document = versions->documents[TBKI_OURS];
    tbki_merger merger = {versions,
                          &versions->arena,
                          document,
                          {versions, {document->path, document->path}},
                          tbki_buffer_start(&versions->options),
                          last_note(versions)};
    tbk_cell shift = {0, 0};
    bool ok = true;
    if (document->map) {
        ok = tbki_merge_map(&merger, &shift);
    } else {
        ok = !document->tileset || tbki_merge_numberings(&merger);
        tbki_merge_match(&merger, &versions->root);
    }
    tbki_finish_conflicts(&merger, shift, merge);
    bool failed =
        merger.conflicts.failed || versions->arena.failed || tbki_arena_of(document)->failed;
    tbki_buffer_free(&merger.conflicts);
    return ok && (!failed || tbki_fail_memory(versions->error));
}
