/* A thousand zombies walk towards the origin for a second. */
#include <stdio.h>

#include "throng.h"

int main(void) {
  ThrongWorld *world;
  if (throng_world_new(NULL, &world, NULL) != THRONG_STATUS_OK) return 1;

  ThrongKind kind = throng_kind_default();
  kind.steering.mode = THRONG_STEERING_MODE_SEEK;
  ThrongPoint origin = {0, 0};
  uint32_t zombie;
  ThrongStatus status = throng_world_add_kind(world, &kind, &zombie);
  if (!status) status = throng_world_spawn_in(world, zombie, 1000, throng_shape_ring(origin, 500, 900), NULL, 0, NULL);
  for (int step = 0; step < 60 && !status; step++) status = throng_world_step(world);

  ThrongQueryHit nearest;
  if (!status) status = throng_world_nearest(world, origin, 1000, NULL, &nearest, sizeof nearest);
  if (status) fprintf(stderr, "%s\n", throng_message(world));
  else printf("the nearest is %.0f away\n", nearest.distance);
  throng_world_free(world);
  return status != THRONG_STATUS_OK;
}
