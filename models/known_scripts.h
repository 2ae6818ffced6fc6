#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "core/instance.h"

namespace lexgrid {

/// The script that most letters of these sentences are in, such as "Latin" or "Sinhala".
std::string main_script(std::span<const Instance> instances);

/// Whether that is also the script of most of the masked model's tokens.
bool is_main_script(const std::filesystem::path& model, const std::string& script);

/// Throws where the masked model cannot read sentences of a script other than its main one: many of their tokens are
/// unknown to it, or it has little more of the script than its letters.
void check_script(const std::filesystem::path& model, std::span<const Instance> instances);

}  // namespace lexgrid
