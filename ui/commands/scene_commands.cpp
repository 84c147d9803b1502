#include "ui/commands/scene_commands.h"

#include "ui/bars/bars.h"
#include "ui/commands/command.h"
#include "ui/common/buttons.h"
#include "ui/common/listen.h"
#include "ui/common/widgets.h"

namespace isofront::ui {
namespace {

struct VolumeChoice {
  const char* name;
  const char* caption;
  VolumePreset preset;
  bool needsCt = false;
};
constexpr std::array<VolumeChoice, 6> kVolumeChoices{
    {{"volumeNone", "No Volume Rendering", VolumePreset::None},
     {"volumeTissue", "Tissue in the Display Window", VolumePreset::Tissue},
     {"volumeMaximum", "Maximum Intensity", VolumePreset::Maximum},
     {"volumeBone", "CT: Bone", VolumePreset::Bone, true},
     {"volumeVessels", "CT: Vessels and Organs", VolumePreset::Vessels, true},
     {"volumeSkin", "CT: Skin", VolumePreset::Skin, true}}};

}  // namespace

QWidget* makeSceneButton(Session& session) {
  SceneState& scene = session.scene;
  QToolButton* button = menuButton("sceneOptions", {}, "Show", "Slice planes and volume rendering");
  button->setFixedHeight(24);
  QMenu* menu = button->menu();
  QAction* planes = addCommand(*menu, {"slicePlanes", "Slice Planes"}, [&scene] {
    scene.setOptions({!scene.options().slicePlanes, scene.options().volume});
  });
  planes->setCheckable(true);
  follow(planes, {&scene.optionsChanged},
         [&scene, planes] { planes->setChecked(scene.options().slicePlanes); });
  menu->addSeparator();
  for (const VolumeChoice& choice : kVolumeChoices) {
    QAction* action = addCommand(*menu, {choice.name, choice.caption}, [&scene, choice] {
      scene.setOptions({scene.options().slicePlanes, choice.preset});
    });
    action->setCheckable(true);
    QObject::connect(menu, &QMenu::aboutToShow, action, [&session, action, choice] {
      action->setChecked(session.scene.options().volume == choice.preset);
      action->setEnabled(!choice.needsCt || looksLikeCt(*session.document.scan()));
    });
  }
  return button;
}

}  // namespace isofront::ui
