#include "results/tables/latex_format.h"

#include <algorithm>
#include <cctype>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>

#include "results/tables/latex_tabular.h"
#include "results/tables/latex_text.h"

namespace lexgrid {
namespace {

constexpr const char* table_preface = "% Needs \\usepackage{booktabs}. lexgrid writes this file anew each time.\n";

/// Leaves the table in box 0. One that is too wide loses space between its columns first, and size only after that.
std::string fitted(const std::string& tabular, std::size_t columns) {
  return fmt::format(R"(\def\lexgridtabular{{%
{}}}%
\sbox0{{\lexgridtabular}}%
\ifdim\wd0>\linewidth
  \advance\tabcolsep by \dimexpr(\linewidth-\wd0)/{}-1sp\relax
  \ifdim\tabcolsep<3pt \tabcolsep=3pt \fi
  \sbox0{{\lexgridtabular}}%
\fi
\ifdim\wd0>\linewidth\ifdefined\resizebox
  \PackageWarning{{lexgrid}}{{A table is shrunk to fit; give it fewer columns, or two of the page's}}%
  \sbox0{{\resizebox{{\linewidth}}{{!}}{{\usebox0}}}}%
\fi\fi
)",
                     tabular, 2 * std::max<std::size_t>(columns - 1, 1));
}

/// Several sheets as one table of a paper: they share their symbols, and what holds for all of them is said once.
class Typeset {
 public:
  explicit Typeset(std::span<const Sheet> sheets) {
    std::vector<MarkedSheet> marked(sheets.begin(), sheets.end());
    std::vector<Caveats*> of_tables;
    for (MarkedSheet& one : marked) {
      if (!one.sheet.rows.empty()) of_tables.push_back(&one.of_table);
    }
    for (const Caveat& caveat : take_shared(of_tables)) add_once(legend_, latex::sentence(caveat.note));
    Symbols symbols;
    for (const MarkedSheet& one : marked) {
      const Sheet& sheet = one.sheet;
      const std::string& name = sheet.print.name.empty() ? sheet.title : sheet.print.name;
      const std::string heading =
          marked.size() > 1 ? latex::escape(name) + latex::raised(symbols.of(one.of_table)) : "";
      // Bold digits are then as wide as the others in Computer Modern too.
      tables_.push_back("\\begingroup\\def\\bfdefault{b}%\n" +
                        fitted(latex::tabular(one, heading, symbols), sheet.columns.size()) +
                        "\\centering\\usebox0\\par\n");
      for (const std::string& sentence : sheet.print.caption.empty() ? sheet.notes : sheet.print.legend) {
        add_once(legend_, sentence.starts_with("* ") ? "$^{*}$" + latex::sentence(sentence.substr(2))
                                                     : latex::sentence(sentence));
      }
    }
    for (const auto& [symbol, sentence] : symbols.meanings())
      legend_.push_back(latex::raised({&symbol, 1}) + latex::sentence(sentence));
  }

  /// `below` follows the last table, whose width is still that of box 0.
  std::string tables(const std::string& below = "") const {
    return fmt::format("{}{}\\endgroup\n", fmt::join(tables_, "\\endgroup\\medskip\n"), below);
  }

  std::string legend() const { return fmt::to_string(fmt::join(legend_, " ")); }

 private:
  std::vector<std::string> tables_;
  std::vector<std::string> legend_;
};

std::string float_of(std::string_view kind, const std::string& contents, const std::string& caption,
                     const Placing& placing) {
  return fmt::format("\\begin{{{0}{1}}}[t]\n{2}\\caption{{{3}}}\n{4}\\end{{{0}{1}}}\n", kind,
                     placing.two_column ? "*" : "", contents, caption,
                     placing.label.empty() ? "" : fmt::format("\\label{{{}}}\n", placing.label));
}

/// The comments end the file, which is known as lexgrid's own by the signature on its last line.
std::string with_provenance(std::string text, std::span<const std::string> provenance) {
  for (const std::string& line : provenance) {
    if (!line.empty()) text += latex::comment(line);
  }
  const bool is_signed = !provenance.empty() && provenance.back().starts_with("lexgrid:");
  return is_signed ? text : text + latex::comment("lexgrid: the end");
}

}  // namespace

std::string Caption::text(const Placing& placing) const {
  const std::string whole = fmt::to_string(fmt::join(suggested, " "));
  std::string text = placing.caption.empty() ? whole : boost::replace_all_copy(placing.caption, "{suggested}", whole);
  if (!text.empty() && (std::isalnum(static_cast<unsigned char>(text.back())) != 0 || text.back() == ')')) text += '.';
  for (const std::string& sentence : legend) text += ' ' + sentence;
  return text;
}

std::vector<std::string> suggested_caption(std::span<const Sheet> sheets) {
  std::vector<std::string> sentences;
  // Each sheet's first sentence says what it is, and the others are mostly the same for all.
  for (const Sheet& sheet : sheets)
    add_once(sentences, sheet.print.caption.empty() ? sheet.title + '.' : sheet.print.caption.front());
  for (const Sheet& sheet : sheets) {
    for (const std::string& sentence : sheet.print.caption) add_once(sentences, sentence);
  }
  return sentences;
}

std::vector<std::string> provenance_of(std::span<const Sheet> sheets) {
  std::vector<std::string> all;
  for (const Sheet& sheet : sheets) {
    Caveats caveats;
    for (const SheetRow& row : sheet.rows) {
      add_caveats(caveats, row.caveats);
      for (const Entry& entry : row.entries) add_caveats(caveats, entry.caveats);
    }
    std::vector<std::string> lines;
    for (const std::string& line : {sheet.title, sheet.subtitle}) add_once(lines, line);
    for (const Caveat& caveat : caveats) add_once(lines, caveat.note);
    for (const std::string& note : sheet.notes) add_once(lines, note);
    add_once(lines, sheet.signature);
    std::ranges::move(lines, std::back_inserter(all));
  }
  return all;
}

std::string to_latex(std::span<const Sheet> sheets) {
  const Typeset typeset(sheets);
  const std::string legend = typeset.legend();
  const std::string below =
      legend.empty() ? ""
                     : fmt::format("\\smallskip\\parbox[t]{{\\wd0}}{{\\raggedright\\footnotesize {}}}\\par\n", legend);
  return with_provenance(fmt::format("{}\\gdef\\lexgridcaption{{{}}}%\n{}", table_preface,
                                     latex::sentence(Caption{suggested_caption(sheets)}.text()), typeset.tables(below)),
                         provenance_of(sheets));
}

std::string to_latex_float(std::span<const Sheet> sheets, const Placing& placing) {
  const Typeset typeset(sheets);
  std::string caption = latex::sentence(Caption{suggested_caption(sheets)}.text(placing));
  if (!typeset.legend().empty()) caption += ' ' + typeset.legend();
  return with_provenance(table_preface + float_of("table", typeset.tables(), caption, placing), provenance_of(sheets));
}

std::string figure_float(const std::string& file, const Caption& caption, const Placing& placing,
                         std::span<const std::string> provenance) {
  const std::string picture = fmt::format(R"(\centering
\edef\lexgridfolder{{\ifdefined\CurrentFilePath\ifx\CurrentFilePath\empty\else\CurrentFilePath/\fi\fi}}%
\sbox0{{\includegraphics{{\lexgridfolder {}}}}}%
\ifdim\wd0>\linewidth\resizebox{{\linewidth}}{{!}}{{\usebox0}}\else\usebox0\fi
)",
                                          file);
  return with_provenance("% Needs \\usepackage{graphicx}. lexgrid writes this file anew each time.\n" +
                             float_of("figure", picture, latex::sentence(caption.text(placing)), placing),
                         provenance);
}

}  // namespace lexgrid
