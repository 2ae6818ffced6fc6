#pragma once

#include <map>

#include "core/registry.h"
#include "tests/support/helpers.h"

namespace lexgrid::test {

using Settings = std::map<std::string, ParameterValue>;

/// A file or a folder as a plan would hand it to a component.
Resource resource_at(const fs::path& path);

/// Rankings in SemEval's layout, of words made of random letters, in which the shorter word is always the simpler.
std::string rankings_by_length(unsigned seed, std::size_t count);

/// CoNLL-U from sentences such as "A/DET hall/NOUN|Number=Sing".
std::string treebank_of(const std::vector<std::string>& sentences, std::size_t repeats = 1);

/// A folder with a cache of its own, in which components are built without a plan.
class Workbench : public TemporaryFolder {
 public:
  /// Takes those settings that the component declares. Its other resources are left unused.
  template <typename Interface>
  std::unique_ptr<Interface> make(const Component<Interface>& component, const Settings& settings = {}) {
    return component.make(parameters_of(component, settings), runtime_);
  }

  /// The file that the trainer makes, for English.
  Resource train(const std::string& kind, const Settings& settings);
  Resource file(const std::string& name, std::string_view bytes) const { return resource_at(write(name, bytes)); }
  const std::vector<std::string>& warnings() const { return warnings_.messages; }

 private:
  static Parameters parameters_of(const ComponentInfo& component, const Settings& settings);

  Warnings warnings_;
  Runtime runtime_{{}, path() / "cache", warnings_};
  std::size_t trained_ = 0;
};

/// For every filter and ranker that runs a model: tiny ones that have learnt a few words in "A vast hall." by heart.
Settings feature_resources(Workbench& bench);

}  // namespace lexgrid::test
