// Work that is submitted behind a backlog runs once, starts in order, and still gives way to a higher quality.
// The order is what Apple's documentation promises of a concurrent queue.
//! foundation: off
#import <assert.h>
#import <dispatch/dispatch.h>
#import <stdatomic.h>
#import <stdio.h>

enum { ITEMS = 5000, PRODUCERS = 3, MOST_WORKERS = 512 };

static atomic_int runs[PRODUCERS][ITEMS], started;

static void flood(void) {
    dispatch_group_t group = dispatch_group_create();
    dispatch_apply(PRODUCERS, NULL, ^(size_t producer) {
        for (int i = 0; i < ITEMS; i++) {
            runs[producer][i] = 0;
            dispatch_group_async(group, dispatch_get_global_queue(0, 0), ^{ runs[producer][i]++; });
        }
    });
    dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
    for (int i = 0; i < PRODUCERS * ITEMS; i++) assert(runs[i / ITEMS][i % ITEMS] == 1);
}

int main(void) {
    for (int round = 0; round < 5; round++) flood();

    // No item can finish until all have been submitted, so most wait behind a backlog.
    dispatch_group_t group = dispatch_group_create(), gate = dispatch_group_create();
    dispatch_group_enter(gate);
    for (int i = 0; i < ITEMS; i++) {
        dispatch_group_async(group, dispatch_get_global_queue(QOS_CLASS_UTILITY, 0), ^{
            assert(started++ > i - MOST_WORKERS);
            dispatch_group_wait(gate, DISPATCH_TIME_FOREVER);
        });
    }
    dispatch_group_async(group, dispatch_get_global_queue(QOS_CLASS_USER_INITIATED, 0), ^{
        assert(started <= MOST_WORKERS);
        dispatch_group_leave(gate);
    });
    dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
    printf("%d\n", started);
}
