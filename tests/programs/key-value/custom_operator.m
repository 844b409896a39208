// A category can add a collection operator. The method's name is from public blog posts about Apple's.
#import <Foundation/Foundation.h>

@implementation NSArray (Middle)
- (id)_middleForKeyPath:(NSString *)path { return [self[self.count / 2] valueForKeyPath:path]; }
@end

int main(void) {
    printf("%s\n", [[@[ @"a", @"bcd", @"ef" ] valueForKeyPath:@"@middle.length"] description].UTF8String);
}
