#include "results/store/sql.h"

#include <sqlite3.h>

namespace lexgrid {

void define_function(SQLite::Database& connection, const char* name, TextFunction function) {
  const auto call = [](sqlite3_context* context, int /*count*/, sqlite3_value** values) {
    const auto& own = *static_cast<const TextFunction*>(sqlite3_user_data(context));
    const std::string text = own(reinterpret_cast<const char*>(sqlite3_value_text(values[0])));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the cast is in SQLite's macro.
    sqlite3_result_text(context, text.c_str(), -1, SQLITE_TRANSIENT);
  };
  const auto destroy = [](void* own) { delete static_cast<TextFunction*>(own); };
  connection.createFunction(name, 1, true, new TextFunction(std::move(function)), call, nullptr, nullptr, destroy);
}

}  // namespace lexgrid
