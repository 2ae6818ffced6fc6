#pragma once

#include <map>
#include <string>
#include <thread>
#include <vector>

#include "core/stopwatch.h"

namespace lexgrid {

/// Time and memory by stage. A stage's time leaves out that of the stages within it. It has no lock of its own.
class Profile {
 public:
  void enter(std::string_view stage);
  void leave();
  /// The stages from the longest down.
  std::string table();

 private:
  struct Cost {
    double seconds = 0;
    double peak_megabytes = 0;
  };
  struct Thread {
    std::vector<std::string> stages;
    double since = 0;
  };

  /// Charges what has passed to the stage that this thread is in.
  Thread& settle();

  Stopwatch whole_;
  std::map<std::thread::id, Thread> threads_{{std::this_thread::get_id(), {{"all else"}}}};
  std::map<std::string, Cost> costs_;
};

}  // namespace lexgrid
