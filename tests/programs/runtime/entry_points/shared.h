#import "../../../fixtures/runtime_test.h"

id objc_retain(id);
void objc_release(id);
id objc_autoreleaseReturnValue(id);
id objc_retainAutoreleasedReturnValue(id);

void *retain_in_library(void);
id make_in_library(void);
void release_in_library(id object);
