#pragma once

// VTK's XML formats, version 1.0, with raw appended arrays.

#include <fmt/format.h>

#include <bit>
#include <span>
#include <string>
#include <vector>

#include "vortica/core/vector.hpp"
#include "vortica/io/files.hpp"

namespace vortica::io {

/// Collects arrays, which must outlive it, and returns the XML element that points to each.
class AppendedData {
 public:
  template <class Value>
  std::string add(std::string_view name, const std::vector<Value>& values) {
    const std::size_t offset = size_;
    arrays_.push_back(std::as_bytes(std::span(values)));
    size_ += sizeof(std::uint64_t) + arrays_.back().size();
    return fmt::format(R"(<DataArray Name="{}" {} format="appended" offset="{}"/>)"
                       "\n",
                       name, describe<Value>(), offset);
  }

  /// `type` is the kind of data set, and `attributes` go into its element.
  void write(const std::filesystem::path& path, std::string_view type,
             const std::string& attributes, const std::string& piece, double time) const {
    write_whole(path, [&](std::ostream& file) {
      file << fmt::format(R"(<?xml version="1.0"?>
<VTKFile type="{0}" version="1.0" byte_order="{1}Endian" header_type="UInt64">
<{0}{2}>
<FieldData><DataArray Name="TimeValue" type="Float64" NumberOfTuples="1" format="ascii">{3}</DataArray></FieldData>
{4}
</{0}>
<AppendedData encoding="raw">
_)",
                          type, std::endian::native == std::endian::little ? "Little" : "Big",
                          attributes, time, piece);
      for (const auto bytes : arrays_) {
        const std::uint64_t size = bytes.size();
        file.write(reinterpret_cast<const char*>(&size), sizeof size);
        file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(size));
      }
      file << "\n</AppendedData>\n</VTKFile>\n";
    });
  }

 private:
  template <class Value>
  static std::string describe() {
    if constexpr (std::is_arithmetic_v<Value>) {
      const char* integer = std::is_signed_v<Value> ? "Int" : "UInt";
      return fmt::format(R"(type="{}{}")", Real<Value> ? "Float" : integer, 8 * sizeof(Value));
    } else {
      return describe<typename Value::Scalar>() + R"( NumberOfComponents="3")";
    }
  }

  std::vector<std::span<const std::byte>> arrays_;
  std::size_t size_ = 0;
};

}  // namespace vortica::io
