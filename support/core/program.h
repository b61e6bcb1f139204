/// @file
/// What every `main` needs: `--help`, exit statuses, and checks that report.
#pragma once

#include "support/errors.h"

#include <functional>
#include <string>
#include <vector>

namespace course {

/// Runs `body` and returns the exit status: 0, 1 after a Failure, 2 after an InputError.
/// An error's message goes to standard error.
int run_guarded(const std::function<void()> &body);

/// Throws a Failure if something that was printed could not be written.
void flush_output();

/// As run_guarded(), for a program without options. `--help` prints `summary`.
int run_program(int argc, char **argv, const std::string &summary,
                const std::function<void()> &body);

/// Prints a line that says whether `error` is within `tolerance`, and throws a Failure if not.
void check(const std::string &what, double error, double tolerance);

/// The largest difference between two arrays, relative to the largest entry of `expected`.
/// NaN if either holds one, or if their sizes differ.
double relative_error(const std::vector<double> &found, const std::vector<double> &expected);

/// `n` numbers between -1 and 1. The same on every machine, for a given `seed`.
std::vector<double> random_numbers(std::size_t n, unsigned seed = 1);

} // namespace course
