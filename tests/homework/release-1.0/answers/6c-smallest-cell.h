#pragma once

#include "post.h"

#include <algorithm>

namespace course::answer {

/// What we have in common with another rank. Our `ghosts` are its `shared`, in the same order.
struct Neighbour {
  int rank;
  std::vector<int> shared; ///< our owned entries of which it has ghosts
  std::vector<int> ghosts; ///< our ghost entries that it owns
};

/// One process.
struct Rank {
  int number;
  std::vector<double> values; ///< owned entries and ghosts
  std::vector<Neighbour> neighbours;
};

/// Sends some of our values, unless there are none.
inline void send(const Rank &me, const int to, const std::vector<int> &entries, Post &post)
{
  Post::Message message;
  for (const int i : entries)
    message.push_back(me.values[i]);
  if (!message.empty())
    post.send(me.number, to, message);
}

/// The other end of send(). An owner's answer is never larger than a ghost, so it serves both rounds.
inline void lower(Rank &me, const int from, const std::vector<int> &entries, Post &post)
{
  if (entries.empty())
    return;
  const Post::Message message = post.receive(from, me.number);
  for (std::size_t k = 0; k < entries.size(); ++k)
    me.values[entries[k]] = std::min(me.values[entries[k]], message[k]);
}

/// The first phase.
inline void report(Rank &me, Post &post)
{
  for (const Neighbour &owner : me.neighbours)
    send(me, owner.rank, owner.ghosts, post);
}

/// The second.
inline void decide(Rank &me, Post &post)
{
  // No answer may leave before the last report has come in.
  for (const Neighbour &other : me.neighbours)
    lower(me, other.rank, other.shared, post);
  for (const Neighbour &other : me.neighbours)
    send(me, other.rank, other.shared, post);
}

/// The third.
inline void adopt(Rank &me, Post &post)
{
  for (const auto &[owner, shared, ghosts] : me.neighbours)
    lower(me, owner, ghosts, post);
}

} // namespace course::answer
