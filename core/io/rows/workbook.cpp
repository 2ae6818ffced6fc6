#include <algorithm>

#include <boost/algorithm/string/erase.hpp>
#include <pugixml.hpp>

#include "core/io/files.h"
#include "core/io/rows/table.h"
#include "core/io/zip_archive.h"
#include "core/suggest.h"
#include "core/text.h"

namespace lexgrid {
namespace {

constexpr std::size_t max_columns = 16'384;
/// Without this limit, repeated cells and shared strings could expand a small file until memory runs out.
constexpr std::size_t max_unfolded_bytes = max_text_bytes;

/// Drops the prefix of a name, since programs differ in the prefixes that they give to namespaces.
std::string_view local_name(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

std::vector<pugi::xml_node> children_named(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node child : parent.children()) {
    if (local_name(child.name()) == name) found.push_back(child);
  }
  return found;
}

pugi::xml_node child_named(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node child) { return local_name(child.name()) == name; });
}

pugi::xml_attribute attribute_named(pugi::xml_node node, std::string_view name) {
  return node.find_attribute([&](pugi::xml_attribute attribute) { return local_name(attribute.name()) == name; });
}

/// Visits the nodes below `root` in the document's order, and enters those for which `visit` returns true.
template <typename Visit>
void walk_below(pugi::xml_node root, const Visit& visit) {
  for (pugi::xml_node node = root.first_child(); !node.empty();) {
    if (visit(node) && !node.first_child().empty()) {
      node = node.first_child();
      continue;
    }
    while (node != root && node.next_sibling().empty()) node = node.parent();
    node = node == root ? pugi::xml_node() : node.next_sibling();
  }
}

class Workbook {
 public:
  Workbook(const std::filesystem::path& path, std::string sheet)
      : archive_(path), path_(path), sheet_(std::move(sheet)) {}

  Table read() { return archive_.has("content.xml") ? read_ods() : read_xlsx(); }

 private:
  pugi::xml_document parse(const std::string& member) const {
    const std::string bytes = archive_.read(member, max_text_bytes);
    pugi::xml_document document;
    if (!document.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_ws_pcdata))
      throw Error("the workbook {} is damaged: its {} is no XML", path_.string(), member);
    return document;
  }

  /// Reads the sheet that was asked for, else the first visible one with any cell.
  template <typename Read>
  Table chosen(const std::vector<pugi::xml_node>& sheets, const Read& read_sheet) const {
    std::vector<std::string> names;
    for (const pugi::xml_node sheet : sheets) {
      const std::string& name = names.emplace_back(attribute_named(sheet, "name").value());
      const bool is_hidden = lowercase(sheet.attribute("state").value()).ends_with("hidden");
      if (sheet_.empty() ? is_hidden : caseless(name) != caseless(sheet_)) continue;
      Table table{path_.string()};
      read_sheet(sheet, table);
      if (!table.lines.empty() || !sheet_.empty()) return table;
    }
    if (!sheet_.empty()) throw Error("{}: {}", path_.string(), unknown_name("sheet", sheet_, names));
    return {path_.string()};
  }

  void place(std::vector<std::string>& cells, std::size_t column, const std::string& text) {
    if (text.empty()) return;
    if (column >= max_columns) throw Error("{} has more columns than the limit of {}", path_.string(), max_columns);
    const std::size_t added = column + 1 - std::min(column + 1, cells.size());
    require_within_limit(path_, unfolded_bytes_ += text.size() + added * sizeof(std::string), max_unfolded_bytes);
    cells.resize(cells.size() + added);
    cells[column] = repair_utf8(text);
  }

  /// A sheet is a rectangle, so a column without a heading is still one of its columns.
  void add_row(Table& table, std::size_t number, const std::vector<std::string>& cells) const {
    table.add(number, cells);
    if (table.lines.size() > max_rows) throw Error("{} has more rows than the limit of {}", path_.string(), max_rows);
    if (!table.lines.empty()) table.lines.back().width = max_columns;
  }

  /// Leaves out the phonetic guide that Japanese Excel stores beside a text.
  static std::string xlsx_text(pugi::xml_node item) {
    std::string text;
    walk_below(item, [&](pugi::xml_node node) {
      if (local_name(node.name()) == "t") text += node.text().get();
      return local_name(node.name()) == "r";
    });
    boost::erase_all(text, "_x000D_");
    return text;
  }

  /// Returns the column of a reference such as "AB7", counted from 0.
  static std::size_t xlsx_column(std::string_view reference) {
    std::size_t column = 0;
    for (const char letter : reference.substr(0, std::min<std::size_t>(4, reference.find_first_of("0123456789"))))
      column = column * 26 + static_cast<std::size_t>(letter - 'A' + 1);
    return column - 1;
  }

  std::string xlsx_value(pugi::xml_node cell, const std::vector<std::string>& shared) const {
    const std::string_view type = cell.attribute("t").value();
    const pugi::xml_text value = child_named(cell, "v").text();
    if (type == "inlineStr") return xlsx_text(child_named(cell, "is"));
    if (type == "b") return value.as_bool() ? "true" : "false";
    if (type != "s" || value.empty()) return value.get();
    if (value.as_ullong() >= shared.size())
      throw Error("the workbook {} is damaged: a text is missing", path_.string());
    return shared[value.as_ullong()];
  }

  Table read_xlsx() {
    const pugi::xml_document book = parse("xl/workbook.xml");
    const pugi::xml_document links = parse("xl/_rels/workbook.xml.rels");
    const auto member_of = [](pugi::xml_node link) {
      const std::string target = link.attribute("Target").value();
      return target.starts_with('/') ? target.substr(1) : "xl/" + target;
    };
    std::vector<std::string> shared;
    for (const pugi::xml_node link : links.document_element().children()) {
      if (!std::string_view(link.attribute("Type").value()).ends_with("/sharedStrings") || !shared.empty()) continue;
      const pugi::xml_document strings = parse(member_of(link));
      std::ranges::transform(children_named(strings.document_element(), "si"), std::back_inserter(shared), xlsx_text);
    }
    return chosen(children_named(child_named(book.document_element(), "sheets"), "sheet"), [&](pugi::xml_node sheet,
                                                                                               Table& table) {
      const pugi::xml_document content = parse(
          member_of(links.document_element().find_child_by_attribute("Id", attribute_named(sheet, "id").value())));
      std::size_t number = 0;
      for (const pugi::xml_node row : children_named(child_named(content.document_element(), "sheetData"), "row")) {
        std::vector<std::string> cells;
        std::size_t column = 0;
        for (const pugi::xml_node cell : children_named(row, "c")) {
          if (!cell.attribute("r").empty()) column = xlsx_column(cell.attribute("r").value());
          place(cells, column++, xlsx_value(cell, shared));
        }
        add_row(table, number = row.attribute("r").as_ullong(number + 1), cells);
      }
    });
  }

  /// Returns a cell's paragraphs, without the comment that may be attached to it.
  static std::string ods_value(pugi::xml_node cell) {
    if (const auto number = attribute_named(cell, "value"); !number.empty()) return number.value();
    if (const auto truth = attribute_named(cell, "boolean-value"); !truth.empty()) return truth.value();
    std::string text;
    for (const pugi::xml_node paragraph : children_named(cell, "p")) {
      if (!text.empty()) text += '\n';
      walk_below(paragraph, [&](pugi::xml_node node) {
        const std::string_view name = local_name(node.name());
        if (name == "s") text.append(std::min(attribute_named(node, "c").as_uint(1), 100U), ' ');
        text += name == "tab" ? "\t" : name == "line-break" ? "\n" : node.value();
        return name != "annotation";
      });
    }
    return text;
  }

  std::vector<std::string> ods_cells(pugi::xml_node row) {
    std::vector<std::string> cells;
    std::size_t column = 0;
    for (const pugi::xml_node cell : row.children()) {
      if (!local_name(cell.name()).ends_with("table-cell")) continue;
      const std::string text = ods_value(cell);
      const std::size_t end = column + attribute_named(cell, "number-columns-repeated").as_uint(1);
      for (; !text.empty() && column < end; ++column) place(cells, column, text);
      column = end;
    }
    return cells;
  }

  Table read_ods() {
    const pugi::xml_document content = parse("content.xml");
    const pugi::xml_node sheets = child_named(child_named(content.document_element(), "body"), "spreadsheet");
    return chosen(children_named(sheets, "table"), [&](pugi::xml_node sheet, Table& table) {
      std::size_t number = 1;
      walk_below(sheet, [&](pugi::xml_node row) {
        if (local_name(row.name()) != "table-row") return true;
        const std::size_t end = number + attribute_named(row, "number-rows-repeated").as_uint(1);
        for (std::vector<std::string> cells; number < end && !(cells = ods_cells(row)).empty(); ++number)
          add_row(table, number, cells);
        number = end;
        return false;
      });
    });
  }

  ZipArchive archive_;
  std::filesystem::path path_;
  std::string sheet_;
  std::size_t unfolded_bytes_ = 0;
};

}  // namespace

bool is_workbook(const std::filesystem::path& path) {
  std::string start(4, ' ');
  if (std::error_code absent; is_regular_file(path, absent)) File(path, File::Mode::read).read_some(start);
  if (start == "\xD0\xCF\x11\xE0")
    throw Error("{} is an Excel 97 workbook, or one with a password; save it as .xlsx without one", path.string());
  if (start != ZipArchive::signature) return false;
  const ZipArchive archive(path);
  return archive.has("xl/workbook.xml") || archive.has("content.xml");
}

Table read_workbook(const std::filesystem::path& path, const std::string& sheet) {
  return Workbook(path, sheet).read();
}

}  // namespace lexgrid
