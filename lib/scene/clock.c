// Which frame an animated tile shows at a time, and when that changes.
#include "scene/scene.h"

// The frame that is shown at `time`, and the milliseconds that it has left.
static const tbk_frame *find_frame(const tbk_tile *tile, int64_t time, int64_t *left)
{
    tbk_frame *const *frames = tile->animation.items;
    int64_t period = 0;
    size_t timed = 0;
    while (timed < tile->animation.count && frames[timed]->duration > 0) {
        period += frames[timed++]->duration;
    }
    int64_t into = TBKI_MAX(time, 0);
    if (timed < tile->animation.count && into >= period) {
        *left = TBK_NEVER;
        return frames[timed];
    }
    for (into %= period; into >= (*frames)->duration; frames++) {
        into -= (*frames)->duration;
    }
    *left = tile->animation.count > 1 ? (*frames)->duration - into : TBK_NEVER;
    return *frames;
}

uint32_t tbk_tile_frame_at(const tbk_tile *tile, int64_t time)
{
    int64_t left;
    return tile->animation.count > 0 ? find_frame(tile, time, &left)->tile_id : tile->id;
}

bool tbki_record_time_frames(tbki_scene_record *record, tbki_arena *arena)
{
    tbk_frame *const *frames = record->tile->animation.items;
    size_t count = record->tile->animation.count;
    record->frame_ends = tbki_arena_alloc(arena, count, sizeof *record->frame_ends);
    int64_t end = 0;
    for (size_t i = 0; record->frame_ends && i < count && frames[i]->duration > 0; i++) {
        end += frames[i]->duration;
        record->frame_ends[record->timed_frames++] = end;
    }
    return record->frame_ends;
}

uint32_t tbki_record_frame_at(const tbki_scene_record *record, int64_t time)
{
    size_t ended = 0, timed = record->timed_frames;
    int64_t into = TBKI_MAX(time, 0);
    if (timed == record->tile->animation.count) {
        into %= record->frame_ends[timed - 1];
    }
    for (size_t high = timed; ended < high;) {
        size_t middle = (ended + high) / 2;
        if (record->frame_ends[middle] <= into) {
            ended = middle + 1;
        } else {
            high = middle;
        }
    }
    return record->tile->animation.items[ended]->tile_id;
}

int64_t tbk_tile_next_change(const tbk_tile *tile, int64_t time)
{
    int64_t left = TBK_NEVER, now = TBKI_MAX(time, 0);
    if (tile->animation.count > 0) {
        find_frame(tile, now, &left);
    }
    return left < TBK_NEVER - now ? now + left : TBK_NEVER;
}

int64_t tbk_scene_next_change(const tbk_scene *scene, int64_t time)
{
    const tbk_tile *const *tiles = (const tbk_tile *const *)scene->animated.data;
    int64_t soonest = TBK_NEVER;
    for (size_t i = 0; i < scene->animated.size / sizeof *tiles; i++) {
        int64_t next = tbk_tile_next_change(tiles[i], time);
        soonest = TBKI_MIN(soonest, next);
    }
    return soonest;
}
