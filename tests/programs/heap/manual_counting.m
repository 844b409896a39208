// Without ARC: a missing release, and a back pointer that is assigned and so makes no cycle.
// The expected report was worked out from this source.
//! command: heap --record-sites --fail-on-leaks
//! arc: off
//! status: 1

#import <Foundation/Foundation.h>

@interface Node : NSObject
@property(retain) Node *child;
@property(assign) Node *parent;
@end

@implementation Node
- (void)dealloc {
    [_child release];
    [super dealloc];
}
@end

static Node *family(void) {
    Node *parent = [[Node alloc] init];
    parent.child = [[Node new] autorelease];
    parent.child.parent = parent;
    return parent;
}

int main(void) {
    @autoreleasepool {
        [family() release];
        Node *forgotten = family();
        return forgotten == nil;
    }
}

// Under qemu the report ends with a note about a thread that could not be stopped.
//! only: native
