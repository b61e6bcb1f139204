//: The partitioner has done the hard part. Its *import indices* are the owned entries that others
//: have ghosts of, sorted by rank. Our own ghosts are sorted by rank already.
#include "ghost_exchange.h"

#include "step-01-tensor/runtime.h"
#include "support/core/device_aware_mpi.h"

#include <numeric>

namespace course {
namespace {

std::vector<Index> shared_entries(const Partitioner &partitioner)
{
  std::vector<Index> entries;
  for (const auto &[begin, end] : partitioner.import_indices())
    for (Index i = begin; i < end; ++i)
      entries.push_back(i);
  return entries;
}

std::vector<Index> ghost_entries(const Partitioner &partitioner)
{
  std::vector<Index> entries(partitioner.n_ghost_indices());
  std::iota(entries.begin(), entries.end(), partitioner.locally_owned_size());
  return entries;
}

} // namespace

template <typename Number>
GhostExchange<Number>::GhostExchange(const Partitioner &partitioner)
    : shared{{shared_entries(partitioner), mpi_reads_device(backend_name())},
             partitioner.import_targets()},
      ghosts{{ghost_entries(partitioner), mpi_reads_device(backend_name())},
             partitioner.ghost_targets()}
{
}

//: Both exchanges are the same code, with the two ends swapped. `MPI_Irecv` and `MPI_Isend` return
//: at once, and leave a *request* to wait for. We post the receives first, so that a message that
//: arrives early has somewhere to go. A rank without neighbours skips the kernels and their fences.

template <typename Number>
void GhostExchange<Number>::start(const End &from, const End &to, const Vector &v) const
{
  const auto post = [&](const End &end, const auto send_or_receive) {
    MPI_Datatype type = std::is_same_v<Number, float> ? MPI_FLOAT : MPI_DOUBLE;
    Number *data = end.parcel.data();
    for (const auto &[rank, count] : end.ranks) {
      send_or_receive(data, int(count), type, int(rank), 0, MPI_COMM_WORLD,
                      &requests.emplace_back());
      data += count;
    }
  };
  post(to, MPI_Irecv);
  if (!from.ranks.empty())
    from.parcel.pack(v);
  post(from, MPI_Isend);
}

template <typename Number>
void GhostExchange<Number>::finish(const End &to, const Vector &v) const
{
  MPI_Waitall(int(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
  requests.clear();
  if (!to.ranks.empty())
    to.parcel.unpack_and_add(v);
}

//: The update runs from the shared entries to the ghosts, and the compress the other way. Both add
//: what arrives: for the update that is a copy, because the ghosts were zero.

template <typename Number>
void GhostExchange<Number>::start_update(const Vector &v) const
{
  start(shared, ghosts, v);
}

template <typename Number>
void GhostExchange<Number>::finish_update(const Vector &v) const
{
  finish(ghosts, v);
}

template <typename Number>
void GhostExchange<Number>::start_compress(const Vector &v) const
{
  start(ghosts, shared, v);
  clear_ghosts(v);
}

template <typename Number>
void GhostExchange<Number>::finish_compress(const Vector &v) const
{
  finish(shared, v);
}

template <typename Number>
void GhostExchange<Number>::clear_ghosts(const Vector &v) const
{
  if (!ghosts.ranks.empty())
    ghosts.parcel.clear(v);
}

template class GhostExchange<double>;
template class GhostExchange<float>;

} // namespace course
