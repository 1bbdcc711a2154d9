// The targets for text formats. A form feed in the input starts another file: first a tileset or
// level, then a template. Every reference of that kind leads to it.
#include "fuzz/trial.h"

#include "base/writer.h"
#include "map/document.h"

#include <stdio.h>
#include <string.h>

static tbk_bytes text_bytes(const char *text)
{
    return (tbk_bytes){(const uint8_t *)text, strlen(text)};
}

tbk_bytes part_of(tbk_bytes input, size_t index)
{
    const uint8_t *end = input.size ? memchr(input.data, '\f', input.size) : NULL;
    size_t size = end ? (size_t)(end - input.data) : input.size;
    if (index == 0) {
        return (tbk_bytes){input.data, size};
    }
    return end ? part_of((tbk_bytes){end + 1, input.size - size - 1}, index - 1) : (tbk_bytes){0};
}

static bool open_part(void *user, const char *path, tbk_file_kind kind, tbk_bytes *bytes)
{
    static const char tileset[] =
        "<tileset name='t' tilewidth='1' tileheight='1'><image source='t.png' width='2' "
        "height='2'/><tile id='0' type='c'><properties><property name='p'/></properties></tile>"
        "</tileset>";
    static const char object[] =
        "<template><tileset firstgid='1' source='tiles.tsx'/><object gid='1' name='o' width='2' "
        "height='2'/></template>";
    // 2 by 2 pixels, as a BMP.
    static const char picture[] = "BM\0\0\0\0\0\0\0\0\x1A\0\0\0\x0C\0\0\0\2\0\2\0\1\0\x18\0"
                                  "\xFF\0\xFF\1\2\3\0\0\4\5\6\7\7\7\0";
    const trial *t = user;
    if (kind == TBK_FILE_IMAGE) {
        *bytes = (tbk_bytes){(const uint8_t *)picture, sizeof picture};
    } else if (kind == TBK_FILE_TILESET || kind == TBK_FILE_TEMPLATE) {
        *bytes = part_of(t->input, kind == TBK_FILE_TILESET ? 1 : 2);
        *bytes = bytes->data ? *bytes : text_bytes(kind == TBK_FILE_TILESET ? tileset : object);
    } else {
        *bytes = part_of(t->input, strncmp(path, "input", 5) != 0);
    }
    return !strchr(path, '!');
}

void serve_parts(trial *t)
{
    t->options.files = (tbk_file_source){open_part, NULL, t};
    t->options.references = TBK_REFERENCES_OPTIONAL;
}

// Prints the way to the first field that differs.
static bool check_equal(const tbk_node *a, const tbk_node *b)
{
    if (tbk_element_equal(a, b)) {
        return true;
    }
    const tbki_schema *schema = tbki_schema_of(a);
    (void)fprintf(stderr, "differs: the %s at %u:%u\n", schema->name, a->line, a->column);
    for (const tbki_field *field = schema->fields; field < schema->fields + schema->count;
         field++) {
        if (tbki_field_applies(field, tbki_variant(a) & tbki_variant(b)) &&
            !tbki_field_equal(field, a, b)) {
            (void)fprintf(stderr, "differs: \"%s\"\n", field->json ? field->json : field->xml);
            tbki_list left = tbki_children(field, a);
            tbki_list right = tbki_children(field, b);
            for (size_t i = 0;
                 i < left.count && i < right.count && check_equal(left.items[i], right.items[i]);) {
                i++;
            }
        }
    }
    return false;
}

static bool repeats_a_name(const tbk_node *node)
{
    const tbki_schema *schema = tbki_schema_of(node);
    for (const tbki_field *field = schema->fields; field < schema->fields + schema->count;
         field++) {
        bool applies = tbki_field_applies(field, tbki_variant(node));
        tbki_list list = applies ? tbki_children(field, node) : (tbki_list){0};
        bool named = applies && field->constant == TBK_ELEMENT_PROPERTY && field->depth > 0;
        for (size_t i = 0; i < list.count; i++) {
            const tbk_properties earlier = {(tbk_property **)list.items, i};
            if ((named && tbk_property_find(&earlier, ((tbk_property *)list.items[i])->name)) ||
                repeats_a_name(list.items[i])) {
                return true;
            }
        }
    }
    return false;
}

// Two pieces of it may come to stand side by side, and are then read as one.
static bool has_one_stray_text_at_most(void *user, tbk_node *node)
{
    (void)user;
    size_t count = 0;
    for (const tbki_extra *extra = tbki_extras(node); extra; extra = extra->next) {
        count += extra->kind == TBKI_XML_MARKUP && extra->text[0] != '<';
    }
    return count <= 1;
}

static bool mentions(const trial *t, const char *word)
{
    return memmem(t->input.data, t->input.size, word, strlen(word));
}

// A hint's markup may be spelled in any way, and comes back from XML in one. In XML alone, Tiled
// takes certain properties for an animation. Where JSON gives types by name, properties of one name
// share a type.
bool may_change(const trial *t, const tbk_document *document, tbk_syntax syntax)
{
    tbk_node *root = tbki_document_root(document);
    for (int kind = 0; syntax == TBK_SYNTAX_XML && kind < TBKI_ELEMENT_KINDS; kind++) {
        if (!tbk_each_element(root, (tbk_element_kind)kind, has_one_stray_text_at_most, NULL)) {
            return true;
        }
    }
    if (document->syntax == TBK_SYNTAX_JSON && syntax == TBK_SYNTAX_XML) {
        return mentions(t, "markup") || mentions(t, "animation-frame0");
    }
    return syntax == TBK_SYNTAX_JSON && repeats_a_name(root);
}

bool save_and_reload(trial *t, const tbk_document *document, tbk_syntax syntax)
{
    tbki_buffer text = {0};
    tbk_save_options save = {syntax,
                             .minify = syntax == document->syntax && t->input.size % 4 == 3};
    bool saved =
        tbk_document_write(document, NULL, tbki_buffer_sink(&text), &save, &t->options, &t->error);
    tbk_document *again = saved ? tbk_document_load_memory(text.data, text.size, document->path,
                                                           &t->options, &t->error)
                                : NULL;
    t->saved = tbki_buffer_bytes(&text);
    if (syntax != document->syntax) {
        digest_bytes(t, text.data, text.size);
    }
    // A conversion may refuse what the other syntax cannot hold, such as control characters in XML.
    bool refused = !saved && syntax != document->syntax && t->error.kind == TBK_ERROR_UNSUPPORTED;
    bool ok = refused || must(t, again, saved ? "what was saved loads" : "what loads can be saved");
    insist(t,
           !again || t->short_of_memory || may_change(t, document, syntax) ||
               check_equal(tbki_document_root(document), tbki_document_root(again)),
           syntax == document->syntax ? "saving keeps all values" : "converting keeps all values");
    tbk_document_free(again);
    tbki_buffer_free(&text);
    t->saved = (tbk_bytes){0};
    return ok;
}

// Draws the top left corner, and a small picture of the whole.
static bool draw(trial *t, const tbk_document *document)
{
    enum { SIDE = 12 };
    tbk_renderer *renderer =
        document->map ? tbk_renderer_create(document->map, &t->options, &t->error)
                      : tbk_renderer_for_tileset(document->tileset, &t->options, &t->error);
    if (!renderer) {
        return tolerate(t, false);
    }
    tbk_box bounds = tbk_renderer_bounds(renderer);
    double scale = SIDE / (bounds.width > bounds.height ? bounds.width : bounds.height);
    const tbk_render_options pictures[] = {{{bounds.x, bounds.y, SIDE, SIDE}, .time = 15},
                                           {.scale = scale, .hidden_layers = true, .shapes = true}};
    bool ok = true;
    for (size_t i = 0; ok && i < TBKI_COUNT(pictures); i++) {
        ok = tolerate(t, digest_image(t, tbk_render_image(renderer, &pictures[i], &t->error)));
    }
    tbk_renderer_free(renderer);
    return ok;
}

static bool export(trial *t, tbk_map *map)
{
    return tolerate(t, tbk_map_write_arrays(map, "map", digest_sink(t), &t->options, &t->error)) &&
           (tbk_map_adapt_to_phaser(map, &t->options, &t->error)
                ? save_and_reload(t, map->document, TBK_SYNTAX_JSON)
                : tolerate(t, false));
}

static bool edit(trial *t, tbk_map *map)
{
    tbk_map_set_encoding(map, (tbk_encoding)(map->width % (TBK_ENCODING_ZSTD + 1)));
    bool edited = tbk_map_detach_templates(map, &t->error) &&
                  tbk_map_embed_tilesets(map, &t->error) &&
                  tbk_map_resolve_types(map, t->options.project, &t->error) &&
                  tbk_map_make_finite(map, &t->error);
    return edited ? save_and_reload(t, map->document, TBK_SYNTAX_JSON) && export(t, map)
                  : tolerate(t, false);
}

// Frees the document.
static bool use_document(trial *t, tbk_document *document)
{
    bool ok = document && save_and_reload(t, document, TBK_SYNTAX_XML) &&
              save_and_reload(t, document, TBK_SYNTAX_JSON) &&
              must(t, tbk_document_describe(document, true, digest_sink(t), &t->error), "info") &&
              (document->object_template || draw(t, document)) &&
              (!document->map || edit(t, document->map));
    tbk_document_free(document);
    return ok;
}

bool try_document(trial *t)
{
    serve_parts(t);
    return use_document(t, tbk_document_load("input", &t->options, &t->error));
}

bool try_csv(trial *t)
{
    static const char like[] =
        "<map width='2' height='2' tilewidth='1' tileheight='1'><tileset firstgid='1' "
        "source='a.tsx'/><tileset firstgid='3' source='!.tsx'/><layer><data "
        "encoding='csv'>1,0,3,2</data></layer></map>";
    serve_parts(t);
    tbk_map *map = tbk_csv_load("input.csv", NULL, &t->options, &t->error);
    if (!map || !use_document(t, map->document)) {
        return false;
    }
    map = tbk_map_load_memory(like, strlen(like), NULL, &t->options, &t->error);
    bool ok = must(t, map, "the map for the edits loads") &&
              tolerate(t, tbk_csv_apply(map, "input.csv", NULL, &t->options, &t->error)) &&
              save_and_reload(t, map->document, TBK_SYNTAX_JSON);
    tbk_map_free(map);
    return ok;
}

bool try_ldtk(trial *t)
{
    serve_parts(t);
    tbk_ldtk *project = tbk_ldtk_load("input", &t->options, &t->error);
    bool ok = project;
    for (size_t i = 0; ok && i < project->world_count; i++) {
        const tbk_ldtk_world *world = &project->worlds[i];
        ok = must(t, tbk_ldtk_write_world(world, ".tmx", digest_sink(t), &t->options, &t->error),
                  "the world is written");
        for (size_t j = 0; ok && j < world->level_count; j++) {
            tbk_map *map = world->levels[j].map;
            ok = must(t, tbk_map_embed_tilesets(map, &t->error), "the tilesets are there") &&
                 use_document(t, tbk_document_copy(map->document, &t->options, &t->error));
        }
    }
    tbk_ldtk_free(project);
    return ok;
}

bool try_project(trial *t)
{
    static const char map[] =
        "{\"type\":\"map\",\"width\":1,\"height\":1,\"tilewidth\":1,\"tileheight\":1,"
        "\"class\":\"a\",\"layers\":[{\"type\":\"objectgroup\",\"objects\":[{\"type\":\"b\","
        "\"properties\":[{\"name\":\"p\",\"type\":\"class\",\"propertytype\":\"a\","
        "\"value\":{\"x\":1,\"y\":\"#ff0000\",\"z\":{\"x\":2}}}]}]}]}";
    serve_parts(t);
    tbk_project *project = tbk_project_load("input", &t->options, &t->error);
    t->options.project = project;
    bool ok = project && use_document(t, tbk_document_load_memory(map, strlen(map), NULL,
                                                                  &t->options, &t->error));
    tbk_project_free(project);
    return ok;
}
