// Bullet as its manual advises for a level: one static triangle mesh with a quantised hierarchy, in
// metres.
#include "contest/peer.h"

#include <btBulletCollisionCommon.h>

#include <memory>

namespace {

constexpr float METRES = 0.01f;

btVector3 in_metres(HeelVec3 a) {
    return btVector3(a.x, a.y, a.z) * METRES;
}

struct Bullet {
    btTriangleMesh mesh;
    std::unique_ptr<btBvhTriangleMeshShape> shape;
    btCollisionObject object;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
};

void *create(const HeelWorldDef *level, const PeerNavmesh *) {
    auto *bullet = new Bullet;
    for (size_t i = 0; i < level->triangle_count; i++) {
        const uint32_t *corners = &level->indices[i * 3];
        if (level->object_kinds[level->triangle_objects[i]] != HEEL_IGNORE) {
            bullet->mesh.addTriangle(in_metres(level->vertices[corners[0]]),
                                     in_metres(level->vertices[corners[1]]),
                                     in_metres(level->vertices[corners[2]]));
        }
    }
    if (bullet->mesh.getNumTriangles() > 0) {
        bullet->shape = std::make_unique<btBvhTriangleMeshShape>(&bullet->mesh, true);
        bullet->object.setCollisionShape(bullet->shape.get());
        bullet->world.addCollisionObject(&bullet->object);
    }
    return bullet;
}

void destroy(void *state) {
    delete static_cast<Bullet *>(state);
}

void run_sweeps(void *state, const Queries *queries, Answers *answers) {
    const btSphereShape sphere(SWEEP_RADIUS * METRES);
    for (uint32_t i = 0; i < queries->count; i++) {
        const btTransform from(btMatrix3x3::getIdentity(), in_metres(queries->locations[i]));
        const btTransform to(btMatrix3x3::getIdentity(), in_metres(queries->surrounds[i]));
        btCollisionWorld::ClosestConvexResultCallback closest(from.getOrigin(), to.getOrigin());
        static_cast<Bullet *>(state)->world.convexSweepTest(&sphere, from, to, closest);
        answers->traces[i].fraction = closest.m_closestHitFraction;
    }
}

const PeerLoop loops[] = {
    {"sweep", "Bullet convexSweepTest", run_sweeps, count_different_sweeps},
    {},
};

} // namespace

const Peer bullet_peer = {create, destroy, loops};
