add_subdirectory(networks)
set_target_properties(lexgrid_networks PROPERTIES UNITY_BUILD ${LEXGRID_UNITY} UNITY_BUILD_BATCH_SIZE 0)

# libtorch is slow to load, so the program opens this module only when it has a model to run.
add_library(lexgrid_backend MODULE backend_module.cpp)
target_link_libraries(lexgrid_backend PRIVATE lexgrid::networks)
# For a libtorch that is not the toolchain's.
set_target_properties(lexgrid_backend PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

lexgrid_library(models
  SOURCES backend_loader.cpp bert_score.cpp boosted_trees.cpp family_prompts.cpp known_scripts.cpp masked_model.cpp model_folder.cpp
          support_vectors.cpp tagger.cpp trained_file.cpp word_encoder.cpp word_scorer.cpp
          checkpoints/encoder_config.cpp checkpoints/pickle.cpp checkpoints/safetensors.cpp
          checkpoints/seq2seq_config.cpp checkpoints/state_dictionary.cpp checkpoints/torch_checkpoint.cpp
          generation/beam_search.cpp generation/text_model.cpp
          hub/hub.cpp
          tokenizers/byte_level_bpe.cpp tokenizers/pegasus_pieces.cpp tokenizers/prompt_encoding.cpp
          tokenizers/regex.cpp tokenizers/sentence_piece.cpp tokenizers/tokenizer.cpp tokenizers/vocabulary_file.cpp
          tokenizers/word_in_context.cpp tokenizers/word_piece.cpp
          vectors/fasttext_model.cpp vectors/model_embeddings.cpp vectors/neighbours.cpp vectors/text_vectors.cpp
          vectors/word_vectors.cpp
  PUBLIC lexgrid::core
  PRIVATE Boost::headers fasttext_reading ICU::i18n ICU::uc libzip::zip nlohmann_json::nlohmann_json
          sentencepiece xgboost::xgboost svm::svm ${CMAKE_DL_LIBS})
add_dependencies(lexgrid_models lexgrid_backend)
