// Searching, enumerating and copying part of a collection. Expected values follow from Apple's documentation.
#import <Foundation/Foundation.h>

int main(void) {
    @autoreleasepool {
        NSArray *numbers = @[ @0, @1, @2, @3, @4, @5 ];
        NSIndexSet *middle = [NSIndexSet indexSetWithIndexesInRange:NSMakeRange(1, 4)];
        BOOL (^isEven)(NSNumber *, NSUInteger, BOOL *) = ^BOOL(NSNumber *number, NSUInteger index, BOOL *stop) { return number.intValue % 2 == 0; };
        assert([numbers indexOfObjectAtIndexes:middle options:0 passingTest:isEven] == 2);
        assert([numbers indexOfObjectAtIndexes:middle options:NSEnumerationReverse passingTest:isEven] == 4);
        assert([numbers indexesOfObjectsAtIndexes:middle options:0 passingTest:isEven].count == 2);

        BOOL (^upToThree)(NSUInteger, BOOL *) = ^BOOL(NSUInteger index, BOOL *stop) { *stop = index == 3; return YES; };
        assert([middle indexWithOptions:NSEnumerationReverse passingTest:upToThree] == 4);
        assert([[middle indexesInRange:NSMakeRange(2, 9) options:0 passingTest:upToThree] isEqual:[NSIndexSet indexSetWithIndexesInRange:NSMakeRange(2, 2)]]);
        __block NSRange seen;
        [middle enumerateRangesInRange:NSMakeRange(3, 9) options:0 usingBlock:^(NSRange range, BOOL *stop) { seen = range; }];
        assert(NSEqualRanges(seen, NSMakeRange(3, 2)));

        NSOrderedSet *all = [NSOrderedSet orderedSetWithArray:numbers];
        NSOrderedSet *part = [NSOrderedSet orderedSetWithOrderedSet:all range:NSMakeRange(4, 2) copyItems:NO];
        assert([part.array isEqual:(@[ @4, @5 ])] && [all indexOfObjectWithOptions:NSEnumerationReverse passingTest:isEven] == 4);
        NSOrderedSet *words = [NSOrderedSet orderedSetWithObject:[@"word" mutableCopy]];
        NSOrderedSet *copies = [[NSOrderedSet alloc] initWithOrderedSet:words copyItems:YES];
        assert([copies isEqual:words] && copies[0] != words[0]);

        CFSetRef plain = CFSetCreate(NULL, (const void *[]){(void *)8}, 1, NULL);
        CFMutableSetRef more = CFSetCreateMutableCopy(NULL, 0, plain);
        CFSetAddValue(more, (void *)16);
        assert(CFSetGetCount(plain) == 1 && CFSetGetCount(more) == 2);
    }
}
