#include "jobs/image/check/paths.h"

#include "base/assets.h"
#include "base/names.h"
#include "base/path.h"

#include <string.h>

// A folder's names, as they are and with their case folded, to the name as it is.
typedef struct listing {
    tbki_arena arena;
    tbki_table exact, folded;
} listing;

static void free_listing(void *asset)
{
    tbki_arena arena = ((listing *)asset)->arena;
    tbki_arena_free(&arena);
}

static void *load_listing(const char *path, const tbk_options *options, tbk_error *error)
{
    tbki_arena arena = tbki_arena_start(options);
    listing *list = tbki_arena_alloc(&arena, 1, sizeof *list);
    if (!list) {
        tbki_fail_memory(error);
        return NULL;
    }
    *list = (listing){arena, {&list->arena}, {&list->arena}};
    tbki_names names;
    bool ok = tbki_folder_list(&list->arena, path, &names, error);
    for (size_t i = 0; ok && i < names.count; i++) {
        tbki_entry *entry =
            tbki_table_put_text(&list->folded, tbki_folded(&list->arena, names.items[i]));
        ok =
            (entry && tbki_table_put_text(&list->exact, names.items[i])) || tbki_fail_memory(error);
        if (ok) {
            entry->pointer = (void *)names.items[i];
        }
    }
    if (!ok) {
        free_listing(list);
    }
    return ok ? list : NULL;
}

// The reference with each part spelled as the disk has it, or null if no part differs. The disk is
// asked even if the file was found, since it may be one that ignores case.
static const char *respell(tbki_checker *checker, const char *reference)
{
    static const tbki_asset_type listing_asset = {load_listing, free_listing};
    tbki_arena *arena = checker->arena;
    char *parts = tbki_path_resolve(arena, "", reference);
    const char *spelled = reference[0] == '/' ? "/" : ".";
    bool differs = false;
    char *rest = NULL;
    for (const char *part = parts ? strtok_r(parts, "/", &rest) : NULL; part && spelled;
         part = strtok_r(NULL, "/", &rest)) {
        const char *folder = tbki_path_resolve(arena, checker->document->path, spelled);
        tbk_error cause = {0};
        listing *list =
            folder ? (listing *)tbki_assets_get(&listing_asset, folder, checker->options, &cause)
                   : NULL;
        arena->failed |= cause.kind == TBK_ERROR_MEMORY;
        if (list && strcmp(part, "..") != 0 && !tbki_table_find_text(&list->exact, part)) {
            const char *key = tbki_folded(arena, part);
            const tbki_entry *other = key ? tbki_table_find_text(&list->folded, key) : NULL;
            if (!other) {
                return NULL;
            }
            part = other->pointer;
            differs = true;
        }
        spelled = tbki_path_join(arena, spelled, part);
    }
    return differs ? spelled : NULL;
}

static const tbk_error *load_error(const tbk_node *owner, tbk_file_kind kind)
{
    if (kind == TBK_FILE_TILESET) {
        return ((const tbk_tileset_ref *)owner)->error;
    }
    return kind == TBK_FILE_TEMPLATE ? ((const tbk_object *)owner)->template_error : NULL;
}

static void check_portable(tbki_checker *checker, const tbki_item *owner, const char *path)
{
    if (tbki_path_is_absolute(path) || path[0] == '\\') {
        tbki_add_problem(checker, owner, TBKI_WARNING, "absolute-path",
                         tbki_words(checker->arena,
                                    "%s is an absolute path, which other machines may lack", path));
    } else if (strchr(path, '\\')) {
        tbki_add_problem(
            checker, owner, TBKI_WARNING, "backslash-path",
            tbki_words(checker->arena, "%s has backslashes, which only Windows follows", path));
    }
}

static void report_unreadable(tbki_checker *checker, const tbki_item *owner, const char *path,
                              tbk_file_kind kind, const tbk_error *cause)
{
    tbki_arena *arena = checker->arena;
    bool is_inside = strcmp(cause->file, checker->document->path) != 0;
    tbki_add_problem(checker, owner, TBKI_ERROR,
                     kind == TBK_FILE_TILESET ? "unreadable-tileset" : "unreadable-template",
                     is_inside
                         ? tbki_words(arena, "%s, line %u: %s", path, cause->line, cause->message)
                         : tbki_words(arena, "%s", cause->message));
}

const char *tbki_check_path(tbki_checker *checker, const tbki_item *owner, const char *path,
                            tbk_file_kind kind)
{
    static const char *const missing[] = {[TBK_FILE_OTHER] = "missing-file",
                                          [TBK_FILE_TILESET] = "missing-tileset",
                                          [TBK_FILE_TEMPLATE] = "missing-template",
                                          [TBK_FILE_IMAGE] = "missing-image"};
    tbki_arena *arena = checker->arena;
    bool is_tileds_own = path[0] == ':' || strncmp(path, "qrc:", 4) == 0;
    if (is_tileds_own || (kind == TBK_FILE_OTHER && strstr(path, "://"))) {
        return NULL;
    }
    check_portable(checker, owner, path);
    const char *target = tbki_path_resolve(arena, checker->document->path, path);
    const char *spelled = checker->options->files.open ? NULL : respell(checker, path);
    const tbk_error *cause = load_error(owner->node, kind);
    if (spelled) {
        tbki_add_problem(checker, owner, TBKI_ERROR, "path-case",
                         tbki_words(arena, "%s is found only on a disk that ignores case; it is %s",
                                    path, spelled));
    } else if (target && !tbki_file_exists(target, checker->options)) {
        // A property may name a file that the build makes.
        tbki_add_problem(checker, owner, kind != TBK_FILE_OTHER, missing[kind],
                         tbki_words(arena, "%s does not exist", path));
    } else if (cause) {
        report_unreadable(checker, owner, path, kind, cause);
    } else {
        return target;
    }
    return NULL;
}
