#include "answer.h"

#include "homework/marking/kernels.h"

#include <algorithm>

namespace course::marking {

// On the host all is 3D. A gas in 2D has zeros along z.
using State = Tensor<1, 5>;
using Vector = Tensor<1, 3>;
using gas::heat_ratio, gas::pressure, gas::velocity;

enum class Wall { resting, moving, heated };

/// The answer's state in the last lane. The other lanes hold the input, moved by `others`.
template <int dim>
State behind(const Wall wall, const State &u, const Vector &n, const double others)
{
  return tensor<1, 5>(on_device<State>(KOKKOS_LAMBDA() {
    constexpr int last = n_lanes<double> - 1;
    gas::Value shift = others;
    lane(shift, last) = 0;
    gas::State<dim> inside;
    gas::Direction<dim> normal;
    for (int c = 0; c < dim + 2; ++c)
      inside[c] = u[c <= dim ? c : 4] + (c + 1) * shift;
    for (int d = 0; d < dim; ++d)
      normal[d] = n[d] - 9 * shift;

    const gas::State<dim> outside = wall == Wall::resting  ? answer::resting<dim>(inside, normal)
                                    : wall == Wall::moving ? answer::moving<dim>(inside, normal)
                                                           : answer::heated<dim>(inside, normal);
    State result;
    for (int c = 0; c < dim + 2; ++c)
      result[c <= dim ? c : 4] = lane(outside[c], last);
    return result;
  }));
}

/// The first component of the step's numerical flux.
double mass_flux(const State &inside, const State &outside, const Vector &n)
{
  double sum = 0, fastest = 0;
  for (const State &u : {inside, outside}) {
    const double sound = std::sqrt(std::abs(heat_ratio * pressure(u) / u[0]));
    sum += u[0] * (velocity(u) * n);
    fastest = std::max(fastest, std::abs(velocity(u) * n) + sound * n.norm());
  }
  return (sum + fastest * (inside[0] - outside[0])) / 2;
}

/// One point of a wall, with the answer's state behind it.
struct Point {
  Wall wall;
  int dim;
  State inside, outside;
  Vector n, w;

  Point(const Wall wall, const Numbers &u, const Numbers &normal)
      : wall(wall), dim(int(normal.size()))
  {
    for (int c = 0; c < dim + 2; ++c)
      inside[c <= dim ? c : 4] = u[c];
    for (int d = 0; d < dim; ++d)
      n[d] = normal[d];
    if (wall == Wall::moving)
      w = Vector({given::wall_x, given::wall_y, dim == 3 ? 0.5 : 0});
    outside = answered(0);
  }

  State answered(const double others) const
  {
    return dim == 2 ? behind<2>(wall, inside, n, others) : behind<3>(wall, inside, n, others);
  }

  /// The entries of a vector or a state, as the student has them.
  template <int size>
  Numbers shown(const Tensor<1, size> &entries) const
  {
    Numbers list = flat(entries);
    if (dim == 2)
      list.erase(list.begin() + (size == 3 ? 2 : 3));
    return list;
  }

  std::string name(const std::string &what) const
  {
    return text("inside = ", shown(inside), ", n = ", shown(n), ", your outside = ", shown(outside),
                "; shown is ", what);
  }

  /// What is left of `v` when we look along n, turned by a right angle.
  Numbers sideways(const Vector &v) const
  {
    Numbers cross;
    for (int d = dim == 2 ? 2 : 0; d < 3; ++d)
      cross.push_back(n[(d + 1) % 3] * v[(d + 2) % 3] - n[(d + 2) % 3] * v[(d + 1) % 3]);
    return cross;
  }
};

/// A straight wall, then one with a long normal, then any.
std::vector<Point> points(const Wall wall)
{
  std::vector<Point> all{{wall, {2, 6, 2, 15}, {1, 0}}, {wall, {2, 6, 2, 15}, {3, 4}}};
  for (const int dim : {2, 2, 3, 3, 3}) {
    Numbers u = draw(dim + 2), n = draw(dim, -2, 2);
    u.front() += 2.5;
    u.back() += 4;
    n[all.size() % dim] = draw(1, 0.2, 2)[0];
    all.emplace_back(wall, u, n);
  }
  return all;
}

void expect_tight(const Point &at)
{
  const double rho = at.inside[0], swept = rho * (at.w * at.n);
  const double open = rho * (velocity(at.inside) * at.n), length = at.n.norm();
  const double found = mass_flux(at.inside, at.outside, at.n);
  // The flux, if the wall stops only this share of what comes at it.
  const auto stopping = [&](const double share) { return Numbers{open - share * (open - swept)}; };
  expect(
      at.name("the flux of mass"), {found}, {swept},
      at.outside == at.inside ? "A copy of the inside is an open boundary. All flows through."
      : agree({found}, {0})   ? "That is the wall at rest. Reflect the velocity relative to w."
      : !agree({at.outside[0]}, {rho})
          ? "The flux damps a jump of the density, and that moves mass."
          : "Along n, the mean of the two velocities must be the wall's own.",
      {{stopping(0.5), "The flux takes the mean of both sides. To stop the gas outside is only "
                       "half of the way: it must come towards us."},
       {stopping(length * length), "That works only for a normal of the length 1."},
       {stopping(length), "n occurs twice in the reflection, so its length does too."},
       {stopping(rho), "The state holds the momentum. Divide by the density to get v."},
       {stopping(1 / rho), "The state holds the momentum. Multiply v by the density."},
       {{swept / 2}, "The wall's velocity counts twice: subtract it, reflect, and add it again."},
       {{-swept}, "w has the wrong sign. The rider sees the velocity v - w."},
       {{swept - rho * at.w[2] * at.n[2]}, "In 3D, w has a third entry."}});
}

void expect_wall(const Wall wall)
{
  for (const Point &at : points(wall)) {
    expect_tight(at);
    const double rho = at.inside[0], P = pressure(at.inside);
    expect(at.name("its density"), {at.outside[0]}, {rho}, "The density outside must be ours.");

    const Vector ours = velocity(at.inside), theirs = velocity(at.outside);
    const char *const sticks = "You reverse all of the velocity, so the gas sticks to the wall. "
                               "Reverse only the part along n.";
    expect(at.name("n x v outside, its velocity along the wall"), at.sideways(theirs),
           at.sideways(ours), "A slip wall leaves the velocity along it as it is.",
           {{at.sideways(2 * at.w - ours), sticks},
            {at.sideways(ours - at.w), "That is what the rider sees. Add w again."},
            {at.sideways(ours + 2 * at.w), "Only the part of w along n may act on the gas."}});

    const double kinetic = (heat_ratio - 1) * rho * theirs.norm_square() / 2;
    const double T = given::temperature;
    State same_energy = at.outside;
    same_energy[4] = at.inside[4];
    if (wall == Wall::heated)
      expect(at.name("its temperature"), {pressure(at.outside) / rho}, {T},
             "The temperature and the density fix the pressure. Find the energy that has it.",
             {{{P / rho}, "That is our own temperature. Change the energy."},
              {{T / rho}, "The pressure is the temperature times the density."},
              {{T - kinetic / rho}, "The energy has a kinetic part too."},
              {{T * (heat_ratio - 1)}, "The heat's share of the energy is P over gamma - 1."}});
    else
      expect(at.name("its pressure"), {pressure(at.outside)}, {P},
             "Build the energy from our pressure and the velocity outside.",
             {{{pressure(same_energy)},
               "You kept the energy. But the gas outside has another speed, and so another kinetic "
               "part."},
              {{P - kinetic}, "The energy has a kinetic part too."},
              {{P * (heat_ratio - 1)}, "The heat's share of the energy is P over gamma - 1."}});

    expect(at.name("outside again, while the other lanes hold other gas"), at.shown(at.answered(1)),
           at.shown(at.outside), "Each lane is another face. Let none decide for the others.");
  }
}

CHECK(tight)
{
  for (const Point &at : points(Wall::resting))
    expect_tight(at);
}

CHECK(slip)
{
  expect_wall(Wall::resting);
}

CHECK(moving)
{
  expect_wall(Wall::moving);
}

CHECK(heated)
{
  expect_wall(Wall::heated);
}

} // namespace course::marking
