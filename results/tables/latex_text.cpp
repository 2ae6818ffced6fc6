#include "results/tables/latex_text.h"

#include <map>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "core/text.h"

namespace lexgrid::latex {
namespace {

/// The signs that pdfLaTeX has only as mathematics. Each is followed by its command.
const std::map<char32_t, std::string>& symbol_commands() {
  static const std::map<char32_t, std::string> commands = [] {
    constexpr std::string_view listed =
        "†dagger ‡ddagger §mathsection ¶mathparagraph ±pm ≤leq ≥geq ≈approx ≠neq ×times →rightarrow ←leftarrow ∞infty "
        "αalpha βbeta γgamma δdelta εvarepsilon ηeta θtheta κkappa λlambda μmu πpi ρrho σsigma τtau φvarphi ωomega "
        "ΔDelta ΣSigma";
    std::map<char32_t, std::string> made{{U'−', "{-}"}};
    for (const std::string_view item : split(listed, ' ')) {
      const std::u32string signs = to_code_points(item);
      made[signs.front()] = '\\' + to_utf8(signs.substr(1));
    }
    return made;
  }();
  return commands;
}

/// Whether the sign is a letter of a word in Greek, which is text and no symbol.
bool is_in_greek_word(std::u32string_view signs, std::size_t place) {
  const auto is_greek = [&](std::size_t i) { return i < signs.size() && signs[i] >= U'Ͱ' && signs[i] <= U'Ͽ'; };
  return is_greek(place) && (is_greek(place - 1) || is_greek(place + 1));
}

}  // namespace

std::string escape(std::string_view text) {
  static const std::map<char32_t, std::string_view> commands{
      {'&', "\\&"},
      {'%', "\\%"},
      {'$', "\\$"},
      {'#', "\\#"},
      {'_', "\\_"},
      {'{', "\\{"},
      {'}', "\\}"},
      {'\\', "\\textbackslash{}"},
      {'~', "\\textasciitilde{}"},
      {'^', "\\textasciicircum{}"},
      {'<', "\\textless{}"},
      {'>', "\\textgreater{}"},
      {'|', "\\textbar{}"},
      {'"', "\\texttt{\\char34}"},
      {'`', "\\`{}"},
      // These two would be read as arguments of the command before them.
      {'[', "{[}"},
      {'*', "{*}"}};
  std::string escaped;
  const std::u32string signs = to_code_points(repair_utf8(on_one_line(text)));
  for (std::size_t i = 0; i < signs.size(); ++i) {
    const char32_t sign = signs[i];
    if (i > 0 && sign == signs[i - 1] && (sign == '-' || sign == '\'' || sign == ',')) escaped += "\\kern0pt{}";
    if (symbol_commands().contains(sign) && !is_in_greek_word(signs, i)) {
      escaped += fmt::format("${}$", symbol_commands().at(sign));
    } else {
      escaped += commands.contains(sign) ? std::string(commands.at(sign)) : to_utf8({&sign, 1});
    }
  }
  return escaped;
}

std::string sentence(std::string_view text) {
  return boost::replace_all_copy(escape(text), "(p \\textless{} ", "($p<{}$");
}

std::string figures(std::string_view text, bool of_shares) {
  std::string shown;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool leads = text.substr(i).starts_with("0.") && (i == 0 || text[i - 1] < '0' || text[i - 1] > '9');
    if (!leads || !of_shares) shown += text[i];
  }
  shown = boost::replace_all_copy(escape(shown), "+", "$+$");
  return boost::replace_all_copy(shown, "-", "$-$");
}

std::string raised(std::span<const std::string> symbols) {
  std::string text;
  for (const std::string& symbol : symbols) {
    const char32_t sign = to_code_points(symbol).front();
    if (is_letter(sign)) {
      text += fmt::format("{}\\mathrm{{{}}}", text.empty() ? "" : ",", symbol);
    } else {
      text += sign == '*' ? "*" : symbol_commands().at(sign);
    }
  }
  return text.empty() ? text : fmt::format("$^{{{}}}$", text);
}

std::string comment(std::string_view text) {
  return fmt::format("% {}\n", on_one_line(text));
}

}  // namespace lexgrid::latex
