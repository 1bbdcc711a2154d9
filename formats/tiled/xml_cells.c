// The content of <data> and <chunk>.
#include "tiled/scalar.h"
#include "tiled/xml_read.h"

// Cells that come as elements join the text as numbers, so that one codec reads them all.
bool tbki_xml_add_cell(tbki_xml_reader *in, const char **attributes)
{
    const char *gid = "0";
    for (; attributes[0]; attributes += 2) {
        if (strcmp(attributes[0], "gid") == 0) {
            gid = attributes[1];
            tbki_inside(in->reader->document)->style.zero_gids |= strcmp(gid, "0") == 0;
        } else {
            tbki_reader_warn(in->reader, tbki_xml_place(&in->parser),
                             "a cell's attribute \"%s\" is dropped", attributes[0]);
        }
    }
    in->in_cell = true;
    return (tbki_buffer_append_text(&in->text, gid) && tbki_buffer_append(&in->text, ",", 1)) ||
           tbki_fail_memory(in->reader->error);
}

bool tbki_xml_end_cells(tbki_xml_reader *in)
{
    tbki_reader *reader = in->reader;
    tbki_draft *draft = in->top->draft;
    if (in->text.size > 0 && !tbki_xml_is_blank(tbki_buffer_bytes(&in->text))) {
        draft->cells.data = tbki_arena_copy(&reader->scratch, in->text.data, in->text.size, 1);
        draft->cells.size = in->text.size;
        draft->cells_offset = 0;
        if (!draft->cells.data) {
            return tbki_fail_memory(reader->error);
        }
    }
    in->text.size = 0;
    if (draft->node->kind == TBK_ELEMENT_CHUNK) {
        return tbki_queue_cells(reader, draft->node, (tbk_layer *)in->top->outer->draft->node,
                                draft->cells, draft->cells_offset);
    }
    const tbk_layer *layer = (tbk_layer *)draft->node;
    return tbki_queue_plain_data(reader, draft, (tbk_rect){0, 0, layer->width, layer->height});
}
