//: ## A tensor in a kernel
//:
//: Now we try both tools. The numbers 1 to 9 make a matrix, whose norm must be the root of 285.
//: This loop has one iteration, so a GPU builds the tensor in one thread while thousands idle. It
//: shows the three moves of any work on a device: allocate, launch, copy back.
#include "device.h"
#include "device_vector.h"
#include "tensor.h"

namespace course::step01 {

double norm_of_one_to_nine()
{
  const Kokkos::View<double *> result("result", 1);
  Kokkos::parallel_for(
      "one to nine", 1, KOKKOS_LAMBDA(const int i) {
        const Tensor<2, 3> t({{1, 2, 3}, {4, 5, 6}, {7, 8, 9}});
        result(i) = t.norm();
      });
  return to_host<double>(result)[0];
}

//: ## A functor
//:
//: Now a million threads. Spherical coordinates map the unit cube onto a shell: the point
//: $\xi$ goes to the radius $r = (1 + \xi_0) / 2$ and the angles $\theta = \pi \xi_1$ and
//: $\varphi = 2 \pi \xi_2$. We want the Jacobian $J_{ij} = \partial x_i / \partial \xi_j$ of that
//: map at the centres of $n^3$ little cubes. Cube `i` is number `i % n` along the first axis,
//: `i / n % n` along the second, and `i / n / n` along the third.
//:
//: This time the body is a *functor*: a struct with an `operator()`. The compiler turns each lambda
//: into such a struct, with the captured variables as members, so the two are equally fast. But
//: NVIDIA's compiler, nvcc, refuses a `KOKKOS_LAMBDA` in some places: in a constructor, in a
//: private or protected member function, in a function that returns `auto`, and inside a lambda
//: with `auto` parameters. A functor works everywhere. It also has a name, and can be used twice.
//:
//: The small lambda `centre` may capture by reference: it is made on the device, and stays there.
//: `sin`, `cos` and `sqrt` need no mark, as a GPU's compiler brings its own.

/// The Jacobian of the map from the unit cube to the shell, at the centre of little cube `i`.
struct ShellJacobian {
  int n; ///< little cubes in each direction

  KOKKOS_FUNCTION Tensor<2, 3> operator()(const Offset i) const
  {
    const auto centre = [&](const Offset k) { return (static_cast<double>(k % n) + 0.5) / n; };
    const double r = (1 + centre(i)) / 2;
    const double theta = M_PI * centre(i / n);
    const double phi = 2 * M_PI * centre(i / n / n);

    // Each column of J is the velocity of x when one coordinate moves.
    Tensor<2, 3> columns;
    columns[0] = Tensor<1, 3>({sin(theta) * cos(phi), sin(theta) * sin(phi), cos(theta)}) / 2;
    columns[1] = Tensor<1, 3>({cos(theta) * cos(phi), cos(theta) * sin(phi), -sin(theta)});
    columns[1] *= M_PI * r;
    columns[2] = Tensor<1, 3>({-sin(phi), cos(phi), 0}) * (2 * M_PI * r * sin(theta));
    return transpose(columns);
  }
};

//: The map stretches each little cube's volume by $\det J$, so the mean of $\det J$ approximates
//: the shell's volume. Then we invert all the Jacobians, and test $J J^{-1} = I$ with a reduction
//: over two vectors. The Jacobians never leave the device. Two numbers do.

ShellSums sample_shell(const int n)
{
  using Matrix = Tensor<2, 3>;
  const Offset n_points = Offset(n) * n * n;

  const DeviceVector<Matrix> jacobians(n_points);
  jacobians.set(ShellJacobian{n});
  const double determinants =
      jacobians.reduce(KOKKOS_LAMBDA(const Matrix &J) { return determinant(J); });

  const DeviceVector<Matrix> inverses(n_points);
  inverses.set(
      KOKKOS_LAMBDA(const Matrix &J) { return invert(J); }, jacobians);
  const Matrix identity({{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
  const double errors = jacobians.reduce(
      KOKKOS_LAMBDA(const Matrix &J, const Matrix &inverse) {
        return (J * inverse - identity).norm_square();
      },
      inverses);

  const auto count = static_cast<double>(n_points);
  return {determinants / count, std::sqrt(errors / count)};
}

//: ## One formula, twice
//:
//: To test the rest of `Tensor`, we evaluate a formula that means nothing and uses nearly
//: everything. Each thread makes a matrix and a vector of 12 random numbers, and adds 4 to the
//: diagonal so that the matrix has an inverse. `main.cc` holds the same lines with deal.II's
//: tensors.

template <typename Number>
std::vector<double> evaluate_formula(const std::vector<double> &input)
{
  const DeviceVector<Number> numbers(input);
  const DeviceVector<Number> results(numbers.size() / 12);
  results.set(KOKKOS_LAMBDA(const Offset k) {
    Tensor<2, 3, Number> a;
    Tensor<1, 3, Number> v;
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j)
        a[i][j] = numbers[12 * k + 3 * i + j];
      a[i][i] += 4;
      v[i] = numbers[12 * k + 9 + i];
    }
    auto b = transpose(a) * a / 2 - a;
    b += 3 * invert(a);
    const auto w = b * v + -(v * a);
    return w * v + w.norm() + b.norm_square() / determinant(a);
  });
  return to_host<double>(results.view());
}

//: `main.cc` sees only the declaration of that template, so it cannot generate the code itself.
//: We ask for the two versions that it needs here, where the right compiler is at work. Later steps
//: use the same technique, *explicit instantiation*, for dimensions and degrees.

template std::vector<double> evaluate_formula<float>(const std::vector<double> &);
template std::vector<double> evaluate_formula<double>(const std::vector<double> &);

} // namespace course::step01
