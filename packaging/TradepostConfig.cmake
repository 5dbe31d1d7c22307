# Gives the targets Tradepost::shared and Tradepost::static.
if(TARGET Tradepost::shared)
  return()
endif()
get_filename_component(Tradepost_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(Tradepost_VERSION @VERSION@)
string(REPLACE " " ";" Tradepost_NEEDS "@NEEDS@")
string(REPLACE "-framework;" "-framework " Tradepost_NEEDS "${Tradepost_NEEDS}")

add_library(Tradepost::shared SHARED IMPORTED)
set_target_properties(Tradepost::shared PROPERTIES
  IMPORTED_LOCATION "${Tradepost_PREFIX}/lib/@SHARED@"
  IMPORTED_IMPLIB "${Tradepost_PREFIX}/lib/@IMPORT@"
  INTERFACE_INCLUDE_DIRECTORIES "${Tradepost_PREFIX}/include")

add_library(Tradepost::static STATIC IMPORTED)
set_target_properties(Tradepost::static PROPERTIES
  IMPORTED_LOCATION "${Tradepost_PREFIX}/lib/@STATIC@"
  INTERFACE_LINK_LIBRARIES "${Tradepost_NEEDS}"
  INTERFACE_INCLUDE_DIRECTORIES "${Tradepost_PREFIX}/include")
