// A value narrower than a word keeps its whole register through forwarding. Expecta relies on that
// of Apple's Foundation: it forwards a method that returns a block with a signature that says BOOL.
#import <Foundation/Foundation.h>

@interface Target : NSObject
@end
@implementation Target
- (void *)pointer { return (void *)0x123456789a; }
- (long)widened:(signed char)value { return value; }
@end

@interface Relay : NSObject
@end
@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [NSMethodSignature signatureWithObjCTypes:selector == @selector(pointer) ? "B@:" : "q@:c"];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    if (invocation.selector == @selector(widened:)) {
        signed char replacement = -2;
        [invocation setArgument:&replacement atIndex:2];
    }
    [invocation invokeWithTarget:[Target new]];
}
@end

int main(void) {
    Target *relay = (Target *)[Relay new];
    printf("%p %ld\n", [relay pointer], [relay widened:1]);
}
