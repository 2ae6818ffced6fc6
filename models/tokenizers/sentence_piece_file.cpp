#include <algorithm>
#include <cctype>
#include <map>
#include <ranges>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>

#include "core/io/files.h"
#include "core/text.h"
#include "models/model_folder.h"
#include "models/tokenizers/language_codes.h"
#include "models/tokenizers/post_processor.h"
#include "models/tokenizers/sentence_piece.h"
#include "models/tokenizers/tokenizer_files.h"
#include "models/tokenizers/tokenizer_parts.h"

// A SentencePiece model gives the pieces, but each family numbers them in its own way, around its special tokens.
namespace lexgrid {
namespace {

using nlohmann::json;
using sentencepiece::ModelProto;

/// What a family adds to a SentencePiece model.
struct PieceLayout {
  Vocabulary vocabulary;
  std::vector<AddedToken> special;
  /// These two are as in `tokenizer.json`. The normalizer runs before the model's own.
  json normalizer;
  json post_processor;
  /// Where it is empty, spaces are marked as the library marks them.
  PreTokenizer pre_tokenizer;

  void append_special(const std::string& token, bool lstrip = false) {
    special.push_back({.id = vocabulary.size(), .content = token, .special = true, .lstrip = lstrip});
    vocabulary.add(token, vocabulary.size());
  }

  /// Appends the model's pieces from `first` on. Its control pieces and those `named` are special.
  void append_pieces(const ModelProto& model, int first, const std::set<std::string>& named = {}) {
    for (int place = first; place < model.pieces_size(); ++place) {
      const auto& piece = model.pieces(place);
      if (piece.type() == ModelProto::SentencePiece::CONTROL || piece.type() == ModelProto::SentencePiece::UNKNOWN ||
          named.contains(piece.piece())) {
        append_special(piece.piece());
      } else {
        vocabulary.add(piece.piece(), vocabulary.size());
      }
    }
  }

  void frame_with(const char* opening, const char* closing) {
    post_processor = framing_processor("RobertaProcessing", vocabulary.at(opening), vocabulary.at(closing));
  }
};

/// fairseq's four special tokens take the place of SentencePiece's three.
PieceLayout fairseq_layout(const ModelProto& model) {
  PieceLayout layout;
  for (const char* token : {"<s>", "<pad>", "</s>", "<unk>"}) layout.append_special(token);
  layout.append_pieces(model, 3);
  return layout;
}

PieceLayout xlm_roberta_layout(ModelProto& model, const TokenizerConfig& /*config*/) {
  PieceLayout layout = fairseq_layout(model);
  layout.append_special("<mask>", true);
  layout.frame_with("<s>", "</s>");
  return layout;
}

PieceLayout nllb_layout(ModelProto& model, const TokenizerConfig& config) {
  PieceLayout layout = fairseq_layout(model);
  // A model that was taught another language may number them otherwise, and then its files list their ids.
  if (std::ranges::count(config.listed_tokens(layout.vocabulary), "eng_Latn", &AddedToken::content) > 0) return layout;
  for (const std::string_view code : split(nllb_language_codes, ' ')) layout.append_special(std::string(code));
  layout.append_special("<mask>", true);
  return layout;
}

PieceLayout camembert_layout(ModelProto& model, const TokenizerConfig& /*config*/) {
  PieceLayout layout;
  for (const char* token : {"<s>NOTUSED", "<pad>", "</s>NOTUSED", "<unk>", "<unk>NOTUSED"})
    layout.append_special(token);
  layout.append_pieces(model, 1);
  layout.append_special("<mask>", true);
  layout.frame_with("<s>", "</s>");
  return layout;
}

PieceLayout m2m100_layout(ModelProto& /*model*/, const TokenizerConfig& config) {
  const auto codes = value_or<std::string>(config.settings(), "language_codes", "m2m100");
  if (codes != "m2m100") throw Error("the language_codes '{}' are not supported; 'm2m100' are", codes);
  const std::filesystem::path path = config.folder() / token_ids_file;
  if (!exists(path)) throw Error("M2M100's tokenizer also needs {}, which the folder lacks", token_ids_file);
  PieceLayout layout{blaming(path, [&] { return Vocabulary(read_json(path)); })};
  for (const char* token : {"<s>", "<pad>", "</s>", "<unk>"})
    layout.special.push_back({.id = layout.vocabulary.at(token), .content = token, .special = true});
  for (const std::string_view code : split(m2m100_language_codes, ' '))
    layout.append_special(fmt::format("__{}__", code));
  return layout;
}

PieceLayout pegasus_layout(ModelProto& model, const TokenizerConfig& /*config*/) {
  PieceLayout layout;
  for (const char* token : {"<pad>", "</s>", "<mask_1>", "<mask_2>"}) layout.append_special(token);
  for (int number = 2; number <= 102; ++number) layout.append_special(fmt::format("<unk_{}>", number));
  layout.append_pieces(model, 2);
  return layout;
}

PieceLayout xlnet_layout(ModelProto& model, const TokenizerConfig& config) {
  // XLNet was trained with a comma apart from the digit before it. This penalty is its published tokenizer.json's.
  for (auto& piece : *model.mutable_pieces()) {
    const std::string& text = piece.piece();
    if (text.size() > 1 && text.back() == ',' && std::isdigit(static_cast<unsigned char>(text[text.size() - 2])) != 0)
      piece.set_score(piece.score() - 100);
  }
  json steps = json::array();
  steps.push_back({{"type", "Replace"}, {"pattern", {{"Regex", R"(\p{WSpace})"}}}, {"content", " "}});
  for (const char* quote : {"``", "''"})
    steps.push_back({{"type", "Replace"}, {"pattern", {{"String", quote}}}, {"content", "\""}});
  if (!value_or(config.settings(), "keep_accents", false)) {
    steps.push_back({{"type", "NFKD"}});
    steps.push_back({{"type", "StripAccents"}});
  }
  if (value_or(config.settings(), "do_lower_case", false)) steps.push_back({{"type", "Lowercase"}});

  PieceLayout layout{.normalizer = {{"type", "Sequence"}, {"normalizers", steps}}};
  layout.append_pieces(model, 0, {"<s>", "</s>", "<cls>", "<sep>", "<pad>", "<mask>", "<eod>", "<eop>"});
  layout.post_processor = template_processor({}, {layout.vocabulary.at("<sep>"), layout.vocabulary.at("<cls>")});
  return layout;
}

PieceLayout llama_layout(ModelProto& model, const TokenizerConfig& config) {
  const json& settings = config.settings();
  PieceLayout layout;
  layout.append_pieces(model, 0, config.special_names());
  if (value_or(settings, "add_bos_token", true))
    layout.post_processor = template_processor({layout.vocabulary.at(config.named_token("bos_token", "<s>"))}, {});
  if (model.normalizer_spec().remove_extra_whitespaces()) return layout;
  layout.pre_tokenizer = make_pre_tokenizer(
      {{"type", "Metaspace"},
       {"replacement", space_mark},
       {"add_prefix_space", value_or(settings, "add_prefix_space", model.normalizer_spec().add_dummy_prefix())},
       {"prepend_scheme", value_or(settings, "legacy", false) ? "always" : "first"},
       {"split", false}});
  return layout;
}

PieceLayout layout_of_family(ModelProto& model, const TokenizerConfig& config) {
  const std::map<std::string, PieceLayout (*)(ModelProto&, const TokenizerConfig&)> layouts{
      {"Camembert", camembert_layout}, {"Llama", llama_layout},     {"M2M100", m2m100_layout},
      {"Nllb", nllb_layout},           {"Pegasus", pegasus_layout}, {"XLMRoberta", xlm_roberta_layout},
      {"XLNet", xlnet_layout}};
  const std::string family = is_pegasus(config.folder()) ? "Pegasus" : config.family();
  if (layouts.contains(family)) return layouts.at(family)(model, config);
  throw Error("without tokenizer.json it is supported only for the tokenizer_class of {}, but the folder's is {}",
              fmt::join(layouts | std::views::keys, ", "), family.empty() ? "not given" : family + "Tokenizer");
}

/// Marks spaces as the SentencePiece library does.
PreTokenizer marking_spaces(const sentencepiece::NormalizerSpec& spec) {
  return [collapses = spec.remove_extra_whitespaces(), prefixes = spec.add_dummy_prefix()](Fragment whole) {
    const bool attached = whole.position == TextPosition::attached;
    bool opens_with_mark = prefixes && !attached;
    if (collapses) {
      opens_with_mark |= attached && whole.text.starts_with(' ');
      std::vector<std::string_view> words = split(whole.text, ' ');
      std::erase(words, "");
      whole.text = fmt::to_string(fmt::join(words, " "));
    }
    if (opens_with_mark && !whole.text.empty()) whole.text.insert(0, " ");
    boost::replace_all(whole.text, " ", space_mark);
    return std::vector{std::move(whole)};
  };
}

ModelProto read_piece_model(const std::filesystem::path& path) {
  const File file(path, File::Mode::read);
  std::string bytes(file.size(), '\0');
  file.read_at(0, bytes);
  ModelProto model;
  // The normalizer's settings follow the pieces, so a file that is cut off between two pieces lacks them.
  if (!model.ParseFromString(bytes) || !model.has_normalizer_spec())
    throw Error("{} is damaged, or no SentencePiece model", path.string());
  if (model.trainer_spec().treat_whitespace_as_suffix() || !model.normalizer_spec().escape_whitespaces())
    throw Error("it does not mark the space before a word, so it is not supported");
  return model;
}

}  // namespace

TokenizerParts parts_from_sentence_piece(const std::filesystem::path& path, const TokenizerConfig& config) {
  ModelProto model = read_piece_model(path);
  PieceLayout layout = layout_of_family(model, config);
  const std::vector<AddedToken> added = config.listed_tokens(layout.vocabulary, layout.special);

  Normalizer normalizer = [first = make_normalizer(layout.normalizer),
                           own = make_character_map(model.normalizer_spec().precompiled_charsmap())](
                              const Fragment& fragment) { return own({first(fragment), fragment.position}); };
  PreTokenizer pre_tokenizer = layout.pre_tokenizer ? layout.pre_tokenizer : marking_spaces(model.normalizer_spec());
  const TokenId unknown = layout.vocabulary.at(model.trainer_spec().unk_piece());
  return {
      .added = added,
      .normalizer = std::move(normalizer),
      .pre_tokenizer = std::move(pre_tokenizer),
      .model = make_sentence_piece(std::move(model), std::move(layout.vocabulary), unknown, special_spellings(added)),
      .post_processor = layout.post_processor};
}

}  // namespace lexgrid
