#include "harness/config/keys.h"

namespace lexgrid {

DeclaredKeys::DeclaredKeys(std::initializer_list<std::pair<const char*, const char*>> keys) {
  for (const auto& [name, sentences] : keys) {
    names.emplace_back(name);
    help.emplace_back(sentences);
  }
}

const DeclaredKeys& top_keys() {
  static const DeclaredKeys keys{
      {"name", "The experiment's name in the database. The default is the file's name."},
      {"include", "Other experiment files, or shipped experiments, to read before this one."},
      {"folder", "The folder from which this file's relative paths start. The default is the file's own."},
      {"candidates", "The same as the axis of that name."},
      {"metrics", "The metrics that run and table print. The default is each dataset's usual ones."},
      {"pools", "Named sets of generators. Each is a list of mappings with a model and a context."},
      {"features", "Features with settings of your own, each under a name that rankers and filters can use."},
      {"grid", "The axes. Every combination of their values is one cell."},
      {"paired", "A list of mappings of axes. The grid runs once for each, with those axes in the place of its own."},
      {"exclude", "A list of mappings of axes. A cell that matches all the axes of one mapping is left out."},
      {"stand_ins", "For the name of a model or a resource, what takes its place under --stand-ins."},
      {"published", "A paper's scores, which reproduce prints beside those of the runs."},
      {"chosen_on", "The datasets on which the file's settings were chosen. Tables mark the runs on them."},
      {"style", "Settings that hold for all of the file's tables and plots."},
      {"tables", "The file's tables, by name."},
      {"plots", "The file's plots, by name."},
      {"search", "How to draw the values that the grid gives as a range or a choice."},
      {"slurm", "What submit asks of Slurm."}};
  return keys;
}

const DeclaredKeys& axis_keys() {
  static const DeclaredKeys keys{
      {"dataset", "A name from the catalogue, or a file of your own. It is required."},
      {"model",
       "A model on the hub, a folder, a generator, or a file of lists. It is required unless there is a pool."},
      {"context", "What a masked or a causal model is shown. The default is copy."},
      {"pool", "A name from pools."},
      {"filter",
       "What drops or changes candidates before the ranker. An inner list is a chain. The default is whole_words."},
      {"ranker", "What orders the candidates. An inner list is a chain. The default is model_order."},
      {"post_filter", "A filter that works on the ranker's list. The default is none."},
      {"candidates",
       "How many words to take from each generator before any filter, from 1 to 1000. The default is 20."},
      {"precision",
       "The precision of every network in the cell: fp32, tf32, bf16, fp16 or int8. The default is fp32."}};
  return keys;
}

const DeclaredKeys& column_keys() {
  static const DeclaredKeys keys{
      {"sentence", "The heading of the sentences' column, or its number from 1."},
      {"target", "The heading or the number of the targets' column."},
      {"offset", "The heading or the number of the column that says where each target starts."},
      {"words", "The columns of the words, as headings, numbers or ranges such as 3-6 and 3-."},
      {"ignore", "Columns to leave out, written as for words. The value last means the last filled field of each row."},
      {"split", "The characters that separate several words in one field. The values space and none are also allowed."},
      {"sheet", "The name of a workbook's sheet."}};
  return keys;
}

const DeclaredKeys& job_keys() {
  static const DeclaredKeys keys{
      {"partition", "The value of sbatch's --partition."},
      {"account", "The value of sbatch's --account."},
      {"cpus", "The value of sbatch's --cpus-per-task."},
      {"memory", "The value of sbatch's --mem."},
      {"time",
       "The value of sbatch's --time. It must be at least two minutes, because Slurm may tell a task to requeue itself "
       "that long before its limit."},
      {"throttle", "How many tasks of one kind may run at once."},
      {"options", "Any other options of sbatch, by their long names. Write true for a flag."}};
  return keys;
}

const DeclaredKeys& slurm_keys() {
  static const DeclaredKeys keys{
      {"gpus", "The GPUs of each task that runs networks, as a number or with a type, such as a100:1."},
      {"device", "The value of --device for those tasks, where gpus does not say enough."},
      {"setup", "Lines of shell that each task runs first."},
      {"retries", "How often a task may start again after preemption or its time limit. The default is 3."},
      {"passes_per_task", "The most passes of one model in a task. The default is 20."},
      {"cells_per_task", "The most cells in a task. The default is 100."},
      {"cpu",
       "Other settings for the jobs that run no model, and so never ask for GPUs. It takes the keys partition, "
       "account, cpus, memory, time, throttle and options."}};
  return keys;
}

const DeclaredKeys& published_keys() {
  static const DeclaredKeys keys{{"source", "The paper and its table. It is required."},
                                 {"tolerance", "The greatest difference that still counts as a match. It is required."},
                                 {"metrics", "The metrics of each row's values. It is required."},
                                 {"rows", "The published rows, by name. It is required."},
                                 {"notes", "Sentences to print under the table."},
                                 {"leads",
                                  "A claim that one row is ahead of another on a given number of the leaderboard's 51 "
                                  "metrics, as in {row: A, over: B, metrics: 27}."}};
  return keys;
}

const DeclaredKeys& published_row_keys() {
  static const DeclaredKeys keys{{"cell", "The axes that describe exactly one cell of the grid. It is required."},
                                 {"values", "The published scores, one for each metric. It is required."},
                                 {"oracle", "The oracle whose bound the row gives, if it is not a plain score."},
                                 {"rank", "The row's published rank."},
                                 {"notes", "Sentences to print as footnotes."},
                                 {"stand_ins",
                                  "Footnotes that name a resource which is always replaced, such as a proprietary one. "
                                  "A row that has any gets the verdict stand-in."}};
  return keys;
}

const std::vector<std::string>& style_keys() {
  static const std::vector<std::string> keys{"label",       "rounding", "digits",   "percent",
                                             "second_best", "font",     "font_size"};
  return keys;
}

}  // namespace lexgrid
