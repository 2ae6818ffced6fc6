#include "models/checkpoints/pickle.h"

#include <algorithm>
#include <map>

#include "core/error.h"

namespace lexgrid {
namespace {

using Object = Pickle::Object;
using Kind = Object::Kind;

/// A large model has about 30,000.
constexpr std::size_t max_operations = 1'000'000;

/// The stack machine of pickle protocols 2 to 4, as far as torch.save uses it. The comments give Python's names.
class Machine {
 public:
  Machine(std::string_view& bytes, std::deque<Object>& objects) : bytes_(bytes), objects_(objects) {}

  const Object* run() {
    for (std::size_t count = 0; count < max_operations; ++count) {
      const auto code = static_cast<unsigned char>(take(1).front());
      if (code == '.') return &top();
      if (!push_value(code) && !combine(code) && !keep_books(code)) {
        throw Error("its pickle has the operation 0x{:02x}, which no plain checkpoint needs", code);
      }
    }
    throw Error("its pickle is longer than the limit of {} operations", max_operations);
  }

 private:
  bool push_value(unsigned char code) {
    switch (code) {
      case 'N':
        return push({});  // NONE
      case 'G':
        return push({.text = take(8)});  // BINFLOAT
      case 0x88:
        return push({Kind::integer, 1});  // NEWTRUE
      case 0x89:
        return push({Kind::integer, 0});  // NEWFALSE
      case 'K':
        return push({Kind::integer, number(1)});  // BININT1
      case 'M':
        return push({Kind::integer, number(2)});  // BININT2
      case 'J':
        return push({Kind::integer, static_cast<std::int32_t>(number(4))});  // BININT
      case 0x8A:
        return push({Kind::integer, number(number(1))});  // LONG1
      case 'X':                                           // BINUNICODE
      case 'T':
        return push({.kind = Kind::text, .text = take(number(4))});  // BINSTRING
      case 0x8C:                                                     // SHORT_BINUNICODE
      case 'U':
        return push({.kind = Kind::text, .text = take(number(1))});  // SHORT_BINSTRING
      case ')':                                                      // EMPTY_TUPLE
      case ']':                                                      // EMPTY_LIST
      case '}':
        return push({Kind::container});  // EMPTY_DICT
      case 'c': {                        // GLOBAL
        const std::string module = line();
        return push({.kind = Kind::global, .text = module + '.' + line()});
      }
      default:
        return false;
    }
  }

  bool combine(unsigned char code) {
    switch (code) {
      case 0x85:  // TUPLE1
      case 0x86:  // TUPLE2
      case 0x87:
        return push({.kind = Kind::container, .items = pop(code - 0x84U)});  // TUPLE3
      case 't':
        return push({.kind = Kind::container, .items = pop_to_mark()});  // TUPLE
      case 'R':
        return push({.kind = Kind::call, .items = pop(2)});  // REDUCE
      case 'Q':
        return push({.kind = Kind::reference, .items = pop(1)});  // BINPERSID
      case 'a':
        return extend(&Object::items, pop(1));  // APPEND
      case 'e':
        return extend(&Object::items, pop_to_mark());  // APPENDS
      case 's':
        return extend(&Object::entries, pop(2));  // SETITEM
      case 'u':
        return extend(&Object::entries, pop_to_mark());  // SETITEMS
      case 0x93: {                                       // STACK_GLOBAL
        const auto names = pop(2);
        return push({.kind = Kind::global, .text = fmt::format("{:.100}.{:.100}", names[0]->text, names[1]->text)});
      }
      default:
        return false;
    }
  }

  bool keep_books(unsigned char code) {
    switch (code) {
      case 0x80:
        take(1);
        break;  // PROTO
      case 0x95:
        take(8);
        break;  // FRAME
      case '(':
        marks_.push_back(stack_.size());
        break;  // MARK
      case 'b':
        pop(1);
        break;  // BUILD, which would set a state dictionary's metadata
      case 'q':
        remember(number(1));
        break;  // BINPUT
      case 'r':
        remember(number(4));
        break;  // LONG_BINPUT
      case 0x94:
        remember(std::ssize(memo_));
        break;  // MEMOIZE
      case 'h':
        recall(number(1));
        break;  // BINGET
      case 'j':
        recall(number(4));
        break;  // LONG_BINGET
      default:
        return false;
    }
    return true;
  }

  std::string take(std::int64_t count) {
    if (count > std::ssize(bytes_)) throw Error("its pickle is cut off");
    std::string taken(bytes_.substr(0, static_cast<std::size_t>(count)));
    bytes_.remove_prefix(taken.size());
    return taken;
  }

  std::string line() {
    std::string text = take(static_cast<std::int64_t>(std::min(bytes_.find('\n'), bytes_.size())));
    take(1);
    return text;
  }

  /// Little-endian. Of a longer number, the lowest 64 bits.
  std::int64_t number(std::int64_t size) {
    const std::string digits = take(size);
    std::uint64_t value = 0;
    for (const unsigned char digit : std::string(digits.rbegin(), digits.rend())) value = (value << 8U) | digit;
    return static_cast<std::int64_t>(value);
  }

  bool push(Object object) {
    stack_.push_back(&objects_.emplace_back(std::move(object)));
    return true;
  }

  Object& top() {
    if (stack_.empty()) throw Error("its pickle is malformed");
    return *stack_.back();
  }

  std::vector<const Object*> pop(std::size_t count) {
    if (count > stack_.size()) throw Error("its pickle is malformed");
    std::vector<const Object*> popped(stack_.end() - static_cast<std::ptrdiff_t>(count), stack_.end());
    stack_.resize(stack_.size() - count);
    return popped;
  }

  std::vector<const Object*> pop_to_mark() {
    if (marks_.empty() || marks_.back() > stack_.size()) throw Error("its pickle is malformed");
    const std::size_t count = stack_.size() - marks_.back();
    marks_.pop_back();
    return pop(count);
  }

  bool extend(std::vector<const Object*> Object::* part, const std::vector<const Object*>& more) {
    std::ranges::copy(more, std::back_inserter(top().*part));
    return true;
  }

  void remember(std::int64_t place) { memo_[place] = &top(); }

  void recall(std::int64_t place) {
    if (!memo_.contains(place)) throw Error("its pickle is malformed");
    stack_.push_back(memo_[place]);
  }

  std::string_view& bytes_;
  std::deque<Object>& objects_;
  std::vector<Object*> stack_;
  std::vector<std::size_t> marks_;
  std::map<std::int64_t, Object*> memo_;
};

}  // namespace

const Object& Object::at(std::size_t place) const {
  if (place >= items.size()) throw Error("its pickle is not a dictionary of tensors");
  return *items[place];
}

std::int64_t Object::as_integer() const {
  if (kind != Kind::integer) throw Error("its pickle is not a dictionary of tensors");
  return integer;
}

Pickle::Pickle(std::string_view& bytes) : root_(Machine(bytes, objects_).run()) {}

}  // namespace lexgrid
