// Finds which polygons are neighbours. It goes by where edges lie, not by shared vertices, so a
// long edge at a tile's border joins every short one beside it.
#include "base/memory.h"
#include "nav/grid.h"
#include "nav/mesh.h"

// A stretch of a polygon's edge, counter-clockwise.
typedef struct Stretch {
    Plan start, end;
} Stretch;

typedef struct Linker {
    HeelNavmesh *mesh;
    float step;
    NavBox *boxes; // The polygons'.
    NavGrid grid;
    uint64_t link_count;
} Linker;

// The stretch's ends are corners of one edge or the other, bit for bit.
static bool run_together(Stretch a, Stretch b, double tolerance, Stretch *shared) {
    Plan along = flat_sub(a.end, a.start);
    if (flat_dot(along, flat_sub(b.end, b.start)) >= 0) {
        return false;
    }
    shared->start = flat_dot(flat_sub(b.end, a.start), along) > 0 ? b.end : a.start;
    shared->end = flat_dot(flat_sub(b.start, a.end), along) < 0 ? b.start : a.end;
    return flat_dot(flat_sub(shared->end, shared->start), along) >
               tolerance * flat_distance(a.start, a.end) &&
           segment_is_near(a.start, a.end, shared->start, tolerance) &&
           segment_is_near(a.start, a.end, shared->end, tolerance) &&
           segment_is_near(b.start, b.end, shared->start, tolerance) &&
           segment_is_near(b.start, b.end, shared->end, tolerance);
}

static double rise_at(const HeelNavmesh *mesh, uint32_t from, uint32_t to, Plan point) {
    return (double)heel_nav_height(mesh, to, point) - (double)heel_nav_height(mesh, from, point);
}

// Moves an end at which the rise is over a step towards the other end, until it is not.
static Plan trim_end(Plan end, double rise, Plan other, double other_rise, double step) {
    if (fabs(rise) <= step) {
        return end;
    }
    double t = (rise - clamp_double(rise, -step, step)) / (rise - other_rise);
    return flat(flat_at_height(flat_add_scaled(end, flat_sub(other, end), t), 0));
}

static bool trim_to_step(const Linker *linker, uint32_t from, uint32_t to, Stretch *stretch) {
    double step = (double)linker->step;
    double first = rise_at(linker->mesh, from, to, stretch->start);
    double last = rise_at(linker->mesh, from, to, stretch->end);
    if ((first > step && last > step) || (first < -step && last < -step)) {
        return false;
    }
    *stretch = (Stretch){trim_end(stretch->start, first, stretch->end, last, step),
                         trim_end(stretch->end, last, stretch->start, first, step)};
    return flat_distance(stretch->start, stretch->end) > linker->mesh->tolerance;
}

// Counts the link or, once `first_link` holds each range's end, stores it.
static void add_link(Linker *linker, uint32_t from, uint32_t to, Plan left, Plan right) {
    HeelNavmesh *mesh = linker->mesh;
    if (!mesh->links) {
        mesh->polygons[from].first_link++;
        linker->link_count++;
        return;
    }
    Plan middle = {(left.x + right.x) / 2, (left.y + right.y) / 2};
    float height = (heel_nav_height(mesh, from, middle) + heel_nav_height(mesh, to, middle)) / 2;
    mesh->links[--mesh->polygons[from].first_link] =
        (NavLink){flat_at_height(left, heel_nav_height(mesh, to, left)),
                  flat_at_height(right, heel_nav_height(mesh, to, right)),
                  flat_at_height(middle, height), from, to};
}

static Stretch edge_from(const HeelNavmesh *mesh, const NavPolygon *polygon, uint32_t corner) {
    uint32_t next = corner + 1 < polygon[1].first_corner ? corner + 1 : polygon[0].first_corner;
    return (Stretch){mesh->corners[corner], mesh->corners[next]};
}

static void link_pair(Linker *linker, uint32_t low, uint32_t high) {
    const HeelNavmesh *mesh = linker->mesh;
    const NavPolygon *a = &mesh->polygons[low];
    const NavPolygon *b = &mesh->polygons[high];
    for (uint32_t i = a[0].first_corner; i < a[1].first_corner; i++) {
        for (uint32_t j = b[0].first_corner; j < b[1].first_corner; j++) {
            Stretch shared;
            if (run_together(edge_from(mesh, a, i), edge_from(mesh, b, j), mesh->tolerance,
                             &shared) &&
                trim_to_step(linker, low, high, &shared)) {
                add_link(linker, low, high, shared.end, shared.start);
                add_link(linker, high, low, shared.start, shared.end);
            }
        }
    }
}

static void link_to_higher_polygons(Linker *linker, uint32_t polygon) {
    const NavGrid *grid = &linker->grid;
    float tolerance = (float)linker->mesh->tolerance;
    NavBox reach =
        box_grown(linker->boxes[polygon], vec3(tolerance, tolerance, linker->step + tolerance));
    NavCells cells = grid_cells(grid, &reach);
    for (uint32_t row = cells.south; row <= cells.north; row++) {
        for (uint32_t column = cells.west; column <= cells.east; column++) {
            uint32_t met_already = grid_sides(cells, column, row) & (GRID_WEST | GRID_SOUTH);
            const uint32_t *starts = &grid->starts[row * grid->columns + column];
            for (uint32_t i = starts[0]; i < starts[1]; i++) {
                const NavGridEntry *entry = &grid->entries[i];
                if (entry->item > polygon && !(entry->continues & met_already) &&
                    boxes_overlap(&entry->box, &reach)) {
                    link_pair(linker, polygon, entry->item);
                }
            }
        }
    }
}

// Takes the grid's order out of the links. It is stable, and one pair's links never depended on it.
static void sort_links(NavLink *links, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        NavLink link = links[i];
        uint32_t slot = i;
        for (; slot > 0 && links[slot - 1].to > link.to; slot--) {
            links[slot] = links[slot - 1];
        }
        links[slot] = link;
    }
}

static bool store_links(Linker *linker) {
    HeelNavmesh *mesh = linker->mesh;
    NavPolygon *polygons = mesh->polygons;
    for (uint32_t i = 0; i < mesh->polygon_count; i++) {
        link_to_higher_polygons(linker, i);
    }
    if (linker->link_count > INT32_MAX) {
        return false;
    }
    mesh->link_count = (uint32_t)linker->link_count;
    mesh->links = heel_allocate(&mesh->allocator, mesh->link_count, sizeof(NavLink));
    if (!mesh->links) {
        return false;
    }
    for (uint32_t i = 0; i < mesh->polygon_count; i++) {
        polygons[i + 1].first_link += polygons[i].first_link;
    }
    for (uint32_t i = 0; i < mesh->polygon_count; i++) {
        link_to_higher_polygons(linker, i);
    }
    for (uint32_t i = 0; i < mesh->polygon_count; i++) {
        sort_links(mesh->links + polygons[i].first_link,
                   polygons[i + 1].first_link - polygons[i].first_link);
    }
    return true;
}

static NavBox polygon_box(const HeelNavmesh *mesh, const NavPolygon *polygon, const NavBox *boxes) {
    NavBox box = boxes[polygon->first_triangle];
    for (uint32_t t = polygon[0].first_triangle; t < polygon[1].first_triangle; t++) {
        box = box_join(box, boxes[t]);
    }
    for (uint32_t i = polygon[0].first_corner; i < polygon[1].first_corner; i++) {
        box = box_with(box, flat_at_height(mesh->corners[i], box.low.z));
    }
    return box;
}

bool heel_nav_link_polygons(HeelNavmesh *mesh, const NavBox *boxes, float step) {
    Linker linker = {.mesh = mesh, .step = step};
    linker.boxes = heel_allocate(&mesh->allocator, mesh->polygon_count, sizeof(NavBox));
    if (!linker.boxes) {
        return false;
    }
    for (uint32_t i = 0; i < mesh->polygon_count; i++) {
        linker.boxes[i] = polygon_box(mesh, &mesh->polygons[i], boxes);
    }
    bool linked =
        heel_nav_grid_build(&linker.grid, linker.boxes, mesh->polygon_count, &mesh->allocator) &&
        store_links(&linker);
    heel_nav_grid_free(&linker.grid, &mesh->allocator);
    heel_release(&mesh->allocator, linker.boxes);
    return linked;
}
