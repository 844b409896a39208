// Random changes, from a fixed seed, to each mutable collection and to a C array that stands for it.
//! only: native
#import "show.h"

enum { STEPS = 30000, KEYS = 700 };
#define AGREE(...) if (!(__VA_ARGS__)) return printf("step %d: %s\n", step, #__VA_ARGS__), 1

int main(void) {
    static long list[STEPS], length, values[KEYS], members;
    NSMutableArray *array = [NSMutableArray array];
    NSMutableDictionary *dictionary = [NSMutableDictionary dictionary];
    NSMutableOrderedSet *ordered = [NSMutableOrderedSet orderedSet];
    NSMutableIndexSet *indexes = [NSMutableIndexSet indexSet];
    NSArray *copy = @[];
    long copyLength = 0;
    srandom(7);
    for (int step = 1; step <= STEPS; step++) @autoreleasepool {
        BOOL adding = random() % 100 < (step / 5000 % 2 ? 3 : 70);
        long places = length + adding, at = places ? (long[]){0, places - 1, random() % places}[random() % 3] : 0;
        if (adding) {
            memmove(list + at + 1, list + at, (length++ - at) * sizeof *list);
            [array insertObject:@(list[at] = step) atIndex:at];
            [ordered insertObject:@(step) atIndex:at];
            AGREE([ordered indexOfObject:@(step)] == at);
        } else if (length) {
            [ordered removeObject:@(list[at])];
            memmove(list + at, list + at + 1, (--length - at) * sizeof *list);
            [array removeObjectAtIndex:at];
        }

        long key = random() % KEYS;
        members += adding - (values[key] != 0);
        values[key] = adding ? step : 0;
        dictionary[@(key)] = adding ? @(step) : nil;
        adding ? [indexes addIndex:key] : [indexes removeIndex:key];

        AGREE(array.count == length && dictionary.count == members && copy.count == copyLength);
        if (step % 250) continue;
        long i = 0;
        for (NSNumber *number in array) AGREE(number.longValue == list[i] && [ordered indexOfObject:number] == i++);
        for (i = 0; i < KEYS; i++) AGREE([dictionary[@(i)] longValue] == values[i] && [indexes containsIndex:i] == (values[i] != 0));
        AGREE([ordered.array isEqual:array] && indexes.count == members && dictionary.allKeys.count == members);
        copy = [array copy], copyLength = length;
    }
    // Long enough for the storage to grow in place.
    int step = 0;
    for ([array removeAllObjects]; step < 150000; step++) [array addObject:@(step)];
    while (step--) AGREE([array[step] intValue] == step);
    printf("agreed for %d steps\n", STEPS);
}
