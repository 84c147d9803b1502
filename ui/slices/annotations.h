#pragma once

#include <QPainter>

#include "core/document/session.h"
#include "ui/slices/slice_frame.h"

namespace isofront::ui {

/// Draws lines and text over the layers of a slice, in logical pixels.
using SliceAnnotation = std::function<void(const Session&, const SliceFrame&, QPainter&)>;

void drawCrosshair(const Session& session, const SliceFrame& frame, QPainter& painter);
void drawSeeds(const Session& session, const SliceFrame& frame, QPainter& painter);
/// Solid in the slices that cut it, and dotted in the others.
void drawBox(const Session& session, const SliceFrame& frame, QPainter& painter);
/// Between the image and its filtered preview.
void drawDivider(const Session& session, const SliceFrame& frame, QPainter& painter);
void drawRulers(const Session& session, const SliceFrame& frame, QPainter& painter);
void drawLetters(const Session& session, const SliceFrame& frame, QPainter& painter);
void drawScaleBar(const Session& session, const SliceFrame& frame, QPainter& painter);
/// In another unit, of which there are `factor` in one of the image's.
void drawScaleBarIn(const QString& unit, double factor, const SliceFrame& frame, QPainter& painter);

/// The sketch of the tool in hand, and its brush round the pointer if that is in this view.
void drawTool(const Session& session, const SliceFrame& frame, const std::optional<QPointF>& pointer,
              QPainter& painter);
/// Whether drawTool() depends on the pointer.
bool followsPointer(const Tool& tool);

}  // namespace isofront::ui
