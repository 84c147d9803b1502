#pragma once

#include <functional>

#include "core/filters/catalogue.h"
#include "core/filters/job.h"

namespace isofront {

// The rows of the catalogue.
Filter gaussianFilter();
Filter medianFilter();
Filter diffusionFilter();
Filter dctFilter();
Filter gradientFilter();
Filter sobelFilter();
Filter robertsFilter();
Filter kirschFilter();
Filter laplacianFilter();
Filter cannyFilter();
Filter vesselnessFilter();

/// The parameter's value. One that is not set is first set to what `choose` gives, kept within its range.
double settle(Parameters& parameters, const Parameter& parameter, const std::function<double()>& choose);

}  // namespace isofront
