// Darwin has pthread.h under this name too.
#include <pthread.h>
