// Format strings. The input's first byte chooses the locale, and its last eight are each number among the arguments.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#include <assert.h>
#include <sys/mman.h>

#define LONGEST 120
#define FOUR(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__

// What suits any conversion: an object, whose bytes also end as a string does, and whose address as an `int` is a small width.
static uintptr_t anything;

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    char *page = mmap((void *)(1L << 36), 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
    assert(page != MAP_FAILED);
    *(void **)(page + 16) = (__bridge void *)NSObject.class;
    anything = (uintptr_t)page + 16;
    return 0;
}

// A width of up to `INT_MAX` is valid, and takes that much memory.
static BOOL hasHugeWidth(const char *format) {
    for (; *format; format += *format != 0) {
        unsigned long number = strtoul(format, NULL, 10);
        if (number > 9999 && number <= INT_MAX) return YES;
    }
    return NO;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    if (length < 2 || length > LONGEST) return -1;
    char text[LONGEST] = {0};
    memcpy(text, bytes + 1, length - 1);
    union { uintptr_t word; double real; } number = {0};
    if (length > 8) memcpy(&number, bytes + length - 8, 8);
    uintptr_t word = strpbrk(text, "@sS*") ? (bytes[0] & 2 ? 0 : anything) : number.word;
    @autoreleasepool {
        NSString *format = [NSString stringWithUTF8String:text];
        if (!format || hasHugeWidth(text)) return -1;
        @try {
            // Two words for each character, which is the most that a format can take.
            (void)[[NSString alloc] initWithFormat:format locale:bytes[0] & 1 ? NSLocale.currentLocale : nil,
                                                   FOUR(number.real, -number.real), FOUR(FOUR(FOUR(FOUR(word))))];
        } @catch (NSException *exception) {
            assert([exception.reason containsString:@"A format"]);
        }
    }
    return 0;
}
