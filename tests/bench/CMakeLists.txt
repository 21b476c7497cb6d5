# Long measurements, run by hand. docs/simulator.md has their results.

add_executable(soak soak.cpp)
add_executable(pacing pacing.cpp against_timers.cpp stalking.cpp timer.cpp)
foreach(target soak pacing)
  target_link_libraries(${target} PRIVATE dread_trials)
  dread_warnings(${target})
endforeach()
