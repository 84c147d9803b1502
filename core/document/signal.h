#pragma once

#include <functional>
#include <memory>
#include <vector>

namespace isofront {

/// Keeps a listener connected for as long as a copy of it lives.
using Connection = std::shared_ptr<void>;

/// Tells listeners, in the order in which they connected and on the caller's thread, that something happened.
template <class... Arguments>
class Signal {
 public:
  using Listener = std::function<void(const Arguments&...)>;

  [[nodiscard]] Connection connect(Listener listener) {
    std::erase_if(listeners_, [](const auto& known) { return known.expired(); });
    auto connection = std::make_shared<Listener>(std::move(listener));
    listeners_.push_back(connection);
    return connection;
  }

  void operator()(const Arguments&... arguments) const {
    const auto listeners = listeners_;  // A listener may connect others.
    for (const auto& known : listeners) {
      if (const auto listener = known.lock()) (*listener)(arguments...);
    }
  }

 private:
  std::vector<std::weak_ptr<Listener>> listeners_;
};

}  // namespace isofront
