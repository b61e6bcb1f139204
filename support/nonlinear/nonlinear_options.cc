// The options of step 11, and which of them go with which model.
#include "support/cli/named_options.h"
#include "support/cli/setters.h"
#include "support/mesh/words.h"
#include "support/nonlinear/models.h"

namespace course {
namespace {

std::string set_model(Options &options, const std::string &value)
{
  options.model = lower_case(value);
  return options.model == "gelfand" || options.model == "neo-hooke" ? "" : "gelfand or neo-hooke";
}

std::string set_lambda(Options &options, const std::string &value)
{
  options.lambda = to_real(value);
  return options.lambda && std::abs(*options.lambda) <= 1e12
             ? ""
             : "a number up to 1e12 in size, such as 1.5";
}

void finish_gelfand(Options &options)
{
  for (const NamedValue &given : options.named)
    if (given.option != "exact")
      throw InputError("--" + given.option + " is for a solid. Add --model neo-hooke.");
  check_vectors(options, {"exact"}, 1);
  if (!options.named.empty())
    options.exact = options.named[0].formulas[0];
  options.is_vector = false;
  options.lambda = options.lambda.value_or(1);
  options.equation =
      printed("-Laplace u = %.9g exp(u), and u = 0 on the whole boundary.", *options.lambda);
}

} // namespace

Command nonlinear_command(std::string name, std::string summary)
{
  Command command = solid_command(std::move(name), std::move(summary));
  command.defaults.method = Method::newton;
  command.defaults.model = "gelfand";
  command.defaults.equation =
      "-div(stress) = f for a neo-Hookean solid. With no condition, a boundary is free.";
  command.declare({"model", "gelfand|neo-hooke",
                   "the law; all options of a solid need the second [gelfand]", set_model});
  command.declare({"lambda", "L", "Gelfand's: -Laplace u = L exp(u) [1]", set_lambda});
  command.declare({"load-steps", "N", "raise the load in at least that many [1]",
                   setters::integer(&Options::load_steps, 1, 10000)});
  command.declare({"verify", "", "compare the Jacobian with differences of the residual",
                   setters::choice(&Options::verify, "true", "false")});
  command.finish = [solid = command.finish](Options &options) {
    if (options.model == "gelfand")
      return finish_gelfand(options);
    require(!options.lambda, "--lambda is for --model gelfand. A solid has --young and --poisson.");
    solid(options);
  };
  return command;
}

} // namespace course
