add_subdirectory(networks)
set_target_properties(lexgrid_networks PROPERTIES UNITY_BUILD ${LEXGRID_UNITY} UNITY_BUILD_BATCH_SIZE 8)

# libtorch is slow to load, so the program opens this module only when it has a model to run.
add_library(lexgrid_backend MODULE module/backend_module.cpp)
target_link_libraries(lexgrid_backend PRIVATE lexgrid::networks)
# For a libtorch that is not the toolchain's.
set_target_properties(lexgrid_backend PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

lexgrid_library(models
  FOLDERS . checkpoints generation hub networks/architectures tokenizers
  PUBLIC lexgrid::core
  PRIVATE Boost::headers ICU::i18n ICU::uc libzip::zip nlohmann_json::nlohmann_json
          sentencepiece xgboost::xgboost svm::svm ${CMAKE_DL_LIBS})
add_dependencies(lexgrid_models lexgrid_backend)
