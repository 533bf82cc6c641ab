// Labels the connected pieces of a navmesh, and gives each a tree of boxes over its triangles, so
// that its point nearest an unreachable goal is found without a search through its polygons.
#include "base/memory.h"
#include "nav/mesh.h"

enum { LEAF_TRIANGLES = 4 };
#define NO_ISLAND UINT32_MAX

static void flood(HeelNavmesh *mesh, uint32_t seed, uint32_t island, uint32_t *stack) {
    uint32_t count = 0;
    stack[count++] = seed;
    mesh->polygons[seed].island = island;
    while (count > 0) {
        uint32_t polygon = stack[--count];
        for (const NavLink *link = links_begin(mesh, polygon); link < links_end(mesh, polygon);
             link++) {
            if (mesh->polygons[link->to].island == NO_ISLAND) {
                mesh->polygons[link->to].island = island;
                stack[count++] = link->to;
            }
        }
    }
}

bool heel_nav_label_islands(HeelNavmesh *mesh) {
    uint32_t *stack = heel_allocate(&mesh->allocator, mesh->polygon_count, sizeof(uint32_t));
    if (!stack) {
        return false;
    }
    for (uint32_t i = 0; i < mesh->polygon_count; i++) {
        mesh->polygons[i].island = NO_ISLAND;
    }
    for (uint32_t i = 0; i < mesh->polygon_count; i++) {
        if (mesh->polygons[i].island == NO_ISLAND) {
            flood(mesh, i, mesh->island_count++, stack);
        }
    }
    heel_release(&mesh->allocator, stack);
    return true;
}

// Puts first the triangles in the lower half of the longest side, and returns how many they are.
static uint32_t partition(uint32_t *triangles, uint32_t count, const NavBox *boxes, NavBox bounds) {
    HeelVec3 size = vec3_sub(bounds.high, bounds.low);
    HeelVec3 axis = size.z > max_float(size.x, size.y) ? vec3(0, 0, 1)
                    : size.y > size.x                  ? vec3(0, 1, 0)
                                                       : vec3(1, 0, 0);
    float middle = vec3_dot(vec3_add(bounds.low, bounds.high), axis);
    uint32_t lower = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t triangle = triangles[i];
        if (vec3_dot(vec3_add(boxes[triangle].low, boxes[triangle].high), axis) < middle) {
            triangles[i] = triangles[lower];
            triangles[lower++] = triangle;
        }
    }
    return lower;
}

static void split(HeelNavmesh *mesh, const NavBox *boxes, NavNode *node, uint32_t depth,
                  uint32_t *node_count) {
    uint32_t *triangles = mesh->tree_triangles + node->first;
    uint32_t count = node->triangle_count;
    node->box = boxes[triangles[0]];
    for (uint32_t i = 1; i < count; i++) {
        node->box = box_join(node->box, boxes[triangles[i]]);
    }
    if (count <= LEAF_TRIANGLES) {
        return;
    }
    // Halving from half the depth on keeps any tree within NAV_TREE_DEPTH.
    uint32_t lower = partition(triangles, count, boxes, node->box);
    if (lower == 0 || lower == count || depth >= NAV_TREE_DEPTH / 2) {
        lower = count / 2;
    }
    NavNode *children = mesh->nodes + *node_count;
    children[0] = (NavNode){.first = node->first, .triangle_count = lower};
    children[1] = (NavNode){.first = node->first + lower, .triangle_count = count - lower};
    node->first = *node_count;
    node->triangle_count = 0;
    *node_count += 2;
    split(mesh, boxes, &children[0], depth + 1, node_count);
    split(mesh, boxes, &children[1], depth + 1, node_count);
}

static NavNode *root_of(HeelNavmesh *mesh, uint32_t triangle) {
    return &mesh->nodes[mesh->polygons[mesh->triangles[triangle].polygon].island];
}

bool heel_nav_build_trees(HeelNavmesh *mesh, const NavBox *boxes) {
    mesh->nodes = heel_allocate(&mesh->allocator, mesh->triangle_count, 2 * sizeof(NavNode));
    mesh->tree_triangles = heel_allocate(&mesh->allocator, mesh->triangle_count, sizeof(uint32_t));
    if (!mesh->nodes || !mesh->tree_triangles) {
        return false;
    }
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        root_of(mesh, t)->triangle_count++;
    }
    for (uint32_t island = 0, end = 0; island < mesh->island_count; island++) {
        end += mesh->nodes[island].triangle_count;
        mesh->nodes[island].first = end;
    }
    for (uint32_t t = mesh->triangle_count; t-- > 0;) {
        mesh->tree_triangles[--root_of(mesh, t)->first] = t;
    }
    uint32_t node_count = mesh->island_count;
    for (uint32_t island = 0; island < mesh->island_count; island++) {
        split(mesh, boxes, &mesh->nodes[island], 0, &node_count);
    }
    return true;
}
