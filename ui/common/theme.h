#pragma once

#include <QColor>
#include <QIcon>

#include "core/image/label_set.h"

namespace isofront::ui {

/// resources/style.qss refers to these by name.
namespace colour {
inline constexpr QRgb kCanvas = 0xff000000;  ///< Behind images.
inline constexpr QRgb kField = 0xff14171c;
inline constexpr QRgb kPanel = 0xff1c2027;
inline constexpr QRgb kRaised = 0xff2a303a;
inline constexpr QRgb kLine = 0xff39414e;
inline constexpr QRgb kFaint = 0xff5d6775;
inline constexpr QRgb kMuted = 0xff939dab;
inline constexpr QRgb kText = 0xffdde2e9;
inline constexpr QRgb kAccent = 0xff3fc1d9;  ///< Also the front.
inline constexpr QRgb kSelected = 0xff234550;
inline constexpr QRgb kSeed = 0xffffd257;
inline constexpr QRgb kBarrier = 0xffff5fa8;  ///< Also outside seeds.
inline constexpr QRgb kTint = 0xff8f6bff;
inline constexpr QRgb kWarning = 0xffe9b352;
inline constexpr QRgb kFailure = 0xfff07b72;
}  // namespace colour

inline QRgb toRgb(const Colour& colour) {
  return qRgb(colour[0], colour[1], colour[2]);
}

/// `alpha` is from 0 to 255.
inline QColor translucent(QRgb colour, int alpha) {
  return {qRed(colour), qGreen(colour), qBlue(colour), alpha};
}

/// One of resources/icons, without its suffix.
QIcon icon(const QString& name);

/// Styles the running application.
void applyTheme();

}  // namespace isofront::ui
