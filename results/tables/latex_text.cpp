#include "results/tables/latex_text.h"

#include <map>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "core/text.h"

namespace lexgrid::latex {
namespace {

const std::map<char32_t, std::string_view>& symbol_commands() {
  static const std::map<char32_t, std::string_view> commands{
      {U'†', "\\dagger"}, {U'‡', "\\ddagger"}, {U'§', "\\mathsection"}, {U'¶', "\\mathparagraph"}, {U'±', "\\pm"}};
  return commands;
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
  char32_t last = 0;
  for (const char32_t sign : to_code_points(repair_utf8(on_one_line(text)))) {
    if (sign == last && (sign == '-' || sign == '\'' || sign == ',')) escaped += "\\kern0pt{}";
    if (symbol_commands().contains(sign)) {
      escaped += fmt::format("${}$", symbol_commands().at(sign));
    } else {
      escaped += commands.contains(sign) ? std::string(commands.at(sign)) : to_utf8({&sign, 1});
    }
    last = sign;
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
      text += sign == '*' ? std::string_view("*") : symbol_commands().at(sign);
    }
  }
  return text.empty() ? text : fmt::format("$^{{{}}}$", text);
}

std::string comment(std::string_view text) {
  return fmt::format("% {}\n", on_one_line(text));
}

}  // namespace lexgrid::latex
