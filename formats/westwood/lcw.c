// LCW, also known as Format 80: literals, fills, and copies from near by or from anywhere.
#include "westwood/codec.h"

// A command's first byte. Those below END are near copies.
enum { END = 0x80, LITERALS = 0x80, COPY = 0xC0, FILL = 0xFE, LONG_COPY = 0xFF };

enum {
    SHORTEST_COPY = 3,
    LONGEST_NEAR_COPY = 10,
    NEAR_REACH = 4095,
    LONGEST_COPY = 64,
    MOST_LITERALS = 63,
    LARGEST_OPERAND = 65535
};

const char *tbki_lcw_decode(tbki_unpacking *job)
{
    tbki_cursor *in = &job->in;
    while (tbki_unpacking_goes_on(job)) {
        size_t command = tbki_cursor_u8(in);
        bool valid = true;
        if (command < END) {
            size_t back = (command & 15) << 8 | tbki_cursor_u8(in);
            valid = tbki_unpack_copy(job, job->done - back, (command >> 4) + SHORTEST_COPY);
        } else if (command == END) {
            break;
        } else if (command < COPY) {
            tbki_unpack_literals(job, command - LITERALS);
        } else if (command == FILL) {
            tbki_unpack_run(job, tbki_cursor_u16(in));
        } else {
            size_t count =
                command == LONG_COPY ? tbki_cursor_u16(in) : command - COPY + SHORTEST_COPY;
            valid = tbki_unpack_copy(job, tbki_cursor_u16(in), count);
        }
        if (!valid) {
            return "copies from outside its output";
        }
    }
    return NULL;
}

// ---- Encoding finds each position's longest matches, and then the cheapest way through them.

enum { HASH_BITS = 15, SEARCH_DEPTH = 48 };

typedef enum step_kind { STEP_LITERALS, STEP_NEAR_COPY, STEP_COPY, STEP_FILL } step_kind;

typedef struct match {
    uint32_t from, length;
} match;

typedef struct position {
    uint32_t earlier; // one more than the last position with the same hash, or 0
    match near, far;
    uint32_t cost; // of the cheapest stream from here on, which starts with this step:
    uint32_t length;
    step_kind step;
} position;

static uint32_t match_length(tbk_bytes data, size_t from, size_t at)
{
    // Only a near copy reaches what lies past the largest position.
    size_t limit =
        TBKI_MIN(data.size - at, from > LARGEST_OPERAND ? LONGEST_NEAR_COPY : LARGEST_OPERAND);
    uint32_t length = 0;
    while (length < limit && data.data[from + length] == data.data[at + length]) {
        length++;
    }
    return length;
}

static void search(tbk_bytes data, position *positions, size_t at)
{
    position *here = &positions[at];
    uint32_t link = here->earlier;
    for (size_t tries = 0; link && tries < SEARCH_DEPTH; tries++) {
        uint32_t from = link - 1;
        link = positions[from].earlier;
        bool is_near = at - from <= NEAR_REACH && here->near.length < LONGEST_NEAR_COPY;
        size_t to_beat = is_near ? here->near.length : here->far.length;
        if (at + to_beat >= data.size || data.data[from + to_beat] != data.data[at + to_beat]) {
            continue;
        }
        uint32_t length = match_length(data, from, at);
        if (is_near && length > here->near.length) {
            here->near = (match){from, (uint32_t)TBKI_MIN(length, LONGEST_NEAR_COPY)};
        }
        if (from <= LARGEST_OPERAND && length > here->far.length) {
            here->far = (match){from, length};
        }
    }
}

static void find_matches(tbk_bytes data, position *positions, uint32_t *latest)
{
    for (size_t at = 0; at + SHORTEST_COPY <= data.size; at++) {
        const uint8_t *bytes = data.data + at;
        uint32_t key = (uint32_t)(bytes[0] << 16 | bytes[1] << 8 | bytes[2]);
        uint32_t *slot = &latest[key * 2654435761U >> (32 - HASH_BITS)];
        positions[at].earlier = *slot;
        *slot = (uint32_t)at + 1;
        match before = at ? positions[at - 1].far : (match){0};
        if (before.length > SHORTEST_COPY && before.from < LARGEST_OPERAND) {
            positions[at].far = (match){before.from + 1, before.length - 1};
        }
        // Within a long match, searching again costs much time and gains next to nothing.
        if (positions[at].far.length <= LONGEST_COPY) {
            search(data, positions, at);
        }
    }
}

static void consider(position *here, step_kind step, size_t length, uint32_t size)
{
    if (length >= SHORTEST_COPY && size + here[length].cost < here->cost) {
        here->cost = size + here[length].cost;
        here->length = (uint32_t)length;
        here->step = step;
    }
}

static void choose_steps(tbk_bytes data, position *positions)
{
    size_t run = 0;
    uint32_t literals = 0; // the cheapest run of literals from here
    uint32_t literal_cost = 0;
    for (size_t at = data.size; at-- > 0;) {
        position *here = &positions[at];
        bool extends = literals > 0 && literals < MOST_LITERALS && literal_cost <= here[1].cost;
        literal_cost = extends ? literal_cost + 1 : here[1].cost + 2;
        literals = extends ? literals + 1 : 1;
        here->cost = literal_cost;
        here->length = literals;
        here->step = STEP_LITERALS;

        run = at + 1 < data.size && data.data[at] == data.data[at + 1] ? run + 1 : 1;
        consider(here, STEP_NEAR_COPY, here->near.length, 2);
        consider(here, STEP_COPY, TBKI_MIN(here->far.length, LONGEST_COPY), 3);
        // The games' own files have no shorter fills.
        consider(here, STEP_FILL, run > LONGEST_COPY ? TBKI_MIN(run, LARGEST_OPERAND) : 0, 4);
        consider(here, STEP_COPY, here->far.length, 5);
    }
}

static void put_step(tbk_bytes data, const position *here, size_t at, tbki_buffer *out)
{
    switch (here->step) {
    case STEP_LITERALS:
        tbki_put_u8(out, LITERALS + here->length);
        tbki_buffer_append(out, data.data + at, here->length);
        break;
    case STEP_NEAR_COPY:
        tbki_put_u8(out, (here->length - SHORTEST_COPY) << 4 | (at - here->near.from) >> 8);
        tbki_put_u8(out, at - here->near.from);
        break;
    case STEP_COPY:
        if (here->length > LONGEST_COPY) {
            tbki_put_u8(out, LONG_COPY);
            tbki_put_u16(out, here->length);
        } else {
            tbki_put_u8(out, COPY + here->length - SHORTEST_COPY);
        }
        tbki_put_u16(out, here->far.from);
        break;
    case STEP_FILL:
        tbki_put_u8(out, FILL);
        tbki_put_u16(out, here->length);
        tbki_put_u8(out, data.data[at]);
        break;
    }
}

void tbki_lcw_encode(tbk_bytes data, tbki_buffer *out)
{
    position *positions = tbki_alloc(&out->allocator, data.size + 1, sizeof *positions);
    uint32_t *latest = tbki_alloc(&out->allocator, 1 << HASH_BITS, sizeof *latest);
    if (positions && latest) {
        find_matches(data, positions, latest);
        choose_steps(data, positions);
        for (size_t at = 0; at < data.size; at += positions[at].length) {
            put_step(data, &positions[at], at, out);
        }
        tbki_put_u8(out, END);
    } else {
        out->failed = true;
    }
    tbki_free(&out->allocator, positions);
    tbki_free(&out->allocator, latest);
}
