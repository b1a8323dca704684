#pragma once

#include "scenery.hpp"

namespace vortica::drill {

/// Copies of one model at one level in one space, which take one draw call for each pass.
struct Batch {
  std::array<IndexRun, pass_count> runs;
  Space space = 0;
  float distance = 0;  ///< Of the nearest copy.
  std::size_t first = 0;
  std::size_t count = 0;
};

class Batcher {
 public:
  using Rows = decltype(Instance::pose);

  void add(const Instance& instance, std::size_t level, float distance) {
    chosen_.push_back({{instance.space, instance.model, level}, distance, &instance});
  }

  /// Makes batches of all that was added, and starts afresh. Near things come first, within a batch
  /// too, so that few pixels are shaded twice.
  void sort(const Scenery& scenery) {
    std::ranges::sort(chosen_);
    batches.clear();
    poses.clear();
    for (std::size_t i = 0; i < chosen_.size(); ++i) {
      const auto& [key, distance, instance] = chosen_[i];
      const auto& [space, model, level] = key;
      if (i == 0 || key != chosen_[i - 1].key)
        batches.push_back({scenery.models[model].runs.at(level), space, distance, i});
      ++batches.back().count;
      poses.push_back(instance->pose);
    }
    std::ranges::sort(batches, {},
                      [](const Batch& batch) { return std::pair(batch.distance, batch.first); });
    chosen_.clear();
  }

  std::vector<Batch> batches;
  std::vector<Rows> poses;

 private:
  struct Choice {
    std::array<std::size_t, 3> key;
    float distance;
    const Instance* instance;

    auto operator<=>(const Choice&) const = default;
  };

  std::vector<Choice> chosen_;
};

}  // namespace vortica::drill
