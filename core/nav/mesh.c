// Builds and destroys a navmesh.
#include "nav/mesh.h"

#include "base/memory.h"

static void copy_triangles(HeelNavmesh *mesh, const HeelNavmeshDef *def, uint32_t polygon) {
    const NavPolygon *ranges = &mesh->polygons[polygon];
    const uint32_t *corners = def->corners + ranges->first_corner;
    for (uint32_t t = ranges[0].first_triangle; t < ranges[1].first_triangle; t++) {
        const uint32_t *indices = NULL;
        uint32_t fan[3];
        if (def->detail_starts) {
            indices = def->detail_indices + t * 3;
        } else {
            fan[0] = corners[0];
            fan[1] = corners[t - ranges->first_triangle + 1];
            fan[2] = corners[t - ranges->first_triangle + 2];
            indices = fan;
        }
        mesh->triangles[t] = (NavTriangle){
            {def->vertices[indices[0]], def->vertices[indices[1]], def->vertices[indices[2]]},
            polygon};
    }
}

static bool copy_polygons(HeelNavmesh *mesh, const HeelNavmeshDef *def) {
    uint32_t count = def->polygon_count;
    mesh->polygon_count = count;
    mesh->polygons = heel_allocate(&mesh->allocator, count + 1, sizeof(NavPolygon));
    if (!mesh->polygons) {
        return false;
    }
    for (uint32_t i = 1; i <= count; i++) {
        mesh->polygons[i].first_corner = def->polygon_starts[i];
        mesh->polygons[i].first_triangle =
            def->detail_starts ? def->detail_starts[i] : def->polygon_starts[i] - 2 * i;
    }
    uint32_t corner_count = mesh->polygons[count].first_corner;
    mesh->triangle_count = mesh->polygons[count].first_triangle;
    mesh->corners = heel_allocate(&mesh->allocator, corner_count, sizeof(Plan));
    mesh->triangles = heel_allocate(&mesh->allocator, mesh->triangle_count, sizeof(NavTriangle));
    if (!mesh->corners || !mesh->triangles) {
        return false;
    }
    for (uint32_t i = 0; i < corner_count; i++) {
        mesh->corners[i] = flat(def->vertices[def->corners[i]]);
    }
    for (uint32_t polygon = 0; polygon < count; polygon++) {
        copy_triangles(mesh, def, polygon);
    }
    return true;
}

static bool connect_and_index(HeelNavmesh *mesh, const HeelNavmeshDef *def) {
    NavBox *boxes = heel_allocate(&mesh->allocator, mesh->triangle_count, sizeof(NavBox));
    if (!boxes) {
        return false;
    }
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        boxes[t] = triangle_box(mesh->triangles[t].corners);
    }
    bool built = heel_nav_link_polygons(mesh, boxes, def->step) && heel_nav_label_islands(mesh) &&
                 heel_nav_place_landmarks(mesh) &&
                 heel_nav_build_tree(&mesh->index, mesh->triangles, boxes, mesh->triangle_count,
                                     &mesh->allocator) &&
                 heel_nav_build_cells(&mesh->index, mesh->triangles, mesh->triangle_count,
                                      mesh->tolerance, &mesh->allocator) &&
                 heel_nav_add_jumps(mesh, def) && heel_nav_build_trees(mesh, boxes);
    heel_release(&mesh->allocator, boxes);
    return built;
}

HeelStatus heel_navmesh_create(const HeelNavmeshDef *def, HeelNavmesh **navmesh) {
    if (!navmesh) {
        return HEEL_INVALID;
    }
    *navmesh = NULL;
    HeelNavmeshDef full = heel_default_navmesh_def();
    if (!heel_copy_sized(&full, sizeof full, def) || !heel_nav_def_is_valid(&full) ||
        !heel_simd_supported(full.simd)) {
        return HEEL_INVALID;
    }
    HeelAllocator allocator = heel_allocator_or_default(full.allocator);
    HeelNavmesh *mesh = heel_allocate(&allocator, 1, sizeof(HeelNavmesh));
    if (!mesh) {
        return HEEL_OUT_OF_MEMORY;
    }
    mesh->allocator = allocator;
    mesh->nearest = heel_nav_nearest_kernel(full.simd);
    mesh->tolerance = heel_nav_def_tolerance(&full);
    if (!copy_polygons(mesh, &full) || !connect_and_index(mesh, &full)) {
        heel_navmesh_destroy(mesh);
        return HEEL_OUT_OF_MEMORY;
    }
    *navmesh = mesh;
    return HEEL_OK;
}

void heel_navmesh_destroy(HeelNavmesh *navmesh) {
    if (!navmesh) {
        return;
    }
    HeelAllocator allocator = navmesh->allocator;
    heel_release(&allocator, navmesh->index.tree_blocks);
    heel_release(&allocator, navmesh->index.nodes);
    heel_release(&allocator, navmesh->index.cells.items);
    heel_release(&allocator, navmesh->index.cell_blocks);
    heel_release(&allocator, navmesh->index.run_lengths);
    heel_nav_jumps_free(&navmesh->jumps, &allocator);
    heel_release(&allocator, navmesh->polygons);
    heel_release(&allocator, navmesh->corners);
    heel_release(&allocator, navmesh->triangles);
    heel_release(&allocator, navmesh->links);
    heel_release(&allocator, navmesh->landmark_costs);
    heel_release(&allocator, navmesh->nodes);
    heel_release(&allocator, navmesh->tree_triangles);
    heel_release(&allocator, navmesh);
}
