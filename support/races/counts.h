/// @file
/// What the race checker counts, for exercises that set a budget. For checked programs only.
#pragma once

#include <cmath>
#include <cstdint>

namespace course::races {

/// The work of some kernels. Bytes count each load and store, as if there were no cache.
struct Counts {
  std::int64_t launches = 0;        ///< kernels
  std::int64_t barriers = 0;        ///< once for each team that passes one
  std::int64_t atomics = 0;         ///< each also reads and writes its bytes
  std::int64_t operations = 0;      ///< on numbers of the type Counted, in kernels or not
  std::int64_t global_read = 0;     ///< bytes
  std::int64_t global_written = 0;  ///< bytes
  std::int64_t scratch_read = 0;    ///< bytes
  std::int64_t scratch_written = 0; ///< bytes
  std::int64_t least_traffic = 0;   ///< global bytes read and written, if a cache kept them all
};

/// All that the program has done so far.
Counts counts_so_far();

/// What it has done since counts_so_far() gave `before`.
Counts counts_since(const Counts &before);

/// What the call `f()` does.
template <typename F>
Counts count(const F &f)
{
  const Counts before = counts_so_far();
  f();
  return counts_since(before);
}

/// Counts one operation, and returns its `result`.
double count_operation(double result);

/// A double that counts its additions, subtractions, multiplications, divisions and square roots.
/// It turns into a double only by a cast, so no arithmetic escapes by accident.
class Counted {
public:
  Counted() = default;
  /// The number `x`.
  constexpr Counted(const double x) : x(x) {}
  /// The number.
  constexpr explicit operator double() const { return x; }

  /// @cond
  friend Counted operator+(const Counted &a, const Counted &b)
  {
    return count_operation(a.x + b.x);
  }
  friend Counted operator-(const Counted &a, const Counted &b)
  {
    return count_operation(a.x - b.x);
  }
  friend Counted operator*(const Counted &a, const Counted &b)
  {
    return count_operation(a.x * b.x);
  }
  friend Counted operator/(const Counted &a, const Counted &b)
  {
    return count_operation(a.x / b.x);
  }
  friend Counted sqrt(const Counted &a) { return count_operation(std::sqrt(a.x)); }
  friend Counted operator-(const Counted &a) { return -a.x; }
  friend Counted abs(const Counted &a) { return std::abs(a.x); }
  Counted &operator+=(const Counted &b) { return set(count_operation(x + b.x)); }
  Counted &operator-=(const Counted &b) { return set(count_operation(x - b.x)); }
  Counted &operator*=(const Counted &b) { return set(count_operation(x * b.x)); }
  Counted &operator/=(const Counted &b) { return set(count_operation(x / b.x)); }
  friend bool operator==(const Counted &a, const Counted &b) { return a.x == b.x; }
  friend bool operator!=(const Counted &a, const Counted &b) { return a.x != b.x; }
  friend bool operator<(const Counted &a, const Counted &b) { return a.x < b.x; }
  friend bool operator>(const Counted &a, const Counted &b) { return a.x > b.x; }
  friend bool operator<=(const Counted &a, const Counted &b) { return a.x <= b.x; }
  friend bool operator>=(const Counted &a, const Counted &b) { return a.x >= b.x; }
  /// @endcond

private:
  Counted &set(const double value)
  {
    x = value;
    return *this;
  }

  double x;
};

} // namespace course::races
