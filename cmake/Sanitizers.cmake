# The flags of the preset `sanitize`. The first finding ends the program.
add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=address,undefined)
add_compile_definitions(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)

# With a check at each access, kernels that are inlined by force grow too large to compile quickly.
# The macro undoes Kokkos's force, and the option that of the attribute `flatten`.
add_compile_definitions(KOKKOS_IMPL_FORCEINLINE_FUNCTION=inline)
add_compile_options(-fno-inline)
