#pragma once

#include "vortica/io/checkpoint.hpp"
#include "vortica/io/paraview.hpp"
#include "vortica/io/scene_file.hpp"
#include "vortica/vortex/diagnostics.hpp"
#include "vortica/vortex/field.hpp"
#include "vortica/vortex/simulation.hpp"
