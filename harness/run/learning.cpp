#include "harness/run/learning.h"

#include "core/text.h"
#include "harness/plan/lessons.h"
#include "harness/run/pass_runner.h"
#include "strategies/ranking/learning_ranker.h"
#include "training/ranking_trees.h"

namespace lexgrid {
namespace {

/// A model's passes stand together, so that it loads once.
std::vector<Generation> generate(const Plan& plan, PassRunner& runner) {
  std::vector<Generation> generations(plan.passes.size());
  const Schedule schedule = make_schedule(plan, {});
  for (const Schedule::Task& task : schedule.tasks) runner.prepare(plan.passes[task.pass]);
  for (const Schedule::Task& task : schedule.tasks)
    generations[task.pass] =
        runner.run(plan.passes[task.pass], fmt::format("for training ({})", plan.passes[task.pass].label));
  runner.keep_model_for(nullptr);
  return generations;
}

}  // namespace

TrainedFile learn(const Input& input, Runtime& runtime) {
  const Plan& plan = input.lessons->plan;
  const auto& dropped = input.lessons->dropped;
  PassRunner runner(runtime);
  Built built_filters(filters(), runtime);
  const std::vector<Generation> generations = generate(plan, runner);

  std::vector<TrainingPool> pools;
  FeatureTable layout(0);
  for (std::size_t number = 0; number < plan.cells.size(); ++number) {
    const Cell& cell = plan.cells[number];
    const auto ranker = build(rankers(), *cell.ranker, runtime);
    Pipeline pipeline{.candidates = cell.labels.candidates,
                      .filters = chain_of(cell.filters, built_filters),
                      .scorers = runner.scorers_of(plan, cell)};
    for (const std::size_t pass : cell.passes) pipeline.generations.push_back(&generations[pass]);

    const Dataset& data = cell.dataset->data;
    for (std::size_t row = 0; row < data.instances.size(); ++row) {
      const Instance& instance = data.instances[row];
      if (instance.span && !dropped[number].contains(row)) {
        const auto lists = lists_to_rank(pipeline, instance, row);
        const Pool pool(instance, lists);
        layout = dynamic_cast<const LearningRanker&>(*ranker).describe(pool);
        pools.push_back({cell.dataset->name, instance.language == input.language, instance.target, data.gold[row],
                         pool.words, layout.rows()});
      }
      runtime.reporter().progress("features of " + cell.dataset->name, row + 1, data.instances.size());
    }
  }
  const Stage stage(runtime.reporter(), "fitting the ranker's trees");
  TrainedFile file = train_ranking_trees(pools, layout, input.training->parameters);
  for (std::size_t number = 0; number < plan.cells.size(); ++number) {
    if (!dropped[number].empty())
      file.report.insert(file.report.begin() + 1,
                         {"held out of " + plan.cells[number].dataset->name, counted(dropped[number].size(), "row")});
  }
  return file;
}

}  // namespace lexgrid
