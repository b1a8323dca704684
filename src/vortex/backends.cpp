// Turns a `BackendChoice` into a back end.

#include <charconv>
#include <cstdlib>
#include <cstring>

#include "vortex/device.hpp"
#include "vortex/overflow_backend.hpp"
#include "vortex/self_check.hpp"
#include "vortica/vortex/cpu/cpu_field_sum.hpp"

namespace vortica {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

BackendChoice with_environment(BackendChoice choice) {
  if (choice != BackendChoice::automatic) return choice;
  const std::string_view name = variable("VORTICA_BACKEND");
  return name.empty() ? choice : named<BackendChoice>(name, "VORTICA_BACKEND");
}

std::optional<int> multiprocessors() {
  constexpr const char* key = "VORTICA_CUDA_MULTIPROCESSORS";
  const std::string_view text = variable(key);
  if (text.empty()) return {};
  int count = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(&text.front(), end, count).ptr == end && count >= 1 && count <= 10'000)
    return count;
  throw SettingError(key,
                     "is \"" + std::string(text) + "\"; it must be a whole number from 1 to 10000");
}

/// `asked` is the choice before the environment had its say.
template <class Make>
auto insist_on_gpu(BackendChoice asked, const Make& make) {
  try {
    return make();
  } catch (const device::Unavailable& error) {
    throw SettingError(asked == BackendChoice::cuda ? "backend" : "VORTICA_BACKEND",
                       std::string("is \"cuda\", but ") + error.what());
  }
}

/// Sends the calls that are large enough to a GPU, for as long as one works and has the memory.
template <Real T>
class AutomaticFieldSum final : public FieldSum<T> {
 public:
  AutomaticFieldSum(Segments segments, const KernelChoice& kernel, const Threads& threads)
      : segments_(std::move(segments)), kernel_(kernel), cpu_(segments_, kernel, threads) {}

  bool run(const typename FieldSum<T>::Request& request) override {
    constexpr std::size_t pairs_worth_starting_cuda = 1'000'000'000;
    if (segments_.size() * request.points.size() < pairs_worth_starting_cuda || !start_gpu())
      return cpu_.run(request);
    try {
      return gpu_->run(request);
    } catch (const OutOfDeviceMemory&) {
      gpu_.reset();
      return cpu_.run(request);
    }
  }

 private:
  bool start_gpu() {
    if (gpu_) return true;
    try {
      require_sound_gpu<T>();
      gpu_ = device::make_field_sum<T>(segments_, kernel_, multiprocessors());
      return true;
    } catch (const RunError&) {
      return false;
    }
  }

  Segments segments_;
  KernelChoice kernel_;
  cpu::CpuFieldSum<T> cpu_;
  std::unique_ptr<FieldSum<T>> gpu_;
};

}  // namespace

template <Real T>
// NOLINTNEXTLINE(misc-no-recursion): the self-check asks for a CPU, which needs none.
std::unique_ptr<Backend<T>> make_backend(BackendChoice choice, const Threads& threads) {
  const auto on_gpu = [] { return device::make_backend<T>(multiprocessors()); };
  const BackendChoice meant = with_environment(choice);
  if (meant == BackendChoice::cpu) return std::make_unique<cpu::CpuBackend<T>>(threads);
  if (meant == BackendChoice::cuda) return insist_on_gpu(choice, on_gpu);
  try {
    require_sound_gpu<T>();
    return std::make_unique<OverflowBackend<T>>(on_gpu(), threads);
  } catch (const RunError& error) {
    return std::make_unique<cpu::CpuBackend<T>>(threads, error.what());
  }
}

template <Real T>
std::unique_ptr<FieldSum<T>> make_field_sum(BackendChoice choice, const Segments& segments,
                                            const KernelChoice& kernel, const Threads& threads) {
  const BackendChoice meant = with_environment(choice);
  if (meant == BackendChoice::cpu)
    return std::make_unique<cpu::CpuFieldSum<T>>(segments, kernel, threads);
  if (meant == BackendChoice::automatic)
    return std::make_unique<AutomaticFieldSum<T>>(segments, kernel, threads);
  return insist_on_gpu(
      choice, [&] { return device::make_field_sum<T>(segments, kernel, multiprocessors()); });
}

template std::unique_ptr<Backend<float>> make_backend(BackendChoice, const Threads&);
template std::unique_ptr<Backend<double>> make_backend(BackendChoice, const Threads&);
template std::unique_ptr<FieldSum<float>> make_field_sum(BackendChoice, const Segments&,
                                                         const KernelChoice&, const Threads&);
template std::unique_ptr<FieldSum<double>> make_field_sum(BackendChoice, const Segments&,
                                                          const KernelChoice&, const Threads&);

}  // namespace vortica
