// addObject: goes through insertObject:atIndex:, however late and in whichever way that is replaced.
// Expected behaviour: public crash logs, where the first calls the second.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

static int calls;
static void (*original)(id, SEL, id, NSUInteger);

static void counting(id self, SEL _cmd, id object, NSUInteger index) {
    calls++;
    original(self, _cmd, object, index);
}

static int callsForTwoAdditions(NSMutableArray *array) {
    calls = 0;
    [array addObject:@1];
    [array addObject:@2];
    return calls;
}

int main(void) {
    @autoreleasepool {
        NSMutableArray *array = [NSMutableArray array];
        SEL insert = @selector(insertObject:atIndex:);
        Method method = class_getInstanceMethod(object_getClass(array), insert);
        assert(callsForTwoAdditions(array) == 0);

        original = (void *)method_setImplementation(method, (IMP)counting);
        assert(callsForTwoAdditions(array) == 2);
        method_setImplementation(method, (IMP)original);
        assert(callsForTwoAdditions(array) == 0);

        Class subclass = objc_allocateClassPair(object_getClass(array), "Counting", 0);
        class_addMethod(subclass, insert, (IMP)counting, method_getTypeEncoding(method));
        objc_registerClassPair(subclass);
        object_setClass(array, subclass);
        assert(callsForTwoAdditions(array) == 2 && array.count == 8);
    }
}
