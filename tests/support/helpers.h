/// @file
/// Files and messages, for the tests of support/.
#pragma once

#include "support/cli/options.h"
#include "support/errors.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <sstream>
#include <string>

namespace course::testing {

/// The options of step 5.
inline Command step_5()
{
  return helmholtz_command("Step 5", "Solves.");
}

/// The options of step 7, which has them all.
inline Command step_7()
{
  Command command = helmholtz_command("Step 7", "Solves.");
  add_mpi_options(command);
  add_multigrid_options(command);
  return command;
}

/// The path of a mesh that the course ships, or of one that only the tests have.
inline std::string sample(const std::string &name)
{
  const std::string shipped = COURSE_SOURCE_DIR "/meshes/" + name;
  return std::filesystem::exists(shipped) ? shipped
                                          : COURSE_SOURCE_DIR "/tests/support/meshes/" + name;
}

/// The bytes of a file.
inline std::string contents(const std::string &path)
{
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

/// `text` with each `from` turned into `to`.
inline std::string replaced(std::string text, const std::string &from, const std::string &to)
{
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

/// A fresh folder, with a space in its name, that is gone after the test.
struct Folder {
  std::string path = std::filesystem::temp_directory_path() / "my files XXXXXX";

  Folder() { EXPECT_NE(mkdtemp(path.data()), nullptr); }
  ~Folder() { std::filesystem::remove_all(path); }

  /// Writes a file there, and returns its path.
  std::string write(const std::string &name, const std::string &bytes) const
  {
    std::ofstream(path + "/" + name, std::ios::binary) << bytes;
    return path + "/" + name;
  }
};

/// Whether `action` throws an `Error` of one or two lines that holds all `parts`, and prints nothing.
template <typename Error = InputError>
::testing::AssertionResult says(const std::vector<std::string> &parts,
                                const std::function<void()> &action)
{
  ::testing::internal::CaptureStdout();
  ::testing::internal::CaptureStderr();
  std::string message;
  bool is_right = false;
  try {
    action();
  } catch (const std::exception &error) {
    message = error.what();
    is_right = dynamic_cast<const Error *>(&error) != nullptr;
  }
  const std::string noise =
      ::testing::internal::GetCapturedStdout() + ::testing::internal::GetCapturedStderr();
  for (const std::string &part : parts)
    is_right = is_right && message.find(part) != std::string::npos;
  if (is_right && noise.empty() && message.find('\n') == message.rfind('\n'))
    return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "it threw '" << message << "', printed '" << noise << "'";
}

} // namespace course::testing
