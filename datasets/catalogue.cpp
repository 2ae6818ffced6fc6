#include "datasets/catalogue.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/text.h"
#include "datasets/catalogue_substitution.h"
#include "datasets/published.h"

namespace lexgrid {
namespace {

constexpr auto tsar_source = "LaSTUS-TALN-UPF/TSAR-2022-Shared-Task/089c2669380696425d6d088ee3534155997d5dcb";

CatalogueEntry leaderboard(const char* language, std::string_view kind, std::uint64_t size, const char* digest) {
  const std::string file =
      fmt::format("TSAR2022_test_results_{}{}.csv", kind == "extended" ? "extended_" : "", language);
  return {fmt::format("tsar2022-{}-{}", language, kind), "tsar2022/" + file,
          fmt::format("{}/results/{}/{}", tsar_source, kind, file), size, digest};
}

CatalogueEntry tsar(const char* language, const char* part, std::uint64_t size, const char* digest) {
  const std::string file = fmt::format("tsar2022_{}_{}_gold.tsv", language, part);
  const std::string upstream = fmt::format("{}/datasets/{}/{}", tsar_source, part, file);
  return {fmt::format("tsar2022-{}-{}", language, part), "tsar2022/" + file, upstream, size, digest, {{language}}};
}

constexpr auto mlsp_source = "MLSP2024/MLSP_Data/83c54949da5ab62657987856794adc1579e61e20";

CatalogueEntry mlsp_trial(const char* language, std::uint64_t size, const char* digest) {
  const std::string file = fmt::format("multilex_trial_{}_ls.tsv", language);
  const std::string upstream = fmt::format("{}/Data/Trial/{}/{}", mlsp_source, mlsp_name_of(language), file);
  return {fmt::format("mlsp2024-{}-trial", language), "mlsp2024/" + file, upstream, size, digest, {{language}}};
}

CatalogueEntry mlsp_test(const char* language, std::uint64_t size, const char* digest) {
  const std::string_view folder = mlsp_name_of(language);
  const std::string file = fmt::format("multils_test_{}_ls_unlabelled.tsv", lowercase(folder));
  const std::string upstream = fmt::format("{}/Data/Test_Clean/{}/{}", mlsp_source, folder, file);
  return {fmt::format("mlsp2024-{}-test", language), "mlsp2024/" + file, upstream, size, digest, {{language}}};
}

CatalogueEntry mlsp_test_gold(const char* language) {
  const std::string_view folder = mlsp_name_of(language);
  const std::string file = fmt::format("multils_test_{}_ls_labels.tsv", lowercase(folder));
  return {.name = fmt::format("mlsp2024-{}-test-gold", language),
          .local_path = "mlsp2024/" + file,
          .upstream = fmt::format("{}/{}", folder, file),
          .format = DatasetFormat{language},
          .gated_repository = "MLSP2024/MLSP2024"};
}

CatalogueEntry model_outputs(const char* language, std::string model, std::uint64_t size, const char* digest) {
  constexpr auto source =
      "9624219/A-Comprehensive-Study-of-Large-Language-Models-in-Text-Simplification/"
      "40d8dddcf7641e6f3c6d88b0e3e5c4ddcb8bdff8";
  const std::string file = fmt::format("{}_{}.tsv", language, model);
  std::ranges::replace(model, '_', '-');
  return {.name = fmt::format("tsar2022-{}-{}", language, model),
          .local_path = "predictions/" + file,
          .upstream = fmt::format("{}/Result/LexS/{}", source, file),
          .size = size,
          .sha256 = digest,
          .predictions = {{fmt::format("tsar2022-{}-test", language), model}}};
}

/// UniHD's third run, its ensemble of six prompts, won TSAR-2022.
CatalogueEntry unihd_outputs(const char* language, std::uint64_t size, const char* digest) {
  constexpr auto source = "dennlinger/TSAR-2022-Shared-Task/0f96c019685faaaac6bfa344871f058fed18eac7";
  const std::string file = fmt::format("tsar2022_test_{}_UniHD_3.tsv", language);
  return {.name = fmt::format("tsar2022-{}-unihd", language),
          .local_path = "predictions/" + file,
          .upstream = fmt::format("{}/{}/{}", source, language, file),
          .size = size,
          .sha256 = digest,
          .predictions = {{fmt::format("tsar2022-{}-test", language), "unihd"}}};
}

CatalogueEntry lsbert(const char* name, const char* file, std::uint64_t size, const char* digest,
                      const DatasetFormat& format) {
  constexpr auto source = "qiang2100/BERT-LS/3aff7312b2afb1fc5c9ab8953b939140b4817475";
  return {name, fmt::format("{}/{}", name, file), fmt::format("{}/datasets/{}", source, file), size, digest, format};
}

CatalogueEntry wordfreq(std::string_view language, std::uint64_t size, const char* digest) {
  constexpr auto source = "rspeer/wordfreq/912caf64b657478d1dff1138efdc078947d54bb1";
  const std::string file = fmt::format("{}_{}.msgpack.gz", language == "fil" ? "small" : "large", language);
  const std::string upstream = fmt::format("{}/wordfreq/data/{}", source, file);
  return {fmt::format("wordfreq-{}", language), "frequency/" + file, upstream, size, digest, std::nullopt};
}

CatalogueEntry semeval(const char* part, const char* folder, std::uint64_t size, const char* digest) {
  constexpr auto source = "pgombar/tar/e7b07d8a6b5ae65dea87f0a4c4250749e6a56d22";
  constexpr auto file = "substitutions.gold-rankings";
  return {fmt::format("semeval2012-{}", part), fmt::format("semeval2012/{}/{}", part, file),
          fmt::format("{}/data/{}/{}", source, folder, file), size, digest};
}

CatalogueEntry cental(std::string_view language, std::string_view part, std::uint64_t size, const char* digest) {
  constexpr auto source = "daalft/tsar-shared-task-2022/148fa05ca244086025f7106fff8d3392a4e22679";
  const std::string file = fmt::format("{}_corpus_semeval_{}.tsv", part == "train" ? part : "test", language);
  const char* folder = language == "pt" ? "cv_tsar_semeval" : "corpus_semeval";
  return {fmt::format("cental-{}-{}", language, part),
          "cental/corpus/" + file,
          fmt::format("{}/corpus/{}/{}", source, folder, file),
          size,
          digest,
          {{std::string(language), DatasetFormat::Layout::cental}}};
}

struct TreebankSource {
  std::string_view code;
  const char* repository;
};

constexpr TreebankSource english_ewt{"en_ewt", "UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb"};
constexpr TreebankSource spanish_gsd{"es_gsd", "UD_Spanish-GSD/57c045644664e5c1e169263cc4e3b95e40c078ba"};
constexpr TreebankSource portuguese_bosque{"pt_bosque",
                                           "UD_Portuguese-Bosque/5de7ac34028ff6d1718031a4b0ae895717ed8dbe"};

CatalogueEntry treebank(const TreebankSource& source, const char* part, std::uint64_t size, const char* digest) {
  const std::string file = fmt::format("{}-ud-{}.conllu", source.code, part);
  return {fmt::format("ud-{}-{}", source.code.substr(0, 2), part), fmt::format("ud/{}/{}", source.code, file),
          fmt::format("UniversalDependencies/{}/{}", source.repository, file), size, digest};
}

CatalogueEntry dela(std::string_view variety, const char* file, std::uint64_t size, const char* digest,
                    std::vector<CatalogueEntry> companions = {}) {
  constexpr auto source = "UnitexGramLab/unitex-lingua/70d73c571038e1a19ad9d77e77ab6d29e6c8ce82";
  const std::string_view language = variety.substr(0, 2);
  return {fmt::format("dela-{}", language),
          fmt::format("dela/{}/{}", language, file),
          fmt::format("{}/{}/Dela/{}", source, variety, file),
          size,
          digest,
          std::nullopt,
          std::move(companions)};
}

CatalogueEntry wordnet(const char* file, std::uint64_t size, const char* digest,
                       std::vector<CatalogueEntry> companions = {}) {
  constexpr auto source = "nltk/wordnet/ce91915ae38a341ae845be4d825ef6003cddf395/wn/data";
  const std::string path = fmt::format("wordnet-3.0/{}", file);
  return {"wordnet-en", path, fmt::format("{}/{}", source, path), size, digest, std::nullopt, std::move(companions)};
}

CatalogueEntry cefr_j(const char* file, std::uint64_t size, const char* digest,
                      std::vector<CatalogueEntry> companions = {}) {
  constexpr auto source = "openlanguageprofiles/olp-en-cefrj/d4e45b75b38f27b30dfc5c44d8c571aec7e7092f";
  return {"cefr-j-en",  fmt::format("cefr-j/{}", file), fmt::format("{}/{}", source, file), size, digest,
          std::nullopt, std::move(companions)};
}

CatalogueEntry thesaurus(const char* name, std::string_view path, std::uint64_t size, const char* digest,
                         const char* commit = "f2ff99058268502bdcf4cad25c1ca2935ad8aa7d") {
  return {name, fmt::format("thesaurus/{}", split(path, '/').back()),
          fmt::format("LibreOffice/dictionaries/{}/{}", commit, path), size, digest};
}

CatalogueEntry open_wordnet(const char* name, std::string_view path, std::uint64_t size, const char* digest,
                            const char* commit = "f75be19ec590da12a7a5665e361690b5badb7a25") {
  return {name, fmt::format("omw/{}", split(path, '/').back()), fmt::format("omwn/omw-data/{}/wns/{}", commit, path),
          size, digest};
}

CatalogueEntry renamed(CatalogueEntry entry, const char* name) {
  entry.name = name;
  return entry;
}

CatalogueEntry crawl_vectors(const std::string& name) {
  return {name, fmt::format("vectors/{}.bin", name), name + ".bin.gz"};
}

CatalogueEntry spacy_vectors(const char* model, std::uint64_t size, const char* digest) {
  return {fmt::format("{}-centred", model), fmt::format("vectors/{}-centred/vectors", model), "", size, digest};
}

}  // namespace

const std::vector<CatalogueEntry>& catalogue() {
  static const CatalogueEntry catalan_wordnet = open_wordnet(
      "omw-ca", "mcr/wn-data-cat.tab", 3958421, "3c83c0c5298ed700a56dff9e9ea85dad2032162825778fec2c3df99fbccd3060");
  static const CatalogueEntry french_wordnet = open_wordnet(
      "omw-fr", "fra/wn-data-fra.tab", 3268432, "6effab15723bbb482f2922d42eb1db37c8586984ce7735ebfe0a096000b69f86");
  static const std::vector<CatalogueEntry> entries = with_substitution_entries({
      tsar("en", "test", 148228, "57390b78a3e5adc6967865455b8b652e06a1809e62331899fcbef21660bbfaa9"),
      tsar("en", "trial", 3922, "8c13d40363bb74152beb34f58150af248465c4d25492189f3eeebeb5fb11bd41"),
      tsar("es", "test", 168110, "ce6ebab652566f7beaa93007205fdb65e63f9702fa3d4d122aadb6d679f712d0"),
      tsar("es", "trial", 5046, "d8e7a4ee3ad3cb47b2850ffe7cf96a5c97113eb41568eec077dc83e43c159dca"),
      tsar("pt", "test", 141115, "83139b7ac1c3f30c3a3d98dabfc64743f66cfa68dc6e2eacdfe5ad5724cfd611"),
      tsar("pt", "trial", 3697, "466d246d495af9e289f005d9cb4a2b8b83f9473d1693aadd896713ca375191be"),
      mlsp_trial("ca", 13694, "c59902c89bf3bc90a8dc877a21ace19274393452290d0284917cecefc6b10a5f"),
      mlsp_trial("de", 10811, "dbbdf10b8c3cca5dd12b58eb3a0dff095d748229103ffda94114853eecda5c08"),
      mlsp_trial("en", 5795, "0d059611ba3d35cc3a40cc7a1d0e0d1cad9e756e3ef4cff97593e41e50462bf6"),
      mlsp_trial("es", 10809, "aa1d50ffc60c945ff90f01321555f054be8307275a1b16c8ac50d319689ead77"),
      mlsp_trial("fil", 4048, "1212fa92d064515a9669a9dd9246fcf20c9b052036c75ed7e638ec073d11a5e9"),
      mlsp_trial("fr", 9273, "319ff171c2b9a77c8e45b3df87175de5f4a2c543157e5aa69c896d58fddbda3d"),
      mlsp_trial("it", 9196, "99b2963e98b46287c899a8c15f973803cffcb06c7a961ddd1b5906509ca0afdd"),
      mlsp_trial("ja", 15613, "e366a3297f3bfdeb4eba0d86bff47befbc685416c6e6530aa4949629c0b76930"),
      mlsp_trial("pt", 7175, "9432836a3d0cb64a82d6836480b345d5c015951d5042d5a36825cfd8ce8de441"),
      mlsp_trial("si", 19283, "3f4484e54e41679b183eb4a2cd0437d9a965380f82e864c6f3f9abcb31a810f8"),
      mlsp_test("ca", 114289, "758388aa7e7033b89a24e122b2d1273742c5a9bbc76d8d378c89e9d6ec4240bd"),
      mlsp_test("de", 135647, "bf2e56240bc10c51e5723248fa81fbddcdfce614508943012c380bcac8b6656d"),
      mlsp_test("en", 85583, "975c5fb488da4504de7534ead43864d2f0e8095792f1c5124f1e90eeddb41bea"),
      mlsp_test("es", 108403, "27002650fe271150136fdf9ba8d28cf88139489afd4fb4b372ae4a435c9f1305"),
      mlsp_test("fil", 42246, "481c648892a13e9133f7f74f2b38c5b5f651b2425533fb8940094c005d87e90b"),
      mlsp_test("fr", 87826, "4ceb354f0fcc9852c4464113683643ef7925cec929faef581d076fa5be770c36"),
      mlsp_test("it", 114872, "f69d8bd37df461cbe55f4e8df4fd7cbf820407c1986aeb3765a33e03da158c7d"),
      mlsp_test("ja", 74149, "d5928d749d46f94aac1582e790743b39d8c7c7492b3bea8e2b9a2df749b45e2d"),
      mlsp_test("pt", 103166, "f1c870dc488792e54cb0b971b4b1a700e102d72f25202cf9d067a2223b0b4797"),
      mlsp_test("si", 251294, "1d65f5bb761f8d1dd9a13e93ca7479271f4afc3120fbad7015fd6e04972f0625"),
      mlsp_test_gold("ca"),
      mlsp_test_gold("de"),
      mlsp_test_gold("en"),
      mlsp_test_gold("es"),
      mlsp_test_gold("fil"),
      mlsp_test_gold("fr"),
      mlsp_test_gold("it"),
      mlsp_test_gold("ja"),
      mlsp_test_gold("pt"),
      mlsp_test_gold("si"),
      lsbert("lexmturk", "lex.mturk.txt", 267182, "8951260a4d3ed902bc419eea851523b01c2f0b25f7ce6109fa3accd65e74bf6b",
             {.language = "en", .encoding = "iso-8859-1"}),
      lsbert("benchls", "BenchLS.txt", 224491, "e0dbf8095d2dc4a9d4aed008d9e9a6a8b3975a3018cf2785f01f8e663b7dd629",
             {.language = "en", .layout = DatasetFormat::Layout::benchls}),
      leaderboard("en", "extended", 12546, "eedcb934b0e3ea7b7c0d9c221a69acd4e95f89be5e123a9a84a41ca1de9089bc"),
      leaderboard("es", "extended", 6725, "a4de3f8e004b5b0f811450139de8c992c4c630b9428d5ca25c0ed93a134bf9ba"),
      leaderboard("pt", "extended", 6380, "fec243b51d423f5c9e44d3f78cabb12c8fe6b9098e83a693b279629b6dbc3e52"),
      leaderboard("en", "official", 2810, "0466b8429cf6f46f1c0b699d3481586ea14563df9534935155f4cecc1a40e6e7"),
      leaderboard("es", "official", 1517, "d5074b1756ced47dcd27373c6e9d75f6cf2e4406b70f3c1465c3b89e82c89b46"),
      leaderboard("pt", "official", 1448, "d626fa10e695e4afc1495aa01757186d8b91fd06a0883fde2ff3acb064bea2aa"),
      {"mlsp2024-official", "mlsp2024/LS Results.ipynb", fmt::format("{}/Scripts/LS%20Results.ipynb", mlsp_source),
       68845, "7794a34d854aee70d7a6db3a864bdca4f82acd9cf031867f9d5bdf7a6136df59"},
      model_outputs("en", "gpt4o", 99384, "8ca8f096479b6635c49cb76155aad096c632f3eb8f8dc21051069428c80d7f35"),
      model_outputs("es", "gpt4o", 111247, "1c220f19f4ea14d4166afcc4fb8f75f7cab7a0ea6fa27add9af5778936eb80b2"),
      model_outputs("pt", "gpt4o", 96324, "b6e462e2177516e9caab49f3c32704ada5d644b5d3889c938ee303412e155690"),
      model_outputs("en", "gemma2_2b", 99727, "74caab9a6d643591b5cde341511bce82d43504e3adadbda9885b642dd7a66a41"),
      model_outputs("es", "gemma2_2b", 110257, "15c5059a579515d7c39892da9ebc0285d05737a92f0d4191b6f8359ee480a222"),
      model_outputs("pt", "gemma2_2b", 95990, "fba5ed779defdeb8b15007b70b25d68849ecda42b49ee8989ecb413d82d880e1"),
      unihd_outputs("en", 100069, "954b439db142424ad98020a9177a42a97b3631beaf21cf53313181f003963299"),
      unihd_outputs("es", 111716, "9d8e64ccc4e7639080f0292cb66c22fe943ac673be0075bb4cd9f46b4e19bd97"),
      unihd_outputs("pt", 96642, "d5c3d8011271439562fea99a110ba8c3c142a14c61deff08bfdc51027e5c5c98"),
      wordfreq("ca", 887918, "386451032613893f6a72ab8b6de52faef4aea1a61b8e089f6a1fb97092ed5b5b"),
      wordfreq("de", 3622737, "8ef04d3f4a28fb48d800d25fa80a96d90a5f80c8496c9a453f99f887c6ad3c12"),
      wordfreq("en", 1494836, "dffae8066b78dce0a6667cf5f58e567054f902674667090a7ac8a8a44628b05c"),
      wordfreq("es", 1652691, "14f326b4f68d517f9b8b99c1e26ef56a508d2dc8d0ee7a9e6e8732ddab1aa65e"),
      wordfreq("fil", 132820, "e18224d2efa12c3ca6e8eaee76ec4eae0cf4c437988545e8e8dae36a1a7a940d"),
      wordfreq("fr", 1491216, "6f16cd80b9b66c5698ed002becea83ae30d0584c3205f1cf01714ad562c00c8b"),
      wordfreq("it", 1576222, "0b5500e425a50e0f1fefb256d9125e74f586ac6b2f2a6e41bc96634bd5613cc7"),
      wordfreq("ja", 1217884, "e6ab743b939c1802fc03791f1d58dee2861e822ceecdcdee3f0e05b863ef26d8"),
      wordfreq("pt", 1286674, "7d764586bca6262f554d5fa77ad8e6841ef42534776e70558065140853660ce2"),
      cental("en", "train", 319699, "1dc5464db7a54b5838d1f3520260d87e77173aedda57989eaf63d1cb665dd080"),
      cental("en", "heldout", 85838, "779bdb7b5c8ba2a240459bfd57bc8d7d713af2fa15e905a616cdc24f1bebf8e1"),
      cental("es", "train", 219432, "5fbea00fec0859aecdd4b26dd1662b8f43d274e24c3d1ca977419925e0009ce2"),
      cental("es", "heldout", 56627, "d6cd9120f2953b3fa6196cfbfa3b5fd30a8965f1092889331619f5a916a148f0"),
      cental("pt", "train", 345195, "f9d85f506e99564fb0319bab20681ae95b878fb366d63cb018c05f024d701413"),
      cental("pt", "heldout", 93404, "9ffb1a1652447e444ce7cc6e8828952c33ab87f760e73df5d1866e8b9a276a3d"),
      semeval("trial", "trial-dataset", 21594, "897f57ccd061d4385cb102c8ad39ae9f7d7f37898db95911c9d6aa5165e35bbc"),
      semeval("test", "test-data", 125464, "5c6dd3e2b95a98fc4493c488aa1ecdaaa9359f0a73474c9e037a8bc22e64c709"),
      treebank(english_ewt, "dev", 1805545, "531a54ff90d6ab12201c5a50c3e78e6ddac4de69abc4bce5d275d3cd29efe2b6"),
      treebank(english_ewt, "test", 1804515, "e266e515a0a7547657ed3d90d9ba46487d6bd251f27ad4269d4e8a427c8555cd"),
      treebank(spanish_gsd, "dev", 2314519, "d5018974cb6a4adb03435f76ac4914a388f4fc763b35b6c4a6a2dc27874b0dff"),
      treebank(spanish_gsd, "test", 755576, "37612cb7cc13eab62e6f95b06504a31f252ecc56acb52a06d142bf872318b872"),
      treebank(portuguese_bosque, "dev", 1873903, "f8a67abae12fbab85a3995204a6459d1958c11065062d4ea5349d6b914e78f81"),
      treebank(portuguese_bosque, "test", 1819980, "9a824650b7a02cf411f6e09b39e8fb423c85e1a5fb3a55b87e7f4c0c2ea5b3bb"),
      dela("de", "dela.bin", 178525, "bb8ed8ee6b35019933255b9c7651aa847bd0652bb7e2150e5258ee038facf836",
           {dela("de", "dela.inf", 1046524, "ddb744c5e5646545bc38d918799566f06d3a4586a4bc534b8f5bcc29f18955b1")}),
      dela("en", "dela-en-public.bin", 3000045, "4fb4a4439aa3bb7a5d358e67e9eb9d92fd47f4923228ddc35ee465f5692dc87e",
           {dela("en", "dela-en-public.inf", 120332,
                 "082a0ca2dd5783a13ae86dcc71507dc9f230dbd9d6d48022048bcc2ccb180c00")}),
      dela("es", "delaf.bin", 539946, "18e600aa89ce2efd9d83580815944a08b3aaf9d59859fba672fea5950cf9bbde",
           {dela("es", "delaf.inf", 556580, "bb3be021ab0aaaa00c25e02da5092215f0f0c147e6a7c5d00c335f9352922202")}),
      dela("it", "mini-delaf.bin", 306403, "633e253336635728cbd1dad650f6b1d80ff516cb2bf7ea8735035539bdaed407",
           {dela("it", "mini-delaf.inf", 108458, "58e30c3553c8b57fcc51b85f66e77e45de31b9e27a5e2835fa7bde7a37e4877e")}),
      dela("pt-BR", "DELAF_PB_2018.bin", 770867, "cd4026e1acf3ad1aa44d89eccd749c679537794ef3280496f3046c0d73c538da",
           {dela("pt-BR", "DELAF_PB_2018.inf", 228753,
                 "082da0531419f32557dac1962206c8c6b9ad444f40907ac762f0ca40c695f0ff")}),
      {"cefr-wordnet-en", "cefr-wordnet/wordnet_sensekey_cefr.tsv",
       "centenohugo/Project-Barcelona/22525bc4398d7a0dbb2bb07a2f1dae0d7fd324d7/"
       "resources/cefr_wordnet/data/wordnet_sensekey_cefr.tsv",
       240455, "6d1c8e3f1208a40c57b0cd8845fe08f8309e84dea2535bdae37a07f0d26f86fe"},
      wordnet("index.sense", 7294043, "68b3a468cddfd8e92134b9b0624339a02a1b837159243c297c5f138a3d618392",
              {wordnet("data.noun", 15300280, "489f145e0f68877c0be5bd0eb4117adaaac52f38f6204eb8d85dbe2158b614cc"),
               wordnet("data.verb", 2772517, "29cc96ed80c9f47d94fe75e332a9df80f4b1c737205f92d2f433d63c6da2ab51"),
               wordnet("data.adj", 3155426, "f24b635368be441501c9b8001e9271fd3b30b203f00d91e332979e6f8fe35646"),
               wordnet("data.adv", 516696, "e66dbbda0e0359e41b7f225bff71dd0c263dc7c66c1b61abc9ba334973d92979")}),
      cefr_j("cefrj-vocabulary-profile-1.5.csv", 233214,
             "b0dd3c635f1c9a4fdf1490c7e5b7c48e8bbe55b652ad0c9860a95f98e10ae498",
             {cefr_j("octanove-vocabulary-profile-c1c2-1.0.csv", 46462,
                     "18c33a407f2f89f7b8de9671c6d45fe3ea0bce45e7d2d7dcaab48d73e0f7b380")}),
      renamed(catalan_wordnet, "thesaurus-ca"),
      thesaurus("thesaurus-en", "en/th_en_US_v2.dat", 18553257,
                "8a3e4637450b7277428da248f0a604b5c92942bc30507220c051181462340f39"),
      thesaurus("thesaurus-es", "es/th_es_v2.dat", 2876858,
                "ee0b7ad7dfede636aa5d5509cbbcbab59bef4cb8cbdff01f9528b15bd139b889"),
      renamed(french_wordnet, "thesaurus-fr"),
      thesaurus("thesaurus-it", "it_IT/th_it_IT_v2.dat", 2126707,
                "96af44562d73ec56dbaacce04588f6a3b7569d581542d9518f64b7c5b1926bcf"),
      thesaurus("thesaurus-pt", "pt_BR/th_pt_BR.dat", 15193736,
                "0dae83c0b75e53837ef220431da049c716fa954f99fb77578eebf4e93d261af0"),
      thesaurus("libreoffice-ca", "ca/dictionaries/th_ca_ES_v3.dat", 620651,
                "fd6023c9258fca3c2c0dd4614086805d0dae9aaeaa1f7a2752313b6d0b132ee7",
                "ab55a4aa9fc37997d69ab8a372baa68031a0866c"),
      thesaurus("libreoffice-de", "de/th_de_DE_v2.dat", 31662751,
                "cae18340c59738350b8abe7d7822edb76a8f26d177c3f7cdc68fb0187ca25693",
                "d759f48f50da7ecd05b045780079b54d339f36c6"),
      thesaurus("libreoffice-fr", "fr_FR/thes_fr.dat", 4668643,
                "a28216ddcf499f377979ec1d876472a53527a6450744cd1219b4d04a3c854318",
                "c82ad83da55f7c0d4667edea003b8038e473dcd1"),
      thesaurus("libreoffice-pt-PT", "pt_PT/th_pt_PT.dat", 3052378,
                "daa89fee61347f401f005f3efd17fa8878eeeabd903ff4e684ab4bc1a53df2fd"),
      catalan_wordnet,
      open_wordnet("omw-de", "wikt/wn-wikt-deu.tab", 928182,
                   "88df94afe560db68126f117232678502a08f27a4edcf8ff5bf0793bf013ad2df"),
      open_wordnet("omw-es", "mcr/wn-data-spa.tab", 1632858,
                   "0ce521309a14ae84221c823188ff3f821a54ea3f4efd82e63bb373622670f9ec",
                   "291d2c211b767ff10c17a7eea22d521577001ff6"),
      open_wordnet("omw-fil", "wikt/wn-wikt-tgl.tab", 47490,
                   "25f7010df5c28d497e7b3b3ce6d50bf317c075e36d552aa53c9fa7b3a28edb85"),
      french_wordnet,
      open_wordnet("omw-it", "ita/wn-data-ita.tab", 2296486,
                   "251ac0097ef81a7ed0d283f6852953106a37dbb8c1b9f93d87079641c271eafa"),
      open_wordnet("omw-ja", "wikt/wn-wikt-jpn.tab", 622706,
                   "5f06072c76657829ab7f874b5cf7cdf41212724c6f8a158f39c021881781a3e2"),
      open_wordnet("omw-pt", "por/wn-data-por.tab", 2105745,
                   "0ba180e2d2a5317e61b4ebe94a7e969e68eea2d9e60705e1e9053c6e2ac5e684"),
      crawl_vectors("cc.en.300"),
      crawl_vectors("cc.es.300"),
      crawl_vectors("cc.pt.300"),
      spacy_vectors("en_core_web_lg", 411501728, "91acdb755622c006ddbc54ac8ac44b04b404e2bf70497c04d8ff3655a33e28d5"),
      spacy_vectors("es_core_news_md", 24000128, "690904ba4ac3c96cdd92d7e79bd1b0230611fbbef29402632718fb4b6f1a370a"),
      spacy_vectors("pt_core_news_md", 24000128, "6242a904d7c9695402973070f90174221dd7dd7aafe1a7b18654a6f4a7154a6e"),
  });
  return entries;
}

std::optional<CatalogueEntry> find_in_catalogue(std::string_view name) {
  const auto found = std::ranges::find(catalogue(), name, &CatalogueEntry::name);
  if (found != catalogue().end()) return *found;
  const bool is_crawl =
      name.starts_with("cc.") && name.ends_with(".300") && (name.size() == 9 || name.size() == 10) &&
      std::ranges::all_of(name.substr(3, name.size() - 7), [](char letter) { return letter >= 'a' && letter <= 'z'; });
  return is_crawl ? std::optional(crawl_vectors(std::string(name))) : std::nullopt;
}

std::vector<std::string> alternatives_to(std::string_view name) {
  const std::size_t hyphen = name.rfind('-');
  if (hyphen == std::string_view::npos) return {};
  const auto folder_of = [](const CatalogueEntry& entry) { return split(entry.local_path, '/').front(); };
  std::set<std::string_view> folders;
  for (const CatalogueEntry& entry : catalogue()) {
    if (entry.name.starts_with(name.substr(0, hyphen + 1))) folders.insert(folder_of(entry));
  }
  std::vector<std::string> names;
  for (const CatalogueEntry& entry : catalogue()) {
    if (entry.name.ends_with(name.substr(hyphen)) && folders.contains(folder_of(entry))) names.push_back(entry.name);
  }
  return names;
}

std::vector<std::string> dataset_names() {
  std::vector<std::string> names{std::string(sample_name)};
  for (const CatalogueEntry& entry : catalogue()) {
    if (entry.format) names.push_back(entry.name);
  }
  return names;
}

}  // namespace lexgrid
