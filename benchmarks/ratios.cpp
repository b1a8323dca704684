// Runs the benchmarks, and closes with the ratios between them.

#include <benchmark/benchmark.h>

#include <iomanip>
#include <map>
#include <string>
#include <vector>

#include "kernels.hpp"

namespace {

class RatioReporter : public benchmark::ConsoleReporter {
 public:
  RatioReporter() : ConsoleReporter(OO_Tabular) {}

  /// With repetitions, the median replaces the single runs.
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Iteration || run.aggregate_name == "median") {
        times_[run.run_name.function_name] = run.GetAdjustedRealTime();
      }
    }
    ConsoleReporter::ReportRuns(runs);
  }

  void Finalize() override {
    print("Exact sum over the scalar loop, one thread", "scalar_loop", "exact/one_thread");
    print("Two threads over one", "exact/one_thread", "exact/two_threads");
    print("Time for ten times the points", "fast/1e-3/ten_times", "fast/1e-3");
    print("Time for ten times the jet's tracers", "step/jet/ten_times", "step/jet");
  }

 private:
  void print(const char* what, const std::string& slow, const std::string& quick) {
    if (!times_.contains(slow) || !times_.contains(quick)) return;
    GetOutputStream() << what << ": " << std::fixed << std::setprecision(2)
                      << times_[slow] / times_[quick] << "x\n";
  }

  std::map<std::string, double> times_;
};

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  vortica::register_benchmarks();
  RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
}
