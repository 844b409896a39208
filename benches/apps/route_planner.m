// A metro map: shortest routes with a heap kept in an array, and distances boxed in dictionaries.
#import "app.h"

@interface Station : NSObject
@property (nonatomic, copy) NSString *name;
@property (nonatomic, strong) NSMutableDictionary<NSString *, NSNumber *> *minutesTo;
@end
@implementation Station
@end

@interface Visit : NSObject
@property (nonatomic, strong) Station *station;
@property (nonatomic) double minutes;
@end
@implementation Visit
@end

static void push(NSMutableArray<Visit *> *heap, Station *station, double minutes) {
    Visit *visit = [Visit new];
    visit.station = station, visit.minutes = minutes;
    [heap addObject:visit];
    for (NSUInteger i = heap.count - 1; i > 0 && heap[(i - 1) / 2].minutes > heap[i].minutes; i = (i - 1) / 2) {
        [heap exchangeObjectAtIndex:i withObjectAtIndex:(i - 1) / 2];
    }
}

static Visit *pop(NSMutableArray<Visit *> *heap) {
    Visit *nearest = heap.firstObject;
    heap[0] = heap.lastObject;
    [heap removeLastObject];
    for (NSUInteger i = 0, child; (child = 2 * i + 1) < heap.count; i = child) {
        if (child + 1 < heap.count && heap[child + 1].minutes < heap[child].minutes) child++;
        if (heap[i].minutes <= heap[child].minutes) break;
        [heap exchangeObjectAtIndex:i withObjectAtIndex:child];
    }
    return nearest;
}

static void run(void) {
    NSArray *words = chineseWords();
    NSMutableArray<Station *> *stations = [NSMutableArray array];
    NSMutableDictionary<NSString *, Station *> *byName = [NSMutableDictionary dictionary];
    for (int i = 0; i < 1500; i++) {
        Station *station = [Station new];
        station.name = [NSString stringWithFormat:@"%@%d站", anyOf(words), i];
        station.minutesTo = [NSMutableDictionary dictionary];
        for (int link = 0; link < 2 && i > 0; link++) {
            Station *other = anyOf(stations);
            station.minutesTo[other.name] = other.minutesTo[station.name] = @(1 + randomBelow(4096) / 256.0);
        }
        [stations addObject:byName[station.name] = station];
    }
    for (int trip = 0; trip < 40; trip++) @autoreleasepool {
        Station *start = anyOf(stations);
        NSMutableDictionary<NSString *, NSNumber *> *best = [@{start.name : @0} mutableCopy];
        NSMutableSet<Station *> *settled = [NSMutableSet set];
        NSMutableArray<Visit *> *heap = [NSMutableArray array];
        push(heap, start, 0);
        while (heap.count) {
            Visit *visit = pop(heap);
            if ([settled containsObject:visit.station]) continue;
            [settled addObject:visit.station];
            [visit.station.minutesTo enumerateKeysAndObjectsUsingBlock:^(NSString *name, NSNumber *leg, BOOL *stop) {
                double minutes = visit.minutes + leg.doubleValue;
                if (best[name] && best[name].doubleValue <= minutes) return;
                best[name] = @(minutes);
                push(heap, byName[name], minutes);
            }];
        }
        double total = 0;
        for (NSNumber *minutes in best.allValues) total += minutes.doubleValue;
        note(256 * total);
    }
}

int main(void) { return benchmark("route_planner", run, 0x22881b24f3018509); }
