#pragma once

#include "core/document/document.h"

class QComboBox;
class QWidget;

namespace isofront::ui {

/// Sets the document's rule for painting and accepting.
QWidget* makePaintRuleRow(Document& document);

/// The labels besides the current one. An item's data is the label's value.
QComboBox* makeOtherLabelList(Document& document);

}  // namespace isofront::ui
