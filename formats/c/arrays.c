// Writes a map as a C header. Its text appears only as identifiers and escaped strings, never in a
// comment.
#include <tilebake/arrays.h>

#include "base/path.h"
#include "base/table.h"
#include "base/text.h"
#include "map/document.h"
#include "map/layer.h"
#include "map/lookup.h"
#include "tiled/digits.h"

#include <math.h>

typedef struct header {
    const tbk_map *map;
    const tbk_options *options;
    tbki_arena arena;
    const char *prefix;
    tbki_table taken; // an identifier, to how often it was asked for
    tbk_rect bounds;  // of every tile layer's array
    uint32_t *cells;  // room for one
    tbki_lookup lookup;
    tbki_writer out;
} header;

// Lower-case letters and digits, with one underscore for each run of anything else.
static const char *identifier(tbki_arena *arena, const char *text, const char *fallback)
{
    char *name = tbki_arena_text(arena, text);
    size_t length = 0;
    for (const char *at = text; name && *at; at++) {
        char letter = tbki_lower(*at);
        if (tbki_is_digit(letter) || (letter >= 'a' && letter <= 'z')) {
            name[length++] = letter;
        } else if (length > 0 && name[length - 1] != '_') {
            name[length++] = '_';
        }
    }
    if (length == 0) {
        return fallback;
    }
    name[length - (name[length - 1] == '_')] = '\0';
    return name;
}

// A name of the map's, as a part of identifiers that no other of its `kind` has.
static const char *take_name(header *job, const char *text, const char *kind)
{
    const char *plain = identifier(&job->arena, text, kind);
    const char *name = plain;
    tbki_entry *first = NULL;
    while (name) {
        tbki_entry *entry =
            tbki_table_put_text(&job->taken, tbki_arena_format(&job->arena, "%s %s", kind, name));
        first = first ? first : entry;
        if (!entry || entry->number++ == 0) {
            break;
        }
        name = tbki_arena_format(&job->arena, "%s_%zu", plain, first->number += entry != first);
    }
    return name ? name : kind;
}

// PREFIX_NAME_SUFFIX, where `name` may be null. The suffix keeps it from being a keyword.
static void write_identifier(header *job, const char *name, const char *suffix, bool upper)
{
    const char *parts[] = {job->prefix, name ? "_" : "", name ? name : "", "_", suffix};
    for (size_t i = 0; i < TBKI_COUNT(parts); i++) {
        for (const char *at = parts[i]; *at; at++) {
            tbki_write_char(&job->out, (char)(upper && *at >= 'a' ? *at - ('a' - 'A') : *at));
        }
    }
}

static void define(header *job, const char *name, const char *suffix, int64_t value)
{
    tbki_write_text(&job->out, "#define ");
    write_identifier(job, name, suffix, true);
    tbki_write_text(&job->out, value < 0 ? " (" : " ");
    tbki_write_int(&job->out, value);
    tbki_write_text(&job->out, value < 0 ? ")\n" : "\n");
}

static void write_string(tbki_writer *out, const char *text)
{
    tbki_write_char(out, '"');
    for (const uint8_t *at = (const uint8_t *)text; *at; at++) {
        // Three octal digits cannot run into the next letter, and '?' could start a trigraph.
        if (*at < ' ' || *at > '~' || strchr("\"\\?", *at)) {
            uint8_t escape[] = {'\\', (uint8_t)('0' + (*at >> 6)), (uint8_t)('0' + (*at >> 3 & 7)),
                                (uint8_t)('0' + (*at & 7))};
            tbki_write(out, escape, sizeof escape);
        } else {
            tbki_write(out, at, 1);
        }
    }
    tbki_write_char(out, '"');
}

// `bits` has every bit that any value has.
static const char *unsigned_type(uint32_t bits)
{
    if (bits <= UINT8_MAX) {
        return "uint8_t";
    }
    return bits <= UINT16_MAX ? "uint16_t" : "uint32_t";
}

static void write_cells(header *job, const tbk_layer *layer)
{
    tbk_rect bounds = job->bounds;
    size_t count = tbki_cell_count(bounds.width, bounds.height);
    memset(job->cells, 0, count * sizeof *job->cells);
    tbki_layer_flatten(layer,
                       (tbk_block){bounds.x, bounds.y, bounds.width, bounds.height, job->cells});
    uint32_t bits = 0;
    for (size_t i = 0; i < count; i++) {
        bits |= job->cells[i];
    }
    tbki_writer *out = &job->out;
    tbki_write_text(out, "\nstatic const ");
    tbki_write_text(out, unsigned_type(bits));
    tbki_write_char(out, ' ');
    write_identifier(job, take_name(job, layer->name, "tiles"), "cells[", false);
    tbki_write_int(out, (int64_t)count);
    tbki_write_text(out, "] = {\n    ");
    tbki_digits_layout layout = {(size_t)bounds.width, ", ", ",\n    "};
    tbki_digits_write(out, job->cells, count, &layout, job->options);
    tbki_write_text(out, "\n};\n");
}

// ---- Objects

enum { MEASURES = 5 };

typedef struct object_ranges {
    uint32_t id_bits, gid_bits;
    double farthest;
    bool fractional;
} object_ranges;

static void measure(const tbk_object *object, double measures[MEASURES])
{
    memcpy(measures,
           (double[]){object->x, object->y, object->width, object->height, object->rotation},
           MEASURES * sizeof *measures);
}

static bool widen_ranges(void *user, tbk_layer *layer)
{
    object_ranges *ranges = user;
    for (size_t i = 0; i < layer->objects.count; i++) {
        double measures[MEASURES];
        measure(layer->objects.items[i], measures);
        for (size_t j = 0; j < MEASURES; j++) {
            ranges->farthest = fmax(ranges->farthest, fabs(measures[j]));
            ranges->fractional |= measures[j] != floor(measures[j]);
        }
        ranges->id_bits |= layer->objects.items[i]->id;
        ranges->gid_bits |= layer->objects.items[i]->gid;
    }
    return true;
}

static bool lacks_objects(void *user, tbk_layer *layer)
{
    (void)user;
    return layer->objects.count == 0;
}

static void write_object_type(header *job)
{
    object_ranges ranges = {0};
    tbk_map_each_layer(job->map, widen_ranges, &ranges);
    const char *whole = ranges.farthest <= INT16_MAX ? "int16_t" : "int32_t";
    const char *members = tbki_arena_format(
        &job->arena,
        "\ntypedef struct {\n    %s id;\n    %s gid;\n    %s x, y, width, height, rotation;\n"
        "    const char *name, *type;\n} ",
        unsigned_type(ranges.id_bits), unsigned_type(ranges.gid_bits),
        ranges.fractional || ranges.farthest > INT32_MAX ? "double" : whole);
    tbki_write_text(&job->out, members ? members : "");
    write_identifier(job, NULL, "object;\n", false);
}

static void write_object(header *job, const tbk_object *object)
{
    tbki_writer *out = &job->out;
    tbki_write_text(out, "    {");
    tbki_write_int(out, object->id);
    tbki_write_text(out, ", ");
    tbki_write_int(out, object->gid);
    double measures[MEASURES];
    measure(object, measures);
    for (size_t i = 0; i < MEASURES; i++) {
        tbki_write_text(out, ", ");
        tbki_write_real(out, measures[i]);
    }
    tbki_write_text(out, ", ");
    write_string(out, object->name);
    tbki_write_text(out, ", ");
    const tbk_tile *tile = tbki_lookup_tile(&job->lookup, object->gid);
    write_string(out, tile && !object->class_name[0] ? tile->class_name : object->class_name);
    tbki_write_text(out, "},\n");
}

static void write_objects(header *job, const tbk_layer *layer)
{
    const char *name = take_name(job, layer->name, "objects");
    tbki_write_char(&job->out, '\n');
    define(job, name, "count", (int64_t)layer->objects.count);
    if (layer->objects.count == 0) {
        return; // C has no empty arrays
    }
    tbki_write_text(&job->out, "static const ");
    write_identifier(job, NULL, "object ", false);
    write_identifier(job, name, "objects[] = {\n", false);
    for (size_t i = 0; i < layer->objects.count; i++) {
        write_object(job, layer->objects.items[i]);
    }
    tbki_write_text(&job->out, "};\n");
}

// ---- The header

static bool write_layer(void *user, tbk_layer *layer)
{
    header *job = user;
    if (layer->kind == TBK_LAYER_TILES && job->bounds.width > 0 && job->bounds.height > 0) {
        write_cells(job, layer);
    } else if (layer->kind == TBK_LAYER_OBJECTS) {
        write_objects(job, layer);
    }
    return !job->out.failed;
}

static void write_header(header *job)
{
    const tbk_map *map = job->map;
    tbki_writer *out = &job->out;
    tbki_write_text(
        out, "/* Written by tilebake. Cells run row by row. Each is 0, or a tileset's first gid\n"
             "   plus a tile's id, with Tiled's flip flags in bits 28 to 31. */\n#ifndef ");
    write_identifier(job, NULL, "arrays_h\n", true);
    tbki_write_text(out, "#define ");
    write_identifier(job, NULL, "arrays_h\n", true);
    tbki_write_text(out, "\n#include <stdint.h>\n\n");
    define(job, NULL, "columns", job->bounds.width);
    define(job, NULL, "rows", job->bounds.height);
    if (map->infinite) {
        define(job, NULL, "first_column", job->bounds.x);
        define(job, NULL, "first_row", job->bounds.y);
    }
    define(job, NULL, "tile_width", map->tile_width);
    define(job, NULL, "tile_height", map->tile_height);
    for (size_t i = 0; i < map->tilesets.count; i++) {
        const tbk_tileset_ref *ref = map->tilesets.items[i];
        const char *name =
            ref->tileset ? ref->tileset->name : tbki_path_stem(&job->arena, ref->source);
        define(job, take_name(job, name, "tileset"), "first_gid", ref->first_gid);
    }
    if (!tbk_map_each_layer(map, lacks_objects, NULL)) {
        write_object_type(job);
    }
    tbk_map_each_layer(map, write_layer, job);
    tbki_write_text(out, "\n#endif\n");
}

bool tbk_map_write_arrays(const tbk_map *map, const char *prefix, tbk_sink sink,
                          const tbk_options *options, tbk_error *error)
{
    header job = {map, options, tbki_arena_start(options), .bounds = tbk_map_bounds(map)};
    size_t layers = tbki_tile_layer_count(map);
    size_t count = layers ? tbki_cell_count(job.bounds.width, job.bounds.height) : 0;
    if (!tbki_require_templates(map->document, error) ||
        !tbki_check_cells(map->document, &map->node, count, error) ||
        !tbki_check_cells(map->document, &map->node, count * layers, error)) {
        return false;
    }
    job.lookup = tbki_lookup_start(map, &job.arena);
    job.taken.arena = &job.arena;
    job.prefix = identifier(&job.arena, prefix, "map");
    if (tbki_is_digit(job.prefix[0])) {
        job.prefix = tbki_arena_format(&job.arena, "map_%s", job.prefix);
    }
    job.cells = tbki_arena_alloc(&job.arena, count, sizeof *job.cells);
    tbki_writer_start(&job.out, sink, error);
    if (!job.arena.failed) {
        write_header(&job);
    }
    bool ok = job.arena.failed ? tbki_fail_memory(error) : tbki_writer_flush(&job.out);
    tbki_arena_free(&job.arena);
    return ok;
}

typedef struct request {
    const tbk_map *map;
    const tbk_options *options;
} request;

static bool produce(void *user, const char *path, tbk_sink sink, tbk_error *error)
{
    const request *asked = user;
    tbki_arena scratch = tbki_arena_start(asked->options);
    const char *stem = tbki_path_stem(&scratch, path);
    bool ok = stem ? tbk_map_write_arrays(asked->map, stem, sink, asked->options, error)
                   : tbki_fail_memory(error);
    tbki_arena_free(&scratch);
    return ok;
}

bool tbk_outputs_add_arrays(tbk_outputs *outputs, const char *name, const tbk_map *map,
                            const tbk_options *options, tbk_error *error)
{
    return tbk_outputs_add(outputs, name, produce, &(request){map, options}, error);
}
