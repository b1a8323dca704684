#pragma once

// Settings (core/settings.hpp) from and to Python's keywords.

#include <concepts>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "arrays.hpp"
#include "vortica/core/settings.hpp"

namespace vortica::python {

/// The visitor that fills settings from a dict or a dataclass. It checks types, and leaves ranges
/// to `validate`.
class KeywordReader {
 public:
  KeywordReader(py::handle source, std::string prefix)
      : keywords_(py::isinstance<py::dict>(source) ? py::reinterpret_borrow<py::object>(source)
                                                   : source.attr("__dict__")),
        prefix_(std::move(prefix)) {}

  template <class Value>
  void operator()(std::string_view key, Value& value, Range /*range*/ = {}) const {
    const py::str name(key);
    if (keywords_.contains(name)) read(keywords_[name], prefix_ + std::string(key), value);
  }

  static void read(const py::object& from, const std::string& key, std::string& value) {
    if (!py::isinstance<py::str>(from)) mismatch(from, key, "text");
    value = py::str(from);
  }

  static void read(const py::object& from, const std::string& key, double& value) {
    value = PyFloat_AsDouble(from.ptr());
    if (PyErr_Occurred() != nullptr || PyBool_Check(from.ptr()) || PyComplex_Check(from.ptr())) {
      mismatch(from, key, "a number");
    }
  }

  static void read(const py::object& from, const std::string& key, bool& value) {
    py::detail::make_caster<bool> caster;  // Unconverted, it takes Python's and NumPy's alone.
    if (!caster.load(from, false)) mismatch(from, key, "True or False");
    value = static_cast<bool>(caster);
  }

  template <std::integral Integer>
  static void read(const py::object& from, const std::string& key, Integer& value) {
    try {
      const py::int_ whole(from);  // So that 1e6 will do.
      value = whole.cast<Integer>();
      if (whole.equal(from) && !PyBool_Check(from.ptr())) return;
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    }
    mismatch(from, key,
             "a whole number from 0 to " + std::to_string(std::numeric_limits<Integer>::max()));
  }

  template <class Enum>
    requires std::is_enum_v<Enum>
  static void read(const py::object& from, const std::string& key, Enum& value) {
    std::string name;
    read(from, key, name);
    value = named<Enum>(name, key);
  }

  template <class Scalar>
  static void read(const py::object& from, const std::string& key, Vector3<Scalar>& value) {
    if (length_of(from) != 3) mismatch(from, key, "three numbers");
    for (std::size_t i = 0; i < 3; ++i)
      read(py::sequence(from)[i], indexed(key, i), value.data()[i]);
  }

  template <class Value>
  static void read(const py::object& from, const std::string& key, std::optional<Value>& value) {
    if (!from.is_none()) read(from, key, value.emplace());
  }

  template <class Value>
  static void read(const py::object& from, const std::string& key, std::vector<Value>& values) {
    if (length_of(from) < 0) mismatch(from, key, "a list");
    if constexpr (requires { typename Value::Scalar; }) {
      if (read_rows(from, values)) return;
    }
    const py::sequence items(from);
    values.assign(items.size(), Value());
    for (std::size_t i = 0; i < values.size(); ++i) read(items[i], indexed(key, i), values[i]);
  }

  template <HasSettings Settings>
  static void read(const py::object& from, const std::string& key, Settings& settings) {
    const KeywordReader reader(from, key.empty() ? key : key + ".");
    Settings::for_each_setting(settings, reader);
  }

 private:
  /// Takes a mesh's many rows at once. Whatever it declines is read one by one, for the error.
  template <class Scalar>
  static bool read_rows(const py::object& from, std::vector<Vector3<Scalar>>& values) {
    const py::array array = py::array::ensure(from);
    if (!array || array.ndim() != 2 || array.shape(1) != 3) return false;
    if (std::string_view("fiu").find(array.dtype().kind()) == std::string_view::npos) return false;
    const Array<double> numbers(array);
    const auto rows = as_points(numbers);
    const auto fits = [](const Vector3d& row) {
      return any_value.holds(row) && row.cast<Scalar>().template cast<double>() == row;
    };
    if (!std::ranges::all_of(rows, fits)) return false;
    values.resize(rows.size());
    std::ranges::transform(rows, values.begin(),
                           [](const Vector3d& row) { return row.cast<Scalar>().eval(); });
    return true;
  }

  /// Negative for anything but a sequence of items.
  static py::ssize_t length_of(const py::object& from) {
    const bool text = py::isinstance<py::str>(from) || py::isinstance<py::bytes>(from);
    if (text || !py::isinstance<py::sequence>(from)) return -1;
    const py::ssize_t length = PySequence_Size(from.ptr());
    PyErr_Clear();
    return length;
  }

  [[noreturn]] static void mismatch(const py::object& from, const std::string& key,
                                    const std::string& wanted) {
    PyErr_Clear();
    const py::str shown = py::module_::import("reprlib").attr("repr")(from);
    throw SettingError(key, "is " + std::string(shown) + "; it must be " + wanted);
  }

  py::dict keywords_;
  std::string prefix_;
};

/// `key` names an argument in errors.
template <class Value>
Value from_python(const py::object& from, const std::string& key = {}) {
  Value value{};
  KeywordReader::read(from, key, value);
  return value;
}

template <class Value>
inline constexpr bool is_optional = false;
template <class Value>
inline constexpr bool is_optional<std::optional<Value>> = true;

/// Settings become dicts, enumerations their names, and vectors tuples.
template <class Value>
py::object to_python(const Value& value) {
  if constexpr (HasSettings<Value>) {
    py::dict keywords;
    const auto add = [&](std::string_view key, const auto& member, Range /*range*/ = {}) {
      keywords[py::str(key)] = to_python(member);
    };
    Value::for_each_setting(value, add);
    return keywords;
  } else if constexpr (is_optional<Value>) {
    return value ? to_python(*value) : py::none();
  } else if constexpr (std::is_enum_v<Value>) {
    return py::str(name_of(value));
  } else if constexpr (std::is_arithmetic_v<Value> || std::same_as<Value, std::string>) {
    return py::cast(value);
  } else {
    py::tuple items(value.size());
    for (std::size_t i = 0; const auto& item : value) items[i++] = to_python(item);
    return items;
  }
}

}  // namespace vortica::python
