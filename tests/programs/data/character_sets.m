// NSCharacterSet. Expected values: the Unicode categories that Apple's documentation lists for each set.
#import "expect.h"

/// The characters of `text` that are in `set`.
static NSString *members(NSCharacterSet *set, NSString *text) {
    NSMutableString *found = [NSMutableString string];
    for (NSUInteger i = 0; i < text.length; i++)
        if ([set characterIsMember:[text characterAtIndex:i]]) [found appendFormat:@"%C", [text characterAtIndex:i]];
    return found;
}

int main(void) { @autoreleasepool {
    NSString *sample = @"aZé中ǅ7٣½ \t\n\u3000,。_$+";
    TEXT("aZé中ǅ", members(NSCharacterSet.letterCharacterSet, sample));
    TEXT("aé", members(NSCharacterSet.lowercaseLetterCharacterSet, sample));
    TEXT("Zǅ", members(NSCharacterSet.uppercaseLetterCharacterSet, sample));
    TEXT("ǅ", members(NSCharacterSet.capitalizedLetterCharacterSet, sample));
    TEXT("7٣", members(NSCharacterSet.decimalDigitCharacterSet, sample));
    TEXT("aZé中ǅ7٣½", members(NSCharacterSet.alphanumericCharacterSet, sample));
    TEXT(" \t\u3000", members(NSCharacterSet.whitespaceCharacterSet, sample));
    TEXT(" \t\n\u3000", members(NSCharacterSet.whitespaceAndNewlineCharacterSet, sample));
    TEXT("\n", members(NSCharacterSet.newlineCharacterSet, sample));
    TEXT("\t\n", members(NSCharacterSet.controlCharacterSet, sample));
    TEXT(",。_", members(NSCharacterSet.punctuationCharacterSet, sample));
    TEXT("$+", members(NSCharacterSet.symbolCharacterSet, sample));
    HOLDS([NSCharacterSet.nonBaseCharacterSet characterIsMember:0x301]);
    HOLDS([NSCharacterSet.illegalCharacterSet characterIsMember:0xFFFE]);
    TEXT("/?&=", members(NSCharacterSet.URLQueryAllowedCharacterSet, @"/?&=# %中"));
    TEXT("/&=", members(NSCharacterSet.URLPathAllowedCharacterSet, @"/?&=# %中"));
    HOLDS(NSCharacterSet.letterCharacterSet == NSCharacterSet.letterCharacterSet);

    NSCharacterSet *custom = [NSCharacterSet characterSetWithCharactersInString:@"ba😀"];
    HOLDS([custom longCharacterIsMember:0x1F600] && [custom hasMemberInPlane:1]);
    FAILS([custom characterIsMember:0xD83D] || [custom hasMemberInPlane:2] || [custom longCharacterIsMember:0x110000]);
    HOLDS([custom.invertedSet characterIsMember:0xD83D] && [custom.invertedSet characterIsMember:0]);
    HOLDS([custom.invertedSet.invertedSet isEqual:custom] && custom.invertedSet.invertedSet.hash == custom.hash);
    TEXT("", members([NSCharacterSet characterSetWithCharactersInString:@""], sample));
    NSCharacterSet *lower = [NSCharacterSet characterSetWithRange:NSMakeRange('a', 26)];
    HOLDS([NSCharacterSet.letterCharacterSet isSupersetOfSet:lower]);
    FAILS([lower isSupersetOfSet:custom]);
    RAISES("NSInvalidArgumentException", [NSCharacterSet characterSetWithRange:NSMakeRange(0x10FFFF, 2)]);

    NSMutableCharacterSet *set = [NSMutableCharacterSet whitespaceCharacterSet];
    [set formUnionWithCharacterSet:lower];
    [set addCharactersInString:@"中"];
    [set removeCharactersInString:@"\t"];
    [set addCharactersInRange:NSMakeRange('0', 10)];
    [set removeCharactersInRange:NSMakeRange(0x3000, 1)];
    [set formUnionWithCharacterSet:set];
    TEXT("a中7 ", members(set, sample));
    FAILS([NSCharacterSet.whitespaceCharacterSet characterIsMember:'a']);
    NSCharacterSet *snapshot = [set copy];
    [set formIntersectionWithCharacterSet:NSCharacterSet.letterCharacterSet];
    [set invert];
    TEXT("Z7", members(set, @"aZ中7"));
    TEXT("a中7 ", members(snapshot, sample));
    set = [lower mutableCopy];
    [set removeCharactersInString:@"b"];
    TEXT("ac", members(set, @"abc"));
    // Against an array of flags, on both sides of the end of ASCII.
    NSMutableCharacterSet *changing = [NSMutableCharacterSet new];
    BOOL flags[160] = {0};
    srandom(1);
    for (int step = 0; step < 300; step++) {
        NSRange range = NSMakeRange(110 + random() % 40, random() % 6);
        step % 2 ? [changing addCharactersInRange:range] : [changing removeCharactersInRange:range];
        memset(flags + range.location, step % 2, range.length);
        NSMutableString *members = [NSMutableString string];
        for (unichar code = 0; code < 160; code++) if (flags[code]) [members appendFormat:@"%C", code];
        HOLDS([changing isEqual:[NSCharacterSet characterSetWithCharactersInString:members]]);
    }
    DONE;
} }
