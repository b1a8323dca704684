#include "vortica/io/checkpoint.hpp"

#include <fmt/format.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "io/records.hpp"
#include "io/solver.hpp"
#include "vortica/io/files.hpp"

namespace vortica {
namespace {

using io::RecordReader;
using io::RecordWriter;

constexpr std::size_t header_size = checkpoint_signature.size() + sizeof checkpoint_format_version;
constexpr std::size_t most_checkpoint_mebibytes = 1U << 20U;

template <Real T>
constexpr std::string_view precision_name = std::same_as<T, float> ? "float" : "double";

/// What version 1 lacks of a vortex run. A grid's records are the same in both.
constexpr std::array<std::string_view, 9> new_in_version_2{
    "buoyancy", "fire_emissions", "fires", "focus", "next", "panels", "previous", "solids", "soot"};

/// The records that are written and read alike.
template <class AnyState, class Visit>
void for_each_record(AnyState& state, const Visit& visit) {
  visit("scene", state.ledger.scene);
  visit("run", state.ledger.run);
  visit("next_emitter_id", state.ledger.next_emitter_id);
  visit("next_segment_id", state.ledger.next_segment_id);
  visit("next_tracer_id", state.ledger.next_tracer_id);
  visit("step_count", state.ledger.step_count);
  visit("carried_steps", state.ledger.carried_steps);
  visit("focus", state.ledger.focus);
  visit("history", state.history);
  LiveSegments::for_each_channel(state.segments, visit.under("segments"));
  decltype(state.tracers)::for_each_channel(state.tracers, visit.under("tracers"));
}

template <class AnyEmission, class Visit>
void for_each_count(AnyEmission& emission, const Visit& visit) {
  visit("throttle", emission.throttle);
  if constexpr (requires { emission.age; }) {
    visit("age", emission.age);
    for_each_count(emission.puffs, visit.under("puffs"));
    for_each_count(emission.smoke, visit.under("smoke"));
    for_each_count(emission.flame, visit.under("flame"));
  } else {
    visit("owed", emission.owed);
    visit("released", emission.released);
  }
}

template <class Emissions>
void write_emissions(const RecordWriter& records, std::string_view key, const Emissions& all) {
  records(key, std::uint64_t{all.size()});
  for (std::size_t i = 0; const auto& [id, emission] : all) {
    const RecordWriter entry = records.under(indexed(key, i++));
    entry("id", id);
    entry("settings", emission.settings);
    for_each_count(emission, entry);
  }
}

template <class Emitter>
void read_emissions(const RecordReader& records, std::string_view key, Ledger& ledger) {
  const auto count = records.get<std::uint64_t>(key);
  for (std::size_t i = 0; i < count; ++i) {
    const RecordReader entry = records.under(indexed(key, i));
    const auto emitter = entry.get<Emitter>("settings");
    validate(emitter, ledger.scene, indexed(key, i) + ".settings.");
    for_each_count(ledger.enrol(entry.get<EmitterId>("id"), emitter), entry);
  }
}

template <Real T>
void write_state(const RecordWriter& records, const State<T>& state) {
  records("solver", io::Solver::vortex);
  records("precision", std::string(precision_name<T>));
  write_emissions(records, "ring_emissions", state.ledger.ring_emissions);
  write_emissions(records, "tracer_emissions", state.ledger.tracer_emissions);
  write_emissions(records, "fire_emissions", state.ledger.fire_emissions);
  for_each_record(state, records);
}

template <Real T>
Checkpoint read_state(const io::Records& all, std::uint32_t version) {
  const RecordReader records(
      all, std::span(new_in_version_2).first(version < 2 ? new_in_version_2.size() : 0));
  State<T> state;
  for_each_record(state, records);
  if (version < 2) {
    state.segments.buoyancy.resize(state.segments.size());
    state.segments.previous = state.segments.next = state.segments.id;
    state.tracers.soot.resize(state.tracers.size());
  }
  validate(state);
  read_emissions<RingEmitter>(records, "ring_emissions", state.ledger);
  read_emissions<TracerEmitter>(records, "tracer_emissions", state.ledger);
  read_emissions<Fire>(records, "fire_emissions", state.ledger);
  return {std::move(state), records.get<Schedule>("schedule")};
}

template <Real T>
void write_state(const RecordWriter& records, const GridState<T>& state) {
  records("solver", io::Solver::grid);
  records("precision", std::string(precision_name<T>));
  GridState<T>::for_each_setting(state, records);
}

template <Real T>
Checkpoint read_grid_state(const RecordReader& records) {
  GridState<T> state;
  GridState<T>::for_each_setting(state, records);
  validate(state);
  return {std::move(state), records.get<Schedule>("schedule")};
}

std::uint32_t version_of(std::string_view bytes) {
  return io::from_bytes<std::uint32_t>(bytes.substr(checkpoint_signature.size()));
}

/// What lies between the header and the checksum, if both are right.
std::string_view checked_body(std::string_view bytes) {
  if (!checkpoint_signature.starts_with(bytes.substr(0, checkpoint_signature.size()))) {
    throw InputError("it is not a Vortica checkpoint, or its start is damaged");
  }
  if (bytes.size() < header_size + sizeof(XXH64_hash_t)) {
    throw InputError("the checkpoint is cut short");
  }
  const std::string_view checked = bytes.substr(0, bytes.size() - sizeof(XXH64_hash_t));
  if (XXH3_64bits(checked.data(), checked.size()) !=
      io::from_bytes<XXH64_hash_t>(bytes.substr(checked.size()))) {
    throw InputError("the checkpoint is cut short or damaged: its checksum does not match");
  }
  const std::uint32_t version = version_of(bytes);
  if (version < 1 || version > checkpoint_format_version) {
    throw InputError(fmt::format("the checkpoint is of version {}; this release reads 1 to {}",
                                 version, checkpoint_format_version));
  }
  return checked.substr(header_size);
}

}  // namespace

void write_checkpoint(std::ostream& stream, const Checkpoint& checkpoint) {
  XXH3_state_t hash{};
  XXH3_64bits_reset(&hash);
  const RecordWriter::Sink sink = [&](std::string_view bytes) {
    XXH3_64bits_update(&hash, bytes.data(), bytes.size());
    stream << bytes;
  };
  sink(checkpoint_signature);
  sink(io::bytes_of(&checkpoint_format_version));
  const RecordWriter records(sink);
  records("schedule", checkpoint.schedule);
  std::visit([&](const auto& state) { write_state(records, state); }, checkpoint.state);
  const XXH64_hash_t checksum = XXH3_64bits_digest(&hash);
  stream << io::bytes_of(&checksum);
}

void write_checkpoint(const std::filesystem::path& path, const Checkpoint& checkpoint) {
  write_whole(
      path, [&](std::ostream& file) { write_checkpoint(file, checkpoint); }, Outlasts::power_cut);
}

Checkpoint parse_checkpoint(std::string_view bytes, const std::string& source) {
  try {
    const io::Records all = io::split_records(checked_body(bytes));
    const RecordReader records(all);
    const auto solver = records.get<io::Solver>("solver");
    const bool single = records.get<std::string>("precision") == precision_name<float>;
    if (solver == io::Solver::grid)
      return single ? read_grid_state<float>(records) : read_grid_state<double>(records);
    return (single ? read_state<float> : read_state<double>)(all, version_of(bytes));
  } catch (const InputError& error) {
    throw InputError(source + ": " + error.what());
  }
}

Checkpoint read_checkpoint(const std::filesystem::path& path) {
  return parse_checkpoint(read_whole(path, most_checkpoint_mebibytes, checkpoint_signature),
                          path.string());
}

}  // namespace vortica
