// One input's way through a parser and all that follows loading. libFuzzer drives these targets,
// and so do the tests that replay findings, cut files short and fail allocations.
#ifndef TESTS_FUZZ_TRIAL_H
#define TESTS_FUZZ_TRIAL_H

#include "base/memory.h"

#include <tilebake/tilebake.h>

typedef struct trial {
    tbk_bytes input;
    tbk_options options;
    tbk_error error;
    uint64_t digest;      // of what was made from the input
    tbk_bytes saved;      // the text to show if a claim fails
    bool short_of_memory; // any step may fail for that reason
} trial;

typedef struct fuzz_target {
    const char *name;
    bool (*run)(trial *t);     // false if the input was refused
    const char *extensions[5]; // of the project's files that serve as seeds
    bool cuts_may_be_valid;    // the format cannot tell that its end is missing
    bool writes_files; // so it is left to fuzzing; tests/faults has the same jobs as commands
} fuzz_target;

// Ends with one that has no name.
extern const fuzz_target fuzz_targets[];

// With limits that keep each run short.
trial start_trial(tbk_bytes input);

// Aborts unless the input was taken, or refused with a reason.
bool run_trial(const fuzz_target *target, trial *t);

// Aborts if a step that must work has failed, unless memory is to blame. Returns `ok`.
bool must(trial *t, bool ok, const char *step);

// True if the step worked, or failed for a reason that lies in the input.
bool tolerate(const trial *t, bool ok);

// Aborts if the claim is false.
void insist(const trial *t, bool holds, const char *claim);

bool same_bytes(tbk_bytes a, tbk_bytes b);
void digest_bytes(trial *t, const void *bytes, size_t size);
tbk_sink digest_sink(trial *t);

// Frees the image. Returns whether there was one.
bool digest_image(trial *t, tbk_image *image);

// The input's files: see maps.c. The data is null where there is no such part.
tbk_bytes part_of(tbk_bytes input, size_t index);
void serve_parts(trial *t);

// Aborts unless the document loads again as it is, once it was saved in a syntax.
bool save_and_reload(trial *t, const tbk_document *document, tbk_syntax syntax);

// Whether the document is of a kind that is known not to.
bool may_change(const trial *t, const tbk_document *document, tbk_syntax syntax);

// The files in seeds/TARGET, and those of the project with the target's extensions.
typedef void seed_fn(const fuzz_target *target, const char *name, tbk_bytes bytes);
void each_seed(const fuzz_target *target, seed_fn *visit);

// The inputs that once showed a fault: the files in findings/TARGET.
void each_finding(const fuzz_target *target, seed_fn *visit);

// The made-up game's members, and a small picture in each codec.
const tbk_pak *game_members(void);

bool try_document(trial *t), try_csv(trial *t), try_project(trial *t), try_image(trial *t);
bool try_ldtk(trial *t), try_jobs(trial *t);
bool try_pak(trial *t), try_cps(trial *t), try_palette(trial *t), try_fnt(trial *t);
bool try_lcw(trial *t), try_lzw(trial *t), try_rle(trial *t), try_amiga_bits(trial *t);
bool try_vcn(trial *t), try_vmp(trial *t), try_maz(trial *t), try_inf(trial *t), try_dec(trial *t);

#endif
