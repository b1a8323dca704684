#pragma once

#include <optional>
#include <tuple>
#include <utility>

#include "vortica/core/pool.hpp"
#include "vortica/vortex/field.hpp"

namespace vortica::python {

/// A `Field` of either precision, which any number of threads can use at once.
class SharedField {
 public:
  SharedField(Segments segments, FieldOptions options)
      : segments_(std::move(segments)), options_(std::move(options)) {
    check_ranges(options_);
  }

  template <Real T, class Use>
  void use(const Use& use) {
    std::get<Fields<T>>(fields_).borrow([&](std::optional<Field<T>>& field) {
      use(field ? *field : field.emplace(segments_, options_));
    });
  }

  [[nodiscard]] const FieldOptions& options() const { return options_; }
  [[nodiscard]] const Segments& segments() const { return segments_; }

 private:
  template <Real T>
  using Fields = Pool<std::optional<Field<T>>>;

  Segments segments_;
  FieldOptions options_;
  std::tuple<Fields<float>, Fields<double>> fields_;
};

}  // namespace vortica::python
