// Writes binary data. Each call appends the low bytes of a number, lowest first.
#ifndef TBKI_WESTWOOD_PUT_H
#define TBKI_WESTWOOD_PUT_H

#include "base/memory.h"

static inline void tbki_put_u8(tbki_buffer *buffer, size_t value)
{
    tbki_buffer_append(buffer, &(uint8_t){(uint8_t)value}, 1);
}

static inline void tbki_put_u16(tbki_buffer *buffer, size_t value)
{
    tbki_put_u8(buffer, value);
    tbki_put_u8(buffer, value >> 8);
}

static inline void tbki_put_u32(tbki_buffer *buffer, size_t value)
{
    tbki_put_u16(buffer, value);
    tbki_put_u16(buffer, value >> 16);
}

#endif
