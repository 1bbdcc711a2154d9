#include "fuzz/trial.h"

#include "base/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const fuzz_target fuzz_targets[] = {{"tmx", try_document, {".tmx", ".tsx", ".tx"}},
                                    {"json", try_document, {".tmj", ".tsj", ".tj"}},
                                    {"csv", try_csv, {".csv"}, true},
                                    {"ldtk", try_ldtk, {".ldtk"}},
                                    {"jobs", try_jobs, .writes_files = true},
                                    {"project", try_project, {".tiled-project"}},
                                    {"image", try_image, {".png"}},
                                    {"pak", try_pak, {".pak"}, true},
                                    {"lcw", try_lcw, {".lcw"}},
                                    {"lzw", try_lzw, {".lzw-12"}},
                                    {"rle", try_rle, {".rle"}},
                                    {"amiga-bits", try_amiga_bits},
                                    {"cps", try_cps, {".cps"}},
                                    {"palette", try_palette, {".pal"}, true},
                                    {"fnt", try_fnt, {".fnt"}},
                                    {"vcn", try_vcn, {".vcn"}},
                                    {"vmp", try_vmp, {".vmp"}},
                                    {"maz", try_maz, {".maz"}},
                                    {"inf", try_inf, {".inf"}},
                                    {"dec", try_dec, {".dat", ".dec"}},
                                    {NULL}};

trial start_trial(tbk_bytes input)
{
    return (trial){input, {.limits = {.cells = 1 << 12, .pixels = 1 << 16}}};
}

static _Noreturn void give_up(const trial *t, const char *what)
{
    char text[sizeof t->error];
    (void)fprintf(stderr, "broken: %s\n%s\n%.*s\n", what,
                  tbk_error_format(&t->error, "last error", text, sizeof text), (int)t->saved.size,
                  t->saved.size ? (const char *)t->saved.data : "");
    abort();
}

bool run_trial(const fuzz_target *target, trial *t)
{
    bool ok = target->run(t);
    if (!ok && (t->error.kind == TBK_ERROR_NONE || !t->error.message[0])) {
        give_up(t, "a refusal has a reason");
    }
    if (!ok && t->error.kind == TBK_ERROR_MEMORY && !t->short_of_memory) {
        give_up(t, "only a lack of memory is reported as one");
    }
    return ok;
}

bool must(trial *t, bool ok, const char *step)
{
    if (!ok && !(t->short_of_memory && t->error.kind == TBK_ERROR_MEMORY)) {
        give_up(t, step);
    }
    return ok;
}

bool tolerate(const trial *t, bool ok)
{
    return ok || t->error.kind != TBK_ERROR_MEMORY;
}

void insist(const trial *t, bool holds, const char *claim)
{
    if (!holds) {
        give_up(t, claim);
    }
}

bool same_bytes(tbk_bytes a, tbk_bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

void digest_bytes(trial *t, const void *bytes, size_t size)
{
    t->digest = t->digest * 31 + tbki_hash(bytes, size);
}

static bool write_to_digest(void *user, const void *bytes, size_t size, tbk_error *error)
{
    (void)error;
    digest_bytes(user, bytes, size);
    return true;
}

tbk_sink digest_sink(trial *t)
{
    return (tbk_sink){write_to_digest, t};
}

bool digest_image(trial *t, tbk_image *image)
{
    if (!image) {
        return false;
    }
    size_t area = (size_t)image->width * (size_t)image->height;
    digest_bytes(t, image->pixels ? (void *)image->pixels : image->indices,
                 image->pixels ? area * sizeof *image->pixels : area);
    tbk_image_free(image);
    return true;
}
