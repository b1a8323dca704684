#pragma once

#include "vortica/io/paraview.hpp"
#include "vortica/io/scene_file.hpp"
#include "vortica/vortex/diagnostics.hpp"
#include "vortica/vortex/field.hpp"
#include "vortica/vortex/simulation.hpp"
