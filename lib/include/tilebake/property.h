// Custom properties, which most elements can carry.
#ifndef TILEBAKE_PROPERTY_H
#define TILEBAKE_PROPERTY_H

#include <tilebake/element.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum tbk_property_type {
    TBK_PROPERTY_STRING,
    TBK_PROPERTY_INT,
    TBK_PROPERTY_FLOAT,
    TBK_PROPERTY_BOOL,
    TBK_PROPERTY_COLOR,
    TBK_PROPERTY_FILE,
    TBK_PROPERTY_OBJECT,
    TBK_PROPERTY_CLASS,
    TBK_PROPERTY_LIST
} tbk_property_type;

typedef TBK_LIST(tbk_property) tbk_properties;

typedef struct tbk_property {
    tbk_node node;
    const char *name;        // empty for an item of a list
    const char *custom_type; // the name of its class or enum, or empty
    tbk_property_type type;
    bool type_guessed; // a class member from JSON, which states no types, that no project explained
    union {
        const char *string; // STRING, FILE
        int64_t integer;    // INT; OBJECT, where it is an object's id, or 0
        double number;      // FLOAT
        bool boolean;
        tbk_color color;
        tbk_properties members; // CLASS, LIST
    };
} tbk_property;

// The property of that name, or null. Of duplicates the last counts, as in Tiled.
tbk_property *tbk_property_find(const tbk_properties *properties, const char *name);

// Adds the property, or replaces the one of that name, and returns it with an empty or zero value
// for the caller to assign. A null name appends an item to a list. Null if memory ran out.
tbk_property *tbk_property_put(tbk_document *document, tbk_properties *properties, const char *name,
                               tbk_property_type type);

// Shorthands for tbk_property_put. Text is copied.
tbk_property *tbk_property_put_string(tbk_document *document, tbk_properties *properties,
                                      const char *name, const char *value);
tbk_property *tbk_property_put_int(tbk_document *document, tbk_properties *properties,
                                   const char *name, int64_t value);
tbk_property *tbk_property_put_float(tbk_document *document, tbk_properties *properties,
                                     const char *name, double value);
tbk_property *tbk_property_put_bool(tbk_document *document, tbk_properties *properties,
                                    const char *name, bool value);

#ifdef __cplusplus
}
#endif

#endif
