#include "answer.h"

#include "homework/marking/kernels.h"

#include <complex>
#include <functional>

namespace course::marking {

using Complex = std::complex<double>;

/// Where a node lies, seen from the centre of its face.
Complex place(const int node, const int n)
{
  const int row = node / n;
  return Complex(node % n, row) - Complex(n - 1, n - 1) / 2.;
}

/// The turn by that many times 45 degrees, anticlockwise.
Complex eighths(const int count)
{
  return std::polar(1., count * std::atan(1.));
}

/// The first number below `end` that `fits`, or else `end`.
template <typename F>
int search(const int end, const F &fits)
{
  int k = 0;
  while (k < end && !fits(k))
    ++k;
  return k;
}

int node_at(const Complex z, const int n)
{
  return search(n * n, [&](const int node) { return std::abs(place(node, n) - z) < 0.1; });
}

/// The library's rules, done with a square in the complex plane.
struct Convention {
  int mirror = given::mirror, spare = given::spare, sense = given::clockwise == 1 ? -1 : 1;
  bool turns_first = false;

  static bool reflects(const int code) { return (code & 1 << given::flag) != 0; }

  int theirs(const int code, const int node, const int n) const
  {
    // Among the codes of one kind, t counts upwards.
    int angle = spare;
    for (int lower = 0; lower < code; ++lower)
      angle += reflects(lower) == reflects(code);
    const Complex turn = eighths(2 * sense * angle), line = eighths(mirror);
    Complex z = place(node, n) * (turns_first ? turn : 1.);
    if (reflects(code))
      z = std::conj(z / line) * line;
    return node_at(z * (turns_first ? 1. : turn), n);
  }

  int ours(const int code, const int node, const int n) const
  {
    return search(n * n, [&](const int k) { return theirs(code, k, n) == node; });
  }
};

/// `f(k)` for each k below `end`.
template <typename F>
Numbers list(const int end, const F &f)
{
  Numbers all;
  for (int k = 0; k < end; ++k)
    all.push_back(f(k));
  return all;
}

enum class Function { their_node, way_back, our_corner };

/// What a function of the answer gives in a kernel, for `code` and each k below `end`.
Numbers answered(const Function function, const int code, const int end, const int n = 2)
{
  const DeviceVector<double> results(end);
  results.set(KOKKOS_LAMBDA(const Offset k) {
    return function == Function::their_node ? answer::their_node(code, int(k), n)
           : function == Function::way_back ? answer::way_back(code)
                                            : answer::our_corner(code, int(k));
  });
  return flat(results);
}

/// A wrong rule, as a function of the code and of a corner or a subface.
struct Rule {
  std::function<int(int, int)> result;
  std::string sentence;
};

/// Names the rule that `function` follows for all of `codes`. One code could fit by chance.
std::string diagnosis(const Function function, const std::vector<int> &codes,
                      const std::vector<Rule> &rules, const std::string &advice)
{
  for (const Rule &rule : rules) {
    bool fits = true;
    for (const int code : codes)
      fits = fits && answered(function, code, 4) ==
                         list(4, [&](const int k) { return rule.result(code, k); });
    if (fits)
      return rule.sentence;
  }
  return advice;
}

Rule following(const Convention &wrong, const std::string &sentence)
{
  return {[=](const int code, const int k) { return wrong.theirs(code, k, 2); }, sentence};
}

void expect_nodes(const bool reflected, std::vector<Rule> rules, const std::string &advice)
{
  std::vector<int> codes;
  for (int code = 0; code < 8; ++code)
    if (Convention::reflects(code) == reflected)
      codes.push_back(code);
  rules.push_back({[](int, const int k) { return k; }, "Each node stays where it is."});
  const std::string of_corners = diagnosis(Function::their_node, codes, rules, advice);
  for (int n = 2; n <= 6; ++n)
    for (const int code : codes)
      expect(text("code ", code, ", n = ", n, "; their numbers for our nodes 0, 1, 2, ..."),
             answered(Function::their_node, code, n * n, n),
             list(n * n, [&](const int k) { return Convention().theirs(code, k, n); }),
             n == 2 ? of_corners
                    : "The corners are right for n = 2. The last node of a line is n - 1, and a "
                      "step along j is n.");
}

CHECK(turns)
{
  const Convention right;
  std::vector<Rule> rules{following({right.mirror, right.spare, -right.sense},
                                    "You turn the other way, or you go from their numbers to ours. "
                                    "j points upwards, and the point turns, not the axes.")};
  for (int more = 1; more < 4; ++more)
    rules.push_back(
        following({right.mirror, right.spare + more},
                  "Each code is off by the same angle. Add spare to t, and then turn."));
  expect_nodes(false, rules,
               "Strike the mirror's bit out, and close the gap: the bits above it move down. Then "
               "turn by one right angle at a time. Keep the old i until you have the new j.");
}

CHECK(mirrors)
{
  const Convention right;
  std::vector<Rule> rules{
      following({right.mirror, right.spare, right.sense, true},
                "If the check turns passes, you turn first and then reflect. Reflect first."),
      {[=](const int code, const int k) { return right.theirs(code ^ 1 << given::flag, k, 2); },
       "Nothing is reflected. Look at bit number flag of the code."}};
  for (int more = 1; more < 4; ++more)
    rules.push_back(following({right.mirror + more},
                              "If the check turns passes, you reflect in another line. Line 0 is "
                              "horizontal, so it changes j. Line 1 runs through corner 0."));
  expect_nodes(true, rules, "Pass the check turns first. Then reflect the point, before it turns.");
}

CHECK(way_back)
{
  const Convention right;
  for (int code = 0; code < 8; ++code) {
    const int back = search(8, [&](const int other) {
      return list(9, [&](const int k) { return right.theirs(other, k, 3); }) ==
             list(9, [&](const int k) { return right.ours(code, k, 3); });
    });
    const Numbers found = answered(Function::way_back, code, 1);
    expect(text("code ", code), found, {double(back)},
           Convention::reflects(code)
               ? "A reflection and a turn are one reflection, in another line. What undoes that? "
                 "If you search, one corner is too few to tell a code by."
           : found[0] == code ? "A turn by a right angle does not undo itself."
                              : "The two turns must add up to whole circles, and each has its "
                                "spare. If you search, one corner is too few to tell a code by.");
  }
}

CHECK(subface)
{
  const Convention right;
  const auto quarter = [](const int start, const int steps) {
    return node_at(place(start, 2) * eighths(2 * steps), 2);
  };
  constexpr int first = given::first;
  const std::string advice = diagnosis(
      Function::our_corner, {0, 1, 2, 3, 4, 5, 6, 7},
      {{[&](int code, int k) { return right.theirs(code, quarter(first, k), 2); },
        "That goes the wrong way. The subface is in their axes, and you want ours."},
       {[&](int, int k) { return quarter(first, k); },
        "That is the corner in their axes. The code says what it is in ours."},
       {[&](int code, int k) { return right.ours(code, (first + k) % 4, 2); },
        "The corners are not numbered in a round. Corner 3 lies between 1 and 2."},
       {[&](int code, int k) { return right.ours(code, quarter(first, -k), 2); },
        "The subfaces are counted anticlockwise, whichever way the codes turn."},
       {[&](int code, int k) { return right.ours(code, quarter(0, k), 2); },
        "The count starts at their corner first."},
       {[&](int code, int k) { return right.ours(code, quarter(0, first + k), 2); },
        "first is the number of a corner, and not its place in the round."}},
      "Pass the other checks first. Find the subface's corner in their axes, and take it to ours.");
  for (int code = 0; code < 8; ++code)
    expect(text("code ", code, "; our corners for the subfaces 0, 1, 2, 3"),
           answered(Function::our_corner, code, 4),
           list(4, [&](const int k) { return right.ours(code, quarter(first, k), 2); }), advice);
}

} // namespace course::marking
