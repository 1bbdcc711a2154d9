#include "base/path.h"

#include "base/file.h"
#include "base/text.h"

#include <string.h>

const char *tbki_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *tbki_path_extension(const char *path)
{
    const char *name = tbki_path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

bool tbki_path_has_extension(const char *path, const char *extension)
{
    return tbki_equal_nocase(tbki_path_extension(path), extension);
}

// "C:/x", "https://x", "qrc:/x", ":/x", and "ext:x" for a file of one of Tiled's extensions.
static bool has_scheme(const char *path)
{
    size_t length = 0;
    while (tbki_lower(path[length]) >= 'a' && tbki_lower(path[length]) <= 'z') {
        length++;
    }
    return path[length] == ':' && (path[length + 1] == '/' || path[length + 1] == '\\' ||
                                   strncmp(path, "ext:", 4) == 0 || strncmp(path, "data:", 5) == 0);
}

bool tbki_path_has_any_extension(const char *path, const char *const *extensions, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (tbki_path_has_extension(path, extensions[i])) {
            return true;
        }
    }
    return false;
}

bool tbki_path_is_readable_image(const char *path)
{
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".bmp", ".gif"};
    return tbki_path_has_any_extension(path, extensions, TBKI_COUNT(extensions));
}

bool tbki_path_is_absolute(const char *path)
{
    return path[0] == '/' || has_scheme(path);
}

char *tbki_path_folder(tbki_arena *arena, const char *path)
{
    if (!path) {
        return NULL;
    }
    size_t length = (size_t)(tbki_path_name(path) - path);
    return length ? tbki_arena_slice(arena, path, length - (length > 1))
                  : tbki_arena_text(arena, ".");
}

char *tbki_path_stem(tbki_arena *arena, const char *path)
{
    return path ? tbki_path_with_extension(arena, tbki_path_name(path), "") : NULL;
}

char *tbki_path_with_extension(tbki_arena *arena, const char *path, const char *extension)
{
    return path ? tbki_arena_format(arena, "%.*s%s", (int)(tbki_path_extension(path) - path), path,
                                    extension)
                : NULL;
}

// Drops empty, "." and "x/.." parts in place. There must be room for ".".
static char *clean(char *path)
{
    if (!path || has_scheme(path)) {
        return path;
    }
    char *start = path + (path[0] == '/');
    char *out = start;
    size_t removable = 0;
    for (const char *part = start; *part;) {
        size_t length = strcspn(part, "/");
        const char *next = part + length + (part[length] == '/');
        bool up = length == 2 && part[0] == '.' && part[1] == '.';
        bool empty = length == 0 || (length == 1 && part[0] == '.') || (up && start != path);
        if (up && removable > 0) {
            removable--;
            do {
                out--;
            } while (out > start && *out != '/');
        } else if (!empty) {
            if (out > start) {
                *out++ = '/';
            }
            memmove(out, part, length);
            out += length;
            removable += !up;
        }
        part = next;
    }
    if (out == path) {
        *out++ = '.';
    }
    *out = '\0';
    return path;
}

char *tbki_path_join(tbki_arena *arena, const char *folder, const char *path)
{
    if (!folder || !path) {
        return NULL;
    }
    if (tbki_path_is_absolute(path)) {
        return clean(tbki_arena_text(arena, path));
    }
    return clean(tbki_arena_format(arena, "%s/%s", folder[0] ? folder : ".", path));
}

static char *with_slashes(tbki_arena *arena, const char *reference)
{
    char *copy = tbki_arena_text(arena, reference);
    for (char *at = copy; at && (at = strchr(at, '\\'));) {
        *at = '/';
    }
    return copy;
}

// Out of a linked folder, Tiled takes ".." by the text and the system by the link's target. Either
// may be what a file means, so the text counts unless only the other names a file.
static char *follow(tbki_arena *arena, const char *folder, const char *reference)
{
    const char *way = with_slashes(arena, reference);
    char *by_text = tbki_path_join(arena, folder, way);
    if (!by_text || strncmp(way, "../", 3) != 0 || tbki_file_stat(by_text).type != TBKI_MISSING) {
        return by_text;
    }
    char *by_target = tbki_path_join(arena, tbki_real_path(arena, folder), way);
    return !by_target || tbki_file_stat(by_target).type != TBKI_MISSING ? by_target : by_text;
}

char *tbki_path_resolve(tbki_arena *arena, const char *referrer, const char *reference)
{
    return follow(arena, tbki_path_folder(arena, referrer), reference);
}

const char *tbki_path_below(const char *folder, const char *path)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

char *tbki_path_absolute(tbki_arena *arena, const char *path)
{
    if (!path) {
        return NULL;
    }
    return tbki_path_join(arena, tbki_path_is_absolute(path) ? "" : tbki_working_folder(arena),
                          path);
}

// The way from one clean absolute path, a folder, to another.
static char *relative(tbki_arena *arena, const char *folder, const char *target)
{
    if (!folder || !target || has_scheme(target)) {
        return folder ? tbki_arena_text(arena, target) : NULL;
    }
    size_t shared = 0;
    for (size_t i = 0;; i++) {
        if ((!folder[i] || folder[i] == '/') && (!target[i] || target[i] == '/')) {
            shared = i;
        }
        if (!folder[i] || folder[i] != target[i]) {
            break;
        }
    }
    size_t ups = 0;
    for (const char *at = folder + shared; *at; at++) {
        ups += at[0] == '/' && at[1] != '\0';
    }
    const char *rest = target + shared + (target[shared] == '/');
    size_t rest_size = strlen(rest) + 1;
    char *way = tbki_arena_alloc(arena, 3 * ups + rest_size + 1, 1);
    if (way) {
        for (size_t i = 0; i < 3 * ups; i++) {
            way[i] = i % 3 == 2 ? '/' : '.';
        }
        memcpy(way + 3 * ups, rest, rest_size);
    }
    return clean(way);
}

bool tbki_rebase_start(tbki_rebase *rebase, tbki_arena *arena, const char *from_file,
                       const char *to_file)
{
    *rebase = (tbki_rebase){0};
    if (from_file && to_file && strcmp(from_file, to_file) == 0) {
        return true;
    }
    const char *from = tbki_path_absolute(arena, tbki_path_folder(arena, from_file));
    const char *to = tbki_path_absolute(arena, tbki_path_folder(arena, to_file));
    if (!from || !to || strcmp(from, to) == 0) {
        return from && to;
    }
    // Through a link, ".." leads elsewhere than the text says. Then go by the real folders.
    const char *real_from = tbki_real_path(arena, from);
    const char *real_to = tbki_real_path(arena, to);
    const char *reached =
        tbki_real_path(arena, tbki_path_join(arena, real_to, relative(arena, to, from)));
    if (!real_from || !reached) {
        return false;
    }
    if (strcmp(real_from, real_to) != 0) {
        bool text_holds = strcmp(reached, real_from) == 0;
        *rebase = text_holds ? (tbki_rebase){from, to} : (tbki_rebase){real_from, real_to};
    }
    return true;
}

const char *tbki_rebase_path(const tbki_rebase *rebase, tbki_arena *arena, const char *reference)
{
    if (!rebase->from || !reference[0] || reference[0] == '\\' ||
        tbki_path_is_absolute(reference)) {
        return reference;
    }
    return relative(arena, rebase->to, follow(arena, rebase->from, reference));
}

char *tbki_path_reference(tbki_arena *arena, const char *referrer, const char *target)
{
    tbki_rebase rebase;
    if (!tbki_rebase_start(&rebase, arena, target, referrer)) {
        return NULL;
    }
    const char *name = tbki_path_name(target);
    return rebase.from ? relative(arena, rebase.to, tbki_path_join(arena, rebase.from, name))
                       : tbki_arena_text(arena, name);
}

char *tbki_path_safe_name(tbki_arena *arena, const char *text)
{
    enum { LONGEST = 120 };
    size_t length = text ? strnlen(text, LONGEST) : 0;
    char *name = length ? tbki_arena_slice(arena, text, length) : tbki_arena_text(arena, "_");
    if (!name || !text) {
        return NULL;
    }
    tbki_make_printable(name);
    for (char *at = name; *at; at++) {
        bool hides = *at == '.' && at == name;
        bool windows_drops = (*at == '.' || *at == ' ') && at[1] == '\0';
        if (hides || windows_drops || strchr("/\\:*?\"<>|", *at)) {
            *at = '_';
        }
    }
    return name;
}
