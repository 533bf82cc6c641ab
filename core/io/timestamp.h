// Dates and times of day, as exact seconds.
#ifndef HEEL_IO_TIMESTAMP_H
#define HEEL_IO_TIMESTAMP_H

#include "io/number.h"
#include "io/span.h"

// ISO 8601, as in "2024-01-15T10:23:45.123+01:00", or Unreal's "2024.01.15-10.23.45:123", gives
// Unix time; without a zone it is taken as UTC. "10:23:45.123" gives seconds since midnight.
bool parse_timestamp(Span text, Fixed *seconds);

#endif
