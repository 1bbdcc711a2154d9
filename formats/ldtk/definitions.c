// What a project's levels share: atlases and IntGrid values as tilesets, and the settings of
// layers and entities.
#include "ldtk/import.h"

#include "base/cursor.h"
#include "base/file.h"
#include "base/path.h"
#include "tiled/scalar.h"

#include <string.h>

enum { SWATCH_SHARE = 16 }; // all swatches together may have this part of one picture's pixels
enum { SWATCH_COLUMNS = 16, BMP_HEADER_SIZE = 54 };
enum { LONGEST_SIDE = 1 << 15 }; // of an atlas

bool tbki_ldtk_keep(tbki_ldtk_project *project, tbki_ldtk_file *in, tbk_document *document)
{
    if (!document) {
        in->failed = true;
        return false;
    }
    bool kept = tbki_buffer_append(&project->documents, &document, sizeof(tbk_document *));
    if (!kept) {
        tbk_document_free(document);
    }
    return tbki_ldtk_made(in, kept);
}

void *tbki_ldtk_look_up(const tbki_table *table, const cJSON *object, const char *key)
{
    double number = cJSON_GetNumberValue(tbki_json_get(object, key));
    int32_t uid = number >= 0 && number <= INT32_MAX ? (int32_t)number : -1;
    const tbki_entry *entry = tbki_table_find(table, &uid, sizeof uid);
    return entry ? entry->pointer : NULL;
}

void *tbki_ldtk_find(tbki_ldtk_file *in, const tbki_table *table, const cJSON *object,
                     const char *key)
{
    int32_t uid = tbki_ldtk_int(in, object, key, 0, INT32_MAX);
    void *found = tbki_ldtk_look_up(table, object, key);
    if (!found) {
        tbki_ldtk_fail(in, TBK_ERROR_INVALID, object, "\"%s\" is %d, which the project lacks", key,
                       uid);
    }
    return in->failed ? NULL : found;
}

static void *define(tbki_ldtk_file *in, tbki_table *table, const cJSON *definition, size_t size)
{
    int32_t uid = tbki_ldtk_int(in, definition, "uid", 0, INT32_MAX);
    tbki_entry *entry = tbki_table_put(table, &uid, sizeof uid);
    void *defined = tbki_arena_alloc(table->arena, 1, size);
    return tbki_ldtk_made(in, entry && defined) ? entry->pointer = defined : NULL;
}

static tbk_tileset *add_tileset(tbki_ldtk_project *project, tbki_ldtk_file *in,
                                const cJSON *definition, const char *size_key)
{
    tbki_arena *arena = &project->arena;
    const char *name = tbki_ldtk_text(in, definition, "identifier");
    int32_t size = tbki_ldtk_int(in, definition, size_key, 1, TBKI_LDTK_LARGEST_GRID);
    const char *file =
        tbki_namer_take(&project->tileset_names, tbki_path_safe_name(arena, name), ".tsx");
    const char *path = tbki_path_join(arena, tbki_path_folder(arena, project->path), file);
    if (!tbki_ldtk_made(in, path)) {
        return NULL;
    }
    tbk_tileset *tileset = tbk_tileset_create(path, name, size, size, &project->options, in->error);
    return tbki_ldtk_keep(project, in, tileset ? tileset->document : NULL) ? tileset : NULL;
}

// Also for a picture that has no file.
static void cut_sheet(tbk_tileset *tileset, const char *source, int32_t width, int32_t height)
{
    int32_t size = tileset->tile_width;
    tbk_tileset_set_image(tileset, source, width, height);
    tileset->columns = tbk_sheet_tiles_along(width, size, tileset->margin, tileset->spacing);
    tileset->tile_count =
        tileset->columns * tbk_sheet_tiles_along(height, size, tileset->margin, tileset->spacing);
}

// ---- Atlases

typedef struct tile_notes {
    tbki_ldtk_file *in;
    tbk_tileset *tileset;
    int32_t saved_width; // of the picture, by which LDtk numbered the tiles
    tbki_table records;  // by id
} tile_notes;

// The properties of a tile, or null if Tiled's sheet lacks it. LDtk also counts the columns that
// the picture's edge cuts short.
static tbk_properties *properties_of(tile_notes *notes, double ldtk_id)
{
    tbk_tileset *tileset = notes->tileset;
    int32_t step = tileset->tile_width + tileset->spacing;
    int32_t columns = (notes->saved_width - 2 * tileset->margin + step - 1) / step;
    if (!(ldtk_id >= 0 && ldtk_id <= TBKI_LDTK_FAR) || columns <= 0) {
        return NULL;
    }
    int32_t column = (int32_t)ldtk_id % columns;
    int64_t id = (int64_t)((int32_t)ldtk_id / columns) * tileset->columns + column;
    if (column >= tileset->columns || id >= tileset->tile_count) {
        return NULL;
    }
    tbki_entry *entry = tbki_table_put(&notes->records, &id, sizeof id);
    if (entry && !entry->pointer) {
        entry->pointer = tbk_element_create(tileset->document, TBK_ELEMENT_TILE);
        tbk_list_append(tileset->document, &tileset->tiles, entry->pointer);
    }
    tbk_tile *tile = entry ? entry->pointer : NULL;
    if (!tbki_ldtk_made(notes->in, tile)) {
        return NULL;
    }
    tile->id = (uint32_t)id;
    return &tile->properties;
}

static void read_tile_notes(tile_notes *notes, const cJSON *definition)
{
    tbki_ldtk_file *in = notes->in;
    tbk_document *document = notes->tileset->document;
    for (const cJSON *tag = tbki_ldtk_first(in, definition, "enumTags"); tag; tag = tag->next) {
        const char *name = tbki_ldtk_text(in, tag, "enumValueId");
        for (const cJSON *id = tbki_ldtk_first(in, tag, "tileIds"); id; id = id->next) {
            tbk_properties *properties = properties_of(notes, cJSON_GetNumberValue(id));
            if (properties) {
                tbk_property_put_bool(document, properties, name, true);
            }
        }
    }
    for (const cJSON *data = tbki_ldtk_first(in, definition, "customData"); data;
         data = data->next) {
        tbk_properties *properties = properties_of(notes, tbki_ldtk_number(in, data, "tileId", -1));
        if (properties) {
            char room[TBKI_NUMBER_SIZE];
            const char *text = tbki_ldtk_typed_text(tbki_json_get(data, "data"), room);
            tbk_property_put_string(document, properties, "__data",
                                    text ? text : tbki_ldtk_text(in, data, "data"));
        }
    }
}

// An atlas may have been resized since the project was saved. LDtk then keeps each tile's place,
// but Tiled numbers the tiles by the picture that it finds.
static bool measure_png(tbki_ldtk_project *project, const char *source, tbk_rect *size)
{
    static const char start[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR";
    const char *path = tbki_path_resolve(&project->arena, project->path, source);
    if (!path || !source[0]) {
        return path != NULL;
    }
    uint8_t room[sizeof start - 1 + 8];
    size_t length = sizeof room;
    if (!tbki_file_peek(path, TBK_FILE_IMAGE, &project->options, room, &length)) {
        return false;
    }
    tbki_cursor png = {{room, length}, .big_endian = true};
    tbki_cursor_take(&png, sizeof start - 1);
    uint32_t width = tbki_cursor_u32(&png);
    uint32_t height = tbki_cursor_u32(&png);
    if (!png.failed && memcmp(room, start, sizeof start - 1) == 0 &&
        TBKI_MAX(width, height) <= LONGEST_SIDE) {
        *size = (tbk_rect){0, 0, (int32_t)width, (int32_t)height};
    }
    return true;
}

static bool read_atlas(tbki_ldtk_project *project, tbki_ldtk_file *in, const cJSON *definition)
{
    tbki_ldtk_sheet *sheet = define(in, &project->atlases, definition, sizeof *sheet);
    tbk_tileset *tileset = sheet ? add_tileset(project, in, definition, "tileGridSize") : NULL;
    if (!tileset) {
        return false;
    }
    sheet->tileset = tileset;
    tileset->margin = tbki_ldtk_int(in, definition, "padding", 0, LONGEST_SIDE);
    tileset->spacing = tbki_ldtk_int(in, definition, "spacing", 0, LONGEST_SIDE);
    int32_t width = tbki_ldtk_int(in, definition, "pxWid", 0, LONGEST_SIDE);
    int32_t height = tbki_ldtk_int(in, definition, "pxHei", 0, LONGEST_SIDE);
    const char *source = tbki_ldtk_optional_text(in, definition, "relPath");
    tbk_rect size = {0, 0, width, height};
    if (!tbki_ldtk_made(in, measure_png(project, source, &size))) {
        return false;
    }
    cut_sheet(tileset, source, size.width, size.height);
    read_tile_notes(&(tile_notes){in, tileset, width, {.arena = &project->arena}}, definition);
    return tbki_ldtk_made(in, !tbki_arena_of(tileset->document)->failed);
}

// ---- IntGrid values: value n is tile n - 1, a square of its colour

static void put_u32(uint8_t *at, size_t value)
{
    for (size_t i = 0; i < 4; i++) {
        at[i] = (uint8_t)(value >> 8 * i);
    }
}

static size_t bmp_row_size(const tbk_image_ref *image)
{
    return ((size_t)image->width * 3 + 3) / 4 * 4;
}

// A black BMP, which takes no image library to write. Returns its pixels, bottom row first.
static uint8_t *embed_blank_picture(tbk_tileset *tileset)
{
    tbk_image_ref *image = &tileset->image;
    size_t size = BMP_HEADER_SIZE + bmp_row_size(image) * (size_t)image->height;
    uint8_t *file = tbk_document_alloc(tileset->document, size, 1);
    if (!file) {
        return NULL;
    }
    file[0] = 'B';
    file[1] = 'M';
    put_u32(file + 2, size);
    put_u32(file + 10, BMP_HEADER_SIZE);
    put_u32(file + 14, BMP_HEADER_SIZE - 14);
    put_u32(file + 18, (size_t)image->width);
    put_u32(file + 22, (size_t)image->height);
    file[26] = 1;  // planes
    file[28] = 24; // bits a pixel
    image->format = "bmp";
    image->data = (tbk_bytes){file, size};
    return file + BMP_HEADER_SIZE;
}

static void paint_swatch(const tbk_tileset *tileset, uint8_t *pixels, int32_t id, tbk_color color)
{
    int32_t size = tileset->tile_width;
    for (int32_t y = 0; y < size; y++) {
        int32_t row = tileset->image.height - 1 - (id / tileset->columns * size + y);
        uint8_t *at = pixels + (size_t)row * bmp_row_size(&tileset->image) +
                      (size_t)(id % tileset->columns * size) * 3;
        for (int32_t x = 0; x < size; x++, at += 3) {
            memcpy(at, (uint8_t[]){color.b, color.g, color.r}, 3);
        }
    }
}

static bool read_values(tbki_ldtk_project *project, tbki_ldtk_file *in, tbk_tileset *tileset,
                        const cJSON *first)
{
    int32_t size = tileset->tile_width;
    int32_t highest = 1;
    int32_t count = 0;
    for (const cJSON *value = first; value; value = value->next, count++) {
        int32_t number = tbki_ldtk_int(in, value, "value", 1, UINT16_MAX);
        highest = TBKI_MAX(highest, number);
    }
    size_t limit = project->options.limits.pixels / SWATCH_SHARE;
    project->swatch_pixels += (size_t)highest * (size_t)(size * size);
    if (count > highest || project->swatch_pixels > limit) {
        return tbki_ldtk_fail(
            in, TBK_ERROR_LIMIT, first ? first : in->json.root,
            "the layer repeats values, or the tiles for all layers' values pass %zu pixels", limit);
    }
    int32_t columns = TBKI_MIN(highest, SWATCH_COLUMNS);
    cut_sheet(tileset, "", columns * size, (highest + columns - 1) / columns * size);
    uint8_t *pixels = embed_blank_picture(tileset);
    for (const cJSON *value = first; value; value = value->next) {
        tbk_document *document = tileset->document;
        int32_t number = tbki_ldtk_int(in, value, "value", 1, highest);
        tbk_tile *tile = tbk_element_create(document, TBK_ELEMENT_TILE);
        const char *name =
            tbk_document_text(document, tbki_ldtk_optional_text(in, value, "identifier"));
        if (!tbki_ldtk_made(
                in, pixels && name && tile && tbk_list_append(document, &tileset->tiles, tile) &&
                        tbk_property_put_int(document, &tile->properties, "value", number))) {
            return false;
        }
        tile->id = (uint32_t)number - 1;
        tile->class_name = name;
        paint_swatch(tileset, pixels, number - 1, tbki_ldtk_color(in, value, "color"));
    }
    return tbki_ldtk_made(in, pixels);
}

// ---- Layers and entities

static bool read_layer(tbki_ldtk_project *project, tbki_ldtk_file *in, const cJSON *definition)
{
    tbki_ldtk_layer_def *layer = define(in, &project->layer_defs, definition, sizeof *layer);
    if (!layer) {
        return false;
    }
    // LDtk says how much a layer follows the camera, and Tiled how much it moves with the map.
    layer->parallax = (tbk_point){1 - tbki_ldtk_number(in, definition, "parallaxFactorX", 0),
                                  1 - tbki_ldtk_number(in, definition, "parallaxFactorY", 0)};
    layer->tile_pivot =
        (tbk_point){tbki_ldtk_clamp(tbki_ldtk_number(in, definition, "tilePivotX", 0)),
                    tbki_ldtk_clamp(tbki_ldtk_number(in, definition, "tilePivotY", 0))};
    if (strcmp(tbki_ldtk_text(in, definition, "__type"), "IntGrid") != 0) {
        return !in->failed;
    }
    layer->values.tileset = add_tileset(project, in, definition, "gridSize");
    return layer->values.tileset && read_values(project, in, layer->values.tileset,
                                                tbki_ldtk_first(in, definition, "intGridValues"));
}

static int32_t border_of(double pixels)
{
    return (int32_t)TBKI_MAX(pixels, 0);
}

static bool read_entity(tbki_ldtk_project *project, tbki_ldtk_file *in, const cJSON *definition)
{
    static const char *const fits[] = {
        "FitInside",         "Stretch", "Cover",     "FullSizeCropped",
        "FullSizeUncropped", "Repeat",  "NineSlice", NULL};
    tbki_ldtk_entity_def *look = define(in, &project->entity_defs, definition, sizeof *look);
    if (!look) {
        return false;
    }
    double borders[] = {2, 2, 2, 2}; // LDtk's default
    if (cJSON_GetArraySize(tbki_json_get(definition, "nineSliceBorders")) == 4) {
        tbki_ldtk_numbers(in, definition, "nineSliceBorders", 4, borders);
    }
    int fit = tbki_name_index(fits, tbki_ldtk_optional_text(in, definition, "tileRenderMode"));
    *look = (tbki_ldtk_entity_def){fit < 0 ? TBKI_LDTK_FIT_INSIDE : (tbki_ldtk_fit)fit,
                                   border_of(borders[0]),
                                   border_of(borders[1]),
                                   border_of(borders[2]),
                                   border_of(borders[3]),
                                   tbki_ldtk_number(in, definition, "tileOpacity", 1)};
    return !in->failed;
}

bool tbki_ldtk_read_definitions(tbki_ldtk_project *project, tbki_ldtk_file *in)
{
    const cJSON *definitions = tbki_json_get(in->json.root, "defs");
    const cJSON *atlas = tbki_ldtk_first(in, definitions, "tilesets");
    while (atlas && read_atlas(project, in, atlas)) {
        atlas = atlas->next;
    }
    const cJSON *layer = tbki_ldtk_first(in, definitions, "layers");
    while (layer && read_layer(project, in, layer)) {
        layer = layer->next;
    }
    const cJSON *entity = tbki_ldtk_first(in, definitions, "entities");
    while (entity && read_entity(project, in, entity)) {
        entity = entity->next;
    }
    return !in->failed;
}
