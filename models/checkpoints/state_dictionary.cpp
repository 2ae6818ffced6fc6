#include "models/checkpoints/state_dictionary.h"

#include <algorithm>
#include <array>
#include <optional>

#include "core/error.h"
#include "core/text.h"

namespace lexgrid {
namespace {

using Object = Pickle::Object;

constexpr std::size_t max_dimensions = 8;
constexpr std::size_t max_name_bytes = 1000;

struct StorageType {
  std::string_view name;
  std::uint64_t element_size = 0;
  std::optional<StoredTensor::Type> type;
};

constexpr std::array<StorageType, 10> storage_types{{{"FloatStorage", 4, StoredTensor::Type::float32},
                                                     {"HalfStorage", 2, StoredTensor::Type::float16},
                                                     {"BFloat16Storage", 2, StoredTensor::Type::bfloat16},
                                                     {"DoubleStorage", 8},
                                                     {"LongStorage", 8},
                                                     {"ShortStorage", 2},
                                                     {"CharStorage", 1},
                                                     {"IntStorage", 4},
                                                     {"ByteStorage", 1},
                                                     {"BoolStorage", 1}}};

const std::string& name_in(const Object& object) {
  if (object.text.size() > max_name_bytes) throw Error("a name in it is longer than {} bytes", max_name_bytes);
  return object.text;
}

const StorageType& type_of(const Object& global) {
  const auto* found = std::ranges::find(storage_types, split(name_in(global), '.').back(), &StorageType::name);
  if (found == storage_types.end()) throw Error("the storage type '{}' is not supported", abbreviate(global.text));
  return *found;
}

/// Small enough that no product of two overflows.
std::uint64_t count_in(const Object& object) {
  const std::int64_t count = object.as_integer();
  if (count < 0 || count > INT32_MAX) throw Error("a tensor's size is out of range");
  return static_cast<std::uint64_t>(count);
}

bool calls(const Object& object, std::string_view function) {
  return object.kind == Object::Kind::call && object.at(0).text == function;
}

/// The arguments are the storage, the offset, the shape and the strides.
const Object& tensor_arguments(const Object& value, const std::string& name) {
  const Object& tensor = calls(value, "torch._utils._rebuild_parameter") ? value.at(1).at(0) : value;
  if (!calls(tensor, "torch._utils._rebuild_tensor_v2") && !calls(tensor, "torch._utils._rebuild_tensor")) {
    throw Error("its entry '{}' is not a tensor; save the model's state_dict() alone", abbreviate(name));
  }
  return tensor.at(1);
}

void add_tensor(const std::string& name, const Object& arguments, StateDictionary& dictionary) {
  // "storage", the type, the key, the device and the number of elements.
  const Object& storage = arguments.at(0).at(0);
  const StorageType& type = type_of(storage.at(1));
  const std::uint64_t storage_size = count_in(storage.at(4));
  const std::uint64_t bytes = storage_size * type.element_size;
  if (dictionary.storage_bytes.emplace(name_in(storage.at(2)), bytes).first->second != bytes) {
    throw Error("it gives a storage two sizes");
  }
  if (!type.type) return;

  TensorView view{{*type.type, {}}, storage.at(2).text, type.element_size, count_in(arguments.at(1)), {}, 1};
  const std::size_t dimensions = arguments.at(2).items.size();
  for (std::size_t i = 0; i < dimensions; ++i) {
    const std::uint64_t size = count_in(arguments.at(2).at(i));
    if (size == 0 || i == max_dimensions) return;  // No network reads such a tensor.
    view.tensor.shape.push_back(static_cast<std::int64_t>(size));
    view.strides.push_back(count_in(arguments.at(3).at(i)));
    view.extent = std::min(view.extent + (size - 1) * view.strides.back(), storage_size + 1);
  }
  if (view.offset + view.extent > storage_size) throw Error("the tensor {} lies outside its storage", abbreviate(name));
  dictionary.tensors[name] = std::move(view);
}

}  // namespace

StateDictionary read_state_dictionary(const Pickle& pickle) {
  const auto& entries = pickle.root().entries;
  if (entries.empty()) throw Error("its pickle is not a dictionary of tensors");
  StateDictionary dictionary;
  for (std::size_t i = 0; i + 1 < entries.size(); i += 2) {
    const std::string& name = name_in(*entries[i]);
    add_tensor(name, tensor_arguments(*entries[i + 1], name), dictionary);
  }
  return dictionary;
}

}  // namespace lexgrid
