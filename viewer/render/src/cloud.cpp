#include "cloud.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "bulk.hpp"

namespace vortica::render {
namespace {

constexpr std::size_t piece_size = 16384;
constexpr double sample_size = 2048;

/// NaN gives 0.
std::uint8_t to_byte(float share) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is not negative, and lround is slow.
  return static_cast<std::uint8_t>(std::min(std::max(0.0F, share), 1.0F) * 255 + 0.5F);
}

double ease(double share) {
  const double held = std::clamp(share, 0.0, 1.0);
  return held * held * (3 - 2 * held);
}

/// What the tracers of one emitter and one step have in common.
Disc cohort_of(std::uint8_t kind, double age, double lifetime, float soot,
               const Material& material) {
  double maturity = age / (age + material.ageing_time);
  double strength = ease((1 - age / lifetime) / material.fading);
  if (material.burns()) {
    maturity = age / std::min(material.ageing_time, lifetime);
    strength = ease(3 * (1 - maturity));
    maturity *= material.cooling;
  } else {
    strength *= soot > 0 && material.soot > 0 ? soot / material.soot : 1 - 0.98 * maturity;
    if (material.onset > 0 && std::isfinite(lifetime))
      strength *= ease(1.2 * age / material.onset - 0.55);
  }
  return {
      {}, kind, to_byte(static_cast<float>(maturity)), to_byte(static_cast<float>(strength)), 0};
}

/// Multiples of the golden ratio spread any run of ids evenly, so those up to a bound are an even
/// share of it.
std::uint32_t rank_of(std::uint64_t id) {
  return static_cast<std::uint32_t>((id * 0x9e3779b97f4a7c15) >> 32U);
}

std::uint32_t highest_rank(double weight) {
  return static_cast<std::uint32_t>(std::numeric_limits<std::uint32_t>::max() / weight);
}

template <Real T>
Vector3<T> middle_of(const std::vector<Vector3<T>>& points) {
  std::vector<Vector3<T>> some;
  for (std::size_t i = 0; i < points.size(); i += points.size() / 128 + 1) {
    if (any_value.holds(points[i])) some.push_back(points[i]);
  }
  return some.empty() ? Vector3<T>::Zero().eval() : bulk_of<T>(some).center().eval();
}

}  // namespace

template <Real T>
void Cloud::pack(const Tracers<T>& tracers, double time, std::span<const Material> materials,
                 const Colouring& colouring, std::size_t limit, const Threads& threads) {
  const auto count = static_cast<double>(tracers.size());
  const Vector3<T> origin = middle_of(tracers.position);
  origin_ = origin.template cast<double>();
  disc_weight_ = std::max(1.0, count / static_cast<double>(limit));
  sample_weight_ = std::max(disc_weight_, count / sample_size);
  count_ = 0;
  sample_.clear();
  if (discs_.size() < tracers.size()) discs_.resize(tracers.size());
  pieces_.resize((tracers.size() + piece_size - 1) / piece_size);

  threads.for_pieces(tracers.size(), piece_size, [&](std::size_t begin, std::size_t end) {
    // Copies, since a store of a byte could change anything that is reached through a pointer.
    const auto from = view_of<Tracers<T, ChannelView>>(tracers);
    const Vector3<T> zero = origin;  // NOLINT(performance-unnecessary-copy-initialization)
    const std::span<const float> values = colouring.values;
    const auto low = static_cast<float>(colouring.scale.low);
    const auto per_value = static_cast<float>(1 / (colouring.scale.high - colouring.scale.low));
    const std::uint32_t last_drawn = highest_rank(disc_weight_);
    const std::uint32_t last_sampled = highest_rank(sample_weight_);
    Piece& piece = pieces_[begin / piece_size];
    piece.sample.clear();
    Disc* const first = &discs_[begin];
    Disc* next = first;

    for (std::size_t i = begin; i < end;) {
      const std::uint8_t kind = from.kind[i];
      const double birth = from.birth[i];
      const double expiry = from.expiry[i];
      const float soot = from.soot[i];
      Disc disc = cohort_of(kind, time - birth, expiry - birth, soot, materials[kind]);
      do {
        const std::uint32_t rank = rank_of(from.id[i]);
        disc.position = (from.position[i] - zero).template cast<float>();
        if (!values.empty()) disc.value = to_byte((values[i] - low) * per_value);
        *next = disc;
        if (rank <= last_sampled && any_value.holds(next->position)) piece.sample.push_back(*next);
        next += rank <= last_drawn ? 1 : 0;
        ++i;
      } while (i < end && from.birth[i] == birth && from.expiry[i] == expiry &&
               from.kind[i] == kind && from.soot[i] == soot);
    }
    piece.count = static_cast<std::size_t>(next - first);
  });

  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    if (count_ != i * piece_size)
      std::copy_n(&discs_[i * piece_size], pieces_[i].count, &discs_[count_]);
    count_ += pieces_[i].count;
    sample_.insert(sample_.end(), pieces_[i].sample.begin(), pieces_[i].sample.end());
  }
}

template void Cloud::pack(const Tracers<float>&, double, std::span<const Material>,
                          const Colouring&, std::size_t, const Threads&);
template void Cloud::pack(const Tracers<double>&, double, std::span<const Material>,
                          const Colouring&, std::size_t, const Threads&);

}  // namespace vortica::render
