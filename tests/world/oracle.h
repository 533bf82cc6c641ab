// Geometry in double precision, by other methods than the world's.
#ifndef HEEL_TESTS_WORLD_ORACLE_H
#define HEEL_TESTS_WORLD_ORACLE_H

#include "scenes.h"

typedef struct Point {
    double x, y, z;
} Point;

typedef struct Facet {
    Point corners[3];
} Facet;

Point point_of(HeelVec3 a);
Point point_between(Point a, Point b, double t);
double point_distance(Point a, Point b);
Facet facet_of(const Level *level, size_t triangle);

bool faces_up(const Facet *facet);
double distance_to_facet(const Facet *facet, Point point);

// Whether the segment comes nearer than `distance`.
bool passes_within(const Facet *facet, Point from, Point to, double distance);

// Whether the segment crosses it with its ends and the facet's edges all over `margin` away.
bool clearly_crosses(const Facet *facet, Point from, Point to, double margin, Point *crossing);

#endif
