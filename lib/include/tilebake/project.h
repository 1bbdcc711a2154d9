// The custom classes and enums of a .tiled-project file.
#ifndef TILEBAKE_PROJECT_H
#define TILEBAKE_PROJECT_H

#include <tilebake/property.h>

#ifdef __cplusplus
extern "C" {
#endif

tbk_project *tbk_project_load(const char *path, const tbk_options *options, tbk_error *error);
void tbk_project_free(tbk_project *project);

// The members of a class, with their default values, or null if there is no such class.
const tbk_properties *tbk_project_class(const tbk_project *project, const char *name);

#ifdef __cplusplus
}
#endif

#endif
