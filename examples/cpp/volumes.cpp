// Writes two seconds of a fire to the folder "volumes", for Blender or Houdini.

#include <iostream>
#include <vortica/io/openvdb.hpp>
#include <vortica/vortica.hpp>

int main() {
  vortica::Simulation sim{vortica::load_scene("engine-fire")};
  vortica::VdbSequence volumes("volumes", {.voxel_size = 0.04});
  for (int frame = 0; frame < 60; ++frame) {
    sim.advance(1.0 / 30);
    volumes.write(sim);
  }
  std::cout << volumes.frame_count() << " frames in " << volumes.folder() << '\n';
}
