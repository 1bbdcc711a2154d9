// Mazes: a width, a height and the size of a cell, and then each cell's four wall ids.
#include "base/cursor.h"
#include "westwood/put.h"
#include "westwood/result.h"

enum { CELLS = TBK_MAZ_SIDE * TBK_MAZ_SIDE };

tbk_maze *tbk_maz_read(tbk_bytes bytes, const char *path, const tbk_options *options,
                       tbk_error *error)
{
    tbki_cursor in = {.bytes = bytes};
    int width = tbki_cursor_u16(&in);
    int height = tbki_cursor_u16(&in);
    int faces = tbki_cursor_u16(&in);
    if (!in.failed && (width != TBK_MAZ_SIDE || height != TBK_MAZ_SIDE || faces != 4)) {
        tbki_fail(error, TBK_ERROR_INVALID, tbki_at_offset(path, 0),
                  "a maze has 32x32 cells of 4 bytes, but this one states %dx%d of %d", width,
                  height, faces);
        return NULL;
    }
    const uint8_t *cells = tbki_cursor_take(&in, CELLS * sizeof(tbk_maze_cell));
    tbk_maze *maze = tbki_cursor_check(&in, path, "the maze", error)
                         ? tbki_result_create(sizeof *maze, options, error)
                         : NULL;
    if (!maze) {
        return NULL;
    }
    *maze = (tbk_maze){width, height, .wraps = true};
    maze->cells = tbki_arena_copy(tbki_result_arena(maze), cells, CELLS, sizeof *maze->cells);
    return tbki_result_finish(maze, maze->cells || tbki_fail_memory(error));
}

tbk_bytes *tbk_maz_write(const tbk_maze *maze, const tbk_options *options, tbk_error *error)
{
    if (maze->width != TBK_MAZ_SIDE || maze->height != TBK_MAZ_SIDE) {
        tbki_fail(error, TBK_ERROR_UNSUPPORTED, TBKI_NOWHERE,
                  "a maze must have 32x32 cells, not %dx%d", maze->width, maze->height);
        return NULL;
    }
    tbki_buffer out = tbki_buffer_start(options);
    tbki_put_u16(&out, TBK_MAZ_SIDE);
    tbki_put_u16(&out, TBK_MAZ_SIDE);
    tbki_put_u16(&out, sizeof *maze->cells);
    tbki_buffer_append(&out, maze->cells, CELLS * sizeof *maze->cells);
    return tbki_result_from_buffer(&out, true, options, error);
}
