#include "core/filters/radar/radar.h"
#include "core/io/medical/scenes/scene_source.h"
#include "tests/project/kept_session.h"

namespace isofront::test {

TEST_CASE_METHOD(KeptSession, "A layer on another grid drives the solver by physical position") {
  const int layer = addUptake();
  session.layers.drive(layer);
  settle();
  setThresholds(20 - 5.5, 30);
  segmenter.setParameters(Parameters(segmenter.parameters()).set(setting::kSmoothness, 0));
  segmenter.addSeed({kDim});
  settle();
  CHECK(dice(frontVoxels().toMask(), ball(kDim)) > 0.93);
  session.layers.remove(layer);
  CHECK(&session.filtering.solverScan() == session.document.scan().get());
  CHECK_FALSE(segmenter.parameters().isSet(setting::kLower));
}

TEST_CASE_METHOD(KeptSession, "A layer that lies elsewhere is refused") {
  Geometry far = grid;
  far.origin[0] += 1000;
  writeImage(folder / "far.nii.gz", Image(far, PixelType::UInt8));
  openLayer(session, folder / "far.nii.gz");
  settle();
  CHECK(session.layers.all().empty());
  CHECK_THAT(lastNotice(), mentions("wholly outside"));
}

TEST_CASE_METHOD(KeptSession, "The speed and the edges follow the settings") {
  Layers& layers = session.layers;
  const int speed = layers.addDerived(Layer::Kind::Speed);
  const int edges = layers.addDerived(Layer::Kind::Edges);
  const auto valueAt = [&](int layer, const Index& voxel) {
    settle();
    layers.look(2, {{3, 1, voxel[2]}, {36, 29, voxel[2] + 1}});
    loop.runUntil([&] { return !layers.busy(); });
    return layers.shownImage(*layers.find(layer), 2).at({voxel[0] - 3, voxel[1] - 1, 0});
  };
  segmenter.addSeed({kDim});
  setThresholds(50, 150);
  CHECK(valueAt(speed, kDim) == 1);
  CHECK(valueAt(speed, kBright) == -1);
  setThresholds(50, 250);
  CHECK(valueAt(speed, kBright) == Approx(0.5).margin(0.01));
  Index rim = kBright;
  while (inBall(kBright, rim)) ++rim[1];
  CHECK(valueAt(edges, rim) > 10 * valueAt(edges, kBright) + 10);
}

TEST_CASE("A scan is named without its file's suffixes, but with all of its folder's dots") {
  const ScratchFolder folder;
  std::filesystem::create_directory(folder / "1.2.840.17");
  CHECK(Scan{folder / "1.2.840.17"}.name() == "1.2.840.17");
  CHECK(Scan{folder / "HEAD.NII.GZ"}.name() == "HEAD");
}

TEST_CASE("A speckle filter takes the looks that the product states") {
  const Image image = makeImage({.size = {40, 30, 1}}, PixelType::Float32,
                                [](const Index& at) { return 1 + (at[0] * 7 + at[1] * 3) % 5; });
  Scan scan{.image = image};
  scan.source.scene =
      std::make_shared<SceneSource>(SceneSource{.info = {.units = SarUnits::Power, .looks = 4.4}});
  CHECK(filterWhole(device(), scan, {{"lee"}}, {})->used.at(0).parameters.find(filter_setting::kLooks) ==
        4.4);
}

TEST_CASE("A run survives the failure of its device, and goes on with the CPU driver") {
  KeptSession sound;
  EventLoop loop;
  Session session(loop.dispatch(), {.request = "cpu", .shape = KernelShape::Gpu});
  std::string told;
  const Connection listening = session.noticed.connect([&](const Notice& notice) { told = notice.text; });
  Segmenter& segmenter = session.segmenter;
  const auto settle = [&] { loop.runUntil([&] { return !session.jobs.busy() && !segmenter.busy(); }); };
  openImage(session, {sound.folder / "balls.nii.gz"});
  settle();
  sound.setThresholds(50, 150);
  segmenter.setParameters(sound.segmenter.parameters());
  segmenter.addSeed({KeptSession::kDim});
  segmenter.rewind();
  for (int step = 0; step < 5; ++step) segmenter.step();
  settle();
  const SolverStatus before = segmenter.front()->status;

  session.compute.worker().post([&] {
    session.compute.attempt([](Device& device) {
      if (device.shape() == KernelShape::Gpu) throw DeviceError("The driver was reset. Update it.");
    });
  });
  segmenter.step();
  settle();
  CHECK_THAT(told, mentions("goes on with the CPU driver. The driver was reset."));
  CHECK(segmenter.front()->status.steps == before.steps + 1);
  CHECK(segmenter.front()->status.voxels >= before.voxels);
  segmenter.play();
  settle();
  CHECK(dice(segmenter.front()->snapshot.toMask(), sound.ball(KeptSession::kDim)) > 0.95);
}

TEST_CASE("A run that is too large for its device moves to the CPU driver") {
  KeptSession sound;
  EventLoop loop;
  Session session(loop.dispatch(), {.request = "cpu", .shape = KernelShape::Gpu, .memoryBytes = 1 << 14});
  std::string told;
  const Connection listening = session.noticed.connect([&](const Notice& notice) { told = notice.text; });
  sound.setThresholds(50, 150);
  const auto seed = [&] {
    session.segmenter.setParameters(sound.segmenter.parameters());
    session.segmenter.addSeed({KeptSession::kDim});
  };
  openImage(session, {.path = sound.folder / "balls.nii.gz", .opened = seed});
  loop.runUntil([&] { return !session.jobs.busy() && !session.segmenter.busy(); });
  CHECK_THAT(told, mentions("CPU driver") && mentions("too little memory"));
  REQUIRE(session.segmenter.front());
  CHECK(dice(session.segmenter.front()->snapshot.toMask(), sound.ball(KeptSession::kDim)) > 0.95);
}

}  // namespace isofront::test
