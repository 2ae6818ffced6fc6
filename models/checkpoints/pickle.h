#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace lexgrid {

/// A Python pickle as inert data. What it would import or call is only written down, so reading one runs no code.
class Pickle {
 public:
  struct Object {
    enum class Kind {
      /// None and floats, whose values no checkpoint needs.
      other,
      integer,
      text,
      /// A tuple or a list, in `items`; or a dictionary, in `entries`.
      container,
      /// `text` is "module.name".
      global,
      /// `items` are the function and its arguments. An OrderedDict is one, with `entries`.
      call,
      /// `items` holds what the pickler wrote in the place of an object stored outside.
      reference,
    };

    Kind kind = Kind::other;
    std::int64_t integer = 0;
    std::string text;
    std::vector<const Object*> items;
    /// Keys and values by turns.
    std::vector<const Object*> entries;

    /// Each throws where the object is not of that shape.
    const Object& at(std::size_t place) const;
    std::int64_t as_integer() const;
  };

  /// Reads one pickle from the start of `bytes`, and moves past it. Throws where it is cut off or malformed.
  explicit Pickle(std::string_view& bytes);
  Pickle(const Pickle&) = delete;
  Pickle& operator=(const Pickle&) = delete;

  const Object& root() const { return *root_; }

 private:
  /// Objects may refer to one another in cycles, so none owns another.
  std::deque<Object> objects_;
  const Object* root_;
};

}  // namespace lexgrid
