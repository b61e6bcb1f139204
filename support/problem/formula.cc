#include "support/problem/formula.h"

#include "support/core/text.h"
#include "support/errors.h"

#include <cerrno>
#include <cstdlib>
#include <map>
#include <set>
#include <vector>

namespace course {
namespace {

bool is_digit(const char c)
{
  return c >= '0' && c <= '9';
}

bool is_letter(const char c)
{
  return std::isalpha(static_cast<unsigned char>(c)) != 0 || c == '_';
}

/// The numbers, names and signs of `text`.
std::vector<std::string> split(const std::string &text)
{
  const std::set<std::string> pairs{"<=", ">=", "==", "!=", "&&", "||", "**", "<>", "=<", "=>"};
  const std::string padded = text + "  ";
  std::vector<std::string> words;
  for (std::size_t i = 0, end = 0; i < text.size(); i = end) {
    end = i + 1;
    if (is_digit(text[i]) || text[i] == '.') {
      end = padded.find_first_not_of("0123456789.", i);
      const std::size_t digits = end + (contains("+-", {padded[end + 1]}) ? 2 : 1);
      if (contains("eE", {padded[end]}) && is_digit(padded[digits]))
        end = padded.find_first_not_of("0123456789", digits);
    } else if (is_letter(text[i]))
      while (is_letter(padded[end]) || is_digit(padded[end]))
        ++end;
    else if (pairs.count(padded.substr(i, 2)) > 0)
      ++end;
    if (text[i] != ' ')
      words.push_back(text.substr(i, end - i));
  }
  return words;
}

/// Words that muParser takes in a sense that nobody means, or that its messages do not explain.
const std::map<std::string, std::string> misspellings{
    {"=", "has a lone '='. Give only the right side of the formula, and compare with '=='."},
    {"**", "has '**'. Write a power as x^2."},
    {"<>", "has '<>'. Write != for 'differs from'."},
    {"=<", "has '=<'. Write <=."},
    {"=>", "has '=>'. Write >=."},
    {"\"", "has quotation marks in it. Leave them out."},
    {"'", "has quotation marks in it. Leave them out."},
    {"and", "has 'and'. Write && between two comparisons."},
    {"or", "has 'or'. Write || between two comparisons."},
    {"int", "has 'int', which could round either way. Write floor, ceil or rint."},
    {"rand", "has 'rand', which gives a point no value of its own. Try sin(1e4*x*y)."},
    {"rand_seed", "has 'rand_seed', which gives a point no value of its own. Try sin(1e4*x*y)."}};

/// What stands between one pair of parentheses, since its last comma or logical sign.
struct Level {
  bool is_condition = false;  ///< it is the first argument of an `if`
  bool compares = false;      ///< it has a comparison, at any depth
  bool compares_here = false; ///< it has one outside all inner parentheses
  bool after_logic = false;   ///< it follows && or ||
};

} // namespace

std::string spell_for_parser(const std::string &label, const std::string &text)
{
  const auto refuse = [&](const std::string &reason) { throw InputError(label + " " + reason); };
  if (std::any_of(text.begin(), text.end(), [](const unsigned char c) { return c > 127; }))
    refuse("has a character that is not ASCII. Type it again with - * ^ pi and plain spaces.");

  std::vector<Level> levels(1);
  // Ends an operand of the logic, and tells whether it has a comparison.
  const auto end_operand = [&](const bool logic_follows) {
    const Level level = levels.back();
    if ((logic_follows || level.after_logic) && !level.compares)
      refuse("has && or || beside something that is no comparison. Write x>0 && y>0, or abs(x) "
             "for an absolute value.");
    levels.back() = {level.is_condition, false, false, logic_follows};
    return level.compares;
  };

  std::string spelling, previous;
  for (const std::string &word : split(text)) {
    std::string spelt = word;
    if (const auto found = misspellings.find(word); found != misspellings.end())
      refuse(found->second);
    else if (is_digit(word[0]) || word[0] == '.') {
      errno = 0;
      if (std::strtod(word.c_str(), nullptr); errno == ERANGE)
        refuse("has the number " + word + ", which is outside the range of double. Change units.");
    } else if (word == "_pi" || word == "_e") // muParser's own have too few digits.
      spelt = word.substr(1);
    else if (word == "(") {
      levels.push_back({previous == "if"});
    } else if (word == ")" && levels.size() > 1) {
      const bool compares = end_operand(false);
      if (levels.back().is_condition)
        refuse("has an 'if' without its values. Write if(condition, then, else).");
      levels.pop_back();
      levels.back().compares = levels.back().compares || compares;
    } else if (word == "," || word == "?" || word == ":") {
      if (word == "," && levels.size() == 1) // To muParser, 0,5 is 5.
        refuse("has a comma outside a function's arguments. Write decimals with a point: 0.5.");
      end_operand(false);
      if (word == ",")
        levels.back().is_condition = false;
    } else if (contains("&& ||", word)) { // A single & or | means the same.
      end_operand(true);
      spelt = word[0] == '&' ? "&&" : "||";
    } else if (contains("<= >= == !=", word) && word != "!") {
      if (levels.back().compares_here)
        refuse("has a chain of comparisons. Write a<x<b as a<x && x<b.");
      levels.back().compares = levels.back().compares_here = true;
    }
    // A function's name must touch its parenthesis. All else is safer apart.
    spelling += (word == "(" || spelling.empty() ? "" : " ") + spelt;
    previous = word;
  }
  end_operand(false);
  return spelling;
}

bool names_a_coordinate(const std::string &text)
{
  const std::vector<std::string> words = split(text);
  return std::any_of(words.begin(), words.end(), [](const std::string &word) {
    return word == "x" || word == "y" || word == "z";
  });
}

bool names_the_time(const std::string &text)
{
  const std::vector<std::string> words = split(text);
  return std::count(words.begin(), words.end(), "t") > 0;
}

bool names_the_normal(const std::string &text)
{
  const std::vector<std::string> words = split(text);
  return std::any_of(words.begin(), words.end(), [](const std::string &word) {
    return word == "nx" || word == "ny" || word == "nz";
  });
}

} // namespace course
