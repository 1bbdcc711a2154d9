// Checks a game against tables of hashes that a separate decoder made.
#ifndef TESTS_WESTWOOD_ANSWERS_H
#define TESTS_WESTWOOD_ANSWERS_H

#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TABLE_COLUMNS = 6 };

// Splits the next line of a table, and passes over comments.
static inline bool next_row(FILE *table, char row[TABLE_COLUMNS][80])
{
    char line[512];
    while (fgets(line, sizeof line, table)) {
        if (line[0] != '#') {
            return sscanf(line, "%79s %79s %79s %79s %79s %79s", row[0], row[1], row[2], row[3],
                          row[4], row[5]) > 0;
        }
    }
    return false;
}

// Opens a table, and passes over its heading.
static inline FILE *open_table(const char *relative)
{
    char heading[TABLE_COLUMNS][80];
    FILE *table = fopen(source_path(relative), "r");
    assert_non_null(table);
    assert_true(next_row(table, heading));
    return table;
}

static inline FILE *start_hash(void)
{
    assert_int_equal(setenv("HASH_FILE", scratch_path("hash"), 1), 0);
    FILE *hasher = popen("sha256sum > \"$HASH_FILE\"", "w");
    assert_non_null(hasher);
    return hasher;
}

static inline void finish_hash(FILE *hasher, const char *expected)
{
    char hash[65];
    assert_int_equal(pclose(hasher), 0);
    snprintf(hash, sizeof hash, "%s", read_text(scratch_path("hash")));
    assert_string_equal(hash, expected);
}

static inline void assert_hash(tbk_bytes bytes, const char *expected)
{
    FILE *hasher = start_hash();
    assert_int_equal(fwrite(bytes.data, 1, bytes.size, hasher), bytes.size);
    finish_hash(hasher, expected);
}

// `columns` are the name, size, hash and method.
static inline void check_member(const tbk_eob_game *game, char columns[][80],
                                const char *unpacked_hash)
{
    const tbk_eob_member *member = tbk_eob_find(game, columns[0]);
    assert_non_null(member);
    assert_int_equal(member->bytes.size, strtoul(columns[1], NULL, 10));
    assert_hash(member->bytes, columns[2]);
    if (columns[3][0] == '-') {
        assert_int_equal(member->codec, TBK_CODEC_NONE);
        return;
    }
    tbk_error error;
    tbk_container *container = tbk_container_read(member->bytes, member->path, NULL, &error);
    assert_ok(container, error);
    assert_int_equal(member->codec, columns[3][0] - '0');
    assert_int_equal(member->unpacked_size, container->data.size);
    assert_hash(container->data, unpacked_hash);
    tbk_westwood_free(container);
}

static inline void hash_view(FILE *hasher, const tbk_dungeon *dungeon, tbk_party party)
{
    uint8_t view[TBK_VIEW_WIDTH * TBK_VIEW_HEIGHT];
    tbk_dungeon_draw(dungeon, party, view, TBK_VIEW_WIDTH);
    assert_int_equal(fwrite(view, sizeof view, 1, hasher), 1);
}

// Returns the number of rows.
static inline size_t check_views(const tbk_eob_game *game, const char *table_path)
{
    FILE *table = open_table(table_path);
    size_t count = 0;
    for (char row[TABLE_COLUMNS][80]; next_row(table, row); count++) {
        tbk_error error;
        tbk_eob_level_options level = {.level = (int32_t)strtol(row[0], NULL, 10)};
        tbk_dungeon *dungeon = tbk_eob_level_load(game, &level, NULL, &error);
        assert_ok(dungeon, error);
        print_message("level %s at %s,%s,%s\n", row[0], row[1], row[2], row[3]);
        FILE *hasher = start_hash();
        if (strcmp(row[1], "all") == 0) {
            for (int32_t i = 0; i < 4096; i++) {
                hash_view(hasher, dungeon, (tbk_party){i / 4 % 32, i / 128, (tbk_facing)(i % 4)});
            }
        } else {
            hash_view(hasher, dungeon,
                      (tbk_party){(int32_t)strtol(row[1], NULL, 10),
                                  (int32_t)strtol(row[2], NULL, 10),
                                  (tbk_facing)strcspn("NESW", row[3])});
        }
        finish_hash(hasher, row[4]);
        tbk_eob_level_free(dungeon);
    }
    fclose(table);
    return count;
}

#endif
