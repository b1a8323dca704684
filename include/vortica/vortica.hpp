#pragma once

#include "vortica/grid/memory_need.hpp"
#include "vortica/grid/simulation.hpp"
#include "vortica/io/checkpoint.hpp"
#include "vortica/io/mesh_file.hpp"
#include "vortica/io/paraview.hpp"
#include "vortica/io/scene_file.hpp"
#include "vortica/vortex/diagnostics.hpp"
#include "vortica/vortex/field.hpp"
#include "vortica/vortex/simulation.hpp"
