// The C library's streams. Darwin always declares asprintf and vasprintf, and older glibc only for
// _GNU_SOURCE, which would also change strerror_r and basename.
// There is no guard: a module that includes this file must not hide it from the program.

#include_next <stdio.h>
// In Xcode these types come with it.
#include <stdint.h>

#if defined(__linux__) && !defined(__USE_GNU)
__BEGIN_DECLS
// The parentheses keep out the macros of _FORTIFY_SOURCE.
int (asprintf)(char **__restrict, const char *__restrict, ...) __THROWNL __attribute__((__format__(__printf__, 2, 3)));
int (vasprintf)(char **__restrict, const char *__restrict, __builtin_va_list) __THROWNL
    __attribute__((__format__(__printf__, 2, 0)));
__END_DECLS
#endif
