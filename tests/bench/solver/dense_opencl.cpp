// A dense OpenCL solver: a work-item for each voxel, and for the adaptive step a reduction pass whose result
// the host waits for.

#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include "core/base/error.h"
#include "core/base/text.h"
#include "tests/bench/solver/dense.h"
#include "tests/bench/solver/dense_stencil.h"

namespace isofront::bench {
namespace {

constexpr const char* kDenseKernels = R"(
kernel void advance(global const float* phi, global float* next, global const float* speed, int nx, int ny,
                    int nz, float smoothness, float dt) {
  const int i = get_global_id(0), j = get_global_id(1), k = get_global_id(2), at = i + nx * (j + ny * k);
  if (i < nx && j < ny) next[at] = stepVoxel(phi + at, speed[at], i, j, k, nx, ny, nz, smoothness, dt);
}

// Each group reduces one stretch of the image.
kernel void findPeaks(global const float* speed, int count, global float* peaks, local float* shared) {
  const int item = get_local_id(0), items = get_local_size(0), stretch = items * (count / get_global_size(0) + 1);
  const int begin = get_group_id(0) * stretch, end = min(begin + stretch, count);
  float peak = 0;
  for (int at = begin + item; at < end; at += items) peak = max(peak, fabs(speed[at]));
  shared[item] = peak;
  for (int gap = items / 2; gap > 0; gap /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < gap) shared[item] = max(shared[item], shared[item + gap]);
  }
  if (item == 0) peaks[get_group_id(0)] = shared[0];
})";

void require(cl_int status) {
  if (status != CL_SUCCESS) throw DeviceError("The dense solver met OpenCL error " + std::to_string(status));
}

cl::Device deviceNamed(const std::string& name) {
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  for (const cl::Platform& platform : platforms) {
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    for (const cl::Device& device : devices) {
      if (trim(device.getInfo<CL_DEVICE_NAME>()) == name) return device;
    }
  }
  throw DeviceError("The dense solver cannot find " + name);
}

class OpenClSolver : public DenseSolver {
 public:
  OpenClSolver(const DenseProblem& problem, const DeviceInfo& device)
      : problem_(problem),
        context_(deviceNamed(device.name)),
        queue_(context_),
        reducers_(device.gpu ? 256 : 1),
        peaks_(4 * device.computeUnits) {
    const cl::Program program(context_,
                              std::string("#define GLOBAL global\n") + dense::kSource + kDenseKernels);
    if (program.build("-cl-std=CL1.2 -cl-fast-relaxed-math") != CL_SUCCESS)
      throw DeviceError(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>().at(0).second);
    advance_ = cl::Kernel(program, "advance");
    findPeaks_ = cl::Kernel(program, "findPeaks");
    for (cl::Buffer* field : {&phi_, &next_, &speed_})
      *field = cl::Buffer(context_, CL_MEM_READ_WRITE, bytes());
    peakBuffer_ = cl::Buffer(context_, CL_MEM_WRITE_ONLY, peaks_.size() * sizeof(float));
    require(queue_.enqueueWriteBuffer(speed_, CL_TRUE, 0, bytes(), problem.speed.bytes().data()));
  }

  void restart() override {
    require(queue_.enqueueWriteBuffer(phi_, CL_TRUE, 0, bytes(), problem_.start.bytes().data()));
  }

  float peakSpeed() override {
    launch(findPeaks_, {peaks_.size() * reducers_}, {reducers_}, speed_,
           static_cast<int>(bytes() / sizeof(float)), peakBuffer_, cl::Local(reducers_ * sizeof(float)));
    require(queue_.enqueueReadBuffer(peakBuffer_, CL_TRUE, 0, peaks_.size() * sizeof(float), peaks_.data()));
    return std::ranges::max(peaks_);
  }

  void step(float dt) override {
    const Size& size = problem_.start.geometry().size;
    const auto whole = [&](int axis, std::size_t group) { return (size[axis] + group - 1) / group * group; };
    launch(advance_, {whole(0, 64), whole(1, 4), whole(2, 1)}, {64, 4, 1}, phi_, next_, speed_,
           static_cast<int>(size[0]), static_cast<int>(size[1]), static_cast<int>(size[2]),
           problem_.smoothness, dt);
    std::swap(phi_, next_);
  }

  void finish() override { require(queue_.finish()); }

  std::vector<float> phi() override {
    std::vector<float> values(bytes() / sizeof(float));
    require(queue_.enqueueReadBuffer(phi_, CL_TRUE, 0, bytes(), values.data()));
    return values;
  }

 private:
  [[nodiscard]] std::size_t bytes() const { return problem_.start.bytes().size(); }

  template <class... Arguments>
  void launch(cl::Kernel& kernel, const cl::NDRange& items, const cl::NDRange& group,
              const Arguments&... arguments) {
    cl_uint index = 0;
    (require(kernel.setArg(index++, arguments)), ...);
    require(queue_.enqueueNDRangeKernel(kernel, cl::NullRange, items, group));
  }

  const DenseProblem& problem_;
  cl::Context context_;
  cl::CommandQueue queue_;
  std::size_t reducers_;  ///< The work-items of a group of findPeaks.
  std::vector<float> peaks_;
  cl::Kernel advance_, findPeaks_;
  cl::Buffer phi_, next_, speed_, peakBuffer_;
};

}  // namespace

std::unique_ptr<DenseSolver> makeOpenClSolver(const DenseProblem& problem, const DeviceInfo& device) {
  auto solver = std::make_unique<OpenClSolver>(problem, device);
  // Drivers finish building a kernel at its first launch.
  solver->restart();
  solver->step(0);
  solver->peakSpeed();
  return solver;
}

}  // namespace isofront::bench
