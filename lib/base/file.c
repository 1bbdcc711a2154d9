#include "base/file.h"

#include "base/assets.h"
#include "base/options.h"
#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool tbki_fail_system(tbk_error *error, const char *path, const char *action)
{
    int code = errno;
    tbk_error_kind kind = code == ENOENT || code == ENOTDIR ? TBK_ERROR_NOT_FOUND : TBK_ERROR_IO;
    return tbki_fail(error, code == ENOMEM ? TBK_ERROR_MEMORY : kind, tbki_in_file(path),
                     "cannot %s: %s", action, strerror(code));
}

static tbki_file_info describe(const struct stat *status)
{
    tbki_file_type other = S_ISDIR(status->st_mode) ? TBKI_FOLDER : TBKI_SPECIAL;
    return (tbki_file_info){.type = S_ISREG(status->st_mode) ? TBKI_REGULAR : other,
                            .id = {status->st_dev, status->st_ino},
                            .size = (uint64_t)status->st_size,
                            .modified = (int64_t)((uint64_t)status->st_mtim.tv_sec * 1000000000U +
                                                  (uint64_t)status->st_mtim.tv_nsec)};
}

tbki_file_info tbki_file_stat(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? describe(&status) : (tbki_file_info){TBKI_MISSING};
}

bool tbki_file_size_allowed(uint64_t size, const char *path, const tbk_options *options,
                            tbk_error *error)
{
    return size <= options->limits.file_size ||
           tbki_fail(error, TBK_ERROR_LIMIT, tbki_in_file(path),
                     "the file is larger than the limit of %zu bytes", options->limits.file_size);
}

// Lowers `size` if the file ends sooner.
static bool read_start(const char *path, uint8_t *data, size_t *size, tbk_error *error)
{
    // Not blocking, in case a pipe has taken the file's place.
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return tbki_fail_system(error, path, "open the file");
    }
    bool ok = true;
    size_t done = 0;
    while (ok && done < *size) {
        ssize_t got = read(descriptor, data + done, *size - done);
        if (got == 0) {
            break;
        }
        done += got > 0 ? (size_t)got : 0;
        ok = got > 0 || errno == EINTR || tbki_fail_system(error, path, "read the file");
    }
    close(descriptor);
    *size = done;
    return ok;
}

static bool read_bytes(tbki_file *file, const char *path, size_t size, tbk_error *error)
{
    uint8_t *data = tbki_resize(&file->allocator, NULL, size, 1);
    bool ok = data ? read_start(path, data, &size, error) : tbki_fail_memory(error);
    file->bytes = (tbk_bytes){data, ok ? size : 0};
    return ok;
}

static bool read_from_disk(tbki_file *file, const char *path, const tbk_options *options,
                           tbk_error *error)
{
    tbki_file_info info = tbki_file_stat(path);
    bool found = info.type != TBKI_MISSING || tbki_fail_system(error, path, "open the file");
    if (!tbki_assets_note(options->assets, path, found, found ? &info.id : NULL)) {
        return tbki_fail_memory(error);
    }
    if (found && info.type != TBKI_REGULAR) {
        return tbki_fail(error, TBK_ERROR_IO, tbki_in_file(path), "this is a %s, not a file",
                         info.type == TBKI_FOLDER ? "folder" : "device or pipe");
    }
    return found && tbki_file_size_allowed(info.size, path, options, error) &&
           read_bytes(file, path, (size_t)info.size, error);
}

bool tbki_file_read(tbki_file *file, const char *path, tbk_file_kind kind,
                    const tbk_options *options, tbk_error *error)
{
    tbk_options filled = tbki_options(options);
    *file = (tbki_file){.allocator = filled.allocator};
    if (!filled.files.open) {
        return read_from_disk(file, path, &filled, error);
    }
    tbk_bytes bytes = {0};
    bool found = filled.files.open(filled.files.user, path, kind, &bytes);
    if (found) {
        file->bytes = bytes;
        file->source = filled.files;
    }
    if (!tbki_assets_note(filled.assets, path, found, NULL)) {
        return tbki_fail_memory(error);
    }
    return found ? tbki_file_size_allowed(bytes.size, path, &filled, error)
                 : tbki_fail(error, TBK_ERROR_NOT_FOUND, tbki_in_file(path), "no such file");
}

void tbki_file_close(tbki_file *file)
{
    if (!file->source.open) {
        tbki_free(&file->allocator, (void *)file->bytes.data);
    } else if (file->source.close) {
        file->source.close(file->source.user, file->bytes);
    }
    *file = (tbki_file){0};
}

bool tbki_file_peek(const char *path, tbk_file_kind kind, const tbk_options *options, uint8_t *room,
                    size_t *size)
{
    if (!options->files.open) {
        tbki_file_info info = tbki_file_stat(path);
        bool found = info.type != TBKI_MISSING;
        *size = info.type == TBKI_REGULAR && read_start(path, room, size, NULL) ? *size : 0;
        return tbki_assets_note(options->assets, path, found, found ? &info.id : NULL);
    }
    tbki_file file;
    tbk_error cause = {0};
    *size =
        tbki_file_read(&file, path, kind, options, &cause) ? TBKI_MIN(*size, file.bytes.size) : 0;
    if (*size > 0) {
        memcpy(room, file.bytes.data, *size);
    }
    tbki_file_close(&file);
    return cause.kind != TBK_ERROR_MEMORY;
}

bool tbki_file_exists(const char *path, const tbk_options *options)
{
    if (!options || !options->files.open) {
        return tbki_file_stat(path).type != TBKI_MISSING;
    }
    tbki_file file = {.source = options->files};
    bool found = file.source.open(file.source.user, path, TBK_FILE_OTHER, &file.bytes);
    if (found) {
        tbki_file_close(&file);
    }
    return found;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Moves a buffer of names into the arena.
static bool finish_names(tbki_arena *arena, tbki_buffer *found, tbki_names *names, tbk_error *error)
{
    names->count = found->size / sizeof *names->items;
    names->items = tbki_arena_copy(arena, found->data, names->count, sizeof *names->items);
    bool ok = names->items && !found->failed && !arena->failed;
    tbki_buffer_free(found);
    if (!ok) {
        *names = (tbki_names){0};
        return tbki_fail_memory(error);
    }
    qsort(names->items, names->count, sizeof *names->items, compare_names);
    return true;
}

bool tbki_folder_list(tbki_arena *arena, const char *folder, tbki_names *names, tbk_error *error)
{
    DIR *directory = opendir(folder);
    if (!directory) {
        return tbki_fail_system(error, folder, "open the folder");
    }
    tbki_buffer found = {.allocator = arena->allocator};
    for (const struct dirent *entry; (entry = readdir(directory));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            const char *name = tbki_arena_text(arena, entry->d_name);
            tbki_buffer_append(&found, &name, sizeof name);
        }
    }
    closedir(directory);
    return finish_names(arena, &found, names, error);
}

static bool walk(tbki_arena *arena, const char *folder, tbki_buffer *found, tbk_error *error)
{
    tbki_names names = {0};
    if (!tbki_folder_list(arena, folder, &names, error)) {
        return false;
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *path = tbki_path_join(arena, folder, names.items[i]);
        struct stat status;
        if (!path || names.items[i][0] == '.' || lstat(path, &status) != 0) {
            continue;
        }
        if (S_ISDIR(status.st_mode) && !walk(arena, path, found, error)) {
            return false;
        }
        if (tbki_file_stat(path).type == TBKI_REGULAR) {
            tbki_buffer_append(found, &path, sizeof path);
        }
    }
    return true;
}

bool tbki_folder_walk(tbki_arena *arena, const char *folder, tbki_names *paths, tbk_error *error)
{
    tbki_buffer found = {.allocator = arena->allocator};
    bool ok = walk(arena, folder, &found, error) && finish_names(arena, &found, paths, error);
    tbki_buffer_free(&found);
    return ok;
}

char *tbki_working_folder(tbki_arena *arena)
{
    char folder[PATH_MAX];
    return tbki_arena_text(arena, getcwd(folder, sizeof folder) ? folder : "/");
}

// `whole` is absolute. A link to nothing is followed too, since writing through it makes its
// target.
static char *follow_links(tbki_arena *arena, char *whole, int links_left)
{
    char real[PATH_MAX];
    for (char *end = whole ? whole + strnlen(whole, PATH_MAX) : NULL; end && end > whole; end--) {
        char cut = *end;
        if (cut != '/' && cut != '\0') {
            continue;
        }
        *end = '\0';
        bool exists = realpath(whole, real) != NULL;
        ssize_t length = exists || links_left == 0 ? -1 : readlink(whole, real, sizeof real);
        char *folder = length > 0 ? follow_links(arena, tbki_path_folder(arena, whole), 0) : NULL;
        *end = cut;
        if (exists) {
            return tbki_arena_format(arena, "%s%s", cut && !real[1] ? "" : real, end);
        }
        if (length > 0) {
            const char *target = tbki_arena_format(arena, "%.*s%s", (int)length, real, end);
            return follow_links(arena, tbki_path_join(arena, folder, target), links_left - 1);
        }
    }
    return whole;
}

char *tbki_real_path(tbki_arena *arena, const char *path)
{
    enum { MOST_LINKS = 40 };
    return follow_links(arena, tbki_path_absolute(arena, path), MOST_LINKS);
}

bool tbki_is_same_file(const char *a, const char *b)
{
    tbki_file_info first = tbki_file_stat(a), second = tbki_file_stat(b);
    return first.type != TBKI_MISSING && first.type == second.type &&
           first.id.device == second.id.device && first.id.inode == second.id.inode;
}
