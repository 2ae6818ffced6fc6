// Under LD_PRELOAD, makes `time` run an hour ahead, so that a file which was just written looks old. A test cannot age
// the file itself, since no call sets a file's change time.
#define _GNU_SOURCE
#include <time.h>

time_t time(time_t* result) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  const time_t later = now.tv_sec + 3600;
  if (result != NULL) *result = later;
  return later;
}
