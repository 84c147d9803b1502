// Usage: bench_solver_itk JOB MASK UNITS. Solves a job (see job.h) with ITK's stock filter if UNITS is 0,
// else with the parallel one. Writes the mask as bytes, and prints the seconds and the steps.

#include <fstream>
#include <iostream>

#include "core/base/stopwatch.h"
#include "tests/bench/solver/itk/chan_vese.h"
#include "tests/bench/solver/itk/sparse_field.h"
#include "tests/bench/solver/timing.h"

namespace {

using namespace isofront;
using namespace isofront::bench;

template <unsigned Dimension>
class Peer {
 public:
  Peer(const PeerJob& job, std::istream& file)
      : job_(job), image_(readField(file)), start_(readField(file)) {}

  void solve(const char* maskFile, int units) {
    const Trial trial = [&] {
      const Stopwatch clock;
      if (job_.model == PeerModel::Region) return solveRegions(clock);
      const auto function =
          job_.model == PeerModel::Edge ? prepared<EdgeFunction<Field>>() : prepared<WindowFunction<Field>>();
      return units == 0 ? solveSparseField<StockSolver<Field>>(function, units, clock)
                        : solveSparseField<ParallelSolver<Field>>(function, units, clock);
    };
    const double seconds = medianSeconds({trial}).front();
    std::string mask(phi_->GetPixelContainer()->Size(), 0);
    for (std::size_t i = 0; i < mask.size(); ++i) mask[i] = phi_->GetBufferPointer()[i] <= 0 ? 1 : 0;
    std::ofstream(maskFile, std::ios::binary) << mask;
    std::cout << seconds << ' ' << steps_ << '\n';
  }

 private:
  using Field = itk::Image<float, Dimension>;
  using Function = itk::SegmentationLevelSetFunction<Field>;

  typename Field::Pointer readField(std::istream& file) const {
    auto field = Field::New();
    typename Field::SizeType size;
    std::copy_n(job_.size.begin(), Dimension, size.begin());
    field->SetRegions(size);
    field->SetSpacing(job_.spacing.data());
    field->Allocate();
    file.read(reinterpret_cast<char*>(field->GetBufferPointer()),
              field->GetPixelContainer()->Size() * sizeof(float));
    return field;
  }

  template <class Chosen>
  typename Function::Pointer prepared() const {
    const auto function = Chosen::New();
    function->prepare(image_, job_);
    return function.GetPointer();
  }

  template <class Solver>
  double solveSparseField(Function* function, int units, const Stopwatch& clock) {
    const auto solver = Solver::New();
    solver->SetInput(start_);
    solver->drive(function);
    solver->timeLeft = job_.time;
    if (units > 0) solver->SetNumberOfWorkUnits(units);
    solver->Update();
    phi_ = solver->GetOutput();
    steps_ = solver->GetElapsedIterations();
    return clock.seconds();
  }

  double solveRegions(const Stopwatch& clock) {
    const auto solver = ChanVeseSolver<Field>::New();
    solver->prepare(image_, start_, job_);
    solver->Update();
    phi_ = solver->phi();
    steps_ = solver->GetElapsedIterations();
    return clock.seconds();
  }

  PeerJob job_;
  typename Field::Pointer image_;
  typename Field::Pointer start_;
  typename Field::ConstPointer phi_;
  std::size_t steps_ = 0;
};

}  // namespace

int main(int count, char** arguments) try {
  if (count != 4) throw std::invalid_argument("This program is run by bench_solver.");
  std::ifstream file(arguments[1], std::ios::binary);
  file.exceptions(std::ios::failbit);
  PeerJob job{};
  file.read(reinterpret_cast<char*>(&job), sizeof job);
  const int units = std::stoi(arguments[3]);
  if (job.size[2] == 1) {
    Peer<2>(job, file).solve(arguments[2], units);
  } else {
    Peer<3>(job, file).solve(arguments[2], units);
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
