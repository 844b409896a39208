#pragma once

#import <CoreFoundation/CFByteOrder.h>
#import <Foundation/NSObjCRuntime.h>

enum { NS_UnknownByteOrder, NS_LittleEndian, NS_BigEndian };
NS_INLINE long NSHostByteOrder(void) { return CFByteOrderGetCurrent(); }

#define __NS_SWAPS(name, type, bits)                                                      \
    NS_INLINE type NSSwap##name(type value) { return CFSwapInt##bits(value); }            \
    NS_INLINE type NSSwapBig##name##ToHost(type value) { return CFSwapInt##bits(value); } \
    NS_INLINE type NSSwapHost##name##ToBig(type value) { return CFSwapInt##bits(value); } \
    NS_INLINE type NSSwapLittle##name##ToHost(type value) { return value; }               \
    NS_INLINE type NSSwapHost##name##ToLittle(type value) { return value; }
__NS_SWAPS(Short, unsigned short, 16)
__NS_SWAPS(Int, unsigned int, 32)
__NS_SWAPS(Long, unsigned long, 64)
__NS_SWAPS(LongLong, unsigned long long, 64)
#undef __NS_SWAPS
