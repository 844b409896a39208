// Xcode has long only warned of these, and clang 22 would refuse them all.
//! compilers: all
//! flags: -w
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

static int seven(id self, SEL selector) { return 7; }

int main(void) {
    NSMutableArray *array = @[ @1 ];
    long address = "text";
    class_addMethod([NSObject class], @selector(intValue), seven, "i@:");
    return !(array.count == 1 && address && [(id)[NSObject new] intValue] == 7);
}
