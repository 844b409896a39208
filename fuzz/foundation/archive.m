// Property lists and keyed archives. Reading gives an object or an error, and what was read can be written.
#import "../../tests/programs/archiving/Graph.h"
#include <assert.h>

static NSData *serialized(id list, NSPropertyListFormat format) {
    return [NSPropertyListSerialization dataWithPropertyList:list format:format options:0 error:NULL];
}

static id parsed(NSData *data) {
    return [NSPropertyListSerialization propertyListWithData:data options:data.length % 3 format:NULL error:NULL];
}

// The seeds are archives of the tests' values, in both formats.
int LLVMFuzzerInitialize(int *count, char ***arguments) {
    @autoreleasepool {
        NSMapTable *map = NSMapTable.strongToWeakObjectsMapTable;
        NSHashTable *table = NSHashTable.weakObjectsHashTable;
        NSPointerArray *pointers = NSPointerArray.strongObjectsPointerArray;
        [map setObject:table forKey:pointers], [table addObject:pointers], [pointers addPointer:NULL];
        NSArray *others = @[family(), map, table, NSCalendar.currentCalendar, [NSIndexPath indexPathWithIndexes:(NSUInteger[]){1, 300} length:2],
                            [NSException exceptionWithName:@"a" reason:@"b" userInfo:@{}], [NSNotification notificationWithName:@"a" object:@1]];
        int number = 0;
        for (id value in [values() arrayByAddingObjectsFromArray:others]) {
            NSData *archive = [NSKeyedArchiver archivedDataWithRootObject:value];
            for (NSData *seed in @[archive, serialized(parsed(archive), NSPropertyListXMLFormat_v1_0)])
                [seed writeToFile:[NSString stringWithFormat:@".corpus/value-%d", number++] atomically:NO];
        }
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    @autoreleasepool {
        NSData *data = [NSData dataWithBytes:bytes length:length];
        NSError *error;
        id object = length % 2 ? [NSKeyedUnarchiver unarchivedObjectOfClasses:allowed() fromData:data error:&error]
                               : [NSKeyedUnarchiver unarchiveTopLevelObjectWithData:data error:&error];
        assert(!object != !error);
        if (object) {
            [NSKeyedArchiver archivedDataWithRootObject:object requiringSecureCoding:NO error:NULL];
            return 0;
        }
        id list = parsed(data);
        NSData *written = list ? serialized(list, length & 2 ? NSPropertyListXMLFormat_v1_0 : NSPropertyListBinaryFormat_v1_0) : nil;
        assert(!written || parsed(written));
    }
    return 0;
}
