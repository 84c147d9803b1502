#pragma once

#include "core/mapping/scene_view.h"
#include "ui/change/swipe.h"
#include "ui/sar/sar_panel.h"

namespace isofront::ui {

/// The units, what is known of the scene, and the way from an overview to its pixels and back.
QWidget* makeSceneSection(Session& session, SceneView& scene, const ConfirmDiscard& confirmDiscard);
QWidget* makeWaterSection(Session& session, Mapping& mapping);
QWidget* makeLimitsSection(Session& session, Mapping& mapping);
/// Each class with its area, and where the map can go.
QWidget* makeResultSection(Session& session, Mapping& mapping);

/// Makes the view show the scene's finer pixels, the map, and the coordinates and the values of both dates
/// under the pointer. The finer pixels go under the swipe.
void showSceneIn(SliceView& view, Session& session, const std::shared_ptr<SceneView>& scene,
                 const std::shared_ptr<Mapping>& mapping, const Swipe& swipe);

}  // namespace isofront::ui
