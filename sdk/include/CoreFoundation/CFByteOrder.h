// Every machine that Russet runs on is little-endian.
#pragma once

#include <CoreFoundation/CFBase.h>

typedef CFIndex CFByteOrder;
enum { CFByteOrderUnknown, CFByteOrderLittleEndian, CFByteOrderBigEndian };
CF_INLINE CFByteOrder CFByteOrderGetCurrent(void) { return CFByteOrderLittleEndian; }

#define __CF_SWAPS(bits)                                                                                         \
    CF_INLINE uint##bits##_t CFSwapInt##bits(uint##bits##_t value) { return __builtin_bswap##bits(value); }      \
    CF_INLINE uint##bits##_t CFSwapInt##bits##BigToHost(uint##bits##_t value) { return CFSwapInt##bits(value); } \
    CF_INLINE uint##bits##_t CFSwapInt##bits##HostToBig(uint##bits##_t value) { return CFSwapInt##bits(value); } \
    CF_INLINE uint##bits##_t CFSwapInt##bits##LittleToHost(uint##bits##_t value) { return value; }               \
    CF_INLINE uint##bits##_t CFSwapInt##bits##HostToLittle(uint##bits##_t value) { return value; }
__CF_SWAPS(16)
__CF_SWAPS(32)
__CF_SWAPS(64)
#undef __CF_SWAPS
