// NSValueTransformer. Expected values: Apple's documentation, from memory.
#import <Foundation/Foundation.h>

@interface Doubler : NSValueTransformer
@end
@implementation Doubler
- (id)transformedValue:(NSNumber *)value { return @(value.intValue * 2); }
@end

static NSValueTransformer *named(NSString *name) { return [NSValueTransformer valueTransformerForName:name]; }

int main(void) {
    @autoreleasepool {
        assert([[named(NSNegateBooleanTransformerName) reverseTransformedValue:@YES] isEqual:@NO]);
        assert([[named(NSIsNilTransformerName) transformedValue:nil] isEqual:@YES]);
        assert([[named(NSIsNotNilTransformerName) transformedValue:nil] isEqual:@NO]);
        @try {
            [named(NSIsNilTransformerName) reverseTransformedValue:@YES];
            abort();
        } @catch (NSException *exception) {
            assert([exception.name isEqual:NSInternalInconsistencyException]);
        }

        assert(!named(@"Twice") && !named(@"NSObject") && named(@"Doubler") == named(@"Doubler"));
        [NSValueTransformer setValueTransformer:[Doubler new] forName:@"Twice"];
        assert([[named(@"Twice") transformedValue:@4] isEqual:@8]);
        assert([NSValueTransformer.valueTransformerNames containsObject:@"Twice"]);
        [NSValueTransformer setValueTransformer:nil forName:@"Twice"];
        assert(!named(@"Twice"));
    }
}
