#pragma once

#include <cstdio>
#include <filesystem>
#include <ostream>
#include <string>

#include "vortica/render/headless.hpp"

namespace vortica::viewer {

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// Encodes frames with the `ffmpeg` on the path, which is given no text of the user's.
class Video {
 public:
  /// H.264 in MP4 unless `gif`. Throws a `RunError` if there is no ffmpeg.
  Video(bool gif, int width, int height, double frames_per_second);
  Video(const Video&) = delete;
  Video& operator=(const Video&) = delete;
  ~Video();

  void add(const render::Image& frame);
  void finish(std::ostream& file);

 private:
  /// Whether ffmpeg ended well.
  bool close();

  std::filesystem::path scratch_;  ///< An MP4 cannot be written to a pipe.
  std::FILE* pipe_ = nullptr;
  int process_ = 0;
};

}  // namespace vortica::viewer
