#include "vortica/vortex/cpu/summation.hpp"

template class vortica::cpu::Summation<float>;
template class vortica::cpu::Summation<double>;
