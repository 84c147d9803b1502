#pragma once

#include <functional>

namespace isofront {

/// From now on, `watch` is called with true before this thread builds a program that the cache lacks, which
/// can take seconds, and with false afterwards. If the first call throws, nothing is built. Empty for no
/// watch.
void watchBuilds(std::function<void(bool building)> watch);

}  // namespace isofront
