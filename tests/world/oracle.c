#include "oracle.h"

#include <math.h>

Point point_of(HeelVec3 a) {
    return (Point){(double)a.x, (double)a.y, (double)a.z};
}

static Point towards(Point from, Point to) {
    return (Point){to.x - from.x, to.y - from.y, to.z - from.z};
}

static double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

Point point_between(Point a, Point b, double t) {
    return (Point){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t};
}

double point_distance(Point a, Point b) {
    return sqrt(dot(towards(a, b), towards(a, b)));
}

Facet facet_of(const Level *level, size_t triangle) {
    Facet facet;
    for (size_t i = 0; i < 3; i++) {
        facet.corners[i] = point_of(level_corner(level, triangle, i));
    }
    return facet;
}

static Point area_vector(Point origin, Point first, Point second) {
    Point a = towards(origin, first);
    Point b = towards(origin, second);
    return (Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static Point facet_area(const Facet *facet) {
    return area_vector(facet->corners[0], facet->corners[1], facet->corners[2]);
}

bool faces_up(const Facet *facet) {
    return facet_area(facet).z > 0;
}

static double height_over(const Facet *facet, Point point) {
    Point area = facet_area(facet);
    return dot(towards(facet->corners[0], point), area) / sqrt(dot(area, area));
}

static bool is_over(const Facet *facet, Point point) {
    for (int i = 0; i < 3; i++) {
        if (dot(area_vector(facet->corners[i], facet->corners[(i + 1) % 3], point),
                facet_area(facet)) <= 0) {
            return false;
        }
    }
    return true;
}

static double distance_to_segment(Point point, Point a, Point b) {
    double squared = dot(towards(a, b), towards(a, b));
    double t = squared > 0 ? dot(towards(a, point), towards(a, b)) / squared : 0;
    return point_distance(point, point_between(a, b, t < 0 ? 0 : fmin(t, 1)));
}

static double distance_to_rim(const Facet *facet, Point point) {
    double least = HUGE_VAL;
    for (int i = 0; i < 3; i++) {
        least =
            fmin(least, distance_to_segment(point, facet->corners[i], facet->corners[(i + 1) % 3]));
    }
    return least;
}

double distance_to_facet(const Facet *facet, Point point) {
    return is_over(facet, point) ? fabs(height_over(facet, point)) : distance_to_rim(facet, point);
}

// Distance to a triangle is convex along a segment, so a ternary search finds its least. It changes
// no faster than the point moves, which ends most searches early.
bool passes_within(const Facet *facet, Point from, Point to, double distance) {
    for (int step = 0; step < 50; step++) {
        Point first = point_between(from, to, 1.0 / 3);
        Point second = point_between(from, to, 2.0 / 3);
        double at_first = distance_to_facet(facet, first);
        if (at_first < distance) {
            return true;
        }
        if (at_first - point_distance(first, to) >= distance) {
            return false;
        }
        if (at_first < distance_to_facet(facet, second)) {
            to = second;
        } else {
            from = first;
        }
    }
    return false;
}

bool clearly_crosses(const Facet *facet, Point from, Point to, double margin, Point *crossing) {
    double start = height_over(facet, from);
    double end = height_over(facet, to);
    if (!(start * end < 0 && fabs(start) > margin && fabs(end) > margin)) {
        return false;
    }
    *crossing = point_between(from, to, start / (start - end));
    double steepness = fabs(start - end) / point_distance(from, to);
    return is_over(facet, *crossing) && distance_to_rim(facet, *crossing) * steepness > margin;
}
