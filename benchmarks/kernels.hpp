#pragma once

namespace vortica {

void register_benchmarks();

}  // namespace vortica
