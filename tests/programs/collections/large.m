// Uses of collections in which each step must not take a pass over all the elements.
// Expected values follow from Apple's documentation. Quadratic time would run into the limit.
//! only: native
#import <Foundation/Foundation.h>

enum { COUNT = 30000 };

static void orderedSets(void) {
    NSMutableOrderedSet *set = [NSMutableOrderedSet orderedSet];
    for (int i = 0; i < COUNT; i++) [set insertObject:@(i) atIndex:0];
    NSArray *view = set.array;
    for (int i = 0; i < COUNT; i++) {
        assert([set indexOfObject:@(i)] == COUNT - 1 - i);
        assert([[view subarrayWithRange:NSMakeRange(i, 1)] isEqual:@[ @(COUNT - 1 - i) ]]);
    }
    for (int i = 0; i < COUNT - 100; i++) [set minusSet:[NSSet setWithObject:@(i)]];

    NSMutableArray *model = [view mutableCopy];
    srand(1);
    for (int i = 0; i < 1000; i++) {
        int from = rand() % 100, to = rand() % 100;
        id moved = model[from];
        assert([set indexOfObject:moved] == from);
        for (id collection in @[ set, model ]) {
            [collection removeObjectAtIndex:from];
            [collection insertObject:moved atIndex:to];
        }
    }
    assert([view isEqual:model]);
}

static void pointerTables(void) {
    NSPointerFunctionsOptions integers = NSPointerFunctionsOpaqueMemory | NSPointerFunctionsIntegerPersonality;
    NSHashTable *table = [NSHashTable hashTableWithOptions:NSHashTableStrongMemory];
    NSMapTable *map = [NSMapTable mapTableWithKeyOptions:integers valueOptions:integers];
    for (long i = 0; i < COUNT; i++) {
        NSHashInsertKnownAbsent(table, (__bridge void *)@(i));
        NSMapInsert(map, (void *)i, (void *)(i * 2));
    }
    assert(NSCountHashTable(table) == COUNT && NSHashGet(table, (__bridge void *)@7L) == (__bridge void *)@7L);
    for (id member; (member = table.anyObject);) NSHashRemove(table, (__bridge void *)member);
    assert(table.count == 0 && [map isEqual:[map copy]]);
    NSMapRemove(map, (void *)3);
    assert(NSCountMapTable(map) == COUNT - 1 && NSMapGet(map, (void *)4) == (void *)8 && !NSMapGet(map, (void *)3));
}

static void oneObserverOfManySenders(void) {
    NSNotificationCenter *center = [NSNotificationCenter new];
    NSMutableArray *heard = [NSMutableArray array];
    for (int i = 0; i < COUNT; i++) [center addObserver:heard selector:@selector(addObject:) name:@"Ping" object:@(i)];
    for (int i = 1; i < COUNT; i++) [center removeObserver:heard name:@"Ping" object:@(i)];
    for (int i = 0; i < 3; i++) [center postNotificationName:@"Ping" object:@(i)];
    assert([[heard valueForKey:@"object"] isEqual:@[ @0 ]]);
}

int main(void) {
    @autoreleasepool {
        orderedSets();
        pointerTables();
        oneObserverOfManySenders();
    }
}
