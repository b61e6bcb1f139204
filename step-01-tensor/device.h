/// @file
/// The kernels of step 1, as `main.cc` sees them. For both sides.
//: ## The border between the sides
//:
//: Here is all that the deal.II side knows of our kernels. Only numbers and `std::vector`s cross.
#pragma once

#include <vector>

namespace course::step01 {

/// The sum of the squares of 1 to `n`, by plain loops.
double sum_of_squares_on_host(int n);

/// The same sum, by kernels.
double sum_of_squares_on_device(int n);

/// The norm of the 3 x 3 tensor with the entries 1 to 9, computed on the device.
double norm_of_one_to_nine();

/// What we learn from the Jacobians of a spherical shell.
struct ShellSums {
  double volume;        ///< the integral of det J
  double inverse_error; ///< the root mean square of the norm of J times its inverse, minus I
};

/// Samples the shell between the radii 0.5 and 1 at `n` x `n` x `n` points.
ShellSums sample_shell(int n);

/// Evaluates the formula of `main.cc` in precision `Number`. Each 12 numbers of `input` are a
/// 3 x 3 matrix and a vector, and give one number of the result.
template <typename Number>
std::vector<double> evaluate_formula(const std::vector<double> &input);

} // namespace course::step01
