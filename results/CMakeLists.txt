find_program(GNUPLOT_PROGRAM gnuplot)
if(NOT GNUPLOT_PROGRAM)
  set(GNUPLOT_PROGRAM gnuplot)
endif()

lexgrid_library(results
  FOLDERS analysis plots report selection statistics store tables
  PUBLIC lexgrid::core lexgrid::datasets lexgrid::metrics
  PRIVATE Boost::json nlohmann_json::nlohmann_json SQLiteCpp Threads::Threads)
set_source_files_properties(plots/gnuplot.cpp PROPERTIES COMPILE_DEFINITIONS "GNUPLOT_PROGRAM=\"${GNUPLOT_PROGRAM}\"")
foreach(script format_1 format_2 format_3 format_4 format_5 format_6 merge views)
  lexgrid_embed(lexgrid_results ${script}_text store/schema/${script}.sql)
endforeach()
lexgrid_embed(lexgrid_results report_page report/page.html)
lexgrid_embed(lexgrid_results report_script report/script.js)
