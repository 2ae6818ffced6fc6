#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/reporter.h"
#include "harness/config/axis_values.h"

namespace lexgrid {

/// Something that a plan reads from outside: a dataset, a model or a component's resource.
struct Input {
  enum class State { ready, not_downloaded, failed };

  /// Such as "model google-bert/bert-base-uncased".
  std::string description;
  State state = State::ready;
  /// Why it failed.
  std::string problem;
  /// A file or a folder. Empty for the sample.
  std::filesystem::path path;
  /// The SHA-256 of each file, by name.
  std::map<std::string, std::string> files;
  /// Of the contents that matter. An input that is not ready has a placeholder, which no finished run can share.
  std::string digest;
};

struct DatasetInput : Input {
  Dataset data;
  std::string instances_digest;
  /// Of all rows, whatever the limit.
  std::string whole_digest;
  /// 0 unless `--limit` cut rows off.
  std::size_t row_limit = 0;
};

struct InputOptions {
  enum class Downloads {
    none,
    /// What is not on disk.
    missing,
    /// That too, and the hub is asked whether a branch has moved.
    latest,
  };

  Downloads downloads = Downloads::missing;
  /// Keep only this many rows of each dataset; 0 keeps all.
  std::size_t limit = 0;
};

/// Finds, downloads, checks and digests each input once. A failure is recorded in the input.
/// Throws only where two different inputs go by one name.
class Inputs {
 public:
  Inputs(InputOptions options, Reporter& reporter) : options_(options), reporter_(reporter) {}

  std::shared_ptr<const DatasetInput> dataset(const DatasetSpec& spec);
  std::shared_ptr<const Input> model(const ModelSpec& spec);
  std::shared_ptr<const Input> resource(const Resource& resource, const std::string& language,
                                        const ParameterSpec& parameter);

  /// In the order first asked for.
  const std::vector<std::shared_ptr<const Input>>& all() const { return all_; }

 private:
  /// `load` returns false for an input that would have to be downloaded.
  template <typename Kind>
  std::shared_ptr<const Kind> once(const std::string& description, const std::string& identity,
                                   const std::function<bool(Kind&)>& load);

  bool locate(const std::string& catalogue_name, Input& input);

  InputOptions options_;
  Reporter& reporter_;
  /// By description, each with its identity.
  std::map<std::string, std::pair<std::string, std::shared_ptr<const Input>>> known_;
  std::vector<std::shared_ptr<const Input>> all_;
};

/// The SHA-256 of each file that makes up the model in a folder.
std::map<std::string, std::string> digest_model_files(const std::filesystem::path& folder);

}  // namespace lexgrid
