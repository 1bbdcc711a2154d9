// The file formats of Eye of the Beholder 1 and 2, on bytes in memory. Part of tilebake-image.
//
// `path` only names the bytes in messages, and may be null. Free every pointer that these calls
// return with tbk_westwood_free.
#ifndef TILEBAKE_WESTWOOD_H
#define TILEBAKE_WESTWOOD_H

#include <tilebake/dungeon.h>

#ifdef __cplusplus
extern "C" {
#endif

void tbk_westwood_free(void *result);

// ---- PAK archives

typedef struct tbk_pak_entry {
    const char *name; // as stored: not to be trusted as a path
    tbk_bytes bytes;  // empty if it is damaged
    uint32_t offset;
    bool damaged; // the directory puts it outside the file, or over another member
} tbk_pak_entry;

typedef struct tbk_pak {
    tbk_pak_entry *entries;
    size_t count;
    bool big_endian;
    bool closes_with_size; // the file's size follows the last name
    tbk_bytes closing;     // the rest of the directory, such as four zeros
} tbk_pak;

// The result points into `bytes`.
tbk_pak *tbk_pak_read(tbk_bytes bytes, const char *path, const tbk_options *options,
                      tbk_error *error);
tbk_bytes *tbk_pak_write(const tbk_pak *pak, const tbk_options *options, tbk_error *error);

// ---- Compression

// No file unpacks to more. The games' largest have 64,000 bytes.
enum { TBK_WESTWOOD_MAX_UNPACKED = 1 << 20 };

// The first five are the numbers that a container stores.
typedef enum tbk_codec {
    TBK_CODEC_STORED,
    TBK_CODEC_LZW12,
    TBK_CODEC_LZW14, // neither read nor written: no file is known to use it
    TBK_CODEC_RLE,
    TBK_CODEC_LCW,
    TBK_CODEC_AMIGA_RLE,  // only read
    TBK_CODEC_AMIGA_BITS, // only read: the backward packer of some translations
    TBK_CODEC_NONE        // the file has no container at all
} tbk_codec;

// Such as "lcw".
const char *tbk_codec_name(tbk_codec codec);

tbk_bytes *tbk_codec_decode(tbk_codec codec, tbk_bytes stream, size_t unpacked_size,
                            const char *path, const tbk_options *options, tbk_error *error);
tbk_bytes *tbk_codec_encode(tbk_codec codec, tbk_bytes data, const tbk_options *options,
                            tbk_error *error);

// What pictures, tiles and level descriptions are wrapped in.
typedef struct tbk_container {
    tbk_codec codec;
    tbk_bytes palette; // as stored; often empty
    tbk_bytes data;    // unpacked
} tbk_container;

tbk_container *tbk_container_read(tbk_bytes bytes, const char *path, const tbk_options *options,
                                  tbk_error *error);

// Stores the data as it is if packing would make it too long for the header to state.
tbk_bytes *tbk_container_write(const tbk_container *container, const tbk_options *options,
                               tbk_error *error);

// ---- Palettes

// PAL and COL: 256 colours of 6 bits a channel, or the Amiga's 32 of 4 bits.
bool tbk_pal_read(tbk_bytes bytes, const char *path, tbk_palette *palette, tbk_error *error);

// Rounds each channel to the nearest of the 64 levels.
enum { TBK_PAL_SIZE = 768 };
void tbk_pal_write(const tbk_palette *palette, uint8_t bytes[TBK_PAL_SIZE]);

// GIMP's palettes.
bool tbk_gpl_read(tbk_bytes bytes, const char *path, tbk_palette *palette, tbk_error *error);
tbk_bytes *tbk_gpl_write(const tbk_palette *palette, const char *name, const tbk_options *options,
                         tbk_error *error);

// ---- Pictures: CPS, CMP and the first game's EGA

typedef struct tbk_cps {
    tbk_codec codec;
    bool amiga;          // stored as bit planes; only read
    tbk_palette palette; // its own; the count is 0 if it has none
    uint8_t screen[TBK_SCREEN_SIZE];
} tbk_cps;

tbk_cps *tbk_cps_read(tbk_bytes bytes, const char *path, const tbk_options *options,
                      tbk_error *error);
tbk_bytes *tbk_cps_write(const tbk_cps *picture, const tbk_options *options, tbk_error *error);

// ---- Wall sets: tiles in VCN or ECN, and codes in VMP or EMP

typedef struct tbk_vcn {
    tbk_codec codec;
    bool amiga;               // stored as bit planes; only read
    tbk_rgba amiga_colors[5]; // replace colours 1 to 5 of the palette
    tbk_wall_tiles tiles;
} tbk_vcn;

tbk_vcn *tbk_vcn_read(tbk_bytes bytes, const char *path, const tbk_options *options,
                      tbk_error *error);
tbk_bytes *tbk_vcn_write(const tbk_vcn *vcn, const tbk_options *options, tbk_error *error);

tbk_wall_codes *tbk_vmp_read(tbk_bytes bytes, const char *path, const tbk_options *options,
                             tbk_error *error);
tbk_bytes *tbk_vmp_write(const tbk_wall_codes *codes, const tbk_options *options, tbk_error *error);

// ---- Mazes

enum { TBK_MAZ_SIDE = 32 };

tbk_maze *tbk_maz_read(tbk_bytes bytes, const char *path, const tbk_options *options,
                       tbk_error *error);
tbk_bytes *tbk_maz_write(const tbk_maze *maze, const tbk_options *options, tbk_error *error);

// ---- Decorations: DEC, and the first game's DAT

tbk_decorations *tbk_dec_read(tbk_bytes bytes, const char *path, const tbk_options *options,
                              tbk_error *error);

// ---- Fonts

enum { TBK_FONT_GLYPHS = 128 };

typedef struct tbk_font {
    int32_t width, height; // of each glyph
    uint8_t *pixels;       // 0 or 1: glyph after glyph, row by row
} tbk_font;

tbk_font *tbk_fnt_read(tbk_bytes bytes, const char *path, const tbk_options *options,
                       tbk_error *error);

// ---- Level descriptions: INF. Names are never null, and a stem has no extension.

typedef struct tbk_inf_wall {
    uint8_t id, type, action, flags;
    uint8_t decoration;      // TBK_NO_SHAPE for none
    const char *sheet;       // a stem
    const char *decorations; // a file's name
} tbk_inf_wall;

typedef struct tbk_inf_door {
    const char *sheet; // a stem; empty if the slot is unused
    tbk_door door;     // without its screen, and in the first game without its motion
} tbk_inf_door;

enum { TBK_MONSTER_FRAMES = 6 };

typedef struct tbk_inf_monster_sheet {
    const char *sheet;      // a stem; empty if the slot is unused
    const tbk_rect *frames; // front, two from the side, back, two attacking; null if unknown
} tbk_inf_monster_sheet;

typedef struct tbk_inf_sub_level {
    const char *maze;               // a file's name
    const char *wall_set, *palette; // stems
    tbk_inf_door doors[2];
    tbk_inf_monster_sheet monster_sheets[2];
    tbk_inf_wall *walls;
    size_t wall_count;
} tbk_inf_sub_level;

typedef struct tbk_inf_monster {
    uint8_t index, timer;
    uint16_t cell;    // y * 32 + x
    uint8_t position; // within the cell
    uint8_t facing, type, sheet, mode, state;
    uint16_t items[2];
} tbk_inf_monster;

typedef struct tbk_inf_trigger {
    uint16_t cell, flags;
    uint16_t script; // an offset
} tbk_inf_trigger;

typedef struct tbk_inf {
    bool first_game;
    tbk_inf_sub_level *sub_levels; // at least one
    size_t sub_level_count;
    tbk_inf_monster monsters[30];
    size_t monster_count;
    tbk_inf_trigger *triggers;
    size_t trigger_count;
    tbk_bytes script; // not decoded
} tbk_inf;

// Offsets in its errors count from the start of the unpacked data.
tbk_inf *tbk_inf_read(tbk_bytes bytes, const char *path, const tbk_options *options,
                      tbk_error *error);

#ifdef __cplusplus
}
#endif

#endif
