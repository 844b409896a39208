// A message list that is refreshed: models are copied and compared, and the differences become index paths.
#import "app.h"

@interface Message : NSObject <NSCopying>
@property (nonatomic, copy) NSString *identifier, *sender, *text;
@property (nonatomic, strong) NSDate *date;
@property (nonatomic, getter=isRead) BOOL read;
@end

@implementation Message
- (id)copyWithZone:(NSZone *)zone {
    Message *copy = [[[self class] allocWithZone:zone] init];
    copy.identifier = self.identifier, copy.sender = self.sender, copy.text = self.text;
    copy.date = self.date, copy.read = self.isRead;
    return copy;
}

- (NSUInteger)hash {
    return self.identifier.hash;
}

- (BOOL)isEqual:(Message *)other {
    return [other isKindOfClass:[Message class]] && [self.identifier isEqualToString:other.identifier];
}

- (BOOL)looksLike:(Message *)other {
    return self.isRead == other.isRead && [self.text isEqualToString:other.text] && [self.date isEqualToDate:other.date];
}
@end

static void run(void) {
    NSArray *words = chineseWords();
    NSArray<Message *> *shown = @[];
    int serial = 0;
    for (int refresh = 0; refresh < 500; refresh++) @autoreleasepool {
        NSMutableArray<Message *> *fresh = [[NSMutableArray alloc] initWithArray:shown copyItems:YES];
        for (int i = 0; i < 10; i++) {
            Message *message = [Message new];
            message.identifier = [NSString stringWithFormat:@"message-%06d", ++serial];
            message.sender = personName();
            message.text = [anyOf(words) stringByAppendingString:@"，好的"];
            message.date = [NSDate dateWithTimeIntervalSince1970:1.7e9 + 1024 * randomBelow(100000) + serial / 8.0];
            [fresh addObject:message];
            [anyOf(fresh) setRead:YES];
        }
        while (fresh.count > 200) [fresh removeObjectAtIndex:randomBelow(fresh.count)];
        [fresh sortUsingComparator:^(Message *a, Message *b) { return [b.date compare:a.date]; }];

        NSSet *kept = [NSSet setWithArray:fresh];
        NSIndexSet *deleted = [shown indexesOfObjectsPassingTest:^BOOL(Message *message, NSUInteger row, BOOL *stop) {
            return ![kept containsObject:message];
        }];
        NSMutableDictionary<NSString *, NSNumber *> *oldRows = [NSMutableDictionary dictionaryWithCapacity:shown.count];
        [shown enumerateObjectsUsingBlock:^(Message *message, NSUInteger row, BOOL *stop) { oldRows[message.identifier] = @(row); }];
        NSMutableIndexSet *inserted = [NSMutableIndexSet indexSet];
        NSMutableArray<NSIndexPath *> *reloaded = [NSMutableArray array];
        [fresh enumerateObjectsUsingBlock:^(Message *message, NSUInteger row, BOOL *stop) {
            NSNumber *old = oldRows[message.identifier];
            if (!old) [inserted addIndex:row];
            else if (![message looksLike:shown[old.unsignedIntegerValue]]) [reloaded addObject:[[NSIndexPath indexPathWithIndex:0] indexPathByAddingIndex:row]];
        }];
        [deleted enumerateIndexesUsingBlock:^(NSUInteger row, BOOL *stop) { note(row); }];
        for (Message *message in [fresh objectsAtIndexes:inserted]) note([fresh indexOfObject:message]);
        for (NSIndexPath *path in reloaded) note([path indexAtPosition:1]);
        shown = [fresh copy];
    }
}

int main(void) { return benchmark("list_updates", run, 0x1ed23fff1bb0f468); }
