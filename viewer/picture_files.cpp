#include "picture_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>
#include <iterator>
#include <sstream>
#include <system_error>
#include <utility>

#include "vortica/io/files.hpp"

#ifndef _WIN32
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;  // NOLINT(readability-redundant-declaration): not every unistd.h has it.
#endif

namespace vortica::viewer {

std::string extension_of(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) letter = std::tolower(letter, std::locale::classic());
  return extension;
}

#ifdef _WIN32

Video::Video(bool, int, int, double) { throw RunError("videos cannot be written on Windows"); }
Video::~Video() = default;
void Video::add(const render::Image&) {}
void Video::finish(std::ostream&) {}

#else

namespace {

std::vector<std::string> ffmpeg_command(bool gif, int width, int height, double rate) {
  // A palette for each frame of a GIF, since one for all would hold them all in memory.
  const char* encoding = gif ? "-vf "
                               "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse="
                               "new=1:dither=bayer:bayer_scale=4 -f gif"
                             : "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 "
                               "-pix_fmt yuv420p -colorspace bt709 "
                               "-c:v libx264 -crf 18 -movflags +faststart -f mp4";
  std::istringstream words(
      fmt::format("ffmpeg -v error -y -f rawvideo -pix_fmt rgb24 -s {}x{} -framerate {} -i - {}",
                  width, height, rate, encoding));
  return {std::istream_iterator<std::string>(words), {}};
}

/// Starts a program that reads from `input`, and returns an error number. It has a process group of
/// its own, so that Ctrl-C reaches this program alone.
int spawn(std::vector<std::string> command, int input, pid_t& process) {
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions{};
  posix_spawnattr_t attributes{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error =
      posix_spawnp(&process, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

[[noreturn]] void fail_to_encode() { throw RunError("ffmpeg failed; its own message is above"); }

}  // namespace

Video::Video(bool gif, int width, int height, double frames_per_second) {
  std::string name = std::filesystem::temp_directory_path() / "vortica-video-XXXXXX";
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0 || ::close(mkstemp(name.data())) != 0) fail_to_write(name);
  scratch_ = name;
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  std::signal(SIGPIPE, SIG_IGN);  // NOLINT(cert-err33-c): a write then reports ffmpeg's end.

  std::vector<std::string> command = ffmpeg_command(gif, width, height, frames_per_second);
  command.push_back("file:" + name);
  const int error = spawn(command, ends[0], process_);
  ::close(ends[0]);
  if (error != 0) {
    ::close(ends[1]);
    std::filesystem::remove(scratch_);
    throw RunError("a video needs ffmpeg on the path, and it could not be started: " +
                   std::generic_category().message(error));
  }
  pipe_ = fdopen(ends[1], "w");
}

Video::~Video() {
  if (pipe_ != nullptr) {
    kill(process_, SIGKILL);
    close();
  }
  std::error_code ignored;
  std::filesystem::remove(scratch_, ignored);
}

void Video::add(const render::Image& frame) {
  if (std::fwrite(frame.pixels.data(), frame.pixels.size(), 1, pipe_) != 1) fail_to_encode();
}

void Video::finish(std::ostream& file) {
  if (!close()) fail_to_encode();
  file << std::ifstream(scratch_, std::ios::binary).rdbuf();
}

bool Video::close() {
  const bool sent = std::fclose(std::exchange(pipe_, nullptr)) == 0;
  int status = -1;
  waitpid(process_, &status, 0);
  return sent && status == 0;
}

#endif

}  // namespace vortica::viewer
