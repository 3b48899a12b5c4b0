package main

// With cgo, glibc reserves 64 MB of addresses for each thread's own arena, until a
// `ulimit -v` leaves none for a stack or the heap. The runtime starts threads before
// any Go code runs, so only a constructor is in time. Other C libraries have no arenas.

/*
#include <malloc.h>

#ifdef M_ARENA_MAX
__attribute__((constructor)) static void share_one_arena(void) { mallopt(M_ARENA_MAX, 1); }
#endif
*/
import "C"
