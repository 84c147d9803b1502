# Debian 12 and 13 come with an older C++ run-time library than GCC 16's. Where the compiler brings its own, that
# is installed beside the helpers. It is loaded first, and serves the system's libraries too.

set(runtime "")
foreach(name libstdc++.so.6 libgcc_s.so.1)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name} OUTPUT_VARIABLE file
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  file(REAL_PATH ${file} file)
  if(NOT file MATCHES "^(/usr)?/lib(64|/${CMAKE_LIBRARY_ARCHITECTURE})?/[^/]+$" AND EXISTS ${file})
    list(APPEND runtime ${name} ${file})
  endif()
endforeach()

# Installs the helpers and the run-time library into the current component.
function(isofront_install_helpers)
  install(TARGETS ${helpers} DESTINATION libexec/isofront)
  while(runtime)
    list(POP_FRONT runtime name file)
    install(FILES ${file} RENAME ${name} DESTINATION libexec/isofront)
  endwhile()
endfunction()

set_target_properties(${helpers} PROPERTIES INSTALL_RPATH $ORIGIN)
set(CMAKE_INSTALL_RPATH $ORIGIN/../libexec/isofront)
set_target_properties(isofront isofront-cli PROPERTIES INSTALL_RPATH ${CMAKE_INSTALL_RPATH})
