#include "ui/surface/props.h"

#include <vtkActor.h>
#include <vtkCellArray.h>
#include <vtkFloatArray.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkTexture.h>
#include <vtkTubeFilter.h>
#include <vtkUnsignedCharArray.h>

#include <cmath>

#include "ui/common/colour_maps.h"
#include "ui/slices/layers.h"

namespace isofront::ui {
namespace {

vtkSmartPointer<vtkActor> unlitActor(vtkPolyData* shape) {
  vtkNew<vtkPolyDataMapper> mapper;
  mapper->SetInputData(shape);
  auto actor = vtkSmartPointer<vtkActor>::New();
  actor->SetMapper(mapper);
  actor->GetProperty()->LightingOff();
  return actor;
}

void addPoint(vtkPoints& points, const Point& point, const Geometry& grid) {
  points.InsertNextPoint(point[0] - grid.origin[0], point[1] - grid.origin[1], point[2] - grid.origin[2]);
}

/// A frame that the slice just fills.
SliceFrame fillingFrame(const Session& session, const SlicePlane& plane) {
  constexpr double kLongestSide = 512;
  const Geometry& grid = session.document.geometry();
  SliceFrame frame{grid, plane, session.view.crosshair()[plane.normal]};
  for (int axis = 0; axis < 3; ++axis) frame.centre[axis] = static_cast<double>(grid.size[axis] - 1) / 2;
  const auto length = [&](int side) {
    return static_cast<double>(grid.size[plane.axes[side]]) * grid.spacing[plane.axes[side]];
  };
  frame.scale = kLongestSide / std::max(length(0), length(1));
  frame.size = {std::ceil(length(0) * frame.scale), std::ceil(length(1) * frame.scale)};
  return frame;
}

vtkSmartPointer<vtkTexture> sliceTexture(const Session& session, const SliceFrame& frame) {
  QImage picture(frame.size.toSize(), QImage::Format_RGB32);
  picture.fill(Qt::black);
  std::vector<float> scratch;
  const SliceGrid grid(frame);
  if (grid.width() > 0 && grid.height() > 0) {
    for (const auto paint : {paintImage, paintLayers}) paint(session, SliceCanvas(grid, picture, scratch));
  }
  picture.convertTo(QImage::Format_RGB888);
  vtkNew<vtkImageData> pixels;
  pixels->SetDimensions(picture.width(), picture.height(), 1);
  pixels->AllocateScalars(VTK_UNSIGNED_CHAR, 3);
  for (int y = 0; y < picture.height(); ++y)
    std::copy_n(picture.constScanLine(y), 3 * picture.width(),
                static_cast<uchar*>(pixels->GetScalarPointer(0, y, 0)));
  auto texture = vtkSmartPointer<vtkTexture>::New();
  texture->SetInputData(pixels);
  texture->InterpolateOn();
  texture->RepeatOff();
  return texture;
}

vtkSmartPointer<vtkActor> curvesActor(const std::vector<Curve>& curves, const Geometry& grid) {
  double low = INFINITY;
  double high = -low;
  for (const Curve& curve : curves) {
    for (const double value : curve.values) {
      low = std::fmin(low, value);
      high = std::fmax(high, value);
    }
  }
  const std::array<QRgb, 256> table = colourTable(ColourMap::Viridis);
  vtkNew<vtkPoints> points;
  vtkNew<vtkCellArray> lines;
  vtkNew<vtkUnsignedCharArray> colours;
  colours->SetNumberOfComponents(3);
  for (const Curve& curve : curves) {
    lines->InsertNextCell(static_cast<int>(curve.points.size()));
    for (std::size_t place = 0; place < curve.points.size(); ++place) {
      const QRgb rgb = table[place < curve.values.size() ? curveLevel(curve.values[place], low, high) : 255];
      lines->InsertCellPoint(points->GetNumberOfPoints());
      addPoint(*points, curve.points[place], grid);
      colours->InsertNextTuple3(qRed(rgb), qGreen(rgb), qBlue(rgb));
    }
  }
  vtkNew<vtkPolyData> shape;
  shape->SetPoints(points);
  shape->SetLines(lines);
  shape->GetPointData()->SetScalars(colours);
  // Tubes, because a core profile need not draw lines wider than a pixel.
  const auto extent = [&](int axis) { return static_cast<double>(grid.size[axis]) * grid.spacing[axis]; };
  vtkNew<vtkTubeFilter> tubes;
  tubes->SetInputData(shape);
  tubes->SetRadius(std::hypot(extent(0), extent(1), extent(2)) / 500);
  tubes->SetNumberOfSides(4);
  tubes->Update();
  return unlitActor(tubes->GetOutput());
}

}  // namespace

Props makeSlicePlanes(const Session& session) {
  const Geometry& grid = session.document.geometry();
  Props planes;
  for (const SlicePlane& plane : slicePlanes(grid)) {
    const SliceFrame frame = fillingFrame(session, plane);
    vtkNew<vtkPoints> corners;
    vtkNew<vtkFloatArray> onTexture;
    onTexture->SetNumberOfComponents(2);
    for (const QPointF corner : {QPointF(0, 0), QPointF(1, 0), QPointF(1, 1), QPointF(0, 1)}) {
      addPoint(
          *corners,
          grid.toPoint(frame.toIndex({corner.x() * frame.size.width(), corner.y() * frame.size.height()})),
          grid);
      onTexture->InsertNextTuple2(corner.x(), corner.y());
    }
    vtkNew<vtkCellArray> faces;
    faces->InsertNextCell({0, 1, 2, 3});
    vtkNew<vtkPolyData> shape;
    shape->SetPoints(corners);
    shape->SetPolys(faces);
    shape->GetPointData()->SetTCoords(onTexture);
    const auto actor = unlitActor(shape);
    actor->SetTexture(sliceTexture(session, frame));
    planes.emplace_back(actor);
  }
  return planes;
}

Props makeCurves(const Session& session) {
  Props props;
  for (const auto& named : session.scene.curves())
    props.emplace_back(curvesActor(named.second, session.document.geometry()));
  return props;
}

}  // namespace isofront::ui
