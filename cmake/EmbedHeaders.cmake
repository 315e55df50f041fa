# Script: writes OUTPUT, a source file that holds the text of the headers under ROOT/kernels.

file(GLOB_RECURSE headers RELATIVE "${ROOT}" "${ROOT}/kernels/*.hpp")
list(FILTER headers EXCLUDE REGEX "^kernels/(simd|fused_cpu)/")
set(entries "")
foreach(header IN LISTS headers)
  file(READ "${ROOT}/${header}" text)
  string(APPEND entries "    {\"${header}\", R\"embedded(${text})embedded\"},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"device/cuda/sources.hpp\"

std::span<const squall::cuda::EmbeddedHeader> squall::cuda::embedded_headers() {
  static const EmbeddedHeader headers[] = {
${entries}  };
  return headers;
}
")
