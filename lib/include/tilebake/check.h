// Finding what is broken in maps, tilesets and templates. Part of the tilebake-image library.
#ifndef TILEBAKE_CHECK_H
#define TILEBAKE_CHECK_H

#include <tilebake/output.h>
#include <tilebake/problem.h>

#ifdef __cplusplus
extern "C" {
#endif

// Null or zeroed means defaults.
typedef struct tbk_check_options {
    bool for_phaser; // also finds what Phaser 3 cannot load or would draw wrongly
} tbk_check_options;

typedef struct tbk_report {
    const tbk_problem *problems; // by file and line
    size_t count;
    size_t errors, warnings;
    size_t files; // how many were checked
} tbk_report;

// Checks files, all that lie in and below folders, and the tilesets and templates that they refer
// to. A damaged file is a problem in the report. It fails if a path does not exist, or if there is
// nothing to check.
tbk_report *tbk_check(const char *const *paths, size_t count, const tbk_check_options *check,
                      const tbk_options *options, tbk_error *error);
void tbk_report_free(tbk_report *report);

bool tbk_report_write_json(const tbk_report *report, tbk_sink sink, tbk_error *error);

#ifdef __cplusplus
}
#endif

#endif
