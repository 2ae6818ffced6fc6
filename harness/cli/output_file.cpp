#include "harness/cli/output_file.h"

#include "core/cache/digest.h"
#include "core/io/environment.h"
#include "core/io/files.h"
#include "core/io/text_file.h"
#include "core/text.h"
#include "harness/run/cache_contents.h"
#include "results/store/database.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;

/// The digests of all that lexgrid has written to that path, one a line.
fs::path record_for(const fs::path& output) {
  return cache_folder() / outputs_folder / sha256(fs::weakly_canonical(fs::absolute(output)).string());
}

/// For a file of which this cache has no record, such as one from another machine. It must begin and end as one of
/// lexgrid's outputs does, so a document into which a table was pasted is none.
bool is_whole_output(const fs::path& path) {
  const File file(path, File::Mode::read);
  std::string head(std::min<std::uint64_t>(file.size(), 1000), ' ');
  std::string tail = head;
  file.read_at(0, head);
  file.read_at(file.size() - tail.size(), tail);
  const auto has = [](std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
  };
  const std::string_view first = split(head, '\n').front();
  const std::string_view last = split(trim_end(tail), '\n').back();
  const bool is_titled_table =
      has(first, " instances, data ") && (last.starts_with("lexgrid:") || last.starts_with("`lexgrid:"));
  const bool is_latex = first.starts_with("% Needs ") &&
                        (last.starts_with("% lexgrid:") || (last == "\\endgroup" && has(tail, "\\texttt{lexgrid:")));
  const bool is_csv = first.ends_with(",table,table notes,signature");
  const bool is_json = first == R"({"format":1,"tables":[)" || has(tail, R"("title": "A lexgrid experiment")");
  const bool is_score_report = first == "=========   EVALUATION config.=========";
  const bool is_plot = has(head, "<title>Gnuplot</title>") && has(read_file(path, file.size()), "lexgrid:");
  return is_titled_table || is_latex || is_csv || is_json || is_score_report || is_plot ||
         has(head, "<title>lexgrid report</title>") || first.starts_with("lexgrid trained model");
}

bool is_own_output(const fs::path& path) {
  const fs::path record = record_for(path);
  if (std::error_code unreadable; !fs::exists(record, unreadable)) return is_whole_output(path);
  return read_file(record, max_text_bytes).find(sha256_of_file(path)) != std::string::npos;
}

}  // namespace

void require_replaceable(const fs::path& path, const Arguments& arguments) {
  if (is_sqlite_file(path)) throw Error("{} is a database; name another file for the output", path.string());
  if (path.extension() == ".yaml" || path.extension() == ".yml")
    throw Error("{} is the name of an experiment file; name another for the output", path.string());
  // Such a path leads to whatever file the shell has opened for this output.
  const bool is_stream = path.string().starts_with("/dev/std") || path.string().starts_with("/dev/fd/");
  if (is_stream || !fs::is_regular_file(path) || fs::is_empty(path) || arguments.has("force") || is_own_output(path))
    return;
  throw Error("{} exists, and is not a file as lexgrid wrote it; name another, or add --force to replace it",
              path.string());
}

void write_output(const fs::path& path, std::string_view bytes, const Arguments& arguments) {
  const std::string digest = sha256(bytes);
  if (!fs::is_regular_file(path) || sha256_of_file(path) != digest) require_replaceable(path, arguments);
  // Renaming would replace a link or a device itself.
  if (fs::is_symlink(path) || (fs::exists(path) && !fs::is_regular_file(path))) {
    File(path, File::Mode::overwrite).write(bytes);
  } else {
    write_atomically(path, bytes);
  }
  if (!fs::is_regular_file(path) || !can_create(record_for(path))) return;
  create_folder(record_for(path).parent_path());
  File(record_for(path), File::Mode::append).write(digest + '\n');
}

}  // namespace lexgrid
