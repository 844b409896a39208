// A child can allocate, and free other threads' blocks, whatever those threads were doing at the fork.
//! foundation: off
//! only: native
//! flags: -fno-builtin

#include <assert.h>
#include <malloc/malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static _Atomic(void *) slots[64];
static atomic_bool done;

static void replace_all(void) {
    for (int i = 0; i < 64; i++) free(atomic_exchange(&slots[i], malloc((size_t)16 << i % 21)));
}

static void *churn(void *unused) {
    while (!done) replace_all();
    return NULL;
}

int main(void) {
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) pthread_create(&threads[i], NULL, churn, NULL);
    for (int i = 0, status; i < 30; i++) {
        if (fork() == 0) {
            replace_all();
            _exit(!malloc_zone_check(NULL));
        }
        assert(wait(&status) > 0 && status == 0);
    }
    done = 1;
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
}
