#include "solid_painter.hpp"

#include <numbers>

#include "ground.hpp"
#include "shaders.hpp"
#include "vortica/core/fingerprint.hpp"

namespace vortica::render {
namespace {

constexpr int sun_pixels = 2048;

/// A triangle as body_vertex.glsl reads it.
struct Facet {
  /// Their fourth numbers say whether it is round, has edges at the first corner, and is a cutaway.
  std::array<Eigen::Vector4f, 3> corners;
  Eigen::Vector4f colour;
  /// It is cut away if this lies between the eye and the subject. Of a round one, the centre.
  Eigen::Vector4f plane;
};

class Tessellation {
 public:
  /// Planes reach `reach` (m) from the origin.
  Tessellation(Vector3d origin, double reach) : origin_(std::move(origin)), reach_(reach) {}

  void add(const Solid& solid) {
    const Eigen::Matrix3d axes = solid.axes();
    const Vector3d centre = solid.position - origin_;
    if (solid.shape == SolidShape::plane) {
      const Vector3d foot = centre.dot(axes.col(2)) * axes.col(2);
      add_face(solid, foot, reach_ * axes.col(0), reach_ * axes.col(1),
               plane_of(foot, axes.col(2)));
    } else if (solid.shape == SolidShape::box) {
      add_box(solid, centre, axes);
    } else if (solid.shape == SolidShape::sphere) {
      add_sphere(solid, centre);
    } else {
      for (const Triangle& triangle : solid.triangles) {
        std::array<Vector3d, 3> at;
        std::ranges::transform(triangle, at.begin(), [&](int vertex) -> Vector3d {
          return centre + axes * solid.vertices.at(static_cast<std::size_t>(vertex));
        });
        add_facet(solid, at, plane_of(at[0], (at[1] - at[0]).cross(at[2] - at[0]).normalized()));
      }
    }
  }

  [[nodiscard]] std::span<const Facet> facets() const { return facets_; }

 private:
  static Eigen::Vector4d plane_of(const Vector3d& point, const Vector3d& normal) {
    return {normal.x(), normal.y(), normal.z(), -normal.dot(point)};
  }

  void add_facet(const Solid& solid, const std::array<Vector3d, 3>& at,
                 const Eigen::Vector4d& plane) {
    const std::array flags{solid.shape == SolidShape::sphere, solid.shape == SolidShape::box,
                           solid.cutaway || solid.shape == SolidShape::plane};
    Facet facet{{}, solid.colour.cast<float>().homogeneous(), plane.cast<float>()};
    for (std::size_t i = 0; i < 3; ++i)
      facet.corners[i] << at[i].cast<float>(), flags[i] ? 1.0F : 0.0F;
    facets_.push_back(facet);
  }

  void add_face(const Solid& solid, const Vector3d& middle, const Vector3d& u, const Vector3d& v,
                const Eigen::Vector4d& plane) {
    add_facet(solid, {middle - u - v, middle + u - v, middle - u + v}, plane);
    add_facet(solid, {middle + u + v, middle - u + v, middle + u - v}, plane);
  }

  void add_box(const Solid& solid, const Vector3d& centre, const Eigen::Matrix3d& axes) {
    Eigen::Index thinnest = 0;
    solid.size.minCoeff(&thinnest);
    const Eigen::Matrix3d half = axes * (solid.size / 2).asDiagonal();
    for (int face = 0; face < 6; ++face) {
      add_face(solid, centre + (face < 3 ? 1 : -1) * half.col(face % 3), half.col((face + 1) % 3),
               half.col((face + 2) % 3), plane_of(centre, axes.col(thinnest)));
    }
  }

  void add_sphere(const Solid& solid, const Vector3d& centre) {
    constexpr int bands = 24;
    const auto at = [&](int band, int slice) -> Vector3d {
      const double down = std::numbers::pi * band / bands;
      const double around = std::numbers::pi * slice / bands;
      return centre + solid.radius * Vector3d(std::sin(down) * std::cos(around),
                                              std::sin(down) * std::sin(around), std::cos(down));
    };
    for (int band = 0; band < bands; ++band) {
      for (int slice = 0; slice < 2 * bands; ++slice) {
        add_facet(solid, {at(band, slice), at(band + 1, slice), at(band + 1, slice + 1)},
                  centre.homogeneous());
        add_facet(solid, {at(band, slice), at(band + 1, slice + 1), at(band, slice + 1)},
                  centre.homogeneous());
      }
    }
  }

  Vector3d origin_;
  double reach_;
  std::vector<Facet> facets_;
};

Eigen::Matrix4d shifted_by(const Vector3d& shift) {
  return Eigen::Affine3d(Eigen::Translation3d(shift)).matrix();
}

}  // namespace

SolidPainter::SolidPainter(const Gl& gl)
    : gl_(gl),
      program_(gl, {shaders::body_vertex}, {shaders::light, shaders::body, shaders::body_fragment}),
      sun_program_(gl, {shaders::body_vertex}, {shaders::depth_fragment}) {}

void SolidPainter::prepare(const Scene& scene, std::span<const Vector3d> outline,
                           const Vector3d& to_sun) {
  Bounds<double> seen;
  for (const Vector3d& point : outline) seen.extend(point);
  if (seen.isEmpty()) seen = {-Vector3d::Ones(), Vector3d::Ones()};
  Bounds<double> bodies;
  Bounds<double> cutaways;
  for (const Solid& solid : scene.solids) {
    bodies.extend(bounds_of(solid));
    if (solid.cutaway) cutaways.extend(bounds_of(solid));
  }
  subject_ = cutaways.isEmpty() ? seen.center() : cutaways.center();
  if (bodies.isEmpty()) bodies = seen;
  // Planes grow with the picture, by doubling.
  const double reach =
      std::exp2(std::ceil(std::log2(seen.merged(bodies).diagonal().norm() + 1e-9)));
  const std::uint64_t wanted = fingerprint(scene.solids) ^ fingerprint(to_sun) ^ fingerprint(reach);
  if (std::exchange(fingerprint_, wanted) == wanted) return;

  origin_ = bodies.center();
  Tessellation all(origin_, 2 * reach);
  for (const Solid& solid : scene.solids) {
    if (solid.on && !is_level_floor(solid)) all.add(solid);
  }
  facets_.upload(all.facets());
  facet_count_ = static_cast<GLsizei>(all.facets().size());

  const double radius = 0.51 * bodies.diagonal().norm() + 1e-9;
  to_sun_view_.topLeftCorner<3, 3>() = facing(-to_sun).transpose() / radius;
  sun_texel_ = 2 * radius / sun_pixels;
  sun_view_.bind_with_depths({sun_pixels, sun_pixels});
  sun_program_.use()
      .texture("facets", GL_TEXTURE_BUFFER, facets_)
      .set("to_clip", to_sun_view_)
      .set("for_sun", true);
  draw_facets();
}

void SolidPainter::bind_shadow(GLuint program, const Vector3d& eye) const {
  Uniforms(gl_, program, 2)
      .set("has_bodies", !empty())
      .texture("sun_depths", GL_TEXTURE_2D, sun_view_.depths(), nearest_)
      .set("to_sun_view", Eigen::Matrix4d(to_sun_view_ * shifted_by(eye - origin_)))
      .set("sun_texel", sun_texel_)
      .texture("facets", GL_TEXTURE_BUFFER, facets_);
}

void SolidPainter::draw(const View& view, SmokeRenderer& smoke) const {
  const Vector3d eye = view.eye();
  program_.use()
      .set("to_clip", Eigen::Matrix4d(view.projection * view.world_to_eye * shifted_by(origin_)))
      .set("eye", Vector3d(eye - origin_))
      .set("subject", Vector3d(subject_ - origin_))
      .set("eye_height", eye.z() - view.floor.value_or(eye.z()));
  smoke.bind_light(program_, 0, eye);
  bind_shadow(program_, eye);
  draw_facets();
}

void SolidPainter::draw_facets() const {
  constexpr float farthest = 1;
  gl_.Enable(GL_DEPTH_TEST);
  gl_.ClearBufferfv(GL_DEPTH, 0, &farthest);
  gl_.DrawArrays(GL_TRIANGLES, 0, 3 * facet_count_);
  gl_.Disable(GL_DEPTH_TEST);
}

}  // namespace vortica::render
