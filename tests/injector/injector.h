#pragma once

// A library that stands before the C library and OpenCL, counts some of their calls, and spoils one. Tests
// link it. Other programs get it through LD_PRELOAD, with the fault in ISOFRONT_FAULT, such as "kill 3"; it
// then ends standard error with "[COUNT calls]". Only files in or below the current folder count.

#include <string_view>

namespace isofront::test {

/// Counts from 1 again, and spoils the call `at`, or none if that is 0. `fault` is:
///   kill       SIGKILL, before a file is written, synced, renamed or removed
///   full       the disk is full from that write or sync on
///   memory     the device has no memory from that buffer on
///   launch     that kernel finds no memory, as on a GPU that allocates late
///   interrupt  SIGINT, before a launch or a step of a save
void injectFault(std::string_view fault, int at);
/// The calls that the fault could have spoilt so far.
int countedCalls();

}  // namespace isofront::test
