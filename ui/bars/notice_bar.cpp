#include <QEvent>
#include <QFrame>
#include <QTimer>

#include "ui/bars/bars.h"
#include "ui/common/listen.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"

namespace isofront::ui {
namespace {

class NoticeBar : public QFrame {
 public:
  NoticeBar(Session& session, QWidget* host) : QFrame(host), views_(host->findChild<QWidget*>("views")) {
    setObjectName("notice");
    words_->setObjectName("noticeText");
    words_->setWordWrap(true);
    words_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    sign_->setAttribute(Qt::WA_TransparentForMouseEvents);
    sign_->setFocusPolicy(Qt::NoFocus);
    auto* row = box<QHBoxLayout>(this, {8, 6, 6, 6}, 6);
    row->addWidget(sign_, 0, Qt::AlignTop);
    row->addWidget(words_, 1);
    row->addWidget(iconButton("close", "Close", [this] { hide(); }), 0, Qt::AlignTop);
    fade_.setSingleShot(true);
    connect(&fade_, &QTimer::timeout, this, &QWidget::hide);
    host->installEventFilter(this);
    views_->installEventFilter(this);
    listen(this, session.noticed, [this](const Notice& notice) { tell(notice); });
    listen(this, session.document.scanChanged, [this] { hide(); });
    hide();
  }

 protected:
  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    if (event->type() == QEvent::Resize) place();
    return false;
  }

 private:
  void tell(const Notice& notice) {
    constexpr std::array kRoles{"done", "warning", "failure"};
    constexpr qsizetype kLongest = 1500;
    QString words = text(notice.text);
    // A warning may be all that says why a result is not what it seems, so a later notice joins it.
    const bool joins =
        isVisible() && level_ == Notice::Level::Warning && notice.level != Notice::Level::Failure;
    if (joins && !words_->text().contains(words)) words += "\n" + words_->text();
    level_ = joins ? level_ : notice.level;
    const char* role = kRoles.at(static_cast<std::size_t>(level_));
    setRole(this, role);
    sign_->setIcon(icon(role));
    words_->setText(words.size() > kLongest ? words.left(kLongest) + "…" : words);
    level_ == Notice::Level::Done ? fade_.start(5000) : fade_.stop();
    place();
    show();
    raise();
  }

  /// At the foot of the views, where it covers neither the timeline nor the measures.
  void place() {
    const QRect room = views_->isVisibleTo(parentWidget())
                           ? QRect(views_->mapTo(parentWidget(), QPoint()), views_->size())
                           : parentWidget()->rect();
    const int wanted = words_->fontMetrics().size(0, words_->text()).width() + 96;
    const int across = std::min({wanted, 640, room.width() - 24});
    const int down = heightForWidth(across);
    setGeometry(room.center().x() - across / 2, room.bottom() - down - 12, across, down);
  }

  QWidget* views_;
  QToolButton* sign_ = iconButton("done", {}, [] {});
  QLabel* words_ = plainLabel();
  Notice::Level level_ = Notice::Level::Done;
  QTimer fade_;
};

}  // namespace

QWidget* makeNoticeBar(Session& session, QWidget* host) {
  return new NoticeBar(session, host);
}

}  // namespace isofront::ui
