#include "ui/commands/filter_commands.h"

#include "ui/common/listen.h"
#include "ui/common/wording.h"

namespace isofront::ui {

FilterCommands::FilterCommands(Session& session, QMenu& menu) : add(menu.addMenu("Add Filter")) {
  Filtering& filtering = session.filtering;
  add->setToolTipsVisible(true);
  for (const Filter& filter : allFilters()) {
    const std::string name(filter.name);
    if (name == "gradient" || name == "lee") add->addSeparator();  // Noise, then edges, then speckle.
    addCommand(*add, {name.c_str(), text(filter.label), {}, {}, tooltipText(text(filter.help))},
               [&filtering, name] {
                 FilterChain chain = filtering.chain();
                 chain.push_back({name});
                 filtering.setChain(chain);
               });
  }
  feed = addCommand(
      menu,
      {"feedSolver", "Segment the Filtered Image", {}, {}, "Filter the whole image, for the solver to see"},
      [&filtering] { filtering.feedSolver(); });
  menu.addSeparator();
  addCommand(menu, {"tuneFilters", "Tune for This Device"}, [&session] { tuneFilters(session); });

  follow(&menu, {&filtering.changed}, [&session, commands = *this] {
    const FilterChain& chain = session.filtering.chain();
    const bool fed = session.filtering.fed() && session.filtering.fed()->chain == chain;
    commands.add->setEnabled(session.document.isOpen());
    commands.feed->setEnabled(!chain.empty() && !fed);
    commands.feed->setIconText(fed ? "The solver sees this" : "Segment this result");
  });
}

}  // namespace isofront::ui
