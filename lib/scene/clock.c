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
