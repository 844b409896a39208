// An executable has a private copy of the busiest entry points, which shares the library's state.
//! foundation: off
//! arc: off
//! compilers: all
#import <dlfcn.h>

#import "shared.h"

static void *image_of(void *address) {
    Dl_info info;
    CHECK(dladdr(address, &info));
    return info.dli_fbase;
}

int main(void) {
    CHECK(image_of(objc_retain) == image_of(main) && image_of(objc_msgSend) == image_of(main));
    CHECK(retain_in_library() == dlsym(RTLD_DEFAULT, "objc_retain"));
    CHECK(image_of(retain_in_library()) == image_of(objc_getClass));

    @autoreleasepool {
        id object = objc_retainAutoreleasedReturnValue(make_in_library());
#if __x86_64__ && __OPTIMIZE__
        // The linker has turned this claim into a direct call, and the handshake still knows it.
        CHECK([object retainCount] == 1);
#endif
        NSUInteger before = [objc_retain(object) retainCount];
        release_in_library(object);
        CHECK([object retainCount] == before - 1);
        objc_release(object);
    }
}
