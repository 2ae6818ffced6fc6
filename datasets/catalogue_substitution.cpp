#include "datasets/catalogue_substitution.h"

#include <array>

#include <fmt/format.h>

#include "datasets/lemmatizer.h"

namespace lexgrid {
namespace {

struct Pin {
  std::uint64_t size = 0;
  const char* sha256 = nullptr;
};

CatalogueEntry pinned_file(const std::string& name, const std::string& local_path, const std::string& upstream,
                           Pin pin) {
  return {.name = name, .local_path = local_path, .upstream = upstream, .size = pin.size, .sha256 = pin.sha256};
}

CatalogueEntry wordnet_lemmas() {
  const auto file = [](const char* name, Pin pin) {
    const std::string path = fmt::format("wordnet-3.0/{}", name);
    return pinned_file(wordnet_lemmas_name, path,
                       "nltk/wordnet/ce91915ae38a341ae845be4d825ef6003cddf395/wn/data/" + path, pin);
  };
  CatalogueEntry entry =
      file("index.noun", {4786655, "a490d99d93d017bf4822fe2f0ffa51fd73911ce271dc7535fade21f8814b5a04"});
  entry.companions = {file("index.verb", {523980, "c7c79b558d787f1e31c6f8b3eeadb8fcbb26a64545ecc1241e21d9b61f95ee8e"}),
                      file("index.adj", {824127, "42f58dda2c7cff66eb8fa55ba62e0a873a9b3f43c878e8201108f5dab6dcff28"}),
                      file("index.adv", {162816, "6f5465ed5758fe9c8a2f7ec17b1300f3aa875756c70ff7cba162f7e71bcf88ea"}),
                      file("noun.exc", {38301, "2b5d675c380b39ecf595af9fa9d4e7feb1d58c643b0bff08c40ed5bfe41fab7a"}),
                      file("verb.exc", {38033, "dbbcf9a601b2d77e934e413b91d90e88ec7f933a8b77cfc00602a923b891b42c"}),
                      file("adj.exc", {23019, "8824cc24bbedd797b9702316b27f07cd4c2b76b629539f0a1276f03926758016"}),
                      file("adv.exc", {85, "e7291461b629abfe63301bbe1998cee09fd575ed7107abd7ea9763adb05bf0a8"})};
  return entry;
}

/// The pins are those of the files `sentences`, `gold` and `candidates`.
CatalogueEntry in_three_files(const char* name, const char* folder, const std::array<Pin, 3>& pins) {
  const auto file = [&](const char* own, Pin pin) {
    const std::string path = fmt::format("{}/{}", folder, own);
    return pinned_file(name, "lexsub/" + path,
                       "stephenroller/naacl2016/486ded494fe5d115a426efea66897632d3e33253/data/" + path, pin);
  };
  CatalogueEntry entry = file("sentences", pins[0]);
  entry.format = DatasetFormat{"en"};
  entry.companions = {file("gold", pins[1]), file("candidates", pins[2])};
  return entry;
}

CatalogueEntry swords_part(const std::string& part, Pin pin) {
  const std::string file = fmt::format("swords-v1.1_{}.json.gz", part);
  CatalogueEntry entry =
      pinned_file("swords-" + part, "lexsub/swords/" + file,
                  "p-lambda/swords/04ca75370d0ce098a7f4db68240fc8e79a4f7b3b/assets/parsed/" + file, pin);
  entry.format = DatasetFormat{"en"};
  return entry;
}

}  // namespace

std::vector<CatalogueEntry> with_substitution_entries(std::vector<CatalogueEntry> entries) {
  const std::vector own{
      in_three_files("ls07", "semeval_all",
                     {Pin{330347, "0767516b491abc43f3d57af30ecd16d7177ec005bb1e76b5c012695fb7570c74"},
                      Pin{117664, "588d3f036cafc6bbb81e120995e6f65ddeba8e980be341ceddf7f465deaed89f"},
                      Pin{28964, "8314fccabdf8363161259804a6f33b47894322555f7ca7c0976d176b91403c21"}}),
      in_three_files("ls07-trial", "semeval_trial",
                     {Pin{51158, "c6e4371023cb357ae844160ae6e294f7081b5352db1d3a030b3f84280f0b6a8d"},
                      Pin{17220, "88a97e829dc4d43df4d00da20144115e801f59b88c628298f269c581844c0a77"},
                      Pin{6235, "cb6b5ed51df0b6982a9b70f2684fc3a8b5f0f546343b6d2533e84e76a1196902"}}),
      in_three_files("ls07-test", "semeval_test",
                     {Pin{279189, "32bd6dbea86e0c283a21bc4bc1c945d037392978ebf7d5e4a0369c814d995a49"},
                      Pin{100444, "4e27e4abac4e60b09547bbffeef10d0ba00c71118a2cbee76985aa604f06088b"},
                      Pin{32397, "ebf2856150be5755524801c6ca088dd04c79ca2ef48314b79e77e1139e82e7a6"}}),
      in_three_files("coinco", "coinco",
                     {Pin{2130887, "a355d4e6d25d1722e86f82e3a1f6a32a19c5ceb86c6c82a81e45309e2bb13246"},
                      Pin{1369802, "8325331e7c9e99a3094450603218bddf229d8385a9f3af3a9982a37fdb148c94"},
                      Pin{593984, "b9e06559a46b337f3f05affc981911e4584ce1ec3de486c9a59e91ed66f683eb"}}),
      swords_part("dev", {1475021, "bc3570786455a05f11fcb4fc7f54e117642d5fb5e98f19355028c5c7ee00c954"}),
      swords_part("test", {2935398, "f94b6b73c52fd4bd549180bc119d44e9f9097ec78240a8b42363add158e58480"}),
      wordnet_lemmas(),
  };
  entries.insert(entries.end(), own.begin(), own.end());
  return entries;
}

}  // namespace lexgrid
