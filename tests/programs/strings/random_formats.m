// Seeded random conversions must come out as the C library's do, and random noise must do no harm.
//! flags: -Wno-format -Wno-format-security
//! only: native
#import "expect.h"

static uint64_t state = 0x5eed;

static uint64_t randomBits(void) {
    state ^= state << 13;
    state ^= state >> 7;
    return state ^= state << 17;
}

static int below(int limit) { return (int)((randomBits() >> 20) % limit); }
#define ONE_OF(...) ((const char *[]){__VA_ARGS__})[below(sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))]

static double randomDouble(void) {
    union { uint64_t bits; double value; } any = {randomBits()};
    switch (below(5)) {
    case 0: return isnan(any.value) ? INFINITY : any.value;
    // Exact ties, which must round to even.
    case 1: return (below(4001) - 2000) / 16.0;
    case 2: return ldexp((int64_t)any.bits, -below(130));
    // Just either side of a power of ten, where rounding may add a digit.
    case 3: return pow(10, below(24) - 7) * (1 + (below(3) - 1) * pow(10, -below(17)) / 2);
    default: return below(2000000) / 1000.0;
    }
}

// The format's two `*` are always there, so that one list of arguments suits it; -1 turns the precision off.
static void randomFormat(char *format, const char *flags, const char *conversion, BOOL positional) {
    format += sprintf(format, "%s%%%s", ONE_OF("", "a", "中", "%%"), positional ? "3$" : "");
    for (; *flags; flags++)
        if (!below(4)) *format++ = *flags;
    sprintf(format, "%s%s%s", positional ? "*1$.*2$" : "*.*", conversion, ONE_OF("", "|", "é"));
}

#define COMPARE(flags, conversion, value)                                                                   \
    do {                                                                                                    \
        char format[64], expected[2048];                                                                    \
        int width = below(2) ? below(61) - 30 : 0, precision = below(3) ? below(24) : -1;                   \
        __typeof__(value) argument = value;                                                                 \
        /* By position, glibc pads a negative width with zeros on the right. */                             \
        randomFormat(format, flags, conversion, width >= 0 && !below(4));                                   \
        snprintf(expected, sizeof expected, format, width, precision, argument);                            \
        const char *actual = [NSString stringWithFormat:@(format), width, precision, argument].UTF8String;  \
        if (strcmp(actual, expected)) printf("%s %d %d: %s, not %s\n", format, width, precision, actual, expected); \
    } while (0)

int main(void) {
    for (int round = 0; round < 3000; round++) @autoreleasepool {
        COMPARE("-+ 0", ONE_OF("d", "i", "hd", "hhd"), (int)randomBits() >> below(32));
        COMPARE("-+ 0", ONE_OF("ld", "lld", "zd", "td", "jd"), (long)randomBits() >> below(64));
        COMPARE("-0#", ONE_OF("u", "x", "X", "o", "hx", "hhu"), (unsigned)randomBits() >> below(32));
        COMPARE("-0#", ONE_OF("lu", "llx", "zX", "lo"), randomBits() >> below(64));
        COMPARE("-+ 0", ONE_OF("f", "lf", "F", "g", "G"), randomDouble());
        COMPARE("-+ 0#", ONE_OF("f", "e", "E", "g", "G", "a", "A"), randomDouble());
        COMPARE("-+ 0#", ONE_OF("Lf", "Le", "Lg"), randomDouble() / 3.0L);
        COMPARE("-", "s", ONE_OF("", "x", "a longer piece of text"));

        // Every argument is null, and the noise has too few conversions to use them up.
        NSMutableString *noise = [NSMutableString string];
        for (int length = below(10); length > 0; length--)
            [noise appendString:@(ONE_OF("%", "%", "%", "1", "2$", "*", ".", "-", "h", "l", "@", "s", "S", "n", "C", "d", "y", "中"))];
        NSString *outcome = raised(^{ CHECK([NSString stringWithFormat:noise, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L]); });
        CHECK([outcome isEqual:@"no exception"] || [outcome containsString:@"A format names argument"]);
    }
}
