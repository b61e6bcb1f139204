#include "answer.h"

#include "homework/marking/editions.h"
#include "homework/marking/kernels.h"
#include "support/races/counts.h"

namespace course::marking {

constexpr double shift = since_edition<2>(given::shift, 0.);

/// One call of the answer, on random vectors with `n` entries. `b` is made from the residual `r`.
struct Trial {
  Numbers x, r, b, y, d;
  std::vector<DeviceVector<double>> vectors;
  double norm = 0;
  races::Counts counts;

  explicit Trial(const int n)
      : x(draw(n)), r(draw(n, -4, -1)), b(r), y(draw(n, 2, 3)), d(draw(n, 2, 4))
  {
    for (int i = 0; i < n; ++i)
      b[i] += y[i] + shift * x[i];
    for (const Numbers &numbers : {x, b, y, d})
      vectors.emplace_back(numbers);
    counts =
        races::count([&] { norm = answer::relax(vectors[0], vectors[1], vectors[2], vectors[3]); });
  }

  std::string input() const { return text("x = ", x, ", b = ", b, ", y = ", y, ", d = ", d); }

  void expect_update() const
  {
    const auto updated = [&](const double keep, const double factor, const double added = shift) {
      Numbers result = x;
      for (std::size_t i = 0; i < x.size(); ++i)
        result[i] = keep * x[i] + factor * r[i] / (d[i] + added);
      return result;
    };
    expect(input(), flat(vectors[0]), updated(1, given::omega), "Compare x with the formula.",
           {{x, "x has not changed."},
            {updated(1, 1), "The damping factor is missing."},
            {updated(0, given::omega), "The correction replaces x. Add it."},
            {updated(1, -given::omega), "The residual has the wrong sign: it starts with b."},
            {updated(1, given::omega, 0), "The diagonal needs the shift too."}});
    for (int v = 1; v < 4; ++v)
      expect(input(), flat(vectors[v]), std::vector{x, b, y, d}[v],
             text("The vector ", "xbyd"[v], " has changed. Keep the residual in a variable."));
  }

  void expect_norm() const
  {
    double length = 0;
    for (std::size_t i = 0; i < x.size(); ++i)
      length = std::hypot(length, r[i]);
    expect(input(), {norm}, {length},
           "Take the residual before x changes. Add each square to the partial sum, with +=.",
           {{{length * length}, "The square root is missing."}});
  }
};

CHECK(update)
{
  for (const int n : {1, 2, 1000})
    Trial(n).expect_update();
}

CHECK(residual)
{
  for (const int n : {1, 2, 0, 1000})
    Trial(n).expect_norm();
}

CHECK(one_kernel)
{
  for (const int n : {1, 1000}) {
    const Trial trial(n);
    trial.expect_update();
    trial.expect_norm();
    expect_count(trial.input(), "launches", trial.counts.launches, 1, 1,
                 "The body of a reduction may also write to a vector.");
    expect_count(trial.input(), "bytes written", trial.counts.global_written, 0, 8L * n,
                 "Keep the residual in a variable, and not in a vector.");
  }
}

} // namespace course::marking
