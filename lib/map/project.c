#include "map/project.h"

#include <tilebake/edit.h>

const tbk_properties *tbk_project_class(const tbk_project *project, const char *name)
{
    const tbki_entry *entry = project ? tbki_table_find_text(&project->classes, name) : NULL;
    return entry ? entry->pointer : NULL;
}

void tbk_project_free(tbk_project *project)
{
    tbk_document_free(project ? project->document : NULL);
}
