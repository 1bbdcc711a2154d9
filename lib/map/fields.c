// The field tables that schema.h describes.
#include "map/schema.h"

#include "base/error.h"

// clang-format off
#define NAMES(...) .names = (const char *const[]){__VA_ARGS__, NULL}
#define AT(member) offsetof(ELEMENT, member)
#define BOTH(name) name, name
#define ALWAYS_IN(variants) .xml_always = (variants), .json_always = (variants)
#define ALWAYS ALWAYS_IN(TBKI_ANY)
#define IN_JSON .json_always = TBKI_ANY
#define LIST_OF(kind, member) TBKI_LIST, AT(member), .constant = TBK_ELEMENT_##kind
#define CHILD(kind, member) TBKI_CHILD, AT(member), .constant = TBK_ELEMENT_##kind

#define PROPERTIES \
    {"properties", NULL, TBKI_GROUP}, \
    {"property", "properties", LIST_OF(PROPERTY, properties), .depth = 1}

// Tiled 1.9 alone called it `class`.
#define TYPE_OR_CLASS(...) \
    {BOTH("type"), TBKI_TEXT, AT(class_name), __VA_ARGS__}, \
    {BOTH("class"), TBKI_TEXT, AT(class_name), .flags = TBKI_ALIAS}

#define VERSIONS \
    {BOTH("version"), TBKI_VERSION, AT(version), .flags = TBKI_STORAGE}, \
    {BOTH("tiledversion"), TBKI_TEXT, AT(tiled_version), .flags = TBKI_STORAGE}

#define EXPORT_SETTINGS \
    {BOTH("export"), TBKI_GROUP, .depth = 1}, \
    {BOTH("target"), TBKI_PATH, AT(export_settings.target), 2}, \
    {BOTH("format"), TBKI_TEXT, AT(export_settings.format), 2}

#define IMAGE(variants) \
    {"image", NULL, TBKI_GROUP, .only = (variants)}, \
    {"source", "image", TBKI_PATH, AT(image.source), 1, .only = (variants), \
     .constant = TBK_FILE_IMAGE, .json_always = (variants)}, \
    {"trans", "transparentcolor", TBKI_KEY_COLOR, AT(image.transparent), 1, .only = (variants)}, \
    {"width", "imagewidth", TBKI_INT, AT(image.width), 1, .only = (variants)}, \
    {"height", "imageheight", TBKI_INT, AT(image.height), 1, .only = (variants)}, \
    {"format", "imageformat", TBKI_TEXT, AT(image.format), 1, TBKI_JSON_HINT, .only = (variants)}, \
    {"data", NULL, TBKI_GROUP, .depth = 1, .only = (variants)}, \
    {"encoding", NULL, TBKI_CONSTANT, .depth = 2, .only = (variants), ALWAYS, NAMES("base64")}, \
    {"", "imagedata", TBKI_BYTES, AT(image.data), 2, TBKI_CONTENT | TBKI_JSON_HINT, .only = (variants)}

#define NO_IMAGE .image = {.source = "", .format = ""}
#define NO_EXPORT .export_settings = {"", ""}
#define ORIENTATIONS NAMES("orthogonal", "isometric", "staggered", "hexagonal", "oblique")

const char *const tbki_encoding_names[] = {"csv", "xml", "base64", "zlib", "gzip", "zstd", NULL};
const char *const tbki_layer_tags[] = {"layer", "objectgroup", "imagelayer", "group", NULL};
const char *const tbki_property_type_names[] = {
    "string", "int", "float", "bool", "color", "file", "object", "class", "list", NULL};

#define ELEMENT tbk_map
static const tbk_map default_map = {
    .node.kind = TBK_ELEMENT_MAP, .version = "", .tiled_version = "", .class_name = "",
    .compression_level = -1, .chunk_width = 16, .chunk_height = 16, NO_EXPORT};
static const tbki_field map_fields[] = {
    {NULL, "type", TBKI_CONSTANT, IN_JSON, NAMES("map")},
    VERSIONS,
    {BOTH("class"), TBKI_TEXT, AT(class_name)},
    {BOTH("orientation"), TBKI_ENUM, AT(orientation), .flags = TBKI_STRICT, ALWAYS, ORIENTATIONS},
    {BOTH("renderorder"), TBKI_ENUM, AT(render_order), ALWAYS,
     NAMES("right-down", "right-up", "left-down", "left-up")},
    {BOTH("compressionlevel"), TBKI_INT, AT(compression_level), .flags = TBKI_STORAGE, IN_JSON},
    {BOTH("width"), TBKI_SIZE, AT(width), ALWAYS},
    {BOTH("height"), TBKI_SIZE, AT(height), ALWAYS},
    {BOTH("tilewidth"), TBKI_SIZE, AT(tile_width), ALWAYS},
    {BOTH("tileheight"), TBKI_SIZE, AT(tile_height), ALWAYS},
    {BOTH("infinite"), TBKI_FLAG, AT(infinite), ALWAYS},
    {BOTH("hexsidelength"), TBKI_INT, AT(hex_side_length), ALWAYS_IN(TBKI_HEXAGONAL_MAP)},
    {BOTH("staggeraxis"), TBKI_ENUM, AT(stagger_axis),
     ALWAYS_IN(TBKI_STAGGERED_MAP | TBKI_HEXAGONAL_MAP), NAMES("y", "x")},
    {BOTH("staggerindex"), TBKI_ENUM, AT(stagger_index),
     ALWAYS_IN(TBKI_STAGGERED_MAP | TBKI_HEXAGONAL_MAP), NAMES("odd", "even")},
    {BOTH("skewx"), TBKI_INT, AT(skew_x)},
    {BOTH("skewy"), TBKI_INT, AT(skew_y)},
    {BOTH("parallaxoriginx"), TBKI_REAL, AT(parallax_origin_x)},
    {BOTH("parallaxoriginy"), TBKI_REAL, AT(parallax_origin_y)},
    {BOTH("backgroundcolor"), TBKI_COLOR, AT(background)},
    {BOTH("nextlayerid"), TBKI_ID, AT(next_layer_id), .flags = TBKI_STORAGE},
    {BOTH("nextobjectid"), TBKI_ID, AT(next_object_id), .flags = TBKI_STORAGE},
    {BOTH("editorsettings"), TBKI_GROUP},
    {BOTH("chunksize"), TBKI_GROUP, .depth = 1},
    {BOTH("width"), TBKI_INT, AT(chunk_width), 2, TBKI_STORAGE, ALWAYS},
    {BOTH("height"), TBKI_INT, AT(chunk_height), 2, TBKI_STORAGE, ALWAYS},
    EXPORT_SETTINGS,
    PROPERTIES,
    {"tileset", "tilesets", LIST_OF(TILESET_REF, tilesets), IN_JSON},
    {"layer", "layers", LIST_OF(LAYER, layers), IN_JSON, .names = tbki_layer_tags},
};
#undef ELEMENT

#define ELEMENT tbk_layer
#define FINITE TBKI_FINITE_LAYER
#define INFINITE TBKI_INFINITE_LAYER
#define BOUND(name, member) \
    {"tilebake-" name, name, TBKI_INT, AT(stated_bounds.member), \
     .flags = TBKI_XML_HINT | TBKI_STORAGE, .only = INFINITE, IN_JSON}
static const tbk_layer default_layer = {
    .node.kind = TBK_ELEMENT_LAYER, .name = "", .class_name = "", .visible = true, .opacity = 1,
    .parallax_x = 1, .parallax_y = 1, NO_IMAGE};
static const tbki_field layer_fields[] = {
    {NULL, "type", TBKI_ENUM, AT(kind), .flags = TBKI_STRICT, IN_JSON,
     NAMES("tilelayer", "objectgroup", "imagelayer", "group")},
    {BOTH("color"), TBKI_COLOR, AT(color)},
    {BOTH("draworder"), TBKI_ENUM, AT(draw_order), .flags = TBKI_STRICT, .only = TBKI_OBJECT_LAYER,
     IN_JSON, NAMES("topdown", "index")},
    {BOTH("id"), TBKI_ID, AT(id)},
    {BOTH("name"), TBKI_TEXT, AT(name), IN_JSON},
    {BOTH("class"), TBKI_TEXT, AT(class_name)},
    {BOTH("x"), TBKI_INT, AT(x), IN_JSON},
    {BOTH("y"), TBKI_INT, AT(y), IN_JSON},
    {BOTH("width"), TBKI_SIZE, AT(width), .only = TBKI_ANY - INFINITE, ALWAYS_IN(FINITE)},
    {BOTH("height"), TBKI_SIZE, AT(height), .only = TBKI_ANY - INFINITE, ALWAYS_IN(FINITE)},
    // Of an infinite layer, XML gives the nominal size and JSON the bounds of its content.
    {BOTH("width"), TBKI_SIZE, AT(width), .flags = TBKI_JSON_HINT | TBKI_STORAGE, .only = INFINITE,
     .xml_always = INFINITE},
    {BOTH("height"), TBKI_SIZE, AT(height), .flags = TBKI_JSON_HINT | TBKI_STORAGE,
     .only = INFINITE, .xml_always = INFINITE},
    BOUND("startx", x),
    BOUND("starty", y),
    BOUND("width", width),
    BOUND("height", height),
    {BOTH("visible"), TBKI_FLAG, AT(visible), IN_JSON},
    {BOTH("locked"), TBKI_FLAG, AT(locked)},
    {BOTH("opacity"), TBKI_REAL, AT(opacity), IN_JSON},
    {BOTH("tintcolor"), TBKI_COLOR, AT(tint)},
    {BOTH("offsetx"), TBKI_REAL, AT(offset_x)},
    {BOTH("offsety"), TBKI_REAL, AT(offset_y)},
    {BOTH("parallaxx"), TBKI_REAL, AT(parallax_x)},
    {BOTH("parallaxy"), TBKI_REAL, AT(parallax_y)},
    {BOTH("mode"), TBKI_ENUM, AT(blend_mode),
     NAMES("normal", "add", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge",
           "color-burn", "hard-light", "soft-light", "difference", "exclusion")},
    {BOTH("repeatx"), TBKI_FLAG, AT(repeat_x)},
    {BOTH("repeaty"), TBKI_FLAG, AT(repeat_y)},
    IMAGE(TBKI_IMAGE_LAYER),
    PROPERTIES,
    {"data", NULL, TBKI_GROUP, .only = FINITE | INFINITE, .xml_always = TBKI_ANY},
    {BOTH("encoding"), TBKI_ENCODING, AT(encoding), 1, TBKI_STORAGE, FINITE | INFINITE},
    {BOTH("compression"), TBKI_COMPRESSION, AT(encoding), 1, TBKI_STORAGE | TBKI_ALIAS,
     FINITE | INFINITE},
    {NULL, "encoding", TBKI_ENCODING, AT(encoding), 1, TBKI_STORAGE | TBKI_ALIAS | TBKI_JSON_HINT,
     FINITE | INFINITE},
    {"", "data", TBKI_CELLS, AT(cells), 1, TBKI_CONTENT, FINITE, ALWAYS},
    {"chunk", "chunks", LIST_OF(CHUNK, chunks), .depth = 1, .only = INFINITE, IN_JSON},
    {"object", "objects", LIST_OF(OBJECT, objects), .only = TBKI_OBJECT_LAYER, IN_JSON},
    {"layer", "layers", LIST_OF(LAYER, layers), .only = TBKI_GROUP_LAYER, IN_JSON,
     .names = tbki_layer_tags},
};
#undef ELEMENT

#define ELEMENT tbk_chunk
static const tbk_chunk default_chunk = {.node.kind = TBK_ELEMENT_CHUNK};
static const tbki_field chunk_fields[] = {
    {BOTH("x"), TBKI_INT, AT(x), ALWAYS},
    {BOTH("y"), TBKI_INT, AT(y), ALWAYS},
    {BOTH("width"), TBKI_SIZE, AT(width), ALWAYS},
    {BOTH("height"), TBKI_SIZE, AT(height), ALWAYS},
    {"", "data", TBKI_CELLS, AT(cells), .flags = TBKI_CONTENT, ALWAYS},
};
#undef ELEMENT

#define ELEMENT tbk_object
#define INHERITED .flags = TBKI_INHERITED
#define SHAPE(value) TBKI_SHAPE, AT(shape), INHERITED, .constant = TBK_SHAPE_##value
static const tbk_object default_object = {
    .node.kind = TBK_ELEMENT_OBJECT, .name = "", .class_name = "", .opacity = 1, .visible = true,
    .text = {.content = "", .font_family = "sans-serif", .pixel_size = 16,
             .color = {.a = 255, .set = true}, .kerning = true},
    .template_source = ""};
static const tbki_field object_fields[] = {
    {BOTH("id"), TBKI_ID, AT(id)},
    {BOTH("template"), TBKI_PATH, AT(template_source), .constant = TBK_FILE_TEMPLATE},
    {BOTH("name"), TBKI_TEXT, AT(name), INHERITED, IN_JSON},
    TYPE_OR_CLASS(INHERITED, IN_JSON),
    {BOTH("gid"), TBKI_GID, AT(gid), INHERITED},
    {BOTH("x"), TBKI_REAL, AT(x), ALWAYS},
    {BOTH("y"), TBKI_REAL, AT(y), ALWAYS},
    {BOTH("width"), TBKI_REAL, AT(width), INHERITED, IN_JSON},
    {BOTH("height"), TBKI_REAL, AT(height), INHERITED, IN_JSON},
    {BOTH("rotation"), TBKI_REAL, AT(rotation), INHERITED, IN_JSON},
    {BOTH("opacity"), TBKI_REAL, AT(opacity), INHERITED},
    {BOTH("visible"), TBKI_FLAG, AT(visible), INHERITED, IN_JSON},
    PROPERTIES,
    {BOTH("ellipse"), SHAPE(ELLIPSE)},
    {BOTH("capsule"), SHAPE(CAPSULE)},
    {BOTH("point"), SHAPE(POINT)},
    {"polygon", NULL, SHAPE(POLYGON)},
    {"points", "polygon", TBKI_POINTS, AT(points), 1, ALWAYS},
    {"polyline", NULL, SHAPE(POLYLINE)},
    {"points", "polyline", TBKI_POINTS, AT(points), 1, ALWAYS},
    {BOTH("text"), SHAPE(TEXT)},
    {BOTH("fontfamily"), TBKI_TEXT, AT(text.font_family), 1},
    {BOTH("pixelsize"), TBKI_INT, AT(text.pixel_size), 1},
    {BOTH("wrap"), TBKI_FLAG, AT(text.wrap), 1},
    {BOTH("color"), TBKI_COLOR, AT(text.color), 1},
    {BOTH("bold"), TBKI_FLAG, AT(text.bold), 1},
    {BOTH("italic"), TBKI_FLAG, AT(text.italic), 1},
    {BOTH("underline"), TBKI_FLAG, AT(text.underline), 1},
    {BOTH("strikeout"), TBKI_FLAG, AT(text.strikeout), 1},
    {BOTH("kerning"), TBKI_FLAG, AT(text.kerning), 1},
    {BOTH("halign"), TBKI_ENUM, AT(text.halign), 1, NAMES("left", "center", "right", "justify")},
    {BOTH("valign"), TBKI_ENUM, AT(text.valign), 1, NAMES("top", "center", "bottom")},
    {"", "text", TBKI_TEXT, AT(text.content), 1, TBKI_CONTENT, ALWAYS},
};
#undef ELEMENT

#define ELEMENT tbk_template
static const tbk_template default_template = {.node.kind = TBK_ELEMENT_TEMPLATE};
static const tbki_field template_fields[] = {
    {NULL, "type", TBKI_CONSTANT, IN_JSON, NAMES("template")},
    {BOTH("tileset"), CHILD(TILESET_REF, tileset)},
    {BOTH("object"), CHILD(OBJECT, object)},
};
#undef ELEMENT

// A reference starts with a tileset, so one table serves both.
#define ELEMENT tbk_tileset
#define REFERENCE (TBKI_EMBEDDED_TILESET | TBKI_EXTERNAL_TILESET)
#define WHOLE (TBKI_EMBEDDED_TILESET | TBKI_TILESET_FILE)
#define TILESET_DEFAULTS \
    .version = "", .tiled_version = "", .name = "", .class_name = "", NO_IMAGE, NO_EXPORT
static const tbk_tileset default_tileset = {.node.kind = TBK_ELEMENT_TILESET, TILESET_DEFAULTS};
static const tbk_tileset_ref default_tileset_ref = {
    .embedded = {.node.kind = TBK_ELEMENT_TILESET_REF, TILESET_DEFAULTS},
    .first_gid = 1, .source = ""};
static const tbki_field tileset_fields[] = {
    {BOTH("firstgid"), TBKI_ID, offsetof(tbk_tileset_ref, first_gid), .only = REFERENCE, ALWAYS},
    {BOTH("source"), TBKI_PATH, offsetof(tbk_tileset_ref, source), .only = REFERENCE,
     .constant = TBK_FILE_TILESET},
    {NULL, "type", TBKI_CONSTANT, .json_always = TBKI_TILESET_FILE, NAMES("tileset")},
    VERSIONS,
    {BOTH("name"), TBKI_TEXT, AT(name), ALWAYS_IN(WHOLE)},
    {BOTH("class"), TBKI_TEXT, AT(class_name)},
    {BOTH("tilewidth"), TBKI_SIZE, AT(tile_width), ALWAYS_IN(WHOLE)},
    {BOTH("tileheight"), TBKI_SIZE, AT(tile_height), ALWAYS_IN(WHOLE)},
    {BOTH("spacing"), TBKI_INT, AT(spacing), .json_always = WHOLE},
    {BOTH("margin"), TBKI_INT, AT(margin), .json_always = WHOLE},
    {BOTH("tilecount"), TBKI_INT, AT(tile_count)},
    {BOTH("columns"), TBKI_INT, AT(columns)},
    {BOTH("backgroundcolor"), TBKI_COLOR, AT(background)},
    {BOTH("objectalignment"), TBKI_ENUM, AT(object_alignment),
     NAMES("unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft",
           "bottom", "bottomright")},
    {BOTH("tilerendersize"), TBKI_ENUM, AT(render_size), NAMES("tile", "grid")},
    {BOTH("fillmode"), TBKI_ENUM, AT(fill_mode), NAMES("stretch", "preserve-aspect-fit")},
    {BOTH("editorsettings"), TBKI_GROUP},
    EXPORT_SETTINGS,
    {BOTH("tileoffset"), TBKI_GROUP},
    {BOTH("x"), TBKI_INT, AT(offset_x), 1, ALWAYS},
    {BOTH("y"), TBKI_INT, AT(offset_y), 1, ALWAYS},
    {BOTH("grid"), TBKI_GROUP},
    {BOTH("orientation"), TBKI_ENUM, AT(grid.orientation), 1, ALWAYS, ORIENTATIONS},
    {BOTH("width"), TBKI_INT, AT(grid.width), 1, ALWAYS},
    {BOTH("height"), TBKI_INT, AT(grid.height), 1, ALWAYS},
    {BOTH("transformations"), TBKI_GROUP},
    {BOTH("hflip"), TBKI_FLAG, AT(transformations.flip_horizontal), 1, ALWAYS},
    {BOTH("vflip"), TBKI_FLAG, AT(transformations.flip_vertical), 1, ALWAYS},
    {BOTH("rotate"), TBKI_FLAG, AT(transformations.rotate), 1, ALWAYS},
    {BOTH("preferuntransformed"), TBKI_FLAG, AT(transformations.prefer_untransformed), 1, ALWAYS},
    PROPERTIES,
    IMAGE(0),
    {"terraintypes", NULL, TBKI_GROUP},
    {"terrain", "terrains", LIST_OF(TERRAIN, terrains), .depth = 1},
    {"tile", "tiles", LIST_OF(TILE, tiles)},
    {"wangsets", NULL, TBKI_GROUP},
    {"wangset", "wangsets", LIST_OF(WANG_SET, wang_sets), .depth = 1},
};
#undef ELEMENT

#define ELEMENT tbk_tile
static const tbk_tile default_tile = {
    .node.kind = TBK_ELEMENT_TILE, .class_name = "", .probability = 1, NO_IMAGE,
    .terrain = {-1, -1, -1, -1}};
static const tbki_field tile_fields[] = {
    {BOTH("id"), TBKI_ID, AT(id), ALWAYS},
    {BOTH("x"), TBKI_INT, AT(image_rect.x)},
    {BOTH("y"), TBKI_INT, AT(image_rect.y)},
    {BOTH("width"), TBKI_INT, AT(image_rect.width)},
    {BOTH("height"), TBKI_INT, AT(image_rect.height)},
    TYPE_OR_CLASS(.flags = 0),
    {BOTH("terrain"), TBKI_TERRAIN, AT(terrain)},
    {BOTH("probability"), TBKI_REAL, AT(probability)},
    PROPERTIES,
    IMAGE(0),
    {BOTH("objectgroup"), CHILD(LAYER, collision)},
    {"animation", NULL, TBKI_GROUP},
    {"frame", "animation", LIST_OF(FRAME, animation), .depth = 1},
};
#undef ELEMENT

#define ELEMENT tbk_frame
static const tbk_frame default_frame = {.node.kind = TBK_ELEMENT_FRAME};
static const tbki_field frame_fields[] = {
    {BOTH("tileid"), TBKI_ID, AT(tile_id), ALWAYS},
    {BOTH("duration"), TBKI_INT, AT(duration), ALWAYS},
};
#undef ELEMENT

#define ELEMENT tbk_terrain
static const tbk_terrain default_terrain = {
    .node.kind = TBK_ELEMENT_TERRAIN, .name = "", .tile_id = -1};
static const tbki_field terrain_fields[] = {
    {BOTH("name"), TBKI_TEXT, AT(name), ALWAYS},
    {BOTH("tile"), TBKI_INT, AT(tile_id), ALWAYS},
    PROPERTIES,
};
#undef ELEMENT

#define ELEMENT tbk_wang_set
static const tbk_wang_set default_wang_set = {
    .node.kind = TBK_ELEMENT_WANG_SET, .name = "", .class_name = "", .tile_id = -1};
static const tbki_field wang_set_fields[] = {
    {BOTH("name"), TBKI_TEXT, AT(name), ALWAYS},
    {BOTH("class"), TBKI_TEXT, AT(class_name)},
    {BOTH("type"), TBKI_ENUM, AT(type), NAMES("mixed", "corner", "edge")},
    {BOTH("tile"), TBKI_INT, AT(tile_id), ALWAYS},
    {"wangcolor", "colors", LIST_OF(WANG_COLOR, colors)},
    {"wangedgecolor", "edgecolors", LIST_OF(WANG_COLOR, edge_colors)},
    {"wangcornercolor", "cornercolors", LIST_OF(WANG_COLOR, corner_colors)},
    {"wangtile", "wangtiles", LIST_OF(WANG_TILE, tiles), IN_JSON},
    PROPERTIES,
};
#undef ELEMENT

#define ELEMENT tbk_wang_color
static const tbk_wang_color default_wang_color = {
    .node.kind = TBK_ELEMENT_WANG_COLOR, .name = "", .class_name = "", .tile_id = -1,
    .probability = 1};
static const tbki_field wang_color_fields[] = {
    {BOTH("name"), TBKI_TEXT, AT(name), ALWAYS},
    {BOTH("class"), TBKI_TEXT, AT(class_name)},
    {BOTH("color"), TBKI_COLOR, AT(color), ALWAYS},
    {BOTH("tile"), TBKI_INT, AT(tile_id), ALWAYS},
    {BOTH("probability"), TBKI_REAL, AT(probability), ALWAYS},
    PROPERTIES,
};
#undef ELEMENT

#define ELEMENT tbk_wang_tile
static const tbk_wang_tile default_wang_tile = {.node.kind = TBK_ELEMENT_WANG_TILE};
static const tbki_field wang_tile_fields[] = {
    {BOTH("tileid"), TBKI_ID, AT(tile_id), ALWAYS},
    {BOTH("wangid"), TBKI_WANG_ID, AT(wang_id), ALWAYS},
    {BOTH("hflip"), TBKI_FLAG, AT(flip_horizontal)},
    {BOTH("vflip"), TBKI_FLAG, AT(flip_vertical)},
    {BOTH("dflip"), TBKI_FLAG, AT(flip_diagonal)},
};
#undef ELEMENT

#define ELEMENT tbk_property
static const tbk_property default_property = {
    .node.kind = TBK_ELEMENT_PROPERTY, .name = "", .custom_type = "", .string = ""};
static const tbki_field property_fields[] = {
    {BOTH("name"), TBKI_TEXT, AT(name), ALWAYS},
    {BOTH("type"), TBKI_ENUM, AT(type), IN_JSON, .names = tbki_property_type_names},
    {BOTH("propertytype"), TBKI_TEXT, AT(custom_type)},
    {BOTH("value"), TBKI_VALUE, AT(string), .only = TBKI_SINGLE_VALUE, ALWAYS},
    {"", NULL, TBKI_VALUE, AT(string), .flags = TBKI_CONTENT | TBKI_ALIAS,
     .only = TBKI_SINGLE_VALUE},
    {"properties", NULL, TBKI_GROUP, .only = TBKI_CLASS_VALUE},
    {"property", "value", LIST_OF(PROPERTY, members), .depth = 1, .only = TBKI_CLASS_VALUE,
     IN_JSON},
    {"item", "value", LIST_OF(PROPERTY, members), .only = TBKI_LIST_VALUE, IN_JSON},
};
#undef ELEMENT

#define SCHEMA(name, fields, defaults) \
    {name, fields, TBKI_COUNT(fields), &(defaults), sizeof(defaults)}
const tbki_schema tbki_schemas[TBKI_ELEMENT_KINDS] = {
    [TBK_ELEMENT_MAP] = SCHEMA("map", map_fields, default_map),
    [TBK_ELEMENT_TILESET_REF] = SCHEMA("tileset", tileset_fields, default_tileset_ref),
    [TBK_ELEMENT_LAYER] = SCHEMA("layer", layer_fields, default_layer),
    [TBK_ELEMENT_CHUNK] = SCHEMA("chunk", chunk_fields, default_chunk),
    [TBK_ELEMENT_OBJECT] = SCHEMA("object", object_fields, default_object),
    [TBK_ELEMENT_TEMPLATE] = SCHEMA("template", template_fields, default_template),
    [TBK_ELEMENT_TILESET] = SCHEMA("tileset", tileset_fields, default_tileset),
    [TBK_ELEMENT_TILE] = SCHEMA("tile", tile_fields, default_tile),
    [TBK_ELEMENT_FRAME] = SCHEMA("frame", frame_fields, default_frame),
    [TBK_ELEMENT_TERRAIN] = SCHEMA("terrain", terrain_fields, default_terrain),
    [TBK_ELEMENT_WANG_SET] = SCHEMA("Wang set", wang_set_fields, default_wang_set),
    [TBK_ELEMENT_WANG_COLOR] = SCHEMA("Wang colour", wang_color_fields, default_wang_color),
    [TBK_ELEMENT_WANG_TILE] = SCHEMA("Wang tile", wang_tile_fields, default_wang_tile),
    [TBK_ELEMENT_PROPERTY] = SCHEMA("property", property_fields, default_property),
};
// clang-format on

_Static_assert(TBKI_COUNT(layer_fields) < TBKI_MOST_FIELDS &&
                   TBKI_COUNT(tileset_fields) < TBKI_MOST_FIELDS,
               "each field needs a bit in tbk_node.present");
_Static_assert(sizeof(tbk_shape) == sizeof(int32_t), "enums are read and written as int32_t");
