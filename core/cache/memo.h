#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/instance.h"
#include "core/runtime.h"

namespace lexgrid {

/// Caches a model's answers on disk, by instance and word. Any number of processes may share
/// them. No word may hold a tab, and no word or answer a line end.
class Memo {
 public:
  using Compute = std::function<std::vector<std::string>(std::span<const std::string> words)>;

  static constexpr const char* answers_folder = "answers-1";
  /// The folder for answers that cost money, or that would not come out the same again.
  static constexpr const char* replies_folder = "replies-1";

  /// `key` must cover all that an answer depends on, other than the instance, the word and the runtime's precision.
  /// `stage` names the work in the profile.
  Memo(const Runtime& runtime, std::string key, std::string stage, const char* folder = answers_folder);

  /// Returns the answer for each word. `compute` is called at most once, with the words that are not cached.
  std::vector<std::string> answers(const Instance& instance, std::span<const std::string> words,
                                   const Compute& compute);

  /// Does the same as `answers`, for answers that are numbers.
  std::vector<double> numbers(const Instance& instance, std::span<const std::string> words,
                              const std::function<std::vector<double>(std::span<const std::string>)>& compute);

  // `find` and `store` are for an answer about the instance as a whole. `name` tells several such answers apart.
  std::optional<std::string> find(const Instance& instance, const std::string& name = "");
  /// Replaces any earlier answer of that name.
  void store(const Instance& instance, const std::string& answer, const std::string& name = "");

  /// Frees the memory of the answers, unless they could not be written to disk. Call it where they are large.
  void release() {
    if (writable_) pages_.clear();
  }

 private:
  struct Answer {
    explicit Answer(std::string_view written);

    std::string text;
    double number = 0;
  };
  struct Page {
    std::filesystem::path file;
    std::unordered_map<std::string, Answer> answers;
  };

  Page& page_of(const Instance& instance);
  void add(Page& page, std::span<const std::string> words, const Compute& compute);
  std::vector<const Answer*> look_up(const Instance& instance, std::span<const std::string> words,
                                     const Compute& compute);

  const Runtime& runtime_;
  std::string key_;
  std::string stage_;
  const char* folder_;
  std::unordered_map<std::string, Page> pages_;
  bool writable_ = true;
};

}  // namespace lexgrid
