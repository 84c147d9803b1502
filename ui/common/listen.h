#pragma once

#include <QObject>
#include <initializer_list>

#include "core/document/signal.h"

namespace isofront::ui {

/// Connects a listener for as long as `owner` lives.
template <class... Arguments>
void listen(QObject* owner, Signal<Arguments...>& signal, typename Signal<Arguments...>::Listener listener) {
  QObject::connect(owner, &QObject::destroyed, [connection = signal.connect(std::move(listener))] {});
}

/// Calls `refresh` now and after each of the signals.
inline void follow(QObject* owner, std::initializer_list<Signal<>*> changes,
                   const std::function<void()>& refresh) {
  for (Signal<>* change : changes) listen(owner, *change, refresh);
  refresh();
}

}  // namespace isofront::ui
