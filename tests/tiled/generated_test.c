// Seeded maps with a random value in every field of the tables keep them through both syntaxes.
#include "support/documents.h"

#include "base/error.h"
#include "map/document.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct generator {
    uint64_t seed;
    tbk_map *map;
    int depth;
} generator;

static uint32_t below(generator *make, uint32_t bound)
{
    return random_below(&make->seed, bound);
}

static const char *some_text(generator *make)
{
    static const char *const pieces[] = {"a",
                                         " ",
                                         "\n",
                                         "\r",
                                         "\t",
                                         "<",
                                         "&",
                                         "\"",
                                         "\\",
                                         "/",
                                         "]]>",
                                         "null",
                                         "1.5",
                                         "'",
                                         "#ff",
                                         "\xC3\xA9",
                                         "\xF0\x9F\x90\xB8"};
    char text[64] = "";
    for (uint32_t left = below(make, 5); left > 0; left--) {
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "%s", pieces[below(make, TBKI_COUNT(pieces))]);
    }
    return tbk_document_text(make->map->document, text);
}

static double some_real(generator *make)
{
    double digits = (double)below(make, UINT32_MAX) - 2e9;
    switch (below(make, 4)) {
    case 0:
        return digits;
    case 1:
        return digits / 1000;
    case 2:
        return digits / 7;
    default:
        return ldexp(digits, (int)below(make, 400) - 200);
    }
}

static uint32_t count_names(const char *const *names)
{
    uint32_t count = 0;
    while (names[count]) {
        count++;
    }
    return count;
}

static void fill_value(generator *make, const tbki_field *field, tbk_node *node)
{
    void *member = tbki_member(field, node);
    tbki_type type = tbki_type_of(field, node);
    if (type == TBKI_FLAG || type == TBKI_BOOL) {
        *(bool *)member = below(make, 2);
    } else if (type == TBKI_INT || type == TBKI_GID) {
        *(uint32_t *)member = below(make, UINT32_MAX);
    } else if (type == TBKI_SIZE || type == TBKI_ID) {
        *(uint32_t *)member = 1 + below(make, 9);
    } else if (type == TBKI_LONG) {
        *(int64_t *)member = (int64_t)make->seed >> below(make, 64);
    } else if (type == TBKI_REAL) {
        *(double *)member = some_real(make);
    } else if (type == TBKI_ENUM) {
        *(uint32_t *)member = below(make, count_names(field->names));
    } else if (type == TBKI_TEXT || type == TBKI_VERSION || type == TBKI_PATH) {
        *(const char **)member = some_text(make);
    } else if (type >= TBKI_COLOR && type <= TBKI_FULL_COLOR) {
        *(tbk_color *)member = (tbk_color){(uint8_t)below(make, 256), 0, 9,
                                           below(make, 2) ? 255 : (uint8_t)below(make, 256), true};
    } else if (type == TBKI_TERRAIN || type == TBKI_WANG_ID) {
        ((int32_t *)member)[below(make, 4)] = (int32_t)below(make, 20);
    } else if (type == TBKI_ENCODING) {
        *(uint32_t *)member = below(make, TBK_ENCODING_ZSTD + 1);
    }
}

static void fill(generator *make, tbk_node *node);

static void fill_cells(generator *make, tbk_node *node)
{
    tbki_cells cells = tbki_cells_of(node);
    size_t count = tbki_cell_count(cells.width, cells.height);
    *cells.gids = tbk_document_alloc(make->map->document, count, sizeof(uint32_t));
    for (size_t i = 0; i < count; i++) {
        (*cells.gids)[i] = below(make, UINT32_MAX) >> below(make, 32);
    }
}

static void add_children(generator *make, const tbki_field *field, tbk_node *parent)
{
    tbk_document *document = make->map->document;
    for (uint32_t i = 0, count = below(make, field->type == TBKI_CHILD ? 2 : 4); i < count; i++) {
        tbk_node *child = tbk_element_create(document, (tbk_element_kind)field->constant);
        if (child->kind == TBK_ELEMENT_LAYER) {
            tbk_layer *layer = (tbk_layer *)child;
            layer->kind = field->type == TBKI_CHILD ? TBK_LAYER_OBJECTS : below(make, 4);
            layer->cells = layer->kind == TBK_LAYER_TILES && !make->map->infinite
                               ? tbk_document_alloc(document, 1, sizeof(uint32_t))
                               : NULL;
        } else if (child->kind == TBK_ELEMENT_PROPERTY) {
            tbki_property_reset((tbk_property *)child, below(make, TBK_PROPERTY_LIST + 1));
        } else if (child->kind == TBK_ELEMENT_OBJECT) {
            ((tbk_object *)child)->shape = below(make, TBK_SHAPE_TEXT + 1);
        }
        fill(make, child);
        if (child->kind == TBK_ELEMENT_PROPERTY) {
            bool is_item = parent->kind == TBK_ELEMENT_PROPERTY && field->depth == 0;
            ((tbk_property *)child)->name =
                is_item ? ""
                        : tbki_arena_format(tbki_arena_of(document), "%u%s", i, some_text(make));
        } else if (child->kind == TBK_ELEMENT_CHUNK) {
            ((tbk_chunk *)child)->x %= 1000;
            ((tbk_chunk *)child)->y %= 1000;
        }
        if (field->type == TBKI_CHILD) {
            *(tbk_node **)tbki_member(field, parent) = child;
        } else {
            assert_true(tbk_list_append(document, tbki_member(field, parent), child));
        }
    }
}

static void fill_shape(generator *make, const tbki_field *shape, tbk_object *object)
{
    const tbki_schema *schema = tbki_schema_of(&object->node);
    for (const tbki_field *field = shape + 1;
         object->shape == shape->constant && field < schema->fields + schema->count && field->depth;
         field++) {
        fill_value(make, field, &object->node);
        if (field->type == TBKI_POINTS) {
            object->points.count = below(make, 4);
            object->points.items = tbk_document_alloc(make->map->document, 4, sizeof(tbk_point));
            object->points.items[0] = (tbk_point){some_real(make), some_real(make)};
        }
    }
}

// These choose the variant or name other files, and so are set apart from the other fields.
static bool is_fixed(const tbki_field *field, const tbk_node *node)
{
    const char *name = field->json ? field->json : "";
    return (field->flags & (TBKI_ALIAS | TBKI_XML_HINT)) || strcmp(name, "template") == 0 ||
           strcmp(name, "source") == 0 || strcmp(name, "infinite") == 0 ||
           (strcmp(name, "type") == 0 && field->type == TBKI_ENUM &&
            node->kind != TBK_ELEMENT_WANG_SET) ||
           (node->kind == TBK_ELEMENT_OBJECT && field->depth > 0 && field->type != TBKI_LIST);
}

static void fill(generator *make, tbk_node *node)
{
    const tbki_schema *schema = tbki_schema_of(node);
    unsigned variant = tbki_variant(node);
    make->depth++;
    for (const tbki_field *field = schema->fields; field < schema->fields + schema->count;
         field++) {
        if (!tbki_field_applies(field, variant) || is_fixed(field, node)) {
            continue;
        }
        if (field->type == TBKI_CELLS) {
            fill_cells(make, node);
        } else if (field->type == TBKI_SHAPE) {
            fill_shape(make, field, (tbk_object *)node);
        } else if (field->type >= TBKI_CHILD && make->depth < 6) {
            add_children(make, field, node);
        } else if (field->type == TBKI_BYTES) {
            tbk_image_ref *image =
                (void *)((char *)tbki_member(field, node) - offsetof(tbk_image_ref, data));
            image->data = (tbk_bytes){(const uint8_t *)"\xFF\xFF\0\1\2",
                                      image->source[0] ? 0 : below(make, 6)};
        } else if (below(make, 2) || strcmp(field->json ? field->json : "", "tilecount") == 0 ||
                   field->offset == offsetof(tbk_tileset, columns)) {
            fill_value(make, field, node);
        }
    }
    make->depth--;
}

static tbk_map *generate(uint64_t seed)
{
    generator make = {seed, tbk_map_create(scratch_path("text"), 1, 1, 1, 1, NULL, NULL)};
    assert_non_null(make.map);
    make.map->infinite = below(&make, 2);
    fill(&make, &make.map->node);
    return make.map;
}

// Goes through `first`, the other syntax and `first` again, and checks every step.
static void check_journey(const tbk_map *map, tbk_syntax first, bool indented, uint64_t seed)
{
    const tbk_document *current = map->document;
    tbk_document *steps[3];
    for (size_t i = 0; i < TBKI_COUNT(steps); i++) {
        tbk_syntax syntax =
            (i == 1) == (first == TBK_SYNTAX_XML) ? TBK_SYNTAX_JSON : TBK_SYNTAX_XML;
        const char *text = written(current, syntax, indented);
        warning_log warnings;
        current = steps[i] = parse_text(text, &warnings);
        if (!tbk_element_equal(&map->node, &current->map->node) || warnings.count > 0) {
            fail_msg("seed %d changed at step %zu:\n%s%s", (int)seed, i, warnings.text, text);
        }
        assert_string_equal(written(current, syntax, indented), text);
    }
    for (size_t i = 0; i < TBKI_COUNT(steps); i++) {
        tbk_document_free(steps[i]);
    }
}

static void every_value_survives(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 300; seed++) {
        tbk_map *map = generate(seed);
        check_journey(map, TBK_SYNTAX_XML, seed % 2, seed);
        check_journey(map, TBK_SYNTAX_JSON, seed % 2, seed);
        tbk_map_free(map);
    }
}

static void copies_are_equal_and_other_maps_are_not(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 100; seed++) {
        tbk_map *map = generate(seed);
        tbk_map *other = generate(seed + 1000);
        tbk_document *loaded = parse_text(written(map->document, TBK_SYNTAX_XML, true), NULL);
        tbk_document *copy = tbk_document_copy(loaded, NULL, NULL);
        const char *before = written(loaded, TBK_SYNTAX_XML, true);
        tbk_document_free(loaded);
        assert_string_equal(written(copy, TBK_SYNTAX_XML, true), before);
        assert_true(tbk_element_equal(&map->node, &copy->map->node));
        assert_false(tbk_element_equal(&map->node, &other->node));
        tbk_document_free(copy);
        tbk_map_free(other);
        tbk_map_free(map);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_value_survives),
                                       cmocka_unit_test(copies_are_equal_and_other_maps_are_not)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
