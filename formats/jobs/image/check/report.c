// A check's report as JSON.
#include "json/emit.h"

#include <tilebake/check.h>

static void write_problem(tbki_json_emitter *json, const tbk_problem *problem)
{
    tbki_json_begin_object(json);
    tbki_json_string(tbki_json_key(json, "severity"), problem->is_error ? "error" : "warning");
    tbki_json_string(tbki_json_key(json, "code"), problem->code);
    tbki_json_string(tbki_json_key(json, "file"), problem->file);
    if (problem->line) {
        tbki_json_int(tbki_json_key(json, "line"), problem->line);
        tbki_json_int(tbki_json_key(json, "column"), problem->column);
    }
    if (problem->layer) {
        tbki_json_string(tbki_json_key(json, "layer"), problem->layer);
    }
    if (problem->has_cell) {
        tbki_json_int(tbki_json_key(json, "x"), problem->x);
        tbki_json_int(tbki_json_key(json, "y"), problem->y);
    }
    if (problem->object) {
        tbki_json_int(tbki_json_key(json, "object"), problem->object);
    }
    tbki_json_string(tbki_json_key(json, "message"), problem->message);
    tbki_json_end_object(json);
}

bool tbk_report_write_json(const tbk_report *report, tbk_sink sink, tbk_error *error)
{
    tbki_writer out;
    tbki_writer_start(&out, sink, error);
    tbki_json_emitter json = {.out = &out, .style = TBKI_JSON_INDENTED};
    tbki_json_begin_object(&json);
    tbki_json_int(tbki_json_key(&json, "files"), (int64_t)report->files);
    tbki_json_int(tbki_json_key(&json, "errors"), (int64_t)report->errors);
    tbki_json_int(tbki_json_key(&json, "warnings"), (int64_t)report->warnings);
    tbki_json_begin_array(tbki_json_key(&json, "problems"));
    for (size_t i = 0; i < report->count; i++) {
        write_problem(&json, &report->problems[i]);
    }
    tbki_json_end_array(&json);
    tbki_json_end_object(&json);
    return tbki_writer_flush(&out);
}
