#include "marking.h"

#include "step-01-tensor/runtime.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iostream>
#include <map>
#include <random>

namespace course::marking {
namespace {

/// Ends a check. It is no std::exception, so that it is told apart from one that an answer throws.
struct Wrong {
  std::string message;
};

constexpr std::size_t n_shown = 9;
std::mt19937 engine;

std::map<std::string, void (*)()> &checks()
{
  static std::map<std::string, void (*)()> by_name;
  return by_name;
}

/// A whole number in full, round-off as zero, and any other with six digits.
std::string shown(const double x)
{
  return std::abs(x) < 1e15 && std::abs(x - std::round(x)) < 1e-13 ? text(std::llround(x))
                                                                   : text(x);
}

/// Where two lists of one size first differ, or else that size.
std::size_t first_difference(const Numbers &found, const Numbers &expected, const double tolerance)
{
  double scale = 1;
  for (const double x : expected)
    scale = std::max(scale, std::abs(x));
  std::size_t i = 0;
  while (i < found.size() && std::abs(found[i] - expected[i]) <= tolerance * scale)
    ++i;
  return i;
}

/// What the two lists alone say about the mistake. Empty if nothing.
std::string symptom(const Numbers &found, const Numbers &expected, const double tolerance)
{
  if (found.size() != expected.size())
    return text("There are ", found.size(), " numbers in place of ", expected.size(), ". ");
  if (std::any_of(found.begin(), found.end(), [](double x) { return !std::isfinite(x); }))
    return "There is a division by zero, or an entry that was never set. ";
  if (agree(found, Numbers(found.size()), 0))
    return found.size() > 1 ? "All is zero, as if nothing had been computed. " : "";

  const auto smaller = [](const double a, const double b) { return std::abs(a) < std::abs(b); };
  const auto largest = std::max_element(expected.begin(), expected.end(), smaller);
  const double factor = found[largest - expected.begin()] / *largest;
  Numbers scaled = expected;
  for (double &x : scaled)
    x *= factor;
  if (!std::isfinite(factor) || !agree(found, scaled, tolerance))
    return "";
  if (std::abs(factor + 1) < 1e-6)
    return "The sign is wrong. ";
  const auto n_zeros = std::count(expected.begin(), expected.end(), 0.);
  return expected.size() - n_zeros > 1 ? text("All is off by the factor ", factor, ". ") : "";
}

/// "passed", or what went wrong.
std::string verdict_of(void (*body)(), const unsigned long inputs)
{
  engine.seed(inputs);
  try {
    body();
    fence();
    return "passed";
  } catch (const Wrong &wrong) {
    return wrong.message;
  } catch (const std::bad_alloc &) {
    return "It ran out of memory.";
  } catch (const std::exception &error) {
    return text("It threw an exception: ", error.what());
  }
}

} // namespace

std::ostream &operator<<(std::ostream &out, const Numbers &numbers)
{
  if (numbers.size() == 1)
    return out << shown(numbers[0]);
  out << "(";
  for (std::size_t i = 0; i < std::min(numbers.size(), n_shown); ++i)
    out << (i > 0 ? ", " : "") << shown(numbers[i]);
  return out << (numbers.size() > n_shown ? ", ...)" : ")");
}

bool agree(const Numbers &found, const Numbers &expected, const double tolerance)
{
  return found.size() == expected.size() &&
         first_difference(found, expected, tolerance) == found.size();
}

void expect(const std::string &input, const Numbers &found, const Numbers &expected,
            const std::string &advice, const std::vector<Slip> &slips, const double tolerance)
{
  if (agree(found, expected, tolerance))
    return;
  std::ostringstream out;
  out << "input:    " << input << "\nexpected: " << expected << "\nfound:    " << found;
  if (found.size() == expected.size()) {
    const std::size_t i = first_difference(found, expected, tolerance);
    out.precision(12);
    if (found.size() > n_shown || text(found) == text(expected))
      out << "\n          entry " << i << " of " << found.size() << " is " << found[i] << ", not "
          << expected[i];
  }
  const auto slip = std::find_if(slips.begin(), slips.end(),
                                 [&](const Slip &s) { return agree(found, s.result, tolerance); });
  const bool explained = slip != slips.end() && !agree(found, Numbers(found.size()), 0);
  out << "\nlikely:   "
      << (explained ? slip->sentence : symptom(found, expected, tolerance) + advice);
  throw Wrong{out.str()};
}

void expect_count(const std::string &input, const std::string &things, const long count,
                  const long least, const long most, const std::string &advice)
{
  if (count < least || count > most)
    throw Wrong{text("input:    ", input, "\nexpected: ", count < least ? "at least " : "at most ",
                     count < least ? least : most, " ", things, "\nfound:    ", count,
                     "\nlikely:   ", advice)};
}

Numbers draw(const std::size_t n, const double low, const double high)
{
  Numbers numbers(n);
  for (double &x : numbers)
    x = std::round(1000 * (low + (high - low) * std::ldexp(double(engine()), -32))) / 1000;
  return numbers;
}

Numbers unit(const std::size_t n, const std::size_t i)
{
  Numbers numbers(n);
  numbers[i] = 1;
  return numbers;
}

bool add_check(const std::string &name, void (*body)())
{
  return checks().emplace(name, body).second;
}

int run_checks(const std::vector<std::string> &arguments)
{
  if (arguments.size() == 2 && arguments[0] == "--editions")
    return !(std::ofstream(arguments[1]) << editions_in_use);
  if (!arguments.empty() && checks().count(arguments[0]) == 0) {
    std::cerr << "error: check.cc has no CHECK(" << arguments[0] << "). It has:";
    for (const auto &check : checks())
      std::cerr << " " << check.first;
    std::cerr << ".\n";
    return 2;
  }
  const unsigned long inputs = arguments.size() > 1
                                   ? std::strtoul(arguments[1].c_str(), nullptr, 10)
                                   : std::random_device()();
  const Runtime runtime;
  int status = 0;
  for (const auto &[name, body] : checks())
    if (arguments.empty() || arguments[0] == name) {
      const std::string verdict = verdict_of(body, inputs);
      if (arguments.size() > 2)
        std::ofstream(arguments[2]) << verdict;
      else
        std::cout << name << (verdict == "passed" ? ": " : ": failed\n") << verdict << std::endl;
      status |= verdict != "passed";
    }
  return status;
}

} // namespace course::marking
