find_program(GNUPLOT_PROGRAM gnuplot)
if(NOT GNUPLOT_PROGRAM)
  set(GNUPLOT_PROGRAM gnuplot)
endif()

lexgrid_library(results
  SOURCES analysis.cpp blind_sample.cpp bundle.cpp caveat.cpp database.cpp encoding.cpp explanation.cpp fields.cpp
          leaderboard.cpp lease.cpp merge.cpp reproduction.cpp request.cpp run_diff.cpp run_editor.cpp run_reader.cpp
          run_writer.cpp short_paths.cpp sql.cpp
          selection.cpp significance.cpp stored_run.cpp system.cpp text_table.cpp tuning/choice.cpp tuning/importance.cpp
          plots/canvas.cpp plots/heat_map.cpp plots/line_plots.cpp plots/plot.cpp plots/row_plots.cpp
          report/report.cpp
          tables/baseline_marks.cpp tables/breakdown.cpp tables/comparison.cpp tables/csv.cpp tables/json_format.cpp
          tables/latex_format.cpp tables/layout.cpp tables/plain_formats.cpp tables/score_table.cpp tables/style.cpp
  PUBLIC lexgrid::core lexgrid::datasets lexgrid::metrics
  PRIVATE nlohmann_json::nlohmann_json SQLiteCpp Threads::Threads)
set_source_files_properties(plots/canvas.cpp PROPERTIES COMPILE_DEFINITIONS "GNUPLOT_PROGRAM=\"${GNUPLOT_PROGRAM}\"")
foreach(script format_1 format_2 format_3 merge views)
  lexgrid_embed(lexgrid_results ${script}_text schema/${script}.sql)
endforeach()
lexgrid_embed(lexgrid_results report_page report/page.html)
lexgrid_embed(lexgrid_results report_script report/script.js)
