#include "harness/cli/command_line.h"

int main(int count, char** words) {
  return lexgrid::run_command_line(count, words);
}
