/// @file
/// What the checks of an exercise are written with. For both sides.
#pragma once

#include <sstream>
#include <string>
#include <vector>

/// Defines the check that the rubric calls `name`. It passes if its body returns.
#define CHECK(name)                                                                                \
  void check_##name();                                                                             \
  const bool has_##name = ::course::marking::add_check(#name, check_##name);                       \
  void check_##name()

namespace course::marking {

/// An input or a result.
using Numbers = std::vector<double>;

/// What a likely mistake gives, and what to tell someone who made it.
struct Slip {
  Numbers result;       ///< the wrong result
  std::string sentence; ///< names the mistake
};

/// Whether `found` is `expected`, within `tolerance` times the largest expected entry or 1.
bool agree(const Numbers &found, const Numbers &expected, double tolerance = 1e-10);

/// Ends the check unless `found` and `expected` agree. The student then reads `input`, both results,
/// and the sentence of the slip that explains `found`, or else `advice`. Try small inputs first.
void expect(const std::string &input, const Numbers &found, const Numbers &expected,
            const std::string &advice, const std::vector<Slip> &slips = {},
            double tolerance = 1e-10);

/// Ends the check unless `count`, a number of `things`, lies between `least` and `most`.
void expect_count(const std::string &input, const std::string &things, long count, long least,
                  long most, const std::string &advice);

/// `n` numbers between `low` and `high`, with three decimals. Each marking draws others.
Numbers draw(std::size_t n, double low = -1, double high = 1);

/// `n` numbers, of which entry `i` is one and the others are zero.
Numbers unit(std::size_t n, std::size_t i);

/// The entries of a list of indices or flags.
template <typename T>
Numbers numbers(const std::vector<T> &list)
{
  return Numbers(list.begin(), list.end());
}

/// Writes the first few of `numbers`, in parentheses.
std::ostream &operator<<(std::ostream &out, const Numbers &numbers);

/// All `parts` in a row, as text.
template <typename... Parts>
std::string text(const Parts &...parts)
{
  std::ostringstream out;
  (out << ... << parts);
  return out.str();
}

/// For CHECK.
bool add_check(const std::string &name, void (*body)());

/// For editions.h: the edition that the answer names, and the one by which it is marked.
inline std::string editions_in_use = "1 1";

/// The program `check [NAME [INPUTS [VERDICT]]]`: runs one check or all, on the random inputs
/// number INPUTS. The file VERDICT gets "passed", or what went wrong. `check --editions FILE`
/// writes editions_in_use. Returns the exit status.
int run_checks(const std::vector<std::string> &arguments);

} // namespace course::marking
