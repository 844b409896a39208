// Seeded random text, with marks and broken surrogate pairs. The expected values are laws that any answer must obey.
//! only: native
#import "expect.h"

static NSString *randomText(int longest) {
    static const unichar units[] = {'a', 'a', 'A', 'b', 'e', 's', '0', '7', ' ', '\r', '\n', '/', '.', 0,      0xe9,  0xdf,
                                    0x301, 0x323, 0x3a3, 0x4e2d, 0xff41, 0x1100, 0x1161, 0xac00, 0x200d, 0xd83d, 0xde00};
    NSMutableString *text = [NSMutableString string];
    size_t choices = random() % 3 ? sizeof units / sizeof *units : 14;
    for (long length = random() % (longest + 1); length > 0; length--) [text appendFormat:@"%C", units[random() % choices]];
    return random() % 2 ? text : [text copy];
}

static void comparison(NSString *left, NSString *right, NSStringCompareOptions options) {
    CHECK([left compare:right options:options] == -[right compare:left options:options]);
    CHECK([left localizedStandardCompare:right] == -[right localizedStandardCompare:left]);
    CHECK([left compare:right] == [left.decomposedStringWithCanonicalMapping compare:right.decomposedStringWithCanonicalMapping
                                                                             options:NSLiteralSearch]);
    CHECK([left isEqual:right] == ([left compare:right options:NSLiteralSearch] == NSOrderedSame));
}

static void search(NSString *text, NSString *sought, NSStringCompareOptions options) {
    NSRange found = [text rangeOfString:sought options:options];
    if (found.length) CHECK([[text substringWithRange:found] compare:sought options:options] == NSOrderedSame);
    if (sought.length) CHECK([[text stringByAppendingString:sought] rangeOfString:sought options:NSLiteralSearch].length);
    CHECK([[[text componentsSeparatedByString:sought] componentsJoinedByString:@"|"]
        isEqual:[text stringByReplacingOccurrencesOfString:sought withString:@"|"]]);
}

static void segments(NSString *text, NSStringEnumerationOptions kind) {
    __block NSUInteger end = 0;
    [text enumerateSubstringsInRange:NSMakeRange(0, text.length)
                             options:kind
                          usingBlock:^(NSString *piece, NSRange range, NSRange around, BOOL *stop) {
        CHECK(around.location == end && NSMaxRange(range) <= NSMaxRange(around));
        end = NSMaxRange(around);
        if (kind == NSStringEnumerationByLines) CHECK(NSEqualRanges([text lineRangeForRange:range], around));
        if (kind == NSStringEnumerationByComposedCharacterSequences)
            CHECK(NSEqualRanges([text rangeOfComposedCharacterSequenceAtIndex:end - 1], range));
    }];
    CHECK(end == text.length || kind == NSStringEnumerationByWords);
}

int main(void) {
    srandom(7);
    for (int round = 0; round < 2000; round++) @autoreleasepool {
        NSString *text = randomText(14), *other = randomText(3);
        NSStringCompareOptions options = random() & random() & 0x18f;
        comparison([text stringByAppendingString:other], [text stringByAppendingString:randomText(3)], options | (random() & NSNumericSearch));
        search(text, other, options);
        segments(text, random() % 5);

        NSMutableString *grown = [text mutableCopy];
        CHECK(grown.hash == text.hash);
        [grown appendString:other];
        CHECK(grown.hash == [text stringByAppendingString:other].hash);
        NSData *data = [text dataUsingEncoding:NSUTF16StringEncoding];
        CHECK([[[NSString alloc] initWithData:data encoding:NSUTF16StringEncoding] isEqual:text]);
        CHECK([text dataUsingEncoding:NSASCIIStringEncoding allowLossyConversion:YES].length <= text.length);
        CHECK(text.capitalizedString && text.stringByDeletingPathExtension && !isnan(text.doubleValue));
    }
}
