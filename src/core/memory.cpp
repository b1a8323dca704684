#include "vortica/core/memory.hpp"

#include <algorithm>
#include <fstream>
#include <memory>

#ifdef _WIN32
#define NOMINMAX
#include <windows.h>
#else
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace vortica {
namespace {

constexpr std::align_val_t cache_line{64};

}  // namespace

double memory_limit() {
#ifdef _WIN32
  MEMORYSTATUSEX status{.dwLength = sizeof(MEMORYSTATUSEX)};
  GlobalMemoryStatusEx(&status);
  return static_cast<double>(status.ullTotalPhys);
#else
  const double machine =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  double container = 0;
  return std::ifstream("/sys/fs/cgroup/memory.max") >> container ? std::min(machine, container)
                                                                 : machine;
#endif
}

void* allocate_lines(std::size_t bytes) {
  void* memory = ::operator new(bytes, cache_line);
#ifdef MADV_HUGEPAGE
  void* pages = memory;
  constexpr std::size_t huge_page = std::size_t{1} << 21U;
  if (std::align(huge_page, huge_page, pages, bytes) != nullptr)
    madvise(pages, bytes / huge_page * huge_page, MADV_HUGEPAGE);
#endif
  return memory;
}

void free_lines(void* memory) noexcept { ::operator delete(memory, cache_line); }

}  // namespace vortica
