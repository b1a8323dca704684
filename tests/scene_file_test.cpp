#include "support/catch.hpp"
#include "vortica/vortica.hpp"

namespace vortica::test {
namespace {

std::string refusal(const std::string& toml, const std::vector<std::string>& changes = {}) {
  return message_of<InputError>([&] { parse_scene(toml, "my.toml", changes); });
}

TEST_CASE("Every setting is read") {
  const Scene scene = parse_scene(R"(
    version = 1
    description = "all"
    dt = 0.01
    duration = 2
    seed = 9007199254740993
    wind = [1, 2.5, -3]
    model = "paper"
    R = 0.02
    alpha = 0.7
    stretch_limit = 3
    integrator = "rk3"
    viscosity = 0.001
    diffusion = "pse"
    pse_width = 0.4
    tolerance = 0
    max_segments = 1e3
    max_tracers = 2_000
    kinds = [{ name = "soot", core_scale = 2 }]
    [[rings]]
    position = [1, 0, 0]
    direction = [0, 1, 0]
    radius = 2
    segments = 12.0
    circulation = -3
    core_radius = 0.3
    tilt = 0.1
    rate = 4
    initial = 5
    lifetime = 6
    [[tracers]]
    shape = "mesh"
    kind = "soot"
    roll = 0.5
    vertices = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]
    triangles = [[0, 1, 2]]
  )");
  CHECK(std::tie(scene.description, scene.dt, scene.duration, scene.seed) ==
        std::tuple("all", 0.01, 2.0, 9007199254740993U));
  CHECK(scene.wind == Vector3d(1, 2.5, -3));
  CHECK(std::tie(scene.model, scene.R, scene.alpha, scene.stretch_limit, scene.integrator) ==
        std::tuple(Model::paper, 0.02, 0.7, 3.0, Integrator::rk3));
  CHECK(std::tie(scene.viscosity, scene.diffusion, scene.pse_width, scene.tolerance,
                 scene.max_segments,
                 scene.max_tracers) == std::tuple(0.001, Diffusion::pse, 0.4, 0.0, 1000, 2000));
  CHECK(scene.kinds.at(0).core_scale == 2);
  const RingEmitter& ring = scene.rings.at(0);
  CHECK(ring.position + 2 * ring.direction == Vector3d(1, 2, 0));
  CHECK(std::tie(ring.radius, ring.segments, ring.circulation, ring.core_radius, ring.tilt,
                 ring.rate, ring.initial,
                 ring.lifetime) == std::tuple(2.0, 12, -3.0, 0.3, 0.1, 4.0, 5, 6.0));
  CHECK(scene.tracers.at(0).triangles.at(0) == Triangle(0, 1, 2));
  CHECK(scene.tracers.at(0).roll == 0.5);
}

TEST_CASE("Files load as editors save them") {
  const std::string text = GENERATE(
      "viscosity = 1\n[[rings]]\nsegments = 8\n", "viscosity = 1.0\n[[rings]]\nsegments = 8.0",
      "viscosity = 1\r\n[[rings]]\r\nsegments = 8\r\n",
      "\xEF\xBB\xBFviscosity = 1 # m\xC2\xB2/s\r\n\r\n\t[[rings]]\r\nsegments=8");
  const Scene scene = parse_scene(text);
  CHECK(scene.viscosity == 1);
  CHECK(scene.rings.at(0).segments == 8);
}

TEST_CASE("A bad scene is refused with its file, line and key") {
  const auto [toml, message] = GENERATE(table<std::string, std::string>({
      {"\nviscocity = 1", "my.toml:2: viscocity is an unknown key; did you mean \"viscosity\"?"},
      {"[[rings]]\n[[rings]]\ncore = 1",
       "my.toml:3: rings[1].core is an unknown key; did you mean \"core_radius\"?"},
      {"[[ring]]", "my.toml:1: ring is an unknown key; did you mean \"rings\"?"},
      {"\"a.b\" = 1", "my.toml:1: a.b is an unknown key"},
      {"[[tracers]]\nsize = [1, 1, 1]",
       "my.toml:2: tracers[0].size is not for this emitter's shape, but for shape = \"box\""},
      {"[[rings]]\nviscosity = 1", "my.toml:2: rings[0].viscosity is a setting of the whole scene"},
      {"model = 'paper'\nviscosity = 1\ndiffusion = 'spread'",
       "my.toml:3: diffusion is \"spread\", but"},
      {"diffusion = 'pse'\nviscosity = 1\n[[rings]]\ncore_radius = 0",
       "my.toml:4: rings[0].core_radius is 0, which leaves PSE no width"},
      {"[rings]\nradius = 1",
       "my.toml:1: rings is a table; it must be a list of tables, each under [[rings]]"},
      {"dt = \"fast\"", "my.toml:1: dt is \"fast\"; it must be a number"},
      {"dt = true", "my.toml:1: dt is true; it must be a number"},
      {"wind = [1, 2]", "my.toml:1: wind is [ 1, 2 ]; it must be a list of three numbers"},
      {"wind = [\n1,\n'x', 3]", "my.toml:3: wind[1] is \"x\"; it must be a number"},
      {"model = 'papr'", "my.toml:1: model is \"papr\"; it must be one of \"core\", \"paper\""},
      {"[[rings]]\nsegments = 2.5",
       "my.toml:2: rings[0].segments is 2.5; it must be a whole number"},
      {"[[rings]]\nsegments = 2", "my.toml:2: rings[0].segments is 2; it must be at least 3"},
      {"[[rings]]\nsegments = 1e30", "my.toml:2: rings[0].segments is 1e+30"},
      {"seed = -1", "my.toml:1: seed is -1; it must be a whole number from 0"},
      {"\n\ndt = 0", "my.toml:3: dt is 0; it must be at least"},
      {"alpha = 1.5", "my.toml:1: alpha is 1.5; it must be at least 0 and at most 1"},
      {"viscosity = nan", "my.toml:1: viscosity is nan"},
      {"wind = [0, inf, 0]", "my.toml:1: wind is [0, inf, 0]"},
      {"[[tracers]]\nlifetime = inf", "my.toml:2: tracers[0].lifetime is inf"},
      {"[[rings]]\ndirection = [0, 0, 0]", "my.toml:2: rings[0].direction is [0, 0, 0]"},
      {"[[tracers]]\nkind = 'soot'",
       "my.toml:2: tracers[0].kind is \"soot\"; it must be one of smoke, flame"},
      {"kinds = [{name = 'a'},\n{name = 'a'}]", "my.toml:2: kinds[1].name is \"a\""},
      {"\n[[tracers]]\nshape = 'mesh'", "my.toml:2: tracers[0].vertices is empty"},
      {"[[tracers]]\nshape = 'mesh'\nvertices = [[0, 0, 0]]\ntriangles = [[0, 0, 1]]",
       "my.toml:4: tracers[0].triangles[0] is [0, 0, 1]"},
      {"[[tracers]]\nshape = 'mesh'\nvertices = [[0, 0, 0]]\ntriangles = [[0, 0, 0]]",
       "my.toml:4: tracers[0].triangles covers no area"},
      {"[[tracers]]\nrate = 1e9\nlifetime = 5",
       "my.toml:2: tracers[0].rate would keep 5e+09 tracers alive"},
      {"duration = 1e6\n[[tracers]]\nrate = 100",
       "my.toml:3: tracers[0].rate would keep 100000000 tracers alive"},
      {"[[tracers]]\ninitial = 4e7\n[[tracers]]\ninitial = 4e7",
       "my.toml:4: tracers[1].initial would keep"},
      {"[[rings]]\nsegments = 1e9", "my.toml:2: rings[0].segments would keep"},
      {"diffusion = 'pse'\npse_width = 1e-6\nviscosity = 1", "my.toml:3: viscosity is 1"},
      {"version = 2\nnovelty = 1",
       "my.toml:1: version is 2; this release reads scenes of version 1"},
      {"seed = 1\ndt = 1/60", "my.toml:2: not valid TOML"},
      {"dt = 0,01", "\n    dt = 0,01"},
  }));
  CHECK_THAT(refusal(toml), says(message));
}

TEST_CASE("Changes replace settings, and take the blame for their own faults") {
  const std::vector<std::string> changes{"model=paper", "rings[0].radius = 0.4", "wind=[1, 0, 0]",
                                         "wind[2]=3", "description=it's \"mine\""};
  const Scene scene = load_scene("jet", changes);
  CHECK(scene.model == Model::paper);
  CHECK(scene.rings[0].radius == 0.4);
  CHECK(scene.wind == Vector3d(1, 0, 3));
  CHECK(scene.description == "it's \"mine\"");
  CHECK_THAT(refusal("dt = 1", {"dt=-1"}), says("change \"dt=-1\": dt is -1"));
  CHECK_THAT(refusal("", {"sead=2"}),
             says("change \"sead=2\": sead is an unknown key; did you mean \"seed\"?"));
  CHECK_THAT(refusal("", {"rings[0].radius=1"}), says("the scene has no rings[0].radius"));
  CHECK_THAT(refusal("", {"dt"}), says("it must look like"));
  CHECK_THAT(refusal("", {"dt s=1"}), says("it must look like"));
  CHECK_THAT(refusal("", {"=1"}), says("it must look like"));
}

TEST_CASE("A missing scene is refused with the nearest bundled one") {
  CHECK_THAT(message_of<InputError>([] { load_scene("leapfrg"); }), says("\"leapfrog\""));
  CHECK_THAT(message_of<InputError>([] { bundled_scene("engine_fire"); }), says("\"engine-fire\""));
  CHECK_THAT(message_of<InputError>([] { load_scene("."); }), says("cannot read it"));
}

TEST_CASE("Every bundled scene runs") {
  REQUIRE(bundled_scenes().size() >= 9);
  for (const BundledScene& bundled : bundled_scenes()) {
    if (bundled.name.starts_with("grid-")) continue;
    CAPTURE(bundled.name);
    Simulation simulation(load_scene(std::string(bundled.name)));
    const StepReport report = simulation.step(3);
    CHECK(report.segments > 0);
    CHECK(report.tracers > 0);
    CHECK_FALSE(simulation.scene().description.empty());
  }
}

void check_settles(const std::string& name, double segments, double tracers) {
  INFO(name);
  Simulation simulation(load_scene(name));
  const StepReport report = simulation.step(520);
  CHECK(static_cast<double>(report.segments) == segments);
  CHECK_THAT(static_cast<double>(report.tracers), WithinAbs(tracers, 6));  // One for each emitter.
}

TEST_CASE("The small benchmark scenes settle at the counts of the paper's Table 1", "[long]") {
  check_settles("jet", 150, 60e3);
  check_settles("engine-fire", 200, 60e3);
}

TEST_CASE("The large benchmark scenes settle at the counts of the paper's Table 1",
          "[long][soak]") {
  check_settles("engine-fire-large", 500, 140e3);
  check_settles("container-fire", 1200, 240e3);
  check_settles("container-fire-large", 3000, 280e3);
}

}  // namespace
}  // namespace vortica::test
