// What the library does with the CUDA runtime, as the mock sees it.

#include <cuda_runtime_api.h>

#include <thread>

#include "mock_cuda.hpp"
#include "support/accuracy.hpp"
#include "support/catch.hpp"
#include "vortica/vortica.hpp"

namespace vortica::test {
namespace {

constexpr SimulationOptions on_the_gpu{.backend = BackendChoice::cuda};

/// Puts the mock back as it was, after a test.
struct Mock {
  MockCuda& mock = mock_cuda();
  MockCuda before = mock;

  Mock() = default;
  Mock(const Mock&) = delete;
  Mock& operator=(const Mock&) = delete;
  ~Mock() {
    mock = before;
    cudaSetDevice(0);
    cudaGetLastError();
  }
};

/// Every stage has work, and elements come and go.
Scene small_scene() {
  return {.viscosity = 1e-3,
          .diffusion = Diffusion::pse,
          .tolerance = 0,
          .rings = {{.core_radius = 0.07, .tilt = 0.3, .rate = 60, .initial = 2, .lifetime = 0.05}},
          .tracers = {{.rate = 12'000, .initial = 10, .lifetime = 0.05},
                      {.shape = Shape::mesh,
                       .vertices = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                       .triangles = {{0, 1, 2}},
                       .kind = "flame",
                       .rate = 600,
                       .lifetime = 0.05}}};
}

TEST_CASE_METHOD(Mock, "The choice of back end is followed, and named", "[mock]") {
  const Simulation automatic;
  CHECK(automatic.backend() == "cuda");
  CHECK(automatic.backend_detail() == "Mock GPU");
  CHECK(Simulation({}, on_the_gpu).backend() == "cuda");

  const std::size_t calls = mock.calls;
  Simulation cpu(small_scene(), {.backend = BackendChoice::cpu});
  cpu.step();
  CHECK(cpu.velocity(cpu.tracers().position).size() == cpu.tracer_count());
  CHECK(cpu.backend() == "cpu");
  CHECK(mock.calls == calls);
}

TEST_CASE_METHOD(Mock, "With no usable GPU, auto says why and cuda is refused", "[mock]") {
  const auto [state, reason] = GENERATE(table<MockCuda, std::string>({
      {MockCuda{.driver_version = 0}, "no NVIDIA driver was found"},
      {MockCuda{.driver_version = 12'040},
       "the NVIDIA driver is for CUDA 12.4, and this build needs CUDA 13"},
      {MockCuda{.gpu_count = 0}, "no NVIDIA GPU was found"},
      {MockCuda{.capability = 61}, "Mock GPU has compute capability 6.1, and 7.5 is needed"},
  }));
  mock = state;
  const Simulation automatic;
  CHECK(automatic.backend() == "cpu");
  CHECK_THAT(automatic.backend_detail(), says(reason));
  CHECK(message_of<SettingError>([] { Simulation({}, on_the_gpu); }) ==
        "backend is \"cuda\", but " + reason);
  CHECK_THAT(message_of<SettingError>([] { Field({}, {.backend = BackendChoice::cuda}); }),
             says(reason));
}

TEST_CASE_METHOD(Mock, "Auto passes over a GPU that gives wrong numbers", "[mock]") {
  cudaSetDevice(7);  // The verdict is kept for each GPU, so no other test uses this one.
  mock.garbles = true;
  const Simulation simulation;
  CHECK(simulation.backend() == "cpu");
  CHECK_THAT(simulation.backend_detail(), says("self-check disagreed"));
}

TEST_CASE_METHOD(Mock, "Auto sends only a field's large calls to the GPU", "[mock][heavy]") {
  Dice dice(1);
  const Segments segments = tangle(dice, 5000);
  const auto points = narrowed<float>(make_cloud("even", 1, 200'000).points);
  Field field(segments, {.tolerance = 1e-2});
  const std::size_t calls = mock.calls;
  const auto few = field.velocity(std::span(points).first(100));
  CHECK(mock.calls == calls);

  const bool room = GENERATE(true, false);
  if (!room) mock.memory = 4'000'000;
  const std::size_t downloaded = mock.bytes_to_host;
  CHECK(errors_of(field.velocity(points), few).l2 < 1e-2);
  CHECK((mock.bytes_to_host - downloaded >= points.size() * sizeof(Vector3f)) == room);
}

TEST_CASE_METHOD(Mock, "A steady step allocates nothing, and no elements cross", "[mock][heavy]") {
  Scene scene = small_scene();
  scene.tolerance = 1e-2;
  scene.rings[0] = {.segments = 100, .circulation = 0.05, .tilt = 1, .rate = 60, .lifetime = 0.1};
  scene.tracers[0].rate = GENERATE(12'000, 1'600'000);  // The exact sum, and the fast one.
  scene.integrator = GENERATE(Integrator::adams_bashforth, Integrator::rk3);
  Simulation simulation(scene, on_the_gpu);
  simulation.step(10);
  const MockCuda settled = mock;
  constexpr std::size_t steps = 10;
  simulation.step(steps);
  CHECK(mock.allocations == settled.allocations);
  CHECK(mock.bytes_to_gpu == settled.bytes_to_gpu);
  CHECK(mock.bytes_to_host - settled.bytes_to_host < 100 * steps);

  const std::size_t downloaded = mock.bytes_to_host;
  CHECK(simulation.tracers().size() + simulation.tracers().size() == 2 * simulation.tracer_count());
  CHECK(mock.bytes_to_host - downloaded ==
        53 * simulation.tracer_count());  // Once, and no segments.
}

TEST_CASE_METHOD(Mock, "The failure of any call is reported", "[mock]") {
  const auto run = [] {
    {
      Simulation simulation(small_scene(), on_the_gpu);
      simulation.step(2);
      simulation.remove_emitter(simulation.emitters().back());
      static_cast<void>(simulation.velocity(simulation.tracers().position));
      static_cast<void>(simulation.backend_detail());
    }
    const std::size_t calls = mock_cuda().calls;
    mock_cuda().failing_call = MockCuda::never;
    Simulation({}, on_the_gpu).step();  // A destructor's failure is the next call's to report.
    return calls;
  };
  const std::size_t first = mock.calls;
  const std::size_t count = run() - first;
  CHECK(mock_bytes_in_use() == 0);
  REQUIRE(count > 100);
  std::vector<std::size_t> unreported;
  for (std::size_t call = 0; call < count; ++call) {
    mock.failing_call = mock.calls + call;
    if (message_of<Error>(run).find("planted failure") == std::string::npos)
      unreported.push_back(call);
  }
  CHECK(unreported.empty());
  free_mock_memory();  // What the failures of cudaFree have left.
}

TEST_CASE_METHOD(Mock, "An addition that fails leaves no elements behind", "[mock]") {
  Simulation simulation({}, on_the_gpu);
  const std::vector<Vector3f> three(3, Vector3f::Zero());
  std::size_t failures = 0;
  while (simulation.tracer_count() == 0) {
    mock.failing_call = mock.calls + failures++;
    message_of<RunError>([&] { simulation.add_emitter(TracerEmitter{.initial = 3}); });
  }
  mock.failing_call = MockCuda::never;
  simulation.add_tracers(three);
  CHECK(failures > 3);
  CHECK(simulation.emitters().size() == 1);
  CHECK(simulation.tracers().id == std::vector<std::uint64_t>{0, 1, 2, 3, 4, 5});
}

TEST_CASE_METHOD(Mock, "An error that the host has had from CUDA does no harm", "[mock]") {
  Simulation simulation(small_scene(), on_the_gpu);
  void* too_much = nullptr;
  REQUIRE(cudaMalloc(&too_much, 2 * mock.memory) == cudaErrorMemoryAllocation);
  CHECK(simulation.step().tracers == 220);
  CHECK(cudaGetLastError() == cudaSuccess);  // Thrust looks there after each launch.
}

TEST_CASE_METHOD(Mock, "More memory never does worse, and a tight fit allocates nothing",
                 "[mock][heavy]") {
  const auto points = narrowed<float>(make_cloud("even", 1, 20'000).points);
  const auto outcome = [&] {
    Simulation simulation({.rings = {{.initial = 1}}}, on_the_gpu);
    simulation.add_tracers(points);
    simulation.step(2);
    const std::size_t allocations = mock.allocations;
    simulation.step();
    CHECK(mock.allocations == allocations);
    simulation.add_tracers(std::span(points).first(8000));
  };
  std::vector<bool> fits;
  for (mock.memory = 2'000'000; mock.memory < 5'000'000; mock.memory += 100'000) {
    fits.push_back(message_of<RunError>(outcome) == "nothing was thrown");
  }
  CHECK(std::ranges::is_sorted(fits));
  CHECK((!fits.front() && fits.back()));
}

TEST_CASE_METHOD(Mock, "When memory runs out, auto goes on on the CPU and loses nothing",
                 "[mock]") {
  Scene scene = small_scene();
  scene.integrator = GENERATE(Integrator::adams_bashforth, Integrator::rk3);
  const auto run = [&](std::size_t failing) {
    mock.failing_allocation = failing;
    Simulation<double> simulation(scene);
    simulation.step(2);
    simulation.add_tracers(simulation.tracers().position);
    simulation = Simulation<double>::resume(
        simulation.state(),
        {.backend = simulation.backend() == "cpu" ? BackendChoice::cpu : BackendChoice::automatic});
    simulation.step(2);
    return simulation;
  };
  static_cast<void>(Simulation<double>());  // The self-check.
  const std::size_t first = mock.allocations;
  const Snapshot<double> expected = run(MockCuda::never).snapshot();
  const std::size_t count = mock.allocations - first;
  std::size_t moved = 0;
  for (std::size_t allocation = 0; allocation < count; ++allocation) {
    CAPTURE(allocation);
    const Simulation<double> simulation = run(mock.allocations + allocation);
    moved += static_cast<std::size_t>(simulation.backend() == "cpu");
    REQUIRE((simulation.tracers().id == expected.tracers.id &&
             simulation.segments().id == expected.segments.id));
    REQUIRE(errors_of(simulation.tracers().position, expected.tracers.position).worst < 1e-12);
    REQUIRE(errors_of(simulation.segments().left, expected.segments.left).worst < 1e-12);
  }
  CHECK(moved > count / 2);
  CHECK(mock_bytes_in_use() == 0);
}

TEST_CASE_METHOD(Mock, "With cuda, too little memory is an error that changes nothing", "[mock]") {
  mock.memory = 2'000'000;
  Simulation simulation(small_scene(), on_the_gpu);
  const std::vector<Vector3f> many(100'000, Vector3f::Zero());
  CHECK_THAT(message_of<OutOfDeviceMemory>([&] { simulation.add_tracers(many); }),
             says("Mock GPU has too little memory: ") && says(" of its 2 MB are free"));
  CHECK_THROWS_AS(simulation.add_emitter(TracerEmitter{.initial = 100'000}), OutOfDeviceMemory);
  CHECK_THROWS_AS(simulation.velocity(many), OutOfDeviceMemory);
  CHECK(simulation.emitters().size() == 3);

  mock.memory = before.memory;
  Simulation untouched(small_scene(), on_the_gpu);
  simulation.step(3);
  untouched.step(3);
  CHECK((simulation.tracers().id == untouched.tracers().id));
  CHECK((simulation.tracers().position == untouched.tracers().position));
}

TEST_CASE_METHOD(Mock, "A simulation stays on its GPU, and leaves the host's choice alone",
                 "[mock]") {
  cudaSetDevice(2);
  Simulation simulation(small_scene(), on_the_gpu);
  cudaSetDevice(3);
  simulation.step();
  std::thread([&] { simulation.step(); }).join();
  CHECK(simulation.tracers().size() > 0);

  const DeviceView<float> view = simulation.device_view();
  CHECK(view.gpu == 2);
  CHECK(mock_gpu_holding(view.tracers.position.data(), view.tracers.position.size_bytes()) == 2);
  int current = 0;
  cudaGetDevice(&current);
  CHECK(current == 3);
}

}  // namespace
}  // namespace vortica::test
