// Objects, and the templates that they can be made from.
#ifndef TILEBAKE_OBJECT_H
#define TILEBAKE_OBJECT_H

#include <tilebake/property.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum tbk_shape {
    TBK_SHAPE_RECTANGLE, // also that of a tile object, which has a gid
    TBK_SHAPE_ELLIPSE,
    TBK_SHAPE_CAPSULE,
    TBK_SHAPE_POINT,
    TBK_SHAPE_POLYGON,
    TBK_SHAPE_POLYLINE,
    TBK_SHAPE_TEXT
} tbk_shape;

typedef enum tbk_halign {
    TBK_HALIGN_LEFT,
    TBK_HALIGN_CENTER,
    TBK_HALIGN_RIGHT,
    TBK_HALIGN_JUSTIFY
} tbk_halign;

typedef enum tbk_valign { TBK_VALIGN_TOP, TBK_VALIGN_CENTER, TBK_VALIGN_BOTTOM } tbk_valign;

typedef struct tbk_text {
    const char *content;
    const char *font_family;
    int32_t pixel_size;
    tbk_halign halign;
    tbk_valign valign;
    tbk_color color;
    bool wrap, bold, italic, underline, strikeout, kerning;
} tbk_text;

typedef struct tbk_points {
    tbk_point *items;
    size_t count;
} tbk_points;

typedef struct tbk_object {
    tbk_node node;
    uint32_t id;  // 0 in files that have none
    uint32_t gid; // with its flip bits, in this document's numbering; 0 unless it shows a tile
    const char *name;
    const char *class_name;
    double x, y;
    double width, height; // 0 on a tile object means the tile's size
    double rotation;      // degrees clockwise about x, y
    double opacity;
    bool visible;
    tbk_shape shape;
    tbk_points points; // POLYGON, POLYLINE; relative to x, y
    tbk_text text;
    tbk_properties properties; // its own; tbk_object_property also finds inherited ones

    const char *template_source;         // empty unless it is an instance
    const tbk_template *object_template; // null if there is none, or it was not loaded
    const tbk_error *template_error;     // why it could not be loaded, or null
} tbk_object;

struct tbk_template {
    tbk_node node;
    tbk_document *document;
    struct tbk_tileset_ref *tileset; // what the object's gid refers to, or null
    tbk_object *object;
};

#ifdef __cplusplus
}
#endif

#endif
