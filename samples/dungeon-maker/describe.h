// Writes the two formats that the library only reads, as docs/formats/eob.md gives them.
#ifndef DUNGEON_MAKER_DESCRIBE_H
#define DUNGEON_MAKER_DESCRIBE_H

#include <tilebake/dungeon.h>

// The wall ids that the level defines.
enum { TORCH_ID = 25, BANNER_ID = 26 };

// A file's bytes. Start one zeroed.
typedef struct record {
    uint8_t bytes[1024];
    size_t size;
} record;

// A DEC file.
void describe_decorations(record *out, const tbk_decorations *decorations);

// An INF file's data, in the second game's form.
void describe_level(record *out, const tbk_door *door);

#endif
