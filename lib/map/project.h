// The inside of `tbk_project`.
#ifndef TBKI_MAP_PROJECT_H
#define TBKI_MAP_PROJECT_H

#include "base/table.h"

#include <tilebake/project.h>

struct tbk_project {
    tbk_document *document; // owns the project, and has no root
    tbki_table classes;     // a name to its members, a tbk_properties
};

#endif
