// What hooking libraries read to choose between _objc_msgForward and its _stret form.
// The words are those that OCMock and Aspects search for; only x86_64 has the second form.
#import <Foundation/Foundation.h>

static BOOL says(const char *types, NSString *answer) {
    NSString *line = [@"is special struct return? " stringByAppendingString:answer];
    return [[NSMethodSignature signatureWithObjCTypes:types].debugDescription containsString:line];
}

int main(void) {
    @autoreleasepool {
        assert(says("{Pair=dd}@:", @"NO") && says("{Four=dddd}@:", TARGET_CPU_X86_64 ? @"YES" : @"NO"));
    }
}
