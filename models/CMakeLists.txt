add_subdirectory(networks)

# libtorch is slow to load, so the program opens this module only when it has a model to run.
add_library(lexgrid_backend MODULE backend_module.cpp)
target_link_libraries(lexgrid_backend PRIVATE lexgrid::networks)

lexgrid_library(models
  SOURCES backend_loader.cpp masked_model.cpp model_folder.cpp
          checkpoints/encoder_config.cpp checkpoints/pickle.cpp checkpoints/safetensors.cpp
          checkpoints/state_dictionary.cpp checkpoints/torch_checkpoint.cpp
          hub/hub.cpp
          tokenizers/byte_level_bpe.cpp tokenizers/prompt_encoding.cpp tokenizers/regex.cpp
          tokenizers/sentence_piece.cpp tokenizers/tokenizer.cpp tokenizers/vocabulary_file.cpp
          tokenizers/word_piece.cpp
  PUBLIC lexgrid::core
  PRIVATE Boost::headers ICU::i18n ICU::uc libzip::zip nlohmann_json::nlohmann_json OpenSSL::Crypto
          sentencepiece ${CMAKE_DL_LIBS})
add_dependencies(lexgrid_models lexgrid_backend)
