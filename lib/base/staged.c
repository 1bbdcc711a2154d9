#include "base/staged.h"

#include "base/file.h"
#include "base/options.h"
#include "base/path.h"
#include "base/table.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SLICE = 32768 };

// While the content matches the target's, it is only compared. The temporary file is made at the
// first difference, so an unchanged output costs no writing.
typedef struct stream {
    tbki_staged *file;
    tbki_arena *arena;
    const tbk_options *options;
    int old, fresh; // descriptors, or -1
    struct stat old_status;
    off_t matched;
} stream;

static bool write_all(stream *out, const uint8_t *bytes, size_t size, tbk_error *error)
{
    while (size > 0) {
        ssize_t written = write(out->fresh, bytes, size);
        if (written < 0 && errno != EINTR) {
            return tbki_fail_system(error, out->file->path, "write the file");
        }
        bytes += TBKI_MAX(written, 0);
        size -= written > 0 ? (size_t)written : 0;
    }
    return true;
}

static bool create_temporary(stream *out, tbk_error *error)
{
    const char *target = out->file->target;
    const char *folder = tbki_path_folder(out->arena, target);
    for (unsigned attempt = 0; out->fresh < 0; attempt++) {
        char *name =
            folder ? tbki_arena_format(out->arena, "%s/.tilebake-%ld-%" PRIx64 "-%u", folder,
                                       (long)getpid(), tbki_hash(target, strlen(target)), attempt)
                   : NULL;
        if (!name) {
            return tbki_fail_memory(error);
        }
        mode_t mode = out->old >= 0 ? S_IRUSR | S_IWUSR : 0666;
        out->fresh = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (out->fresh >= 0) {
            out->file->temporary = name;
        } else if (errno != EEXIST) {
            return tbki_fail_system(error, out->file->path, "create the file");
        }
    }
    if (out->old >= 0) {
        // Only root can give a file away, and some disks have no permissions: neither is a fault.
        (void)!fchown(out->fresh, out->old_status.st_uid, out->old_status.st_gid);
        (void)fchmod(out->fresh, out->old_status.st_mode & 0777);
    }
    return true;
}

static bool start_differing(stream *out, tbk_error *error)
{
    if (out->old >= 0 && faccessat(AT_FDCWD, out->file->target, W_OK, AT_EACCESS) != 0) {
        return tbki_fail_system(error, out->file->path, "replace the file");
    }
    bool ok = create_temporary(out, error);
    for (off_t at = 0; ok && at < out->matched;) {
        uint8_t bytes[SLICE];
        size_t wanted = out->matched - at < SLICE ? (size_t)(out->matched - at) : SLICE;
        ssize_t got = pread(out->old, bytes, wanted, at);
        ok = got > 0 ? write_all(out, bytes, (size_t)got, error)
                     : tbki_fail(error, TBK_ERROR_IO, tbki_in_file(out->file->path),
                                 "the file changed while it was being replaced");
        at += got;
    }
    return ok;
}

static bool write_or_compare(void *user, const void *content, size_t size, tbk_error *error)
{
    stream *out = user;
    const uint8_t *bytes = content;
    if (!tbki_keep_going(out->options, error)) {
        return false;
    }
    while (out->fresh < 0 && size > 0) {
        uint8_t old[SLICE];
        ssize_t got = out->old < 0 ? 0 : pread(out->old, old, TBKI_MIN(size, SLICE), out->matched);
        if (got > 0 && memcmp(old, bytes, (size_t)got) == 0) {
            out->matched += got;
            bytes += got;
            size -= (size_t)got;
        } else if (!start_differing(out, error)) {
            return false;
        }
    }
    return write_all(out, bytes, size, error);
}

bool tbki_staged_write(tbki_staged *file, tbki_arena *arena, tbk_produce_fn *produce, void *user,
                       const tbk_options *options, tbk_error *error)
{
    stream out = {.file = file, .arena = arena, .options = options, .fresh = -1};
    out.old = open(file->target, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    bool ok = (out.old < 0 ? errno == ENOENT : fstat(out.old, &out.old_status) == 0) ||
              tbki_fail_system(error, file->path, "replace the file");
    ok = ok && produce(user, file->path, (tbk_sink){write_or_compare, &out}, error);
    if (ok && out.fresh < 0 && (out.old < 0 || out.matched != out.old_status.st_size)) {
        ok = start_differing(&out, error);
    }
    if (out.fresh >= 0 && close(out.fresh) != 0 && ok) {
        ok = tbki_fail_system(error, file->path, "write the file");
    }
    if (out.old >= 0) {
        close(out.old);
    }
    if (!ok) {
        tbki_staged_discard(file);
    }
    return ok;
}

bool tbki_staged_commit(tbki_staged *file, tbk_error *error)
{
    if (file->temporary && rename(file->temporary, file->target) != 0) {
        return tbki_fail_system(error, file->path, "replace the file");
    }
    file->temporary = NULL;
    return true;
}

void tbki_staged_discard(tbki_staged *file)
{
    if (file->temporary) {
        unlink(file->temporary);
        file->temporary = NULL;
    }
}

bool tbki_make_folders(tbki_arena *arena, const char *folder, tbki_buffer *created,
                       tbk_error *error)
{
    if (!folder) {
        return tbki_fail_memory(error);
    }
    tbki_file_type type = tbki_file_stat(folder).type;
    if (type != TBKI_MISSING) {
        return type == TBKI_FOLDER || tbki_fail(error, TBK_ERROR_IO, tbki_in_file(folder),
                                                "this is a file, and a folder is needed");
    }
    if (errno != ENOENT && errno != ENOTDIR) {
        return tbki_fail_system(error, folder, "create the folder");
    }
    if (!tbki_make_folders(arena, tbki_path_folder(arena, folder), created, error)) {
        return false;
    }
    if (mkdir(folder, 0777) != 0) {
        return errno == EEXIST || tbki_fail_system(error, folder, "create the folder");
    }
    if (!tbki_buffer_append(created, &folder, sizeof folder)) {
        rmdir(folder);
        return tbki_fail_memory(error);
    }
    return true;
}

void tbki_remove_empty_folders(const tbki_buffer *created)
{
    const char *const *folders = (const char *const *)created->data;
    for (size_t i = created->size / sizeof *folders; i > 0; i--) {
        rmdir(folders[i - 1]);
    }
}
