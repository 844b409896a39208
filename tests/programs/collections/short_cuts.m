// Sorting a list that starts in order, summing plain numbers, subtracting a larger set and filtering by a long list take
// short cuts that must change nothing. Seeded.
#import <Foundation/Foundation.h>
#import <assert.h>

static void checkSort(NSUInteger ordered, NSUInteger added) {
    NSMutableArray<NSValue *> *items = [NSMutableArray array];
    for (NSUInteger i = 0; i < ordered + added; i++) {
        [items addObject:[NSValue valueWithRange:NSMakeRange(i < ordered ? i / 3 : random() % (ordered / 3 + 2), i)]];
    }
    __block NSUInteger comparisons = 0;
    NSArray<NSValue *> *sorted = [items sortedArrayUsingComparator:^(NSValue *a, NSValue *b) {
        comparisons++;
        return [@(a.rangeValue.location) compare:@(b.rangeValue.location)];
    }];
    assert(sorted.count == items.count);
    for (NSUInteger i = 1; i < sorted.count; i++) {
        NSRange a = sorted[i - 1].rangeValue, b = sorted[i].rangeValue;
        assert(a.location < b.location || (a.location == b.location && a.length < b.length));
    }
    if (ordered >= 100 && added <= 3) assert(comparisons <= 2 * items.count + 3);
}

static void checkSum(NSArray<NSNumber *> *numbers) {
    NSDecimalNumber *total = NSDecimalNumber.zero;
    for (NSNumber *number in numbers) total = [total decimalNumberByAdding:[NSDecimalNumber decimalNumberWithDecimal:number.decimalValue]];
    assert([[numbers valueForKeyPath:@"@sum.self"] isEqual:total]);
}

static void checkLongList(void) {
    NSMutableArray *list = [NSMutableArray array];
    for (int i = 0; i < 100; i++) [list addObject:i % 2 ? @(i) : [NSString stringWithFormat:@"第 %d 项", i]];
    NSMutableString *changing = [@"第 4 项" mutableCopy];
    NSArray *candidates = @[@3.0, @4, @"第 2 项", @"第 3 项", changing, [NSDecimalNumber decimalNumberWithString:@"5"]];
    NSPredicate *listed = [NSPredicate predicateWithFormat:@"SELF IN %@", list];
    assert(([[candidates filteredArrayUsingPredicate:listed] isEqual:@[@3, @"第 2 项", @"第 4 项", @5]]));
    list[3] = @4;
    assert(([[candidates filteredArrayUsingPredicate:listed] isEqual:@[@4, @"第 2 项", @"第 4 项", @5]]));

    list[0] = changing;
    listed = [NSPredicate predicateWithFormat:@"SELF IN %@", list];
    assert(![listed evaluateWithObject:@"other"]);
    [changing setString:@"other"];
    assert([listed evaluateWithObject:@"other"]);
}

int main(void) {
    checkLongList();
    for (NSUInteger ordered = 0; ordered < 130; ordered += 1 + ordered / 10) {
        for (NSUInteger added = 0; added < 130; added += 1 + added / 4) checkSort(ordered, added);
    }

    NSSet *larger = [NSSet setWithArray:@[@1, @3, @4, @5]];
    NSCountedSet *counted = [NSCountedSet setWithArray:@[@1, @1, @2, @3]];
    [counted minusSet:larger];
    assert(counted.count == 2 && [counted countForObject:@1] == 1 && [counted countForObject:@2] == 1);
    NSMutableOrderedSet *ordered = [NSMutableOrderedSet orderedSetWithArray:@[@6, @3, @2]];
    [ordered minusSet:larger];
    assert(([ordered.array isEqual:@[@6, @2]]));

    assert(([[[@[@0.1, @0.2, @-0.0001, @7] valueForKeyPath:@"@sum.self"] stringValue] isEqual:@"7.2999"]));
    checkSum(@[@(LONG_MAX), @(LONG_MAX), @(ULONG_MAX), @0.5, @YES, @1.25f]);
    checkSum(@[@1e30, @1e-30, @3]);
    // A double becomes the shortest decimal that reads back as it, whether or not that has few places.
    for (int round = 0; round < 5000; round++) {
        NSString *digits = [NSString stringWithFormat:@"%lde%ld", random() * random() % (1L << (1 + random() % 49)), random() % 12 - 9];
        NSDecimalNumber *converted = [NSDecimalNumber decimalNumberWithDecimal:@(digits.doubleValue).decimalValue];
        assert([converted isEqual:[NSDecimalNumber decimalNumberWithString:digits]]);
    }
}
