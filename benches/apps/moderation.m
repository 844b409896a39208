// Comments are checked before they are shown: patterns find contacts and links, and words are masked and counted.
#import "app.h"

static NSRegularExpression *pattern(NSString *text) { return [NSRegularExpression regularExpressionWithPattern:text options:0 error:NULL]; }

static void run(void) {
    NSArray *chinese = chineseWords(), *english = englishWords(), *masked = wordsIn(@"火锅 快递 merge");
    NSArray *extras = wordsIn(@"13812345678 li.lei@example.com https://example.com/a?b=1 #周末# @小王 2027-01-03 ， 。 ！ 😀");
    NSRegularExpression *phone = pattern(@"(1[3-9]\\d)\\d{4}(\\d{4})"), *spaces = pattern(@"\\s{2,}");
    NSArray<NSRegularExpression *> *finders = @[
        pattern(@"[A-Za-z0-9._%+-]+@[A-Za-z0-9.-]+\\.[A-Za-z]{2,}"), pattern(@"https?://\\S+"), pattern(@"#([^#]+)#"),
        pattern(@"(\\d{4})-(\\d{2})-(\\d{2})"), pattern(@"[\\u4e00-\\u9fa5]+|\\b[a-z]+\\b")
    ];
    NSMutableDictionary<NSString *, NSNumber *> *counts = [NSMutableDictionary dictionary];
    for (int i = 0; i < 4000; i++) @autoreleasepool {
        NSMutableString *comment = [NSMutableString string];
        for (NSUInteger length = 10 + randomBelow(30); length > 0; length--) {
            NSUInteger kind = randomBelow(10);
            if (kind < 6) [comment appendString:anyOf(chinese)];
            else [comment appendFormat:@" %@ ", anyOf(kind < 9 ? english : extras)];
        }
        [spaces replaceMatchesInString:comment options:0 range:NSMakeRange(0, comment.length) withTemplate:@" "];
        for (NSString *word in masked) [comment replaceOccurrencesOfString:word withString:@"**" options:NSCaseInsensitiveSearch range:NSMakeRange(0, comment.length)];
        NSString *text = [phone stringByReplacingMatchesInString:comment options:0 range:NSMakeRange(0, comment.length) withTemplate:@"$1****$2"];
        for (NSRegularExpression *finder in finders) {
            for (NSTextCheckingResult *match in [finder matchesInString:text options:0 range:NSMakeRange(0, text.length)]) {
                NSString *found = [text substringWithRange:[match rangeAtIndex:match.numberOfRanges - 1]];
                counts[found] = @(counts[found].integerValue + 1);
            }
        }
        noteText(text);
    }
    note(counts.count);
}

int main(void) { return benchmark("moderation", run, 0xaaeb39406c80de45); }
