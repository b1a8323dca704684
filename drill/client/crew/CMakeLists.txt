# target_sources(vortica-drill-client PRIVATE ...)
