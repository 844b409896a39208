// A search box: a trie of words in two scripts, word counts, and corrections by edit distance.
#import "app.h"

@interface Trie : NSObject
@property (nonatomic, strong) NSMutableDictionary<NSString *, Trie *> *children;
@property (nonatomic, copy) NSString *word;
@end

@implementation Trie
- (Trie *)nodeFor:(NSString *)prefix creating:(BOOL)creates {
    Trie *node = self;
    for (NSUInteger i = 0; node && i < prefix.length; i++) {
        NSString *letter = [prefix substringWithRange:NSMakeRange(i, 1)];
        if (creates && !node.children) node.children = [NSMutableDictionary new];
        if (creates && !node.children[letter]) node.children[letter] = [Trie new];
        node = node.children[letter];
    }
    return node;
}

- (void)collectInto:(NSMutableArray *)words {
    if (self.word) [words addObject:self.word];
    for (NSString *letter in self.children) [self.children[letter] collectInto:words];
}
@end

static NSInteger editDistance(NSString *from, NSString *to) {
    NSMutableArray<NSNumber *> *previous = [NSMutableArray array];
    for (NSUInteger j = 0; j <= to.length; j++) [previous addObject:@(j)];
    for (NSUInteger i = 1; i <= from.length; i++) {
        NSMutableArray<NSNumber *> *row = [NSMutableArray arrayWithObject:@(i)];
        for (NSUInteger j = 1; j <= to.length; j++) {
            NSInteger cost = [from characterAtIndex:i - 1] != [to characterAtIndex:j - 1];
            [row addObject:@(MIN(MIN(previous[j].integerValue, row[j - 1].integerValue) + 1, previous[j - 1].integerValue + cost))];
        }
        previous = row;
    }
    return previous.lastObject.integerValue;
}

static void run(void) {
    NSArray *vocabulary = [chineseWords() arrayByAddingObjectsFromArray:englishWords()];
    NSCountedSet *counts = [NSCountedSet set];
    Trie *root = [Trie new];
    for (int i = 0; i < 20000; i++) @autoreleasepool {
        NSString *start = anyOf(vocabulary), *phrase = [start stringByAppendingString:anyOf(vocabulary)].lowercaseString;
        [counts addObject:phrase];
        [root nodeFor:phrase creating:YES].word = phrase;
    }
    for (int query = 0; query < 1000; query++) @autoreleasepool {
        NSString *typed = [anyOf(vocabulary) lowercaseString];
        NSMutableArray<NSString *> *found = [NSMutableArray array];
        [[root nodeFor:[typed substringToIndex:MIN(2, typed.length)] creating:NO] collectInto:found];
        [found sortUsingComparator:^NSComparisonResult(NSString *a, NSString *b) {
            return [@([counts countForObject:b]) compare:@([counts countForObject:a])] ?: [a compare:b options:NSLiteralSearch];
        }];
        for (NSString *word in [found subarrayWithRange:NSMakeRange(0, MIN(10, found.count))]) note(editDistance(typed, word));
    }
}

int main(void) { return benchmark("autocomplete", run, 0x294966721e563462); }
