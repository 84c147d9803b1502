#include "ui/editing/label_choices.h"

#include <QComboBox>

#include "ui/common/listen.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"

namespace isofront::ui {
namespace {

using Choices = QList<std::pair<QString, int>>;

/// Leaves an unchanged list alone, since each dab of a brush announces new labels.
void offer(QComboBox& list, const Choices& choices, int chosen) {
  Choices listed;
  for (int item = 0; item < list.count(); ++item)
    listed.append({list.itemText(item), list.itemData(item).toInt()});
  if (listed != choices) {
    list.clear();
    for (const auto& [caption, value] : choices) list.addItem(caption, value);
  }
  list.setCurrentIndex(std::max(0, list.findData(chosen)));
}

QComboBox* newLabelList(const char* name) {
  auto* list = new QComboBox;
  list->setObjectName(name);
  list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  return list;
}

}  // namespace

QWidget* makePaintRuleRow(Document& document) {
  using Kind = PaintRule::Kind;
  constexpr int kOverAll = -1;  // The other items hold PaintRule::over.
  constexpr int kOverlap = -2;
  auto* frame = new QWidget;
  frame->setToolTip(
      tooltipText("What painting, growing and accepting do where other labels lie. "
                  "Locked labels always keep their voxels."));
  QComboBox* list = newLabelList("paintRule");
  list->setAccessibleName("Paint over");
  auto* row = box<QHBoxLayout>(frame, {12, 3, 12, 6}, 8);
  row->addWidget(plainLabel("Paint over", "muted"));
  row->addWidget(list, 1);
  QObject::connect(list, &QComboBox::activated, list, [&document, list] {
    const int item = list->currentData().toInt();
    document.setPaintRule(item >= 0 ? PaintRule{Kind::OverOne, item}
                                    : PaintRule{item == kOverAll ? Kind::OverAll : Kind::Overlap});
  });
  follow(list, {&document.labelsChanged, &document.paintRuleChanged}, [=, &document] {
    Choices choices{
        {"All labels", kOverAll}, {"Unlabelled voxels only", 0}, {"All, and allow overlap", kOverlap}};
    for (const Label& label : document.labels().labels())
      choices.append({"Only " + text(label.style.name), label.style.value});
    const PaintRule& rule = document.paintRule();
    offer(*list, choices,
          rule.kind == Kind::OverOne   ? rule.over
          : rule.kind == Kind::OverAll ? kOverAll
                                       : kOverlap);
  });
  return frame;
}

QComboBox* makeOtherLabelList(Document& document) {
  QComboBox* list = newLabelList("otherLabel");
  list->setAccessibleName("Other label");
  follow(list, {&document.currentLabelChanged}, [&document, list] {
    Choices choices;
    for (const Label& label : document.labels().labels()) {
      if (&label != &document.currentLabel()) choices.append({text(label.style.name), label.style.value});
    }
    offer(*list, choices, list->currentData().toInt());
  });
  return list;
}

}  // namespace isofront::ui
