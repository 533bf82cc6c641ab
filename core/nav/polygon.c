// Questions about one polygon, in plan.
#include "nav/mesh.h"

#include <float.h>

static float height_on_nearest_edge(const NavTriangle *first, const NavTriangle *end, Plan point) {
    double least = DBL_MAX;
    double height = 0;
    for (const NavTriangle *triangle = first; triangle < end; triangle++) {
        for (uint32_t i = 0, previous = 2; i < 3; previous = i++) {
            HeelVec3 a = triangle->corners[previous];
            HeelVec3 b = triangle->corners[i];
            double t = segment_fraction(flat(a), flat(b), point);
            Plan on_edge = flat_add_scaled(flat(a), flat_sub(flat(b), flat(a)), t);
            double distance = flat_distance_squared(on_edge, point);
            if (distance < least) {
                least = distance;
                height = (double)a.z + ((double)b.z - (double)a.z) * t;
            }
        }
    }
    return (float)height;
}

float heel_nav_height(const HeelNavmesh *mesh, uint32_t polygon, Plan point) {
    const NavTriangle *first = mesh->triangles + mesh->polygons[polygon].first_triangle;
    const NavTriangle *end = mesh->triangles + mesh->polygons[polygon + 1].first_triangle;
    for (const NavTriangle *triangle = first; triangle < end; triangle++) {
        const HeelVec3 *corners = triangle->corners;
        Plan a = flat_sub(flat(corners[0]), point);
        Plan b = flat_sub(flat(corners[1]), point);
        Plan c = flat_sub(flat(corners[2]), point);
        double u = flat_cross(b, c);
        double v = flat_cross(c, a);
        double w = flat_cross(a, b);
        bool inside = ((u >= 0) & (v >= 0) & (w >= 0)) | ((u <= 0) & (v <= 0) & (w <= 0));
        if (inside && u + v + w != 0) {
            double base = (double)corners[0].z;
            double rise = v * ((double)corners[1].z - base) + w * ((double)corners[2].z - base);
            return (float)(base + rise / (u + v + w));
        }
    }
    return height_on_nearest_edge(first, end, point);
}

Plan heel_nav_polygon_nearest(const HeelNavmesh *mesh, uint32_t polygon, Plan point) {
    const Plan *first = mesh->corners + mesh->polygons[polygon].first_corner;
    const Plan *end = mesh->corners + mesh->polygons[polygon + 1].first_corner;
    Plan nearest = point;
    double least = DBL_MAX;
    for (const Plan *b = first, *a = end - 1; b < end; a = b++) {
        if (flat_side(*a, *b, point) < 0) {
            Plan on_edge = segment_nearest(*a, *b, point);
            double distance = flat_distance_squared(on_edge, point);
            if (distance < least) {
                least = distance;
                nearest = on_edge;
            }
        }
    }
    return nearest;
}
