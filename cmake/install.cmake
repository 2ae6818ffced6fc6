# The program, its shipped experiments, and a CMake package. Every path in them is relative to the prefix.
set(package_folder lib/cmake/lexgrid)

# These are public, and keep working from one release to the next. They include no other header of ours.
set(public_headers
  core/candidate.h core/columns.h core/error.h core/instance.h core/parameters.h core/prompt.h core/proposal.h core/registry.h
  core/reporter.h core/runtime.h core/suggest.h core/trace.h
  datasets/dataset.h datasets/gold.h datasets/lemmatizer.h
  metrics/judgement.h metrics/metric.h
  strategies/context/context_strategy.h strategies/features/feature.h strategies/filters/filter.h strategies/generation/generator.h
  strategies/ranking/ranker.h strategies/registries.h
  harness/cli/command_line.h)
foreach(header ${public_headers})
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header} DESTINATION include/lexgrid/${folder})
endforeach()

install(TARGETS lexgrid lexgrid_backend RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(DIRECTORY experiments DESTINATION share/lexgrid)
install(FILES LICENSE DESTINATION share/lexgrid)

install(TARGETS lexgrid_core lexgrid_datasets lexgrid_metrics EXPORT metrics ARCHIVE DESTINATION lib/lexgrid)
install(TARGETS lexgrid_models lexgrid_lexicon lexgrid_strategies lexgrid_training lexgrid_results lexgrid_harness lexgrid_cli
                fasttext_reading snowball
        EXPORT cli ARCHIVE DESTINATION lib/lexgrid)
install(EXPORT metrics NAMESPACE lexgrid:: DESTINATION ${package_folder})
install(EXPORT cli NAMESPACE lexgrid:: DESTINATION ${package_folder})

include(CMakePackageConfigHelpers)
write_basic_package_version_file(lexgrid-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/lexgrid-config.cmake "${PROJECT_BINARY_DIR}/lexgrid-config-version.cmake"
              cmake/conda-toolchain.cmake cmake/core_dependencies.cmake cmake/dependencies.cmake
        DESTINATION ${package_folder})
