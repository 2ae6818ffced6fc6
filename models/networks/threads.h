#pragma once

#include <cstdint>
#include <functional>

namespace lexgrid {

/// Calls `work` for each number below `count` on libtorch's threads, each taking the next as it comes free.
void in_parallel(std::int64_t count, const std::function<void(std::int64_t)>& work);

/// Likewise for the rows of a matrix, which are too little work to hand out one at a time.
void for_each_row(std::int64_t count, const std::function<void(std::int64_t)>& work);

/// For the whole process. 0 leaves the number as it is, which at first is that of the CPUs that the job was given.
int use_threads(int threads);

}  // namespace lexgrid
