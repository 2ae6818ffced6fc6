#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/io/rows/rows.h"
#include "core/reporter.h"
#include "datasets/catalogue.h"
#include "harness/config/axis_values.h"

namespace lexgrid {

struct Step;
struct TrainingPlan;

/// Something that a plan reads: a dataset, a model, or a component's resource, which may have to be trained.
struct Input {
  enum class State { ready, not_downloaded, failed };

  /// Such as "google-bert/bert-base-uncased".
  std::string name;
  /// Such as "model google-bert/bert-base-uncased".
  std::string description;
  State state = State::ready;
  /// Why it failed.
  std::string problem;
  /// A file or a folder. Empty for the sample.
  std::filesystem::path path;
  /// Set for a resource in another encoding or with chosen columns: the copy that components read.
  std::filesystem::path converted;
  /// The SHA-256 of each file, by its path from the input's folder.
  std::map<std::string, std::string> files;
  /// The digest of the contents that matter. An input that is not ready has a placeholder, which no finished run can
  /// share.
  std::string digest;
  /// For one that is trained: how, and for which language. Its digest is of those, and its file may not exist yet.
  std::shared_ptr<const Step> training;
  std::string language;
  /// For a ranker's trees: the cells that they are learnt from, and all that those read.
  std::shared_ptr<const TrainingPlan> training_plan;
  std::vector<const Input*> sources;
  /// For worked examples: the rows that may be shown.
  std::shared_ptr<const std::vector<WorkedExample>> examples;

  const std::filesystem::path& readable_path() const { return converted.empty() ? path : converted; }
  /// False where it is not on this machine. One that is here but cannot be used is at hand.
  bool is_at_hand() const;
};

struct DatasetInput : Input {
  DatasetFormat format;
  Dataset data;
  /// All rows, where `--limit` cut some off. Otherwise it is empty.
  Dataset uncut;
  std::string instances_digest;
  /// The digest of all rows, whatever the limit.
  std::string whole_digest;
  /// 0 unless `--limit` cut rows off.
  std::size_t row_limit = 0;
};

struct ListsInput : Input {
  /// The file's rows, without their empty cells.
  std::vector<Row> rows;
  bool allows_missing = false;
};

/// The folder of the cache that holds trained files.
inline constexpr const char* trained_folder = "trained-1";

struct InputOptions {
  enum class Downloads {
    /// What is not on disk is left as not downloaded.
    none,
    /// What is not on disk fails.
    forbidden,
    /// What is not on disk is downloaded.
    missing,
    /// What is not on disk is downloaded, and the hub is asked whether a branch has moved.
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
  /// Returns the dataset with all its rows, whatever the limit.
  std::shared_ptr<const DatasetInput> whole_dataset(const DatasetSpec& spec);
  std::shared_ptr<const Input> model(const ModelSpec& spec);
  std::shared_ptr<const ListsInput> lists(const std::string& label, const ListsSpec& spec);
  /// A file or a model, as the parameter takes. `language` is the one that its name was made from, if any.
  std::shared_ptr<const Input> resource(const Resource& resource, const ParameterSpec& parameter,
                                        const std::string& language = "");
  /// The rows of `source` that have answers and share no sentence with any of `scored`.
  std::shared_ptr<const Input> examples(const DatasetSpec& source, std::span<const DatasetSpec> scored);
  std::shared_ptr<const Input> trained(const std::shared_ptr<const Step>& training, const std::string& label,
                                       const std::string& key, const std::string& language,
                                       const std::shared_ptr<const TrainingPlan>& training_plan = {});

  /// The input, or a failed one in its place where it does not suit this use, such as "inflect's dictionary".
  std::shared_ptr<const Input> checked(const std::shared_ptr<const Input>& input, const ResourceSpec& wanted,
                                       const std::string& use, const std::string& language);

  /// Returns every input, in the order first asked for.
  const std::vector<std::shared_ptr<const Input>>& all() const { return all_; }

 private:
  /// `load` returns false for an input that would have to be downloaded.
  template <typename Kind>
  std::shared_ptr<const Kind> once(std::string_view kind, const std::string& name, const std::string& identity,
                                   const std::function<bool(Kind&)>& load);

  std::shared_ptr<const DatasetInput> dataset(const DatasetSpec& spec, std::string_view kind, std::size_t limit);
  bool locate(const CatalogueEntry& entry, Input& input);

  InputOptions options_;
  Reporter& reporter_;
  /// Each input and the text that identifies its source, by its description.
  std::map<std::string, std::pair<std::string, std::shared_ptr<const Input>>> known_;
  std::vector<std::shared_ptr<const Input>> all_;
  /// What `checked` has answered, by description, use and language.
  std::map<std::string, std::shared_ptr<const Input>> checked_;
};

/// Returns the input as a component is given it, for use in this language.
Resource resource_of(const std::shared_ptr<const Input>& input, const std::string& language);

/// Throws where its files are no longer those that the plan digested.
void require_unchanged(const Input& input);

}  // namespace lexgrid
