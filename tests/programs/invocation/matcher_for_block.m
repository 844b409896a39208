// Mocking libraries pass a copyable matcher where a method takes a block.
// Expected behaviour: what OCMockito's own tests need of Apple's retainArguments.
#import <Foundation/Foundation.h>

int main(void) {
    @autoreleasepool {
        NSInvocation *call = [NSInvocation invocationWithMethodSignature:[NSMethodSignature signatureWithObjCTypes:"v@:@?"]];
        __unsafe_unretained id kept;
        id matcher = [@"a matcher, and no block" mutableCopy];
        [call setArgument:&matcher atIndex:2];
        [call retainArguments];
        [call getArgument:&kept atIndex:2];
        assert([kept isEqual:matcher]);
    }
}
