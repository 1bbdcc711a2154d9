#include "describe.h"

#include <string.h>

static void put_byte(record *out, size_t value)
{
    out->bytes[out->size++] = (uint8_t)value;
}

static void put_word(record *out, int value)
{
    put_byte(out, (size_t)value);
    put_byte(out, (size_t)value >> 8);
}

// The file is shorter than 256 bytes, so an offset's high byte stays 0.
static void set_offset(record *out, size_t at, size_t offset)
{
    out->bytes[at] = (uint8_t)offset;
}

static void put_bytes(record *out, const void *bytes, size_t size)
{
    memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

static void put_name(record *out, const char *name)
{
    memcpy(out->bytes + out->size, name, strlen(name) + 1);
    out->size += 13;
}

static void put_shape(record *out, tbk_rect shape)
{
    put_word(out, shape.x / 8);
    put_word(out, shape.y);
    put_word(out, shape.width / 8);
    put_word(out, shape.height);
}

void describe_decorations(record *out, const tbk_decorations *decorations)
{
    put_word(out, (int)decorations->count);
    for (size_t i = 0; i < decorations->count; i++) {
        const tbk_decoration *decoration = &decorations->items[i];
        put_bytes(out, decoration->shapes, TBK_DECORATION_SLOTS);
        put_byte(out, decoration->next);
        put_byte(out, decoration->flags);
        for (size_t slot = 0; slot < TBK_DECORATION_SLOTS; slot++) {
            put_word(out, decoration->x[slot]);
        }
        for (size_t slot = 0; slot < TBK_DECORATION_SLOTS; slot++) {
            put_word(out, decoration->y[slot]);
        }
    }
    put_word(out, (int)decorations->shape_count);
    for (size_t i = 0; i < decorations->shape_count; i++) {
        put_shape(out, decorations->shapes[i]);
    }
}

static void describe_door(record *out, const tbk_door *door)
{
    put_byte(out, 0xEC);
    put_name(out, "DOOR");
    put_bytes(out, (uint8_t[]){0, TBK_DOOR_RISES, 0}, 3); // in slot 0, with a button
    for (size_t i = 0; i < 3; i++) {
        put_shape(out, door->leaves[i]);
    }
    for (size_t i = 0; i < 2; i++) {
        put_shape(out, door->buttons[i].shape);
        put_word(out, door->buttons[i].x);
        put_word(out, door->buttons[i].y);
    }
}

void describe_level(record *out, const tbk_door *door)
{
    out->size = 4; // the offsets of the script and of the next sub-level
    put_byte(out, 0xEC);
    put_name(out, "LEVEL1.MAZ");
    put_name(out, "KEEP");
    put_byte(out, 0xFF); // the wall set's own palette
    put_name(out, "");   // no sounds
    describe_door(out, door);
    put_bytes(out, "\xFF\x00\x00\xFF\xFF\xFF", 6); // no second door, timer or monsters
    put_bytes(out, "\xEC\x03\x00\xEC", 4);         // three wall commands; the first names the art
    put_name(out, "KEEP");
    put_name(out, "KEEP.DEC");
    put_bytes(out, (uint8_t[]){0xFB, TORCH_ID, 1, 0, 0, 0, 0xFB, BANNER_ID, 1, 1, 0, 0}, 12);
    put_bytes(out, "\xFF\xFF\xFF\xFF", 4); // no timers
    set_offset(out, 0, out->size);
    set_offset(out, 2, out->size - 2);
    put_word(out, (int)out->size + 3); // where the triggers are
    put_bytes(out, "\xFF\x00\x00", 3); // no monsters, and no triggers
}
