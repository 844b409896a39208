// Lines, words, sentences and composed characters. Expected values are from Apple's documentation and Unicode's annex 29.
//! only: native
#import "expect.h"

static NSArray *pieces(NSString *text, NSStringEnumerationOptions options, BOOL enclosing) {
    NSMutableArray *found = [NSMutableArray array];
    [text enumerateSubstringsInRange:NSMakeRange(0, text.length)
                             options:options
                          usingBlock:^(NSString *piece, NSRange range, NSRange around, BOOL *stop) {
        CHECK([piece isEqual:[text substringWithRange:range]]);
        [found addObject:enclosing ? [text substringWithRange:around] : piece];
    }];
    return found;
}

int main(void) {
    @autoreleasepool {
        TEXT(pieces(@"a\r\nb\n\nc\u2028d\n", NSStringEnumerationByLines, NO), "a|b||c|d");
        TEXT(pieces(@"a\r\nc\u2028d", NSStringEnumerationByParagraphs, YES), "a\r\n|c\u2028d");
        TEXT(pieces(@" It's 3.5, ok?", NSStringEnumerationByWords, NO), "It's|3.5|ok");
        TEXT(pieces(@" It's 3.5, ok?", NSStringEnumerationByWords | NSStringEnumerationReverse, YES), "ok?|3.5, | It's ");
        TEXT(pieces(@"Go. Now!", NSStringEnumerationBySentences, NO), "Go. |Now!");
        CHECK(pieces(@"", NSStringEnumerationByLines, NO).count == 0);

        NSString *mixed = @"ae\u0301👨‍👩‍👧🇨🇳🇯🇵👍🏽中";
        TEXT(pieces(mixed, NSStringEnumerationByComposedCharacterSequences, NO), "a|e\u0301|👨‍👩‍👧|🇨🇳|🇯🇵|👍🏽|中");
        [mixed enumerateSubstringsInRange:NSMakeRange(0, mixed.length)
                                  options:NSStringEnumerationByComposedCharacterSequences | NSStringEnumerationSubstringNotRequired
                               usingBlock:^(NSString *piece, NSRange range, NSRange around, BOOL *stop) {
            for (NSUInteger index = range.location; index < NSMaxRange(range); index++)
                CHECK(!piece && NSEqualRanges([mixed rangeOfComposedCharacterSequenceAtIndex:index], range));
        }];
        RANGE([mixed rangeOfComposedCharacterSequencesForRange:NSMakeRange(2, 3)], "{1, 10}");
        RAISES([@"a" rangeOfComposedCharacterSequenceAtIndex:1], "NSInvalidArgumentException: The index 1 is invalid");

        // Backwards, each kind gives the same pieces. Seeded.
        NSArray *parts = @[@"\r", @"\n", @"\u2028", @"a", @" ", @". ", @"\u0301", @"🇨", @"\u200d", @"👩", @"中"];
        for (int round = 0; round < 500; round++) {
            NSMutableString *text = [NSMutableString string];
            for (long count = random() % 9; count > 0; count--) [text appendString:parts[random() % parts.count]];
            NSStringEnumerationOptions kind = round % 5;
            NSArray *backwards = pieces(text, kind | NSStringEnumerationReverse, YES);
            CHECK([backwards.reverseObjectEnumerator.allObjects isEqual:pieces(text, kind, YES)]);
            CHECK(kind == NSStringEnumerationByWords || [[pieces(text, kind, YES) componentsJoinedByString:@""] isEqual:text]);
        }

        NSString *lines = @"one\r\ntwo\nthree";
        NSUInteger start, end, contentsEnd;
        [lines getLineStart:&start end:&end contentsEnd:&contentsEnd forRange:NSMakeRange(4, 0)];
        CHECK(start == 0 && contentsEnd == 3 && end == 5);
        RANGE([lines lineRangeForRange:NSMakeRange(6, 4)], "{5, 9}");
        RANGE([lines paragraphRangeForRange:NSMakeRange(14, 0)], "{9, 5}");
        __block int seen = 0;
        [lines enumerateLinesUsingBlock:^(NSString *line, BOOL *stop) { *stop = ++seen == 2; }];
        CHECK(seen == 2);

        NSMutableString *edited = [@"to be or not" mutableCopy];
        [edited enumerateSubstringsInRange:NSMakeRange(3, 9)
                                   options:NSStringEnumerationByWords
                                usingBlock:^(NSString *word, NSRange range, NSRange around, BOOL *stop) {
            [edited replaceCharactersInRange:range withString:[NSString stringWithFormat:@"<%@>", word]];
        }];
        TEXT(edited, "to <be> <or> <not>");
    }
}
