// Compiled once, here, rather than in every file of a host.

#include "vortica/vortex/simulation.hpp"

template class vortica::Simulation<float>;
template class vortica::Simulation<double>;
