#include "datasets/catalogue.h"

#include <algorithm>

#include "core/digest.h"
#include "core/download.h"
#include "core/environment.h"
#include "core/error.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;

CatalogueEntry tsar(const char* language, const char* part, std::uint64_t size, const char* digest) {
  constexpr auto source = "LaSTUS-TALN-UPF/TSAR-2022-Shared-Task/089c2669380696425d6d088ee3534155997d5dcb";
  const std::string file = fmt::format("tsar2022_{}_{}_gold.tsv", language, part);
  const std::string upstream = fmt::format("{}/datasets/{}/{}", source, part, file);
  return {fmt::format("tsar2022-{}-{}", language, part), "tsar2022/" + file, upstream, size, digest, {{language}}};
}

CatalogueEntry mlsp(const char* language, const char* folder, std::uint64_t size, const char* digest) {
  constexpr auto source = "MLSP2024/MLSP_Data/83c54949da5ab62657987856794adc1579e61e20";
  const std::string file = fmt::format("multilex_trial_{}_ls.tsv", language);
  const std::string upstream = fmt::format("{}/Data/Trial/{}/{}", source, folder, file);
  return {fmt::format("mlsp2024-{}-trial", language), "mlsp2024/" + file, upstream, size, digest, {{language}}};
}

CatalogueEntry lsbert(const char* name, const char* file, std::uint64_t size, const char* digest,
                      const DatasetFormat& format) {
  constexpr auto source = "qiang2100/BERT-LS/3aff7312b2afb1fc5c9ab8953b939140b4817475";
  return {name, fmt::format("{}/{}", name, file), fmt::format("{}/datasets/{}", source, file), size, digest, format};
}

CatalogueEntry wordfreq(const char* language, std::uint64_t size, const char* digest) {
  constexpr auto source = "rspeer/wordfreq/912caf64b657478d1dff1138efdc078947d54bb1";
  const std::string file = fmt::format("large_{}.msgpack.gz", language);
  const std::string upstream = fmt::format("{}/wordfreq/data/{}", source, file);
  return {fmt::format("wordfreq-{}", language), "frequency/" + file, upstream, size, digest, std::nullopt};
}

fs::path cached_path(const CatalogueEntry& entry) {
  return cache_folder() / "data" / entry.local_path;
}

}  // namespace

const std::vector<CatalogueEntry>& catalogue() {
  static const std::vector<CatalogueEntry> entries{
      tsar("en", "test", 148228, "57390b78a3e5adc6967865455b8b652e06a1809e62331899fcbef21660bbfaa9"),
      tsar("en", "trial", 3922, "8c13d40363bb74152beb34f58150af248465c4d25492189f3eeebeb5fb11bd41"),
      tsar("es", "test", 168110, "ce6ebab652566f7beaa93007205fdb65e63f9702fa3d4d122aadb6d679f712d0"),
      tsar("es", "trial", 5046, "d8e7a4ee3ad3cb47b2850ffe7cf96a5c97113eb41568eec077dc83e43c159dca"),
      tsar("pt", "test", 141115, "83139b7ac1c3f30c3a3d98dabfc64743f66cfa68dc6e2eacdfe5ad5724cfd611"),
      tsar("pt", "trial", 3697, "466d246d495af9e289f005d9cb4a2b8b83f9473d1693aadd896713ca375191be"),
      mlsp("ca", "Catalan", 13694, "c59902c89bf3bc90a8dc877a21ace19274393452290d0284917cecefc6b10a5f"),
      mlsp("de", "German", 10811, "dbbdf10b8c3cca5dd12b58eb3a0dff095d748229103ffda94114853eecda5c08"),
      mlsp("en", "English", 5795, "0d059611ba3d35cc3a40cc7a1d0e0d1cad9e756e3ef4cff97593e41e50462bf6"),
      mlsp("es", "Spanish", 10809, "aa1d50ffc60c945ff90f01321555f054be8307275a1b16c8ac50d319689ead77"),
      mlsp("fil", "Filipino", 4048, "1212fa92d064515a9669a9dd9246fcf20c9b052036c75ed7e638ec073d11a5e9"),
      mlsp("fr", "French", 9273, "319ff171c2b9a77c8e45b3df87175de5f4a2c543157e5aa69c896d58fddbda3d"),
      mlsp("it", "Italian", 9196, "99b2963e98b46287c899a8c15f973803cffcb06c7a961ddd1b5906509ca0afdd"),
      mlsp("ja", "Japanese", 15613, "e366a3297f3bfdeb4eba0d86bff47befbc685416c6e6530aa4949629c0b76930"),
      mlsp("pt", "Portuguese", 7175, "9432836a3d0cb64a82d6836480b345d5c015951d5042d5a36825cfd8ce8de441"),
      mlsp("si", "Sinhala", 19283, "3f4484e54e41679b183eb4a2cd0437d9a965380f82e864c6f3f9abcb31a810f8"),
      lsbert("lexmturk", "lex.mturk.txt", 267182, "8951260a4d3ed902bc419eea851523b01c2f0b25f7ce6109fa3accd65e74bf6b",
             {.language = "en", .encoding = "iso-8859-1"}),
      lsbert("benchls", "BenchLS.txt", 224491, "e0dbf8095d2dc4a9d4aed008d9e9a6a8b3975a3018cf2785f01f8e663b7dd629",
             {.language = "en", .layout = DatasetFormat::Layout::benchls}),
      wordfreq("en", 1494836, "dffae8066b78dce0a6667cf5f58e567054f902674667090a7ac8a8a44628b05c"),
      wordfreq("es", 1652691, "14f326b4f68d517f9b8b99c1e26ef56a508d2dc8d0ee7a9e6e8732ddab1aa65e"),
      wordfreq("pt", 1286674, "7d764586bca6262f554d5fa77ad8e6841ef42534776e70558065140853660ce2"),
  };
  return entries;
}

const CatalogueEntry* find_in_catalogue(std::string_view name) {
  const auto found = std::ranges::find(catalogue(), name, &CatalogueEntry::name);
  return found == catalogue().end() ? nullptr : &*found;
}

std::optional<fs::path> find_locally(const CatalogueEntry& entry) {
  fs::path path = folder_from_environment("LEXGRID_DATA", cache_folder() / "data") / entry.local_path;
  if (!fs::exists(path)) path = cached_path(entry);
  if (!fs::exists(path)) return std::nullopt;
  if (const std::string digest = sha256_of_file(path); digest != entry.sha256) {
    throw Error(
        "{} is not the published {}: its SHA-256 is {}, not {}. Remove it, or name it by its path as a file of "
        "your own",
        path.string(), entry.name, digest, entry.sha256);
  }
  return path;
}

fs::path fetch(const CatalogueEntry& entry, Reporter& reporter) {
  if (const auto local = find_locally(entry)) return *local;
  const std::string server = environment_variable("LEXGRID_DATA_URL").value_or("https://raw.githubusercontent.com");
  fs::path path = cached_path(entry);
  try {
    download({entry.name, {server + '/' + entry.upstream}, entry.size, entry.sha256, path, path.string() + ".lock"},
             reporter);
  } catch (const Error& error) {
    throw Error("{}. To use a copy of {}, set LEXGRID_DATA to a folder that holds {}", error.what(), entry.name,
                entry.local_path);
  }
  return path;
}

std::vector<std::string> dataset_names() {
  std::vector<std::string> names{std::string(sample_name)};
  for (const CatalogueEntry& entry : catalogue()) {
    if (entry.format) names.push_back(entry.name);
  }
  return names;
}

std::vector<std::string> resource_names() {
  std::vector<std::string> names;
  for (const CatalogueEntry& entry : catalogue()) {
    if (!entry.format) names.push_back(entry.name);
  }
  return names;
}

}  // namespace lexgrid
