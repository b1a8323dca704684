#include "grid_painter.hpp"

#include "black_body.hpp"
#include "daylight.hpp"
#include "vortica/core/stopwatch.hpp"

namespace vortica::render {
namespace {

std::span<const float> numbers_in(const std::vector<Vector3f>& triples) {
  return {triples.front().data(), 3 * triples.size()};
}

/// The box that holds the cells whose low corners these hold; a point if there are none.
Bounds<float> around_cells(const std::vector<Bounds<float>>& corners) {
  Bounds<float> all;
  for (const Bounds<float>& some : corners) all.extend(some);
  return all.isEmpty() ? Bounds<float>(Vector3f::Zero())
                       : Bounds<float>(all.min(), all.max() + Vector3f::Ones());
}

/// As shaders/grid.glsl lists them.
std::array<Vector3f, 16> glow_colours() {
  std::array<Vector3f, 16> colours;
  for (int kelvin = 800; Vector3f & colour : colours) {
    colour = black_body_colour(kelvin).cwiseMax(0).cast<float>();
    kelvin += 200;
  }
  return colours;
}

}  // namespace

template <Real T>
void GridPainter::prepare(const GridScene& scene, const GridSnapshot<T>& snapshot,
                          const StudioOptions& options, const Colouring& colouring) {
  validate(snapshot);
  validate(options.lighting);
  if (!colouring.values.empty() && colouring.values.size() != snapshot.density.size()) {
    throw SettingError("colour", "has " + std::to_string(colouring.values.size()) +
                                     " values, for " + std::to_string(snapshot.density.size()) +
                                     " cells");
  }
  options_ = options;
  scale_ = colouring.values.empty() ? std::nullopt : std::optional(colouring.scale);
  smoke_colour_ = scene.smoke_colour;
  air_temperature_ = scene.air_temperature;
  flat_ = snapshot.is_flat();
  scene.for_each_side([&](int axis, int end, Boundary boundary, const GridSide&) {
    walls_.at(end)[flat_ ? 2 * axis : axis] = options.ground && is_wall(boundary) ? 1 : 0;
  });

  Stopwatch watch;
  pack(snapshot, colouring);
  report_.packing_time = watch.lap();
  if (!flat_) light();
  report_.light_time = watch.lap();
  field_texture_.upload(cells_, numbers_in(fields_));
  solid_texture_.upload(cells_, solid_);
  if (!flat_) daylight_texture_.upload(cells_, numbers_in(daylight_));
  report_.upload_time = watch.lap();
}

template void GridPainter::prepare(const GridScene&, const GridSnapshot<float>&,
                                   const StudioOptions&, const Colouring&);
template void GridPainter::prepare(const GridScene&, const GridSnapshot<double>&,
                                   const StudioOptions&, const Colouring&);

template <Real T>
void GridPainter::pack(const GridSnapshot<T>& snapshot, const Colouring& colouring) {
  GLint most = 0;
  gl_.GetIntegerv(GL_MAX_3D_TEXTURE_SIZE, &most);
  const int skip = (snapshot.cells.maxCoeff() + most - 1) / most;
  cells_ = (snapshot.cells + skip - 1) / skip;
  cell_size_ = skip * snapshot.cell_size;
  fields_.resize(cells_.cast<std::size_t>().prod());
  solid_.resize(fields_.size());

  const auto shown = static_cast<float>(options_.smoke);
  const double per_unit = 1 / (colouring.scale.high - colouring.scale.low);
  std::vector<Bounds<float>> smoky(cells_.z());  // In each layer.
  std::vector<Bounds<float>> filled(cells_.z());
  threads_.for_each(smoky.size(), [&](std::size_t z) {
    for (int y = 0; y < cells_.y(); ++y) {
      for (int x = 0; x < cells_.x(); ++x) {
        const std::size_t from = skip * ((z * snapshot.cells.y() + y) * snapshot.cells.x() + x);
        const std::size_t to = (z * cells_.y() + y) * cells_.x() + x;
        const double share = scale_ ? (colouring.values[from] - colouring.scale.low) * per_unit : 0;
        fields_[to] = {shown * static_cast<float>(snapshot.density[from]),
                       shown * static_cast<float>(air_temperature_ + snapshot.temperature[from]),
                       static_cast<float>(share > 0 ? std::min(share, 1.0) : 0)};
        solid_[to] = snapshot.solid[from];
        const Vector3f corner = Vector3<std::size_t>(x, y, z).cast<float>();
        if (fields_[to].x() > 1e-3F || fields_[to].y() > 650) smoky[z].extend(corner);
        if (solid_[to] > 0) filled[z].extend(corner);
      }
    }
  });
  solid_box_ = around_cells(filled);
  smoke_box_ = around_cells(smoky);
  smoke_box_ = {(smoke_box_.min().array() - 0.5F).max(0).matrix(),
                (smoke_box_.max().array() + 0.5F).min(cells_.cast<float>()).matrix()};
}

/// Light that smoke scatters mostly goes on forwards, so smoke shades less than it hides.
void GridPainter::light() {
  const std::array<Vector3d, 5> ways{options_.lighting.to_sun, Vector3d(0.9, 0.2, 1),
                                     Vector3d(-0.2, 0.9, 1), Vector3d(-0.9, -0.2, 1),
                                     Vector3d(0.2, -0.9, 1)};
  threads_.for_each(ways.size(), [&](std::size_t i) {
    const auto shading = static_cast<float>((i == 0 ? 0.7 : 0.4) * cell_size_);
    const auto depth = [&](std::ptrdiff_t at) {
      return std::min(shading * fields_[at].x() + 100 * solid_[at], 100.0F);
    };
    shine(cells_, ways[i], depth, shares_[i]);
  });
  daylight_.resize(fields_.size());
  for (std::size_t i = 0; i < daylight_.size(); ++i)
    daylight_[i] = {shares_[0][i],
                    (shares_[1][i] + shares_[2][i] + shares_[3][i] + shares_[4][i]) / 4, 0};
}

std::vector<Vector3d> GridPainter::outline() const {
  const Vector3d size = cell_size_ * Vector3d(cells_.x(), flat_ ? 0 : cells_.y(), cells_.z());
  // The camera leaves more room round smoke than a box needs.
  const Bounds<double> box(0.045 * size, 0.955 * size);
  std::vector<Vector3d> corners(8);
  for (int i = 0; i < 8; ++i) corners[i] = box.corner(static_cast<Bounds<double>::CornerType>(i));
  return corners;
}

void GridPainter::draw(const View& view) const {
  static const std::array glow = glow_colours();
  Eigen::Matrix4d turn = view.world_to_eye;
  turn.topRightCorner<3, 1>().setZero();
  Uniforms uniforms = (flat_ ? sheet_ : volume_).use();
  uniforms.texture("fields", GL_TEXTURE_3D, field_texture_, linear_)
      .texture("solid", GL_TEXTURE_3D, solid_texture_, linear_)
      .texture("daylight", GL_TEXTURE_3D, daylight_texture_, linear_)
      .set("from_clip", Eigen::Matrix4d((view.projection * turn).inverse()))
      .set("eye", Vector3d(view.eye() / cell_size_))
      .set("cells", Vector3d(cells_.cast<double>()))
      .set("cell", cell_size_)
      .set("low_walls", Vector3d(walls_[0].cast<double>()))
      .set("high_walls", Vector3d(walls_[1].cast<double>()))
      .set("smoke_colour", smoke_colour_)
      .set("backdrop", smoke_colour_.mean() < 0.25 ? 3.0 : 1.0)
      .set("fire", options_.lighting.fire)
      .set("black_body", glow)
      .set("coloured", scale_.has_value())
      .set("stops", scale_.value_or(ColourScale()).stops())
      .set("to_sun", Vector3d(options_.lighting.to_sun.stableNormalized()))
      .set("sun", options_.lighting.sun)
      .set("sky", options_.lighting.sky)
      .set("rays", options_.quality.resolution < 1 ? 1 : 4)
      .set("stride", std::max(0.7 / options_.quality.resolution, 1.2))
      .set("smoke_box", std::array{smoke_box_.min(), smoke_box_.max()})
      .set("solid_box", std::array{solid_box_.min(), solid_box_.max()});
  fill_viewport(gl_);
}

}  // namespace vortica::render
