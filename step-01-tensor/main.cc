//: ## The main file
//:
//: This file is on the deal.II side. deal.II is our *oracle*, the source of right answers,
//: throughout the course: whatever we compute on the device, we also ask of it on the host. Here
//: `evaluate_with_dealii` gives the answers for our formula.
#include "device.h"
#include "runtime.h"

#include "support/core/program.h"

#include <deal.II/base/tensor.h>

#include <cmath>
#include <cstdio>

namespace course::step01 {

//> The formula again, with `dealii::Tensor`

/// The formula of `device.cc`, with deal.II's tensors.
std::vector<double> evaluate_with_dealii(const std::vector<double> &numbers)
{
  std::vector<double> results(numbers.size() / 12);
  for (std::size_t k = 0; k < results.size(); ++k) {
    dealii::Tensor<2, 3> a;
    dealii::Tensor<1, 3> v;
    for (std::size_t i = 0; i < 3; ++i) {
      for (std::size_t j = 0; j < 3; ++j)
        a[i][j] = numbers[12 * k + 3 * i + j];
      a[i][i] += 4;
      v[i] = numbers[12 * k + 9 + i];
    }
    auto b = transpose(a) * a / 2 - a;
    b += 3 * invert(a);
    const auto w = b * v + -(v * a);
    results[k] = w * v + w.norm() + b.norm_square() / determinant(a);
  }
  return results;
}

//<

//: Three helpers come from `support/core/program.h`. `random_numbers` lie between -1 and 1.
//: `relative_error` is the largest difference of two arrays, divided by the largest expected entry.
//: `check` prints a line, and ends the program with status 1 if an error is past its tolerance.
//:
//: Where only rounding can differ, the tolerances are a hundred to a thousand times the precision
//: of the number type, which is about $10^{-16}$ for `double` and $10^{-7}$ for `float`. Never ask
//: for equal bits. A GPU adds in another order than a CPU, and rounds differently for it.

/// The whole of step 1.
void run()
{
  const Runtime runtime;
  std::printf("Step 1: tensors on the device [%s]\n\n", backend_name().c_str());

  const double on_host = sum_of_squares_on_host(9), on_device = sum_of_squares_on_device(9);
  std::printf("The squares of 1..9 add up to %.0f on the host.\n", on_host);
  check("the device agrees", std::abs(on_device / on_host - 1), 1e-14);

  const double norm = norm_of_one_to_nine();
  std::printf("\nThe tensor 1..9 has the norm %.4f.\n", norm);
  check("its square is 285", std::abs(norm * norm / 285 - 1), 1e-14);

  const double exact = 4 * M_PI / 3 * (1 - 0.125);
  std::printf("\nThe shell has the volume %.6f. From its Jacobians:\n", exact);
  std::printf("  %8s %10s %10s\n", "points", "volume", "error");
  ShellSums sums{};
  for (const int n : {25, 50, 100}) {
    sums = sample_shell(n);
    std::printf("  %8d %10.6f %10.2e\n", n * n * n, sums.volume, sums.volume - exact);
  }
  check("the volume is right to four digits", std::abs(sums.volume / exact - 1), 1e-4);
  check("J times its inverse is the identity", sums.inverse_error, 1e-13);

  std::printf("\nOne formula on 1000 random tensors, against dealii::Tensor:\n");
  const std::vector<double> input = random_numbers(12000);
  const std::vector<double> expected = evaluate_with_dealii(input);
  check("in double", relative_error(evaluate_formula<double>(input), expected), 1e-13);
  check("in float", relative_error(evaluate_formula<float>(input), expected), 1e-5);
}

} // namespace course::step01

//: Every step ends like this. `run_program` answers `--help` with the sentence, calls `run`, and
//: turns an exception into a message.

int main(int argc, char **argv)
{
  return course::run_program(argc, argv,
                             "Computes with small tensors on the device, and checks the results.",
                             course::step01::run);
}
