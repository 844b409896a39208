// A thread's stack, and sorting by a block. Expected values: Darwin's manual pages and source, from memory.
#import <Foundation/Foundation.h>
#include <pthread.h>

static void *checkStack(void *unused) {
    char *top = pthread_get_stackaddr_np(pthread_self()), *here = __builtin_frame_address(0);
    assert(here < top && top - here < pthread_get_stacksize_np(pthread_self()) / 2);
    return NULL;
}

int main(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, checkStack, NULL);
    pthread_join(thread, NULL);
    checkStack(NULL);

    int numbers[] = {2, 3, 1}, direction = -1;
    qsort_b(numbers, 3, sizeof *numbers, ^(const void *a, const void *b) { return direction * (*(int *)a - *(int *)b); });
    assert(numbers[0] == 3 && numbers[1] == 2 && numbers[2] == 1);
}
