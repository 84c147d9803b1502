#include "ui/surface/scene.h"

#include <vtkActor.h>
#include <vtkBoundingBox.h>
#include <vtkCamera.h>
#include <vtkCellArray.h>
#include <vtkLight.h>
#include <vtkMath.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkShaderProperty.h>

#include "ui/common/theme.h"

namespace isofront::ui {
namespace {

std::array<double, 3> unitRgb(QRgb rgb) {
  return {qRed(rgb) / 255.0, qGreen(rgb) / 255.0, qBlue(rgb) / 255.0};
}

vtkSmartPointer<vtkActor> newActor() {
  vtkNew<vtkPolyDataMapper> mapper;
  mapper->ScalarVisibilityOff();
  auto actor = vtkSmartPointer<vtkActor>::New();
  actor->SetMapper(mapper);
  vtkProperty& look = *actor->GetProperty();
  look.BackfaceCullingOn();
  look.SetAmbient(0.12);
  look.SetDiffuse(0.85);
  return actor;
}

vtkSmartPointer<vtkActor> outlineOf(const Geometry& geometry) {
  vtkNew<vtkPoints> corners;
  vtkNew<vtkCellArray> edges;
  for (int corner = 0; corner < 8; ++corner) {
    ContinuousIndex position;
    for (int axis = 0; axis < 3; ++axis) {
      const bool far = (corner >> axis & 1) != 0;
      position[axis] = (far ? static_cast<double>(geometry.size[axis]) : 0) - 0.5;
      if (far) edges->InsertNextCell({corner, corner - (1 << axis)});
    }
    const Point point = geometry.toPoint(position);
    corners->InsertNextPoint(point[0] - geometry.origin[0], point[1] - geometry.origin[1],
                             point[2] - geometry.origin[2]);
  }
  vtkNew<vtkPolyData> box;
  box->SetPoints(corners);
  box->SetLines(edges);
  auto actor = newActor();
  actor->GetMapper()->SetInputDataObject(box);
  actor->GetProperty()->LightingOff();
  // At the back of the scene, so that no edge crosses a surface.
  actor->GetShaderProperty()->AddFragmentShaderReplacement("//VTK::Depth::Impl", true,
                                                           "gl_FragDepth = 0.9999;", false);
  actor->GetProperty()->SetColor(unitRgb(colour::kRaised).data());
  return actor;
}

}  // namespace

Scene::Scene() : renderer_(vtkSmartPointer<vtkRenderer>::New()) {
  renderer_->SetBackground(unitRgb(colour::kCanvas).data());
  renderer_->GetActiveCamera()->ParallelProjectionOn();
  vtkNew<vtkLight> light;
  light->SetLightTypeToCameraLight();
  light->SetDirectionAngle(28, -18);
  light->SetAmbientColor(1, 1, 1);  // Only volumes heed it.
  renderer_->AddLight(light);
}

Scene::~Scene() = default;

void Scene::reset(const Geometry& geometry) {
  geometry_ = geometry;
  for (const auto& entry : actors_) renderer_->RemoveActor(entry.second);
  actors_.clear();
  renderer_->RemoveActor(outline_);
  outline_ = outlineOf(geometry);
  renderer_->AddActor(outline_);
  vtkCamera& camera = *renderer_->GetActiveCamera();
  camera.SetFocalPoint(0, 0, 0);
  camera.SetPosition(0, -1, 0);
  camera.SetViewUp(0, 0, 1);
  camera.Azimuth(38);
  orbit({0, 20});
  fit();
}

void Scene::setSurfaces(std::int64_t stride, const Surfaces& surfaces, const LabelSet& styles) {
  std::erase_if(actors_, [&](const auto& entry) {
    const bool gone = entry.first.first == stride && !surfaces.contains(entry.first.second);
    if (gone) renderer_->RemoveActor(entry.second);
    return gone;
  });
  for (const auto& [value, surface] : surfaces) {
    vtkSmartPointer<vtkActor>& actor = actors_[{stride, value}];
    if (!actor) {
      actor = newActor();
      actor->VisibilityOff();
      renderer_->AddActor(actor);
    }
    if (actor->GetMapper()->GetInput() != surface) actor->GetMapper()->SetInputDataObject(surface);
    const QRgb rgb = value == kFrontSurface ? colour::kAccent : toRgb(styles.at(value).style.colour);
    actor->GetProperty()->SetColor(unitRgb(rgb).data());
  }
}

std::int64_t Scene::show(std::int64_t stride, bool smoothEdges, bool translucent) {
  std::int64_t triangles = 0;
  for (const auto& [key, actor] : actors_) {
    actor->SetVisibility(key.first == stride);
    actor->GetProperty()->SetOpacity(translucent ? 0.18 : 1);
    if (key.first == stride) triangles += actor->GetMapper()->GetInput()->GetNumberOfCells();
  }
  renderer_->SetUseFXAA(smoothEdges);
  renderer_->ResetCameraClippingRange();
  return triangles;
}

void Scene::fit() {
  vtkBoundingBox box;
  for (const auto& entry : actors_) {
    if (entry.second->GetVisibility()) box.AddBounds(entry.second->GetBounds());
  }
  std::array<double, 6> bounds{};
  box.IsValid() ? box.GetBounds(bounds.data()) : outline_->GetBounds(bounds.data());
  renderer_->ResetCamera(bounds.data());
  vtkCamera& camera = *renderer_->GetActiveCamera();
  camera.Zoom(box.IsValid() ? 1.15 : 1.6);  // VTK leaves room for the sphere round the bounds.
  camera.Dolly(camera.GetDistance() / cameraDistance());
}

double Scene::cameraDistance() const {
  const Point far = geometry_.toPoint(toContinuous({geometry_.size}));
  return 2 * std::sqrt(vtkMath::Distance2BetweenPoints(far.values.data(), geometry_.origin.values.data()));
}

CameraPose Scene::pose() const {
  vtkCamera& camera = *renderer_->GetActiveCamera();
  CameraPose pose{.halfHeight = camera.GetParallelScale()};
  camera.GetDirectionOfProjection(pose.sight.data());
  camera.GetViewUp(pose.up.data());
  vtkMath::Add(camera.GetFocalPoint(), geometry_.origin.values.data(), pose.focus.values.data());
  return pose;
}

void Scene::setPose(const CameraPose& pose) {
  vtkCamera& camera = *renderer_->GetActiveCamera();
  std::array<double, 3> focus{};
  std::array<double, 3> eye{};
  for (int row = 0; row < 3; ++row) {
    focus[row] = pose.focus[row] - geometry_.origin[row];
    eye[row] = focus[row] - cameraDistance() * pose.sight[row];
  }
  camera.SetFocalPoint(focus.data());
  camera.SetPosition(eye.data());
  camera.SetViewUp(pose.up.data());
  camera.OrthogonalizeViewUp();
  camera.SetParallelScale(pose.halfHeight);
}

void Scene::orbit(const QPointF& degrees) {
  vtkCamera& camera = *renderer_->GetActiveCamera();
  camera.Azimuth(-degrees.x());
  camera.Elevation(std::clamp(degrees.y(), -60.0, 60.0));
  camera.OrthogonalizeViewUp();
}

void Scene::pan(const QPointF& shift) {
  vtkCamera& camera = *renderer_->GetActiveCamera();
  std::array<double, 3> focus{};
  std::array<double, 3> eye{};
  for (int row = 0; row < 3; ++row) {
    std::array<double, 3> axis{};
    axis[row] = 1;
    const std::array<double, 3> seen = onScreen(axis);
    const double move = -2 * camera.GetParallelScale() * (seen[0] * shift.x() + seen[1] * shift.y());
    focus[row] = camera.GetFocalPoint()[row] + move;
    eye[row] = camera.GetPosition()[row] + move;
  }
  camera.SetFocalPoint(focus.data());
  camera.SetPosition(eye.data());
}

void Scene::zoom(double factor) {
  vtkCamera& camera = *renderer_->GetActiveCamera();
  const double closest = geometry_.finestSpacing();
  camera.SetParallelScale(
      std::clamp(camera.GetParallelScale() / factor, closest, closest + camera.GetDistance()));
}

std::array<double, 3> Scene::onScreen(const std::array<double, 3>& direction) const {
  vtkCamera& camera = *renderer_->GetActiveCamera();
  const double* up = camera.GetViewUp();
  const double* towards = camera.GetViewPlaneNormal();
  std::array<double, 3> right{};
  vtkMath::Cross(up, towards, right.data());
  return {vtkMath::Dot(direction.data(), right.data()), -vtkMath::Dot(direction.data(), up),
          vtkMath::Dot(direction.data(), towards)};
}

std::array<Point, 2> Scene::sightLine(const QPointF& position) const {
  std::array<Point, 2> ends;
  for (int end = 0; end < 2; ++end) {
    ends[end] = {2 * position.x() - 1, 1 - 2 * position.y(), 2.0 * end - 1};
    renderer_->ViewToWorld(ends[end][0], ends[end][1], ends[end][2]);
    for (int row = 0; row < 3; ++row) ends[end][row] += geometry_.origin[row];
  }
  return ends;
}

}  // namespace isofront::ui
