#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/compute/device_image.h"

namespace isofront::bench {

/// The seconds of some work, after a first run that builds its kernels: the median on a GPU, and the shortest
/// on a CPU, which other programs share.
struct Timing {
  double onDevice = 0;  ///< From the start of the first launch to the end of the last.
  double onHost = 0;    ///< From the call until the result is finished.
};
Timing timeWork(Device& device, const std::function<void()>& work);

/// Bytes read and written each second by a device copy of that many bytes.
double copyRate(Device& device, std::size_t bytes);

/// Such as "38.1 µs".
std::string formatSeconds(double seconds);

/// uint8 MRI with unit spacing: "256" and "4096" are tiled slices, "128" a cube, and "ch2better" the whole
/// head.
Image benchmarkInput(const std::string& name);

/// Each filter whose name holds one of `patterns`, or every filter, beside its peer.
void printPeerTable(Device& device, const std::string& input, const std::vector<std::string>& patterns,
                    bool withPeers);

/// Canny by work-group and memory, fused and unfused Roberts, and both forms of Kirsch.
void printVariantTables(Device& device);

/// Each candidate of the tuner, for the workloads whose name holds one of `patterns`.
void printTunerTable(Device& device, const std::vector<std::string>& patterns);

bool matchesAny(const std::string& name, const std::vector<std::string>& patterns);

}  // namespace isofront::bench
