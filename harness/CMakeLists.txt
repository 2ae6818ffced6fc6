set(version_source "${CMAKE_CURRENT_BINARY_DIR}/version.cpp")
add_custom_target(lexgrid_version
  COMMAND "${CMAKE_COMMAND}" -D "SOURCE=${PROJECT_SOURCE_DIR}" -D "VERSION=${PROJECT_VERSION}"
          -D "OUTPUT=${version_source}" -P "${PROJECT_SOURCE_DIR}/cmake/write_version.cmake"
  BYPRODUCTS "${version_source}"
  COMMENT "Checking the version"
  VERBATIM)

lexgrid_library(harness
  SOURCES cluster/jobs.cpp cluster/slurm.cpp cluster/submission.cpp cluster/sweep_folder.cpp cluster/sweep_state.cpp
          cluster/tasks.cpp cluster/worker.cpp
          config/axis_values.cpp config/cell_pattern.cpp config/document.cpp config/exclusions.cpp config/experiment.cpp
          config/dotted_setting.cpp config/paired_grids.cpp config/paper.cpp config/presentation.cpp config/published.cpp
          config/grid_size.cpp config/schema.cpp config/search.cpp config/slurm_settings.cpp config/sweep.cpp
          config/column_choice.cpp
          plan/cell_record.cpp plan/given_lists.cpp plan/inputs.cpp plan/lessons.cpp plan/plan.cpp plan/remembered.cpp plan/steps.cpp
          plan/converted_resource.cpp plan/hub_models.cpp
          present/facets.cpp present/file_view.cpp present/grid_paper.cpp present/present.cpp
          run/cache_contents.cpp run/cell_result.cpp run/imported_run.cpp run/learning.cpp run/pass_runner.cpp run/provenance.cpp
          run/runner.cpp run/schedule.cpp run/devices.cpp run/stage_cache.cpp run/storer.cpp run/training.cpp
          "${version_source}"
  PUBLIC lexgrid::core lexgrid::datasets lexgrid::metrics lexgrid::models lexgrid::results lexgrid::strategies
         lexgrid::training
  PRIVATE Boost::headers Threads::Threads nlohmann_json::nlohmann_json)
lexgrid_embed(lexgrid_harness job_script_text cluster/job.sh.in)

lexgrid_library(cli SOURCES
  cli/analyze.cpp cli/breakdown.cpp cli/cache.cpp cli/command.cpp cli/compare.cpp cli/console.cpp cli/delete.cpp
  cli/diff.cpp cli/evaluate.cpp cli/explain.cpp cli/export.cpp cli/fetch.cpp cli/grid_run.cpp cli/import.cpp
  cli/list.cpp cli/model_analysis.cpp cli/output.cpp cli/paper.cpp cli/paper_files.cpp cli/plot.cpp
  cli/rename.cpp cli/report.cpp cli/reproduce.cpp cli/rescore.cpp cli/run.cpp cli/runs.cpp cli/sample.cpp
  cli/selection.cpp cli/show.cpp cli/table.cpp cli/tag.cpp cli/train.cpp
  cli/cancel.cpp cli/compute_options.cpp cli/merge.cpp cli/profile.cpp cli/select.cpp cli/status.cpp cli/submit.cpp
  cli/sweeps.cpp cli/work.cpp cli/command_line.cpp cli/doctor.cpp cli/init.cpp cli/simplify.cpp
  cli/output_file.cpp cli/scored_files.cpp
  PUBLIC lexgrid::harness
  PRIVATE Boost::program_options nlohmann_json::nlohmann_json)
lexgrid_embed(lexgrid_cli starter_text cli/starter.yaml)

add_executable(lexgrid cli/main.cpp)
target_link_libraries(lexgrid PRIVATE lexgrid::cli)
