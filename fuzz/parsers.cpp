// Gives each input to the parser that FUZZ_PARSER names. A parser may throw an Error, and may do nothing else amiss.
#include <cstdlib>
#include <fstream>
#include <map>

#include "core/error.h"
#include "datasets/dataset.h"
#include "lexicon/dela.h"
#include "lexicon/thesaurus.h"
#include "models/checkpoints/safetensors.h"
#include "models/checkpoints/torch_checkpoint.h"

namespace lexgrid {
namespace {

std::filesystem::path saved(const char* name, std::string_view bytes) {
  std::ofstream(name, std::ios::binary) << bytes;
  return name;
}

/// The seeds' tensors are named `a` and `b`.
void read_tensors(const Checkpoint& checkpoint) {
  for (const char* name : {"a", "b"}) {
    const auto tensor = checkpoint.find(name);
    if (!tensor) continue;
    double bytes = tensor->type == StoredTensor::Type::float32 ? 4 : 2;
    for (const std::int64_t side : tensor->shape) bytes *= static_cast<double>(side);
    // The program reads a tensor only if it has the shape that the model's configuration calls for.
    if (bytes > 1e6) continue;
    std::vector<char> buffer(static_cast<std::size_t>(bytes));
    checkpoint.read(name, buffer);
  }
}

void walk(const Dela& dela) {
  dela.entries("houses");
  dela.for_each_simple_word([&](const std::string& form, const std::string& /*lemma*/) { dela.entries(form); });
}

void read_datasets(std::string_view bytes) {
  Reporter quiet;
  const auto layout = static_cast<DatasetFormat::Layout>(bytes.size() % 3);
  const Dataset dataset = read_dataset(saved("input.tsv", bytes), {"en", layout}, quiet);
  check_runnable(dataset, "input.tsv", quiet);
  Dataset(dataset).compose_accents();
}

/// An input is the `.inf`, this mark, then the `.bin`.
void read_automaton(std::string_view bytes) {
  constexpr std::string_view mark = "====";
  const std::size_t middle = bytes.find(mark);
  if (middle == std::string_view::npos) return;
  saved("input.inf", bytes.substr(0, middle));
  walk(*load_dela(saved("input.bin", bytes.substr(middle + mark.size()))));
}

void read_thesaurus(std::string_view bytes) {
  const Thesaurus thesaurus(saved("input.dat", bytes));
  thesaurus.links("large");
  for (const std::string& phrase : thesaurus.phrases()) thesaurus.links(phrase);
}

void parse(std::string_view bytes) {
  static const std::map<std::string, void (*)(std::string_view)> parsers{
      {"datasets", read_datasets},
      {"safetensors", [](std::string_view input) { read_tensors(Safetensors(saved("input.safetensors", input))); }},
      {"pickles", [](std::string_view input) { read_tensors(*open_torch_checkpoint(saved("input.pt", input))); }},
      {"dela_text", [](std::string_view input) { walk(*load_dela(saved("input.dic", input))); }},
      {"dela_automata", read_automaton},
      {"thesauri", read_thesaurus}};
  static const auto parser = parsers.at(std::getenv("FUZZ_PARSER"));
  parser(bytes);
}

}  // namespace
}  // namespace lexgrid

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  try {
    lexgrid::parse({bytes, size});
  } catch (const lexgrid::Error&) {
    return 0;
  }
  return 0;
}
