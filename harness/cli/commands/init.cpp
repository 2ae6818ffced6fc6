#include "core/io/files.h"
#include "harness/cli/command.h"
#include "harness/cli/output_file.h"
#include "harness/config/schema.h"

namespace lexgrid {

std::string_view starter_text();

namespace {

int init(const Arguments& arguments, Reporter& /*reporter*/) {
  std::filesystem::path path = arguments.operands.empty() ? "experiment.yaml" : arguments.operands.front();
  if (!path.has_extension()) path += ".yaml";
  if (exists(path)) throw Error("{} exists already; name another file", path.string());
  write_output(path.parent_path() / "lexgrid.schema.json", experiment_schema(), arguments);
  write_atomically(path, starter_text());
  fmt::print("wrote {0}, and lexgrid.schema.json for your editor; next: lexgrid run {0}\n", path.string());
  return 0;
}

int schema(const Arguments& /*arguments*/, Reporter& /*reporter*/) {
  fmt::print("{}", experiment_schema());
  return 0;
}

}  // namespace

Command init_command() {
  return {.name = "init",
          .operands = "[FILE]",
          .most_operands = 1,
          .summary = "Write a commented experiment to start from.",
          .example = "mine.yaml",
          .options = {force_option()},
          .run = init};
}

Command schema_command() {
  return {.name = "schema",
          .summary = "Print the JSON Schema of experiment files, for editors.",
          .example = "> lexgrid.schema.json",
          .run = schema};
}

}  // namespace lexgrid
