#include "ui/panels/filter_panel.h"

#include <QButtonGroup>

#include "ui/common/buttons.h"
#include "ui/common/listen.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/panels/parameter_form.h"

namespace isofront::ui {
namespace {

/// One card for each step. They are made again when the filters or their order change.
class ChainEditor : public QWidget {
 public:
  explicit ChainEditor(Session& session) : session_(session) {
    box<QVBoxLayout>(this, {}, 8);
    follow(this, {&session.filtering.changed}, [this] { refresh(); });
  }

 private:
  struct Card {
    std::string name;
    QWidget* frame = nullptr;
    ParameterForm* form = nullptr;
  };

  void refresh() {
    const FilterChain& chain = session_.filtering.chain();
    if (!std::ranges::equal(chain, cards_, {}, &FilterStep::name, &Card::name)) {
      for (const Card& card : std::exchange(cards_, {})) {
        card.frame->hide();
        card.frame->deleteLater();  // One of its buttons may be the caller.
      }
      for (std::size_t place = 0; place < chain.size(); ++place) cards_.push_back(makeCard(chain, place));
    }
    for (std::size_t place = 0; place < chain.size(); ++place) {
      cards_[place].form->showValues(chain[place].parameters,
                                     session_.filtering.chainInForce()[place].parameters);
    }
  }

  /// A retired card, whose field loses the focus, changes nothing.
  void edit(const QWidget* frame, const std::function<void(FilterChain&)>& change) {
    if (!std::ranges::contains(cards_, frame, &Card::frame)) return;
    FilterChain chain = session_.filtering.chain();
    change(chain);
    session_.filtering.setChain(chain);
  }

  QLayout* makeHeading(const QWidget* frame, const FilterChain& chain, std::size_t place) {
    const Filter& filter = findFilter(chain[place].name);
    QLabel* title = plainLabel(text(filter.label), "heading");
    title->setToolTip(tooltipText(text(filter.help)));
    auto* row = box<QHBoxLayout>(nullptr, {}, 2);
    row->addWidget(title, 1);
    const auto add = [&](const char* name, const char* tip, bool enabled,
                         const std::function<void(FilterChain&)>& change) {
      QToolButton* button = iconButton(name, tip, [this, frame, change] { edit(frame, change); });
      button->setIconSize({13, 13});
      button->setEnabled(enabled);
      row->addWidget(button);
    };
    add("up", "Run it earlier", place > 0,
        [place](FilterChain& steps) { std::swap(steps[place], steps[place - 1]); });
    add("down", "Run it later", place + 1 < chain.size(),
        [place](FilterChain& steps) { std::swap(steps[place], steps[place + 1]); });
    add("close", "Remove it", true,
        [place](FilterChain& steps) { steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(place)); });
    return row;
  }

  Card makeCard(const FilterChain& chain, std::size_t place) {
    constexpr std::size_t kCommonParameters = 3;
    auto* frame = new QWidget;
    frame->setObjectName(QString("filter%1").arg(place));
    frame->setProperty("role", "step");
    auto* form = new ParameterForm(session_.document, [this, frame, place](const Parameters& values) {
      edit(frame, [&](FilterChain& steps) { steps[place].parameters = values; });
    });
    form->setList(findFilter(chain[place].name).parameters, kCommonParameters);
    auto* rows = box<QVBoxLayout>(frame, {10, 5, 10, 8}, 4);
    rows->addLayout(makeHeading(frame, chain, place));
    rows->addWidget(form);
    layout()->addWidget(frame);
    return {chain[place].name, frame, form};
  }

  Session& session_;
  std::vector<Card> cards_;
};

QLayout* makeChain(Session& session, const FilterCommands& commands) {
  QToolButton* add =
      menuButton("addFilter", "add", "Add filter", "Add a filter to the end of the chain", commands.add);
  auto* top = box<QHBoxLayout>(nullptr, {10, 2, 12, 2}, 0);
  top->addWidget(add);
  top->addStretch();
  auto* cards = new QWidget;
  auto* stack = box<QVBoxLayout>(cards, {12, 4, 12, 4}, 0);
  QLabel* hint = plainLabel("Add a filter to denoise the image or to find its edges.", "muted");
  hint->setWordWrap(true);
  stack->addWidget(hint);
  follow(hint, {&session.filtering.changed},
         [&session, hint] { hint->setHidden(!session.filtering.chain().empty()); });
  stack->addWidget(new ChainEditor(session));
  stack->addStretch();
  auto* rows = box<QVBoxLayout>(nullptr, {0, 0, 0, 4}, 0);
  rows->addLayout(top);
  rows->addWidget(scrolling(cards), 1);
  return rows;
}

QLayout* makeViewControls(Filtering& filtering) {
  auto* row = box<QHBoxLayout>(nullptr, {}, 0);
  QButtonGroup* modes = addChoiceButtons(
      *row,
      {{"showSplit", "Split", "Before and after, with a divider to drag"},
       {"showLayer", "Layer", "Over the image, also in the other tasks"},
       {"showHidden", "Hidden", "The image alone"}},
      [&filtering](int place) { filtering.set(&FilterView::mode, static_cast<FilterView::Mode>(place)); });
  QSlider* opacity =
      slider(100, [&filtering](int percent) { filtering.set(&FilterView::opacity, percent / 100.0); });
  opacity->setToolTip("The opacity of the layer");
  row->addSpacing(12);
  row->addWidget(opacity, 1);
  row->addStretch();
  follow(row, {&filtering.changed}, [&filtering, modes, opacity] {
    modes->button(static_cast<int>(filtering.view().mode))->setChecked(true);
    showValue(opacity, qRound(100 * filtering.view().opacity));
    opacity->setVisible(filtering.view().mode == FilterView::Mode::Layer);
  });
  return row;
}

QString describePreview(const Filtering& filtering) {
  if (!filtering.problem().empty()) return text(filtering.problem());
  if (filtering.chain().empty()) return {};
  if (!filtering.shown()) return "The result is hidden.";
  if (!filtering.preview(0) && !filtering.preview(1) && !filtering.preview(2))
    return "Filtering… A filter's first use compiles it.";
  return filtering.isWhole() ? "The whole image is filtered." : "Previewing the shown slices.";
}

class FilterPanel : public QWidget {
 public:
  FilterPanel(Session& session, const FilterCommands& commands, QAction* exportResult)
      : filtering_(session.filtering) {
    QLabel* state = plainLabel();
    state->setObjectName("filterState");
    state->setWordWrap(true);
    auto* footer = box<QVBoxLayout>(nullptr, {12, 4, 12, 12}, 9);
    footer->addLayout(makeViewControls(filtering_));
    footer->addWidget(state);
    footer->addLayout(primaryRow(commands.feed, exportResult));
    auto* rows = box<QVBoxLayout>(this, {}, 0);
    rows->addLayout(makeChain(session, commands), 1);
    rows->addLayout(footer);
    follow(this, {&filtering_.changed}, [this, state] {
      state->setText(describePreview(filtering_));
      setRole(state, filtering_.problem().empty() ? "muted" : "failure");
    });
  }

 protected:
  void showEvent(QShowEvent* /*event*/) override { filtering_.set(&FilterView::editing, true); }
  void hideEvent(QHideEvent* /*event*/) override { filtering_.set(&FilterView::editing, false); }

 private:
  Filtering& filtering_;
};

}  // namespace

QWidget* makeFilterPanel(Session& session, const FilterCommands& commands, QAction* exportResult) {
  return new FilterPanel(session, commands, exportResult);
}

}  // namespace isofront::ui
