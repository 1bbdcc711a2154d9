// Merges the attributes, members, elements and comments that tilebake does not know.
#include "map/document.h"
#include "review/merge.h"

#include <string.h>

typedef struct extras_merge {
    tbki_merger *merger;
    const tbki_item *ours;
    tbki_table indices[TBKI_SIDES];
    tbki_table replaced; // the address of an extra of ours, to theirs or null
    tbki_extra *added, **end_of_added;
} extras_merge;

static const char *text_of(const tbki_extra *extra)
{
    return extra ? extra->text : "none";
}

static void decide(extras_merge *job, const tbki_entry *entry)
{
    const tbki_extra *base = tbki_find_extra(&job->indices[TBKI_BASE], entry);
    const tbki_extra *ours = tbki_find_extra(&job->indices[TBKI_OURS], entry);
    const tbki_extra *theirs = tbki_find_extra(&job->indices[TBKI_THEIRS], entry);
    tbki_arena *arena = job->merger->arena;
    if (tbki_same_extra(base, theirs) || tbki_same_extra(ours, theirs)) {
        return;
    }
    if (!tbki_same_extra(base, ours)) {
        tbki_add_conflict(
            job->merger, job->ours,
            tbki_words(arena, "%s: %s", tbki_extra_name(entry->pointer, job->ours->node),
                       tbki_three_ways(arena, text_of(base), text_of(ours), text_of(theirs))));
    } else if (ours) {
        tbki_entry *replaced = tbki_table_put(&job->replaced, &ours, sizeof ours);
        if (replaced) {
            replaced->pointer = (void *)theirs;
        }
    } else if ((*job->end_of_added = tbki_arena_copy(arena, theirs, 1, sizeof *theirs))) {
        job->end_of_added = &(*job->end_of_added)->next;
        *job->end_of_added = NULL;
    }
}

// Elements share spellings, so ours gets a new one.
static void rebuild(extras_merge *job)
{
    tbki_arena *arena = job->merger->arena;
    tbk_node *node = job->ours->node;
    const tbk_spelling *old = node->spelling ? node->spelling : &(const tbk_spelling){0};
    tbk_spelling *spelling = tbki_arena_copy(arena, old, 1, sizeof *old + old->count);
    if (!spelling) {
        return;
    }
    tbki_extra **link = (tbki_extra **)&spelling->extras;
    for (const tbki_extra *extra = old->extras; extra; extra = extra->next) {
        const tbki_entry *replaced = tbki_table_find(&job->replaced, &extra, sizeof extra);
        const tbki_extra *kept = replaced ? replaced->pointer : extra;
        while (job->added && job->added->position < extra->position) {
            *link = job->added;
            job->added = job->added->next;
            link = &(*link)->next;
        }
        if (kept && (*link = tbki_arena_copy(arena, kept, 1, sizeof *kept))) {
            (*link)->position = extra->position;
            link = &(*link)->next;
        }
    }
    *link = job->added;
    node->spelling = spelling;
}

void tbki_merge_extras(tbki_merger *merger, const tbki_item *base, const tbki_item *ours,
                       const tbki_item *theirs)
{
    tbki_arena scratch = {.allocator = merger->arena->allocator};
    tbki_table empty = {.arena = &scratch};
    extras_merge job = {merger, ours, {empty, empty, empty}, empty, NULL, &job.added};
    tbki_index_extras(&job.indices[TBKI_BASE], base ? base->node : NULL);
    tbki_index_extras(&job.indices[TBKI_OURS], ours->node);
    tbki_index_extras(&job.indices[TBKI_THEIRS], theirs->node);
    for (const tbki_entry *entry = job.indices[TBKI_THEIRS].first; entry; entry = entry->next) {
        decide(&job, entry);
    }
    for (const tbki_entry *entry = job.indices[TBKI_BASE].first; entry; entry = entry->next) {
        if (!tbki_find_extra(&job.indices[TBKI_THEIRS], entry)) {
            decide(&job, entry);
        }
    }
    if (job.added || job.replaced.count > 0) {
        rebuild(&job);
    }
    merger->arena->failed |= scratch.failed;
    tbki_arena_free(&scratch);
}
