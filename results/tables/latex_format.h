#pragma once

#include <span>
#include <string>
#include <vector>

#include "results/tables/sheet.h"

namespace lexgrid {

/// How a table or a figure stands in a paper.
struct Placing {
  /// Plain text, in which "{suggested}" stands for the suggested caption. Empty for that alone.
  std::string caption;
  /// What the paper refers to it by. Empty for none.
  std::string label;
  bool two_column = false;
};

/// What a table or a figure says of itself, as plain text.
struct Caption {
  std::vector<std::string> suggested;
  /// The sentences on its marks. A user's caption does not replace them.
  std::vector<std::string> legend;

  /// The user's caption or the suggested one, and then the legend.
  std::string text(const Placing& placing = {}) const;
};

/// The sentences that the sheets suggest, each once.
std::vector<std::string> suggested_caption(std::span<const Sheet> sheets);

/// Each sheet's title, settings, notes and signature, and the whole note of each of its caveats.
std::vector<std::string> provenance_of(std::span<const Sheet> sheets);

/// A whole `table` environment. The marks are explained in its caption.
std::string to_latex_float(std::span<const Sheet> sheets, const Placing& placing);

/// A whole `figure` environment for the picture `file`, which lies beside the LaTeX. `provenance` becomes comments.
std::string figure_float(const std::string& file, const Caption& caption, const Placing& placing,
                         std::span<const std::string> provenance);

}  // namespace lexgrid
