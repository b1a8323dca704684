#include "vortica/io/files.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <fstream>
#include <random>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#define fsync _commit
#else
#include <unistd.h>
#endif

namespace vortica {
namespace {

namespace fs = std::filesystem;

bool flush_to_disk(const fs::path& path) {
  std::FILE* file = std::fopen(path.string().c_str(), "ab");
  if (file == nullptr) return false;
  const bool flushed = fsync(fileno(file)) == 0;
  return std::fclose(file) == 0 && flushed;
}

/// Deletes a file that was never renamed into place.
struct Partial {
  fs::path path;

  ~Partial() {
    std::error_code ignored;
    fs::remove(path, ignored);
  }
};

}  // namespace

std::string read_whole(const fs::path& path, std::size_t most_mebibytes,
                       std::string_view signature) {
  std::ifstream file(path, std::ios::binary);
  std::string text;
  std::array<char, 1U << 16U> chunk{};
  while (file.read(chunk.data(), chunk.size()).gcount() > 0) {
    text.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
    if (!text.starts_with(signature)) return text;
    if (text.size() > most_mebibytes << 20U) {
      throw InputError(
          fmt::format("{}: it is over the limit of {} MiB", path.string(), most_mebibytes));
    }
  }
  if (!file.eof()) {
    throw InputError(path.string() + ": cannot read it: " + std::generic_category().message(errno));
  }
  return text;
}

void fail_to_write(const fs::path& path, int code) {
  throw RunError(path.string() + ": cannot write it: " + std::generic_category().message(code));
}

void write_whole(const fs::path& path, const std::function<void(std::ostream&)>& write,
                 Outlasts outlasts) {
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    throw RunError(path.string() + ": cannot write it: it is a folder or a device");
  }
  const fs::path target = fs::weakly_canonical(path, error);  // A link stays a link.
  if (error) fail_to_write(path, error.value());

  // Two writers of one path must not share a partial file.
  const Partial partial{fs::path(target) += fmt::format(".{}.partial", std::random_device()())};
  std::ofstream file(partial.path, std::ios::binary);
  if (!file) fail_to_write(path);
  if (fs::exists(old)) fs::permissions(partial.path, old.permissions(), error);
  write(file);
  file.close();
  if (!file || (outlasts == Outlasts::power_cut && !flush_to_disk(partial.path))) {
    fail_to_write(path);
  }
  fs::rename(partial.path, target, error);
  if (error) fail_to_write(path, error.value());
}

}  // namespace vortica
