// os_log. Expected values: Apple's documentation, and Xcode's console from memory.
#import "expect.h"

#import <os/log.h>

int main(void) { @autoreleasepool {
    os_log(OS_LOG_DEFAULT, "%{public}@ has %d%%{not an annotation} of %{private}s", @[@"中"][0], 5, "文");
    os_log_t log = os_log_create("com.example.app", "network");
    os_log_error(log, "status %{public}03ld", 7L);
    os_log_debug(log, "plain");
    int evaluated = 0;
    os_log_fault(OS_LOG_DISABLED, "%d", ++evaluated);
    NUMBER(0, evaluated);
    __weak id gone = log;
    log = nil;
    NIL(gone);
    DONE;
} }
