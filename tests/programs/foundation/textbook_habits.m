// What learners' projects do, and Xcode accepts. Expected values follow Apple's documentation and
// published lessons.
//! compilers: all
//! flags: -w
#define NSLog(format, ...) puts([NSString stringWithFormat:format, ##__VA_ARGS__].UTF8String)
#include <stdio.h>
static uint64_t needs_no_other_header;

#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#import <pwd.h>

@interface Towel : NSObject
@property int size;
@end
@implementation Towel
@end

static int seven(id self, SEL selector) { return 7; }

int main(void) {
    // clang 22 would refuse all three.
    NSMutableArray *array = @[ @1 ];
    long address = "text";
    class_addMethod([NSObject class], @selector(intValue), seven, "i@:");
    NSLog(@"%lu %s %d", array.count, address, [(id)[NSObject new] intValue]);

    NSLog(@"%@ %@", [NSObject new].className, [NSArray className]);

    Towel *towel = [Towel new];
    [towel addObserver:nil forKeyPath:@"size" options:0 context:NULL];
    towel.size = 1;
    NSLog(@"%s", object_getClassName(towel));
    [towel removeObserver:nil forKeyPath:@"size"];

    for (id other in @[ @1, @2, @3 ]) {
        NSLog(@"%d %d %d %d %d %d", [@2 isEqualTo:other], [@2 isNotEqualTo:other], [@2 isLessThan:other],
              [@2 isLessThanOrEqualTo:other], [@2 isGreaterThan:other], [@2 isGreaterThanOrEqualTo:other]);
    }

    [@"" writeToFile:@"mine" atomically:NO encoding:NSUTF8StringEncoding error:NULL];
    NSDictionary *file = [NSFileManager.defaultManager attributesOfItemAtPath:@"mine" error:NULL];
    struct passwd *user = getpwuid(geteuid());
    NSLog(@"%@ %d %d", file[NSFileReferenceCount], [file[NSFileOwnerAccountID] isEqual:@(geteuid())],
          user ? [file[NSFileOwnerAccountName] isEqual:@(user->pw_name)] : !file[NSFileOwnerAccountName]);
}
