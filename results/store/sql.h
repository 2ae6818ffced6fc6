#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include <SQLiteCpp/SQLiteCpp.h>

namespace lexgrid {

/// The tables whose rows belong to a result by their column `result`, other than `cells`.
inline constexpr std::array result_tables{"result_passes",   "result_rows",     "judgements",  "means",
                                          "instance_values", "result_attempts", "result_tags", "result_features"};

using TextFunction = std::function<std::string(std::string_view)>;

/// Gives the connection's SQL a function from text to text. It must not be called with NULL.
void define_function(SQLite::Database& connection, const char* name, TextFunction function);

/// Bytes that are to be stored as they are, and not as text.
struct Blob {
  std::string_view bytes;
};

/// A prepared statement that takes its values as arguments, so that users' text never becomes SQL.
class Query {
 public:
  Query(SQLite::Database& connection, const std::string& sql) : statement_(connection, sql) {}

  /// Starts again with these values.
  template <typename... Values>
  Query& with(const Values&... values) {
    statement_.reset();
    int index = 0;
    (bind(++index, values), ...);
    return *this;
  }

  template <typename... Values>
  void run(const Values&... values) {
    with(values...).statement_.exec();
  }

  bool next() { return statement_.executeStep(); }

  /// The first column of the first row.
  std::optional<std::int64_t> first_number() {
    return next() ? std::optional(statement_.getColumn(0).getInt64()) : std::nullopt;
  }

  /// NULL gives "" and 0.
  std::string text(int column) const { return statement_.getColumn(column).getString(); }
  std::size_t count(int column) const { return static_cast<std::size_t>(statement_.getColumn(column).getInt64()); }
  std::int64_t integer(int column) const { return statement_.getColumn(column).getInt64(); }
  double real(int column) const { return statement_.getColumn(column).getDouble(); }

 private:
  template <typename Value>
  void bind(int index, const Value& value) {
    if constexpr (std::is_integral_v<Value>) {
      statement_.bind(index, static_cast<std::int64_t>(value));
    } else {
      statement_.bind(index, value);
    }
  }

  void bind(int index, Blob blob) { statement_.bind(index, blob.bytes.data(), static_cast<int>(blob.bytes.size())); }

  template <typename Value>
  void bind(int index, const std::optional<Value>& value) {
    value ? bind(index, *value) : statement_.bind(index);
  }

  SQLite::Statement statement_;
};

}  // namespace lexgrid
