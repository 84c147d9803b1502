#include "ui/editing/tool_options.h"

#include "ui/common/listen.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/panels/parameter_form.h"

namespace isofront::ui {

QWidget* makeToolOptions(Session& session, Tool::Task task) {
  auto* card = new QWidget;
  card->setProperty("role", "step");
  QLabel* heading = plainLabel({}, "heading");
  auto* form = new ParameterForm(session.document,
                                 [&session](const Parameters& values) { session.tools.setOptions(values); });
  auto* rows = box<QVBoxLayout>(card, {10, 6, 10, 8}, 2);
  rows->addWidget(heading);
  rows->addWidget(form);
  follow(card, {&session.tools.picked, &session.tools.optionsChanged, &session.document.scanChanged},
         [=, &session] {
           const Tool& tool = session.tools.current();
           const ParameterList options = tool.options();
           if (options.empty() || tool.description().task != task) return card->hide();
           heading->setText(text(tool.description().label));
           form->setList(options, options.size());
           form->showValues(session.tools.options(), {});
           card->show();
         });
  return card;
}

}  // namespace isofront::ui
