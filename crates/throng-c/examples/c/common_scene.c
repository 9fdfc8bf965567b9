/* Plays the battle of crates/throng/examples/common_scene.rs, and prints the same hash. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "throng.h"

enum { PLAYER = 1, ENEMIES = 2 };
enum { COLUMNS = 48, ROWS = 32 };

static const ThrongPoint MIDDLE = {768, 512};

static void check(ThrongWorld *world, ThrongStatus status) {
  if (status == THRONG_STATUS_OK) return;
  fprintf(stderr, "%s: %s\n", throng_status_text(status), throng_message(world));
  exit(EXIT_FAILURE);
}

static void build_walls(ThrongWorld *world) {
  uint8_t solid[ROWS * COLUMNS];
  for (int tile = 0; tile < ROWS * COLUMNS; tile++) solid[tile] = tile % COLUMNS % 8 == 4 && tile / COLUMNS % 6 < 3;
  ThrongWalls walls = throng_walls_default();
  walls.columns = COLUMNS;
  walls.rows = ROWS;
  walls.tile_size = 32;
  walls.solid = solid;
  walls.solid_count = sizeof solid;
  check(world, throng_world_set_walls(world, &walls));
}

static uint32_t add_kind(ThrongWorld *world, float radius, ThrongLayers layers, ThrongSteering steering,
                         const ThrongVitals *vitals) {
  ThrongKind kind = throng_kind_default();
  kind.radius = radius;
  kind.layers = layers;
  kind.steering = steering;
  uint32_t id;
  check(world, throng_world_add_kind(world, &kind, &id));
  check(world, throng_world_set_vitals(world, id, vitals));
  return id;
}

static ThrongHandle add_player(ThrongWorld *world) {
  ThrongVitals vitals = throng_vitals_default();
  vitals.health = 1000;
  vitals.invulnerability = 0.25f;
  uint32_t hero = add_kind(world, 12, PLAYER, (ThrongSteering){.mode = THRONG_STEERING_MODE_HOST}, &vitals);
  ThrongHandle player;
  check(world, throng_world_spawn(world, hero, MIDDLE, &player));
  return player;
}

static void add_zombies(ThrongWorld *world, ThrongHandle player) {
  ThrongSteering chase = {.mode = THRONG_STEERING_MODE_FIELD};
  check(world, throng_world_add_field(world, &(ThrongTarget){.agent = player}, 1, NULL, &chase.route));
  ThrongVitals vitals = throng_vitals_default();
  vitals.health = 10;
  uint32_t zombie = add_kind(world, 6, ENEMIES, chase, &vitals);
  check(world, throng_world_spawn_in(world, zombie, 2000, throng_shape_ring(MIDDLE, 128, 480), NULL, 0, NULL));

  ThrongDamage bite = throng_damage_default();
  bite.amount = 2;
  ThrongContact contact = throng_contact_default();
  contact.attackers = ENEMIES;
  contact.victims = PLAYER;
  contact.damage = &bite;
  check(world, throng_world_add_contact(world, &contact, NULL));
}

static void arm(ThrongWorld *world, ThrongHandle player) {
  ThrongDamage wound = throng_damage_default();
  wound.amount = 6;
  ThrongProjectile bolt = throng_projectile_default();
  bolt.speed = 400;
  bolt.damage = &wound;
  bolt.pierce = 2;
  ThrongAim aim = throng_aim_default();
  aim.shape = throng_shape_circle((ThrongPoint){0, 0}, 256);
  aim.layers = ENEMIES;
  ThrongWeapon weapon = throng_weapon_default();
  weapon.cooldown = 0.125f;
  weapon.aim = &aim;
  weapon.projectile = &bolt;
  uint32_t gun;
  check(world, throng_world_add_weapon(world, &weapon, &gun));

  ThrongSelection carrier = throng_selection_default();
  carrier.scope = THRONG_SCOPE_ONE;
  carrier.agent = player;
  check(world, throng_world_arm(world, &carrier, gun, NULL));
}

int main(void) {
  ThrongSettings settings = throng_settings_default();
  settings.seed = 7;
  ThrongWorld *world;
  ThrongMessage message;
  if (throng_world_new(&settings, &world, &message) != THRONG_STATUS_OK) {
    fprintf(stderr, "%s\n", message.text);
    return EXIT_FAILURE;
  }
  build_walls(world);
  ThrongHandle player = add_player(world);
  add_zombies(world, player);
  arm(world, player);

  for (int step = 0; step < 300; step++) {
    check(world, throng_world_move_to(world, player, (ThrongPoint){768 + (float)step * 0.25f, 512}));
    check(world, throng_world_step(world));
  }
  uint64_t hash;
  check(world, throng_world_hash(world, &hash));
  printf("%016" PRIx64 "\n", hash);
  throng_world_free(world);
  return EXIT_SUCCESS;
}
