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
void drawLetters(const Session& session, const SliceFrame& frame, QPainter& painter);
void drawScaleBar(const Session& session, const SliceFrame& frame, QPainter& painter);

}  // namespace isofront::ui
