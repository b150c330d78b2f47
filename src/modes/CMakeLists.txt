wavetank_module(modes
    PUBLIC wavetank_sim
    PRIVATE Eigen3::Eigen Spectra::Spectra wavetank_cpu_solver wavetank_response)
# Eigen is slow to compile, and gains nothing from -O3. On its own, the file is compiled again only when it changes.
set_source_files_properties(algebra.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS "$<$<CONFIG:Release>:-O2>"
    COMPILE_DEFINITIONS "EIGEN_NO_DEBUG;EIGEN_MPL2_ONLY")
