target_sources(vortica-drill-client PRIVATE
  client/crew/item_props.cpp
  client/crew/posture.cpp
  client/crew/prop_list.cpp
  client/crew/props.cpp
  client/crew/skeleton.cpp)
