#pragma once

#import <Foundation/NSObjCRuntime.h>

/// How NSMapTable, NSHashTable and NSPointerArray hold and compare their items:
/// one kind of memory, one personality, and perhaps copying.
typedef NS_OPTIONS(NSUInteger, NSPointerFunctionsOptions) {
    NSPointerFunctionsStrongMemory = 0,
    /// From the days of garbage collection: it neither retains nor zeroes.
    NSPointerFunctionsZeroingWeakMemory = 1,
    NSPointerFunctionsOpaqueMemory = 2,
    NSPointerFunctionsWeakMemory = 5,

    NSPointerFunctionsObjectPersonality = 0 << 8,
    NSPointerFunctionsOpaquePersonality = 1 << 8,
    NSPointerFunctionsObjectPointerPersonality = 2 << 8,
    NSPointerFunctionsIntegerPersonality = 5 << 8,

    NSPointerFunctionsCopyIn = 1 << 16,
};
