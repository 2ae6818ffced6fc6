// Under LD_PRELOAD, kills the process at the step that KILL_AT_STEP numbers from 1. Each `write`, `fsync` and `rename`
// is a step. The fatal `write` is left half done, and the other two are not made.
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static atomic_long steps_left;

// The variable is removed, so that the programs which this process starts are spared.
__attribute__((constructor)) static void read_fatal_step(void) {
  const char* step = getenv("KILL_AT_STEP");
  if (step != NULL) steps_left = atol(step);
  unsetenv("KILL_AT_STEP");
}

static bool is_fatal_step(void) {
  return --steps_left == 0;
}

ssize_t write(int descriptor, const void* bytes, size_t count) {
  const bool is_fatal = is_fatal_step();
  const ssize_t written = syscall(SYS_write, descriptor, bytes, is_fatal ? count / 2 : count);
  if (is_fatal) raise(SIGKILL);
  return written;
}

int fsync(int descriptor) {
  if (is_fatal_step()) raise(SIGKILL);
  return (int)syscall(SYS_fsync, descriptor);
}

int rename(const char* from, const char* to) {
  if (is_fatal_step()) raise(SIGKILL);
  return (int)syscall(SYS_renameat, AT_FDCWD, from, AT_FDCWD, to);
}
