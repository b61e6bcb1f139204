// Large arrays on the host ask Linux for pages of 2 MB. The set-up of a large problem fills gigabytes
// of them once, and with pages of 4 kB a tenth of its time goes to the page faults.
#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <new>

/// @cond
[[gnu::noinline]] void *operator new(const std::size_t size, const std::nothrow_t &) noexcept
{
  constexpr std::size_t page = 4096, large = 4 << 20;
  void *const start = std::malloc(size > 0 ? size : 1);
  if (start != nullptr && size >= large) {
    const std::size_t skipped = page - reinterpret_cast<std::uintptr_t>(start) % page;
    madvise(static_cast<char *>(start) + skipped, size - skipped, MADV_HUGEPAGE);
  }
  return start;
}

[[gnu::noinline]] void *operator new(const std::size_t size)
{
  if (void *const start = operator new(size, std::nothrow))
    return start;
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void *start) noexcept
{
  std::free(start);
}

[[gnu::noinline]] void operator delete(void *start, std::size_t) noexcept
{
  std::free(start);
}
/// @endcond
