// Many timers, queued notifications, and operations that change while they wait.
// Expected behaviour: Apple's documentation, from memory. Quadratic time would run into the limit.
//! only: native
#import <Foundation/Foundation.h>

@interface Counter : NSObject
@property int count;
@end
@implementation Counter
- (void)add:(NSNumber *)amount { self.count += amount.intValue; }
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    self.count = MAX(self.count, [change[NSKeyValueChangeNewKey] intValue]);
}
@end

static void turn(void) { [NSRunLoop.currentRunLoop runMode:NSDefaultRunLoopMode beforeDate:NSDate.distantPast]; }

static void manyRequests(void) {
    NSMutableArray<Counter *> *counters = [NSMutableArray array];
    for (int i = 0; i < 20000; i++) {
        [counters addObject:[Counter new]];
        [counters[i] performSelector:@selector(add:) withObject:@1 afterDelay:1000];
    }
    for (Counter *counter in counters) {
        [counter performSelector:@selector(add:) withObject:@2 afterDelay:0];
        [NSObject cancelPreviousPerformRequestsWithTarget:counter selector:@selector(add:) object:@1];
        turn();
        assert(counter.count == 2);
    }
}

static void timers(void) {
    __block int firings = 0;
    NSTimer *thrower = [NSTimer scheduledTimerWithTimeInterval:0.001 repeats:YES block:^(NSTimer *timer) {
        firings++;
        @throw @"out";
    }];
    while (firings < 2) @try { turn(); } @catch (NSString *thrown) {}
    [thrower invalidate];

    __weak NSTimer *gone;
    @autoreleasepool {
        NSTimer *timer = [NSTimer scheduledTimerWithTimeInterval:1000 repeats:NO block:^(NSTimer *timer) {}];
        gone = timer;
        [timer invalidate];
    }
    assert(!gone);

    Counter *counter = [Counter new];
    NSInvocationOperation *call = [[NSInvocationOperation alloc] initWithTarget:counter selector:@selector(add:) object:@5];
    [NSTimer scheduledTimerWithTimeInterval:0 invocation:call.invocation repeats:NO];
    turn();
    assert(counter.count == 5);
}

static void count(CFRunLoopTimerRef timer, void *info) { ++*(int *)info; }

static void coreFoundationTimers(void) {
    int firings = 0;
    CFRunLoopTimerRef once = CFRunLoopTimerCreate(NULL, 0, 0, 0, 0, count, &(CFRunLoopTimerContext){.info = &firings});
    CFRunLoopAddTimer(CFRunLoopGetCurrent(), once, kCFRunLoopDefaultMode);
    CFRunLoopRemoveTimer(CFRunLoopGetCurrent(), once, kCFRunLoopDefaultMode);
    turn();
    assert(firings == 0 && CFRunLoopTimerIsValid(once));
    CFRunLoopAddTimer(CFRunLoopGetCurrent(), once, kCFRunLoopCommonModes);
    turn();
    assert(firings == 1 && !CFRunLoopTimerIsValid(once));
    CFRelease(once);
}

static void mergedData(void) {
    dispatch_source_t source = dispatch_source_create(DISPATCH_SOURCE_TYPE_DATA_ADD, 0, 0, dispatch_get_main_queue());
    NSMutableArray *events = [NSMutableArray array];
    dispatch_source_set_event_handler(source, ^{ [events addObject:@(dispatch_source_get_data(source))]; });
    dispatch_resume(source);
    for (int i = 1; i <= 3; i++) dispatch_source_merge_data(source, i);
    turn();
    dispatch_source_merge_data(source, 0);
    turn();
    assert([events isEqual:@[ @6 ]]);
    dispatch_source_cancel(source);
}

static void queuedNotifications(void) {
    NSMutableString *heard = [NSMutableString string];
    NSNotificationCenter *center = [NSNotificationCenter new];
    [center addObserverForName:nil object:nil queue:nil usingBlock:^(NSNotification *note) {
        [heard appendString:note.name];
        if ([note.name isEqual:@"idle "]) CFRunLoopStop(CFRunLoopGetCurrent());
    }];
    NSNotificationQueue *queue = [[NSNotificationQueue alloc] initWithNotificationCenter:center];
    NSNotification *(^named)(NSString *) = ^(NSString *name) { return [NSNotification notificationWithName:name object:nil]; };
    [queue enqueueNotification:named(@"idle ") postingStyle:NSPostWhenIdle];
    for (int i = 0; i < 3; i++) [queue enqueueNotification:named(@"soon ") postingStyle:NSPostASAP];
    [queue enqueueNotification:named(@"soon ") postingStyle:NSPostASAP coalesceMask:NSNotificationNoCoalescing forModes:nil];
    [queue enqueueNotification:named(@"never ") postingStyle:NSPostASAP];
    [queue dequeueNotificationsMatching:named(@"never ") coalesceMask:NSNotificationCoalescingOnName];
    [queue enqueueNotification:named(@"now ") postingStyle:NSPostASAP];
    [queue enqueueNotification:named(@"now ") postingStyle:NSPostNow];
    CFRunLoopRun();
    assert([heard isEqual:@"now soon soon idle "]);
    assert(NSNotificationQueue.defaultQueue == NSNotificationQueue.defaultQueue);
}

static void lateDependency(void) {
    NSMutableString *order = [NSMutableString string];
    NSOperationQueue *queue = [NSOperationQueue new];
    dispatch_queue_t underlying = dispatch_queue_create("underlying", DISPATCH_QUEUE_SERIAL);
    queue.underlyingQueue = underlying;
    queue.suspended = YES;
    Counter *most = [Counter new];
    [queue addObserver:most forKeyPath:@"operationCount" options:NSKeyValueObservingOptionNew context:NULL];
    NSOperation *second = [NSBlockOperation blockOperationWithBlock:^{ [order appendString:@"2"]; }];
    NSOperation *first = [NSBlockOperation blockOperationWithBlock:^{
        dispatch_assert_queue(underlying);
        [order appendString:@"1"];
    }];
    [queue addOperations:@[ second, first ] waitUntilFinished:NO];
    [queue removeObserver:most forKeyPath:@"operationCount"];
    [second addDependency:first];
    queue.suspended = NO;
    [queue waitUntilAllOperationsAreFinished];
    assert([order isEqual:@"12"] && most.count == 2);
}

int main(void) {
    @autoreleasepool {
        manyRequests();
        timers();
        coreFoundationTimers();
        mergedData();
        queuedNotifications();
        lateDependency();
    }
}
