#include "jobs/image/check/survey.h"

#include "base/file.h"

bool tbki_survey_files(tbki_finder *finder, tbki_arena *arena, const char *const *paths,
                       size_t count, const tbk_options *options, tbk_error *error)
{
    *finder = (tbki_finder){TBKI_FIND_DOCUMENTS, .merges_links = true, .files.arena = arena};
    for (size_t i = 0; i < count; i++) {
        if (!tbki_file_exists(paths[i], options)) {
            return tbki_fail(error, TBK_ERROR_NOT_FOUND, tbki_in_file(paths[i]),
                             "there is no such file or folder");
        }
    }
    return tbki_find_files(finder, paths, count, error);
}
