#include <fmt/format.h>
#include <gdal_alg.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "core/io/geo_gdal/support.h"

namespace isofront::geo {
namespace {

/// Fitting a spline takes time by the cube of its points.
constexpr std::size_t kMostSplinePoints = 700;

Position applyAffine(const std::array<double, 6>& t, const Position& at) {
  return {t[0] + at[0] * t[1] + at[1] * t[2], t[3] + at[0] * t[4] + at[1] * t[5]};
}

/// Between pixels and the georeference's own coordinates.
class Placing {
 public:
  explicit Placing(const Georeference& place) : geographic_(isGeographic(place.crs)) {
    if (place.transform) {
      forward_ = *place.transform;
      require(GDALInvGeoTransform(forward_.data(), backward_.data()) != 0,
              "its transform gives the pixels no area");
      // A grid can go once round the globe from its first corner.
      middle_ = forward_[0] + std::copysign(179.0, forward_[1]);
      if (std::abs(forward_[1]) < 0.003) middle_ = forward_[0];
    } else {
      fitSpline(place.points);
    }
  }

  [[nodiscard]] Position toMap(const Position& pixel) const {
    return spline_ ? throughSpline(pixel, false) : applyAffine(forward_, pixel);
  }

  [[nodiscard]] Position toPixel(Position map) const {
    if (!spline_) {
      const Position direct = applyAffine(backward_, map);
      return geographic_ && std::abs(map[0] - middle_) > 181
                 ? applyAffine(backward_, {unwrapped(map[0]), map[1]})
                 : direct;
    }
    // GDAL fits a second spline for the way back, which is only near the first one's inverse.
    map[0] = unwrapped(map[0]);
    const Position first = throughSpline(map, true);
    const Position again = throughSpline(throughSpline(first, false), true);
    return {2 * first[0] - again[0], 2 * first[1] - again[1]};
  }

 private:
  /// The longitude as it runs on across the antimeridian.
  [[nodiscard]] double unwrapped(double x) const {
    return geographic_ ? middle_ + std::remainder(x - middle_, 360) : x;
  }

  void fitSpline(const std::vector<ControlPoint>& points) {
    if (points.size() < 3)
      throw Error("it is not georeferenced: that needs a transform, or three control points");
    middle_ = points.front().x;
    std::string none;
    std::vector<GDAL_GCP> chosen;
    const std::size_t count = std::min(points.size(), kMostSplinePoints);
    for (std::size_t n = 0; n < count; ++n) {
      const ControlPoint& point = points[n * (points.size() - 1) / (count - 1)];
      chosen.push_back(
          {none.data(), none.data(), point.column, point.row, unwrapped(point.x), point.y, point.height});
    }
    CPLErrorReset();
    spline_.reset(GDALCreateTPSTransformer(static_cast<int>(count), chosen.data(), FALSE));
    require(spline_ != nullptr, "its control points contradict each other, or lie on one line");
  }

  [[nodiscard]] Position throughSpline(Position at, bool back) const {
    double height = 0;
    int done = 0;
    GDALTPSTransform(spline_.get(), static_cast<int>(back), 1, at.data(), &at[1], &height, &done);
    return done != 0 ? at : Position{NAN, NAN};
  }

  bool geographic_;
  double middle_ = 0;
  std::array<double, 6> forward_{};
  std::array<double, 6> backward_{};
  Owned<void*, GDALDestroyTPSTransformer> spline_;
};

PositionMap betweenSystems(const std::string& from, const std::string& to) {
  if (from.empty() || to.empty() || sameCrs(from, to)) return [](std::span<Position>) {};
  CPLErrorReset();
  const std::shared_ptr<void> change(OCTNewCoordinateTransformation(parseCrs(from).get(), parseCrs(to).get()),
                                     OCTDestroyCoordinateTransformation);
  require(change != nullptr, "its coordinate system cannot be converted");
  return [change, mutex = std::make_shared<std::mutex>()](std::span<Position> positions) {
    const std::lock_guard lock(*mutex);
    for (Position& at : positions) {
      if (OCTTransform(change.get(), 1, at.data(), &at[1], nullptr) == 0 || !std::isfinite(at[0] + at[1]))
        at = {NAN, NAN};
    }
  };
}

}  // namespace

PositionMap pixelsToMap(const Georeference& from, const std::string& crs) {
  return [placing = std::make_shared<Placing>(from),
          change = betweenSystems(from.crs, crs)](std::span<Position> positions) {
    for (Position& at : positions) at = placing->toMap(at);
    change(positions);
  };
}

PositionMap mapToPixels(const std::string& crs, const Georeference& to) {
  return [placing = std::make_shared<Placing>(to),
          change = betweenSystems(crs, to.crs)](std::span<Position> positions) {
    change(positions);
    for (Position& at : positions) at = placing->toPixel(at);
  };
}

bool sameCrs(const std::string& first, const std::string& second) {
  if (first == second || first.empty() || second.empty()) return first == second;
  constexpr std::array<const char*, 3> kOptions = {"IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES",
                                                   "CRITERION=EQUIVALENT_EXCEPT_AXIS_ORDER_GEOGCRS", nullptr};
  return OSRIsSameEx(parseCrs(first).get(), parseCrs(second).get(), kOptions.data()) != 0;
}

std::string crsName(const std::string& crs) {
  const Crs parsed = parseCrs(crs);
  const char* name = parsed ? OSRGetName(parsed.get()) : nullptr;
  if (name == nullptr) return {};
  const char* authority = OSRGetAuthorityName(parsed.get(), nullptr);
  const char* code = OSRGetAuthorityCode(parsed.get(), nullptr);
  return authority != nullptr && code != nullptr ? fmt::format("{} ({}:{})", name, authority, code) : name;
}

bool isGeographic(const std::string& crs) {
  return !crs.empty() && OSRIsGeographic(parseCrs(crs).get()) != 0;
}

}  // namespace isofront::geo
