//! build: shared
//! arc: off
#import "shared.h"

void *retain_in_library(void) { return objc_retain; }

id make_in_library(void) { return objc_autoreleaseReturnValue([NSObject new]); }

void release_in_library(id object) { objc_release(object); }
