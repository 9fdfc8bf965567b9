/* What only C can get wrong: pointers, sizes, buffers and raw enums. Run it under valgrind: buffers are allocated to
 * the byte, so that a read or a write past one is caught. */
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define throng_magnet_init init_in_an_older_library
#include "throng.h"

#define EXPECT(holds) expect(holds, #holds, __LINE__)
#define OK(call) EXPECT((call) == THRONG_STATUS_OK)
#define REFUSED(object, call, status, words) \
  (EXPECT((call) == THRONG_STATUS_##status), EXPECT(strstr(throng_message(object), words) != NULL))

static const ThrongPoint ORIGIN = {0, 0};

static void expect(bool holds, const char *what, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: it is false that %s\n", __FILE__, line, what);
  exit(EXIT_FAILURE);
}

/* A world with kind 0, and three agents of it at x = 0, 100 and 200. */
static ThrongWorld *world_of_three(uint64_t seed, ThrongHandle agents[3]) {
  ThrongSettings settings = throng_settings_default();
  settings.seed = seed;
  ThrongWorld *world;
  OK(throng_world_new(&settings, &world, NULL));
  ThrongKind kind = throng_kind_default();
  OK(throng_world_add_kind(world, &kind, NULL));
  OK(throng_world_spawn_many(world, 0, (ThrongPoint[]){{0, 0}, {100, 0}, {200, 0}}, 3, agents, 3, NULL));
  return world;
}

static uint64_t hash_of(ThrongWorld *world) {
  uint64_t hash;
  OK(throng_world_hash(world, &hash));
  return hash;
}

static ThrongWorldInfo info_of(ThrongWorld *world) {
  ThrongWorldInfo info;
  OK(throng_world_info(world, &info, sizeof info));
  return info;
}

static bool contains(ThrongWorld *world, ThrongHandle agent) {
  bool is_there;
  OK(throng_world_contains(world, agent, &is_there));
  return is_there;
}

static ThrongSelection list_of(const ThrongHandle *agents, size_t count) {
  ThrongSelection selection = throng_selection_default();
  selection.scope = THRONG_SCOPE_LIST;
  selection.agents = agents;
  selection.agent_count = count;
  return selection;
}

static void null_pointers(ThrongWorld *world, const ThrongHandle *agents) {
  ThrongMessage message;
  EXPECT(throng_world_new(NULL, NULL, &message) == THRONG_STATUS_NULL_POINTER && !strcmp(message.text, "out is null"));
  EXPECT(throng_world_step(NULL) == THRONG_STATUS_NULL_POINTER && strstr(throng_message(NULL), "null"));
  EXPECT(throng_kind_init(NULL, sizeof(ThrongKind)) == THRONG_STATUS_NULL_POINTER);
  OK(throng_world_free(NULL));
  REFUSED(world, throng_world_position(world, agents[0], NULL), NULL_POINTER, "out is null");
  REFUSED(world, throng_world_spawn_many(world, 0, NULL, 2, NULL, 0, NULL), NULL_POINTER, "positions is null");
  REFUSED(world, throng_world_spawn_many(world, 0, &ORIGIN, 1, NULL, 1, NULL), NULL_POINTER, "out is null");
  ThrongDamage damage = throng_damage_default();
  damage.effect_count = 1;
  ThrongSelection all = throng_selection_default();
  REFUSED(world, throng_world_damage(world, &all, &damage, NULL), NULL_POINTER, "ThrongDamage.effects is null");
  ThrongShape nothing = throng_shape_polygon(NULL, 3);
  EXPECT(throng_world_overlapping(world, nothing, NULL, NULL, 0, NULL) != THRONG_STATUS_OK);
}

static void short_buffers(ThrongWorld *world, const ThrongHandle *agents) {
  ThrongSelection all = throng_selection_default();
  ThrongHandle *two = calloc(2, sizeof *two);
  size_t count = 0;
  REFUSED(world, throng_world_select(world, &all, two, 2, &count), SHORT_BUFFER, "room for 2 items, but there are 3");
  EXPECT(count == 3 && two[0] == 0);
  ThrongShape area = throng_shape_circle(ORIGIN, 50);
  REFUSED(world, throng_world_spawn_in(world, 0, 5, area, two, 2, &count), SHORT_BUFFER, "there are 5");
  REFUSED(world, throng_world_save(world, (uint8_t *)two, 16, NULL), SHORT_BUFFER, "room for 16");
  OK(throng_world_select(world, &all, NULL, 0, &count));
  EXPECT(count == 3);
  REFUSED(world, throng_world_move_many(world, agents, 3, &ORIGIN, 1, NULL), WRONG_LENGTH, "must have 3");
  REFUSED(world, throng_world_move_many(world, agents, (size_t)-1, &ORIGIN, 1, NULL), TOO_LARGE, "agents is");
  REFUSED(world, throng_world_reserve_pool(world, THRONG_POOL_AREAS, (size_t)-1), TOO_LARGE, "room is");
  ThrongHandle *askew = (ThrongHandle *)((uintptr_t)two + 1);
  REFUSED(world, throng_world_select(world, &all, askew, 1, NULL), INVALID, "not aligned");
  free(two);
}

static void lists_that_are_only_counted(void) {
  ThrongHandle agents[3];
  ThrongWorld *world = world_of_three(0, agents);
  size_t count;
  OK(throng_world_spawn_many(world, 0, (ThrongPoint[]){{1, 0}, {2, 0}}, 2, NULL, 0, &count));
  EXPECT(count == 2 && info_of(world).agents == 5);
  OK(throng_world_pairs(world, NULL, NULL, 0, &count));
  EXPECT(count == 3);
  ThrongPair *pairs = calloc(3, sizeof *pairs);
  count = 0;
  REFUSED(world, throng_world_pairs_between(world, NULL, NULL, pairs, 2, &count), SHORT_BUFFER, "there are 3");
  EXPECT(count == 3 && pairs[0].first == 0);
  OK(throng_world_pairs(world, NULL, pairs, 3, NULL));
  EXPECT(pairs[2].first >= agents[0] && pairs[2].second > pairs[2].first);
  free(pairs);
  OK(throng_world_free(world));
}

/* Other languages may pass any byte for true. */
static void flags_above_one(void) {
  typedef ThrongStatus (*TakesByte)(ThrongClock *, uint8_t);
  volatile TakesByte set_paused = (TakesByte)(void (*)(void))throng_clock_set_paused;
  ThrongClock *clock;
  OK(throng_clock_new(NULL, &clock, NULL));
  OK(set_paused(clock, 2));
  ThrongClockInfo info;
  OK(throng_clock_info(clock, &info, sizeof info));
  EXPECT(!memcmp(&info.is_paused, &(bool){true}, 1));
  OK(throng_clock_free(clock));
}

static void bad_values(ThrongWorld *world, const ThrongHandle *agents) {
  ThrongSelection all = throng_selection_default();
  REFUSED(world, throng_world_steer(world, &all, (ThrongSteering){.mode = 10}, NULL), BAD_ENUM, "steering is 10");
  REFUSED(world, throng_world_set_priority(world, &all, (ThrongPriority)-1, NULL), BAD_ENUM, "no ThrongPriority");
  REFUSED(world, throng_world_overlapping(world, (ThrongShape){.form = 8}, NULL, NULL, 0, NULL), BAD_ENUM, "is 8");
  ThrongEffect effect = throng_effect_default();
  effect.stacking = 5;
  REFUSED(world, throng_world_apply_effect(world, &all, &effect, NULL), BAD_ENUM, "ThrongEffect.stacking is 5");
  EXPECT(!strcmp(throng_status_text(999), "an unknown status"));

  ThrongPoint places[] = {{1, 1}, {2, NAN}, {3, 3}};
  REFUSED(world, throng_world_move_many(world, agents, 3, places, 3, NULL), BAD_NUMBER, "of item 1 is NaN");
  ThrongShape many = throng_shape_polygon((ThrongPoint[9]){{0, 0}}, 9);
  REFUSED(world, throng_world_overlapping(world, many, NULL, NULL, 0, NULL), TOO_LARGE, "corners is 9");
  REFUSED(world, throng_world_find_kind(world, "\xff", &(uint32_t){0}), INVALID, "not UTF-8");

  ThrongSelection forgetful = throng_selection_default();
  forgetful.agent = agents[0];
  REFUSED(world, throng_world_despawn(world, &forgetful, NULL), INVALID, "agent is set, but its scope is All");
  all.kind = 4;
  REFUSED(world, throng_world_despawn(world, &all, NULL), UNKNOWN, "no kind 4");

  ThrongClock *clock;
  OK(throng_clock_new(NULL, &clock, NULL));
  REFUSED(world, throng_world_restore(world, (ThrongSnapshot *)world), WRONG_OBJECT, "a world was given for a snap");
  EXPECT(!strcmp(throng_message(clock), "")); /* each object has a message of its own */
  REFUSED(clock, throng_world_step((ThrongWorld *)clock), WRONG_OBJECT, "a clock was given for a world");
  REFUSED(clock, throng_snapshot_free((ThrongSnapshot *)clock), WRONG_OBJECT, "a clock was given for a snapshot");
  OK(throng_clock_free(clock));
  uint64_t *stray = calloc(1, sizeof *stray);
  REFUSED(stray, throng_world_step((ThrongWorld *)stray), WRONG_OBJECT, "no object");
  free(stray);
}

static void foreign_handles(ThrongWorld *world, const ThrongHandle *agents) {
  ThrongHandle others[3];
  ThrongPoint place;
  for (uint64_t seed = 0; seed < 4; seed++) {
    ThrongWorld *other = world_of_three(seed, others);
    REFUSED(world, throng_world_position(world, others[1], &place), FOREIGN_HANDLE, "never gave out");
    REFUSED(other, throng_world_position(other, agents[1], &place), FOREIGN_HANDLE, "never gave out");
    OK(throng_world_free(other));
  }
  ThrongHandle mixed[] = {agents[0], others[1]};
  ThrongSelection some = list_of(mixed, 2), all = throng_selection_default();
  REFUSED(world, throng_world_despawn(world, &some, NULL), FOREIGN_HANDLE, "item 1 of agents");
  ThrongSteering seek = {.mode = THRONG_STEERING_MODE_SEEK, .target.agent = others[0]};
  REFUSED(world, throng_world_steer(world, &all, seek, NULL), FOREIGN_HANDLE, "ThrongSteering.target");
  REFUSED(world, throng_world_move_to(world, 1, ORIGIN), FOREIGN_HANDLE, "0x1,");
  REFUSED(world, throng_world_move_to(world, UINT64_MAX, ORIGIN), FOREIGN_HANDLE, "0xffffffffffffffff");
}

static void stale_handles_and_copies(void) {
  ThrongHandle agents[3], newcomer;
  ThrongWorld *world = world_of_three(9, agents), *loaded;
  ThrongSnapshot *before;
  OK(throng_snapshot_new(&before, NULL));
  OK(throng_world_snapshot(world, before));
  size_t count;
  OK(throng_world_save(world, NULL, 0, &count));
  uint8_t *save = malloc(count);
  OK(throng_world_save(world, save, count, NULL));
  ThrongMessage why;
  EXPECT(throng_world_load(save, count - 1, &loaded, &why) == THRONG_STATUS_BAD_SAVE && !loaded && why.text[0]);
  OK(throng_world_load(save, count, &loaded, NULL));
  free(save);

  ThrongSelection first = list_of(agents, 1), all_three = list_of(agents, 3);
  OK(throng_world_despawn(world, &first, NULL));
  OK(throng_world_spawn(world, 0, ORIGIN, &newcomer));
  EXPECT(newcomer > agents[2] && newcomer % (1 << 24) == agents[0] % (1 << 24));
  ThrongPoint place;
  REFUSED(world, throng_world_position(world, agents[0], &place), STALE_HANDLE, "stale");
  REFUSED(world, throng_world_move_to(world, 0, ORIGIN), STALE_HANDLE, "stale");
  REFUSED(world, throng_world_remove_projectile(world, 1), STALE_HANDLE, "stale");
  OK(throng_world_teleport(world, &all_three, ORIGIN, &count));
  EXPECT(count == 2);
  ThrongWalls walls = throng_walls_default();
  walls.columns = walls.rows = 4;
  OK(throng_world_set_walls(world, &walls));
  const ThrongTarget goals[] = {{.agent = agents[1]}, {.agent = agents[0]}};
  OK(throng_world_add_field(world, goals, 1, NULL, NULL));
  REFUSED(world, throng_world_add_field(world, goals, 2, NULL, NULL), STALE_HANDLE, "item 1 of goals");
  REFUSED(world, throng_world_set_field_goals(world, 0, goals + 1, 1), STALE_HANDLE, "item 0 of goals");
  EXPECT(contains(world, newcomer) && !contains(world, agents[0]));

  OK(throng_world_restore(world, before));
  EXPECT(!contains(world, newcomer) && contains(world, agents[0]) && !contains(world, 0));
  REFUSED(world, throng_world_position(world, newcomer, &place), FOREIGN_HANDLE, "never gave out");
  OK(throng_world_position(world, agents[0], &place));
  OK(throng_world_position(loaded, agents[2], &place));
  EXPECT(place.x == 200 && hash_of(loaded) == hash_of(world));
  OK(throng_snapshot_free(before));
  OK(throng_world_free(loaded));
  OK(throng_world_free(world));
}

/* Older sizes, of which there are none until a struct grows, are tested in src/released.rs. */
static void wrong_sizes(void) {
  ThrongHandle agents[3];
  ThrongWorld *world = world_of_three(0, agents);
  ThrongProjectile bolt = throng_projectile_default();
  OK(throng_world_define_projectile(world, &bolt, NULL));
  ThrongShot *shots = malloc(2 * sizeof *shots);
  shots[0] = shots[1] = throng_shot_default();
  OK(throng_world_launch_many(world, 0, shots, 2, NULL));

  shots[1].size = 8;
  REFUSED(world, throng_world_launch_many(world, 0, shots, 2, NULL), WRONG_SIZE, "item 1 of shots");
  const uint32_t impossible[] = {0, 3, sizeof shots, sizeof *shots - 8, sizeof *shots + 8, UINT32_MAX};
  for (size_t place = 0; place < sizeof impossible / sizeof *impossible; place++) {
    shots[0].size = impossible[place];
    REFUSED(world, throng_world_launch(world, 0, shots, NULL), WRONG_SIZE, "ThrongShot has a size of");
    REFUSED(world, throng_world_launch_many(world, 0, shots, 1, NULL), WRONG_SIZE, "ThrongShot has a size of");
    EXPECT(throng_shot_init(shots, impossible[place]) == THRONG_STATUS_WRONG_SIZE);
  }
  ThrongFlight flights[2];
  REFUSED(world, throng_world_projectile(world, 2, flights, sizeof *flights + 8), WRONG_SIZE, "an item of out");
  REFUSED(world, throng_world_projectile(world, 2, flights, sizeof *flights - 8), WRONG_SIZE, "an item of out");
  REFUSED(world, throng_world_projectiles(world, flights, sizeof(void *), 2, NULL), WRONG_SIZE, "an item of out");
  EXPECT(info_of(world).projectiles == 2);
  free(shots);
  OK(throng_world_free(world));
}

ThrongStatus init_in_an_older_library(ThrongMagnet *out, size_t item_size) {
  (void)out, (void)item_size;
  return THRONG_STATUS_WRONG_SIZE;
}

static void a_header_newer_than_the_library(void) {
  EXPECT(throng_magnet_default().size == sizeof(ThrongMagnet));
}

static void only_full_is_counted(void) {
  ThrongHandle agents[3];
  ThrongWorld *world = world_of_three(0, agents);
  ThrongProjectile bolt = throng_projectile_default();
  OK(throng_world_define_projectile(world, &bolt, NULL));
  ThrongShot stolen[] = {throng_shot_default(), throng_shot_default()};
  stolen[1].owner = 5;
  uint64_t hash = hash_of(world);
  REFUSED(world, throng_world_launch_many(world, 0, stolen, 2, NULL), FOREIGN_HANDLE, "ThrongShot.owner");
  EXPECT(hash_of(world) == hash);

  OK(throng_world_set_cap(world, THRONG_POOL_PROJECTILES, 1));
  hash = hash_of(world);
  REFUSED(world, throng_world_launch_many(world, 0, stolen, 2, NULL), FULL, "the cap is 1");
  EXPECT(info_of(world).projectiles == 0 && info_of(world).refused_projectiles == 2 && hash_of(world) != hash);
  OK(throng_world_free(world));
}

static void sprite_lists(void) {
  ThrongDrawList *list;
  OK(throng_draw_list_new(NULL, &list, NULL));
  ThrongFrame frame = throng_frame_of(0, 0, 0, 8, 8);
  ThrongClip clip = throng_clip_default();
  clip.frames = &frame;
  clip.frame_count = 1;
  ThrongLook look = throng_look_default();
  look.clips = &clip;
  look.clip_count = 1;
  OK(throng_draw_list_add_look(list, &look, NULL));
  ThrongCamera camera = throng_camera_default();
  OK(throng_draw_list_begin(list, &camera, 1));
  ThrongSprite sprites[] = {throng_sprite_default(), throng_sprite_default()};
  sprites[1].size = 16;
  REFUSED(list, throng_draw_list_add_all(list, sprites, 2), WRONG_SIZE, "item 1");
  REFUSED(list, throng_draw_list_add_all(list, &sprites[1], 1), WRONG_SIZE, "ThrongSprite has a size of 16");
  OK(throng_draw_list_add_all(list, sprites, 1));
  OK(throng_draw_list_finish(list));
  size_t count;
  OK(throng_draw_list_instances(list, NULL, 0, &count));
  EXPECT(count == 1);

  /* Other languages may write any byte for true. */
  sprites[1] = throng_sprite_default();
  memset(&sprites[1].never_buried, 0xff, 1);
  OK(throng_draw_list_begin(list, &camera, 1));
  OK(throng_draw_list_add_all(list, sprites, 2));
  sprites[0].scale = -1;
  REFUSED(list, throng_draw_list_add_all(list, sprites, 2), BAD_NUMBER, "scale");
  OK(throng_draw_list_finish(list));
  OK(throng_draw_list_instances(list, NULL, 0, &count));
  EXPECT(count == 2);
  OK(throng_draw_list_free(list));
}

static void lent_columns(void) {
  ThrongHandle agents[3];
  ThrongWorld *world = world_of_three(7, agents);
  ThrongSelection first = list_of(agents, 1), all = throng_selection_default();
  const float *x, *y, *health, *again;
  const ThrongPoint *velocities;
  const ThrongHandle *handles;
  const uint32_t *kinds;
  size_t count;
  OK(throng_world_move_to(world, agents[2], (ThrongPoint){200, 1}));
  OK(throng_world_step(world));
  /* The second time round there is a gap, so the positions are copies. */
  for (size_t alive = 3; alive >= 2; alive--) {
    uint64_t hash = hash_of(world);
    OK(throng_world_column_handles(world, &handles, &count));
    OK(throng_world_column_x(world, &x, NULL));
    OK(throng_world_column_y(world, &y, NULL));
    OK(throng_world_column_velocities(world, &velocities, NULL));
    OK(throng_world_column_health(world, &health, NULL));
    OK(throng_world_column_kinds(world, &kinds, NULL));
    /* Questions leave them all good. */
    OK(throng_world_select(world, &first, NULL, 0, NULL));
    OK(throng_world_column_x(world, &again, NULL));
    EXPECT(count == alive && again == x && hash_of(world) == hash);
    for (size_t place = 0; place < count; place++) {
      ThrongAgent agent;
      OK(throng_world_agent(world, handles[place], &agent, sizeof agent));
      EXPECT(x[place] == agent.position.x && y[place] == agent.position.y && velocities[place].y == agent.velocity.y);
      EXPECT(kinds[place] == 0 && isinf(health[place]));
    }
    OK(throng_world_despawn(world, &first, NULL));
  }
  REFUSED(world, throng_world_column_x(world, NULL, &count), NULL_POINTER, "lent is null");
  OK(throng_world_despawn(world, &all, NULL));
  OK(throng_world_column_x(world, &x, &count));
  EXPECT(x == NULL && count == 0);
  OK(throng_world_free(world));
}

static void vertex_buffers(void) {
  ThrongDrawList *list;
  OK(throng_draw_list_new(NULL, &list, NULL));
  ThrongCamera camera = throng_camera_default();
  const ThrongColor white = {255, 255, 255, 255};
  const ThrongInstance quad = {.size = {4, 6}, .source = {0, 0, 4, 4}, .tint = {1, 2, 3, 4}};
  OK(throng_draw_list_begin(list, &camera, 1));
  OK(throng_draw_list_add_instances(list, 100, 9, ORIGIN, &quad, 1));
  OK(throng_draw_list_finish(list));
  const ThrongTextureSize sheets[] = {{2, 1, 1}, {9, 8, 16}};
  ThrongVertex *four = calloc(4, sizeof *four);
  size_t count = 0;
  OK(throng_draw_list_vertices(list, sheets, 2, white, NULL, 0, &count));
  EXPECT(count == 4);
  REFUSED(list, throng_draw_list_vertices(list, sheets, 2, white, four, 3, NULL), SHORT_BUFFER, "there are 4");
  REFUSED(list, throng_draw_list_vertices(list, sheets, 1, white, four, 4, NULL), UNKNOWN, "no size for texture 9");
  const ThrongTextureSize *within = (const ThrongTextureSize *)(four + 3);
  REFUSED(list, throng_draw_list_vertices(list, within, 1, white, four, 4, NULL), INVALID, "overlaps");
  EXPECT(four[0].color.a == 0);
  OK(throng_draw_list_vertices(list, sheets, 2, white, four, 4, NULL));
  EXPECT(four[2].position.x == 2 && four[2].position.y == 3 && four[2].uv.y == 0.25f && four[3].color.a == 4);
  free(four);
  OK(throng_draw_list_free(list));
}

static void edited_looks(void) {
  ThrongDrawList *list;
  OK(throng_draw_list_new(NULL, &list, NULL));
  ThrongLook look = throng_look_default();
  ThrongFrame frame = throng_frame_of(0, 0, 0, 8, 8);
  ThrongClip clip = throng_clip_default();
  clip.frames = &frame, clip.frame_count = 1, look.clips = &clip, look.clip_count = 1;
  REFUSED(list, throng_draw_list_replace_look(list, 0, &look), UNKNOWN, "look");
  OK(throng_draw_list_add_look(list, &look, NULL));
  OK(throng_draw_list_replace_look(list, 0, &look));
  const ThrongStatuses slow = THRONG_STATUSES_SLOW;
  const ThrongColor blue = {0, 0, 255, 255};
  OK(throng_draw_list_set_status_tints(list, &slow, 1, &blue, 1));
  REFUSED(list, throng_draw_list_set_status_tints(list, &slow, 1, NULL, 0), INVALID, "0 tints for 1");
  OK(throng_draw_list_free(list));
}

static void separator_buffers(void) {
  ThrongSeparator *separator;
  OK(throng_separator_new(&separator, NULL));
  ThrongPoint discs[] = {{0, 0}, {6, 0}}, *pushes = malloc(2 * sizeof *pushes);
  const float radii[] = {4, 4};
  REFUSED(separator, throng_separator_pushes(separator, discs, 2, radii, 2, NULL, pushes, 1, NULL), SHORT_BUFFER, "2");
  REFUSED(separator, throng_separator_pushes(separator, discs, 2, radii, 2, NULL, NULL, 0, NULL), NULL_POINTER, "out");
  REFUSED(separator, throng_separator_pushes(separator, discs, 2, radii, 2, NULL, discs, 2, NULL), INVALID, "overlaps");
  OK(throng_separator_pushes(separator, discs, 2, radii, 2, NULL, pushes, 2, NULL));
  EXPECT(pushes[0].x == -1 && pushes[1].x == 1);
  free(pushes);
  OK(throng_separator_free(separator));
}

/* A squad goes round a fence, and past a tower that sees. */
static void a_siege(void) {
  ThrongWorld *world;
  OK(throng_world_new(NULL, &world, NULL));
  ThrongWalls walls = throng_walls_default();
  walls.columns = walls.rows = 20;
  walls.tile_size = 10;
  OK(throng_world_set_walls(world, &walls));
  ThrongObstacle fence = throng_obstacle_default();
  fence.corner_count = 4;
  REFUSED(world, throng_world_add_obstacle(world, &fence, NULL), NULL_POINTER, "ThrongObstacle.corners is null");
  fence.corners = (ThrongPoint[]){{95, 0}, {105, 0}, {105, 150}, {95, 150}};
  OK(throng_world_add_obstacle(world, &fence, NULL));

  ThrongKind soldier = throng_kind_default(), tower = throng_kind_default();
  soldier.radius = 4;
  soldier.speed = 120;
  tower.sight = 30;
  OK(throng_world_add_kind(world, &soldier, NULL));
  OK(throng_world_add_kind(world, &tower, NULL));
  ThrongHandle squad[2], built;
  OK(throng_world_spawn_many(world, 0, (ThrongPoint[]){{30, 30}, {30, 40}}, 2, squad, 2, NULL));
  OK(throng_world_build(world, 1, 14, 9, 2, 3, &built));
  REFUSED(world, throng_world_build(world, 1, 15, 9, 1, 1, NULL), IN_WALL, "the tile to build on");
  ThrongFootprint footprint;
  OK(throng_world_footprint(world, built, &footprint));
  EXPECT(footprint.column == 14 && footprint.row == 9 && footprint.columns == 2 && footprint.rows == 3);

  uint32_t fog, id;
  uint8_t *tiles = malloc(400);
  OK(throng_world_add_fog(world, 1, &fog));
  REFUSED(world, throng_world_fog_tiles(world, fog, tiles, 399, NULL), SHORT_BUFFER, "there are 400");
  OK(throng_world_fog_tiles(world, fog, tiles, 400, NULL));
  EXPECT(tiles[10 * 20 + 16] == THRONG_VISIBILITY_VISIBLE && tiles[0] == THRONG_VISIBILITY_UNSEEN);
  free(tiles);

  /* Asking for the count first must not part one peer from another. */
  ThrongOrder order = throng_order_default();
  order.action = THRONG_ACTION_MOVE;
  order.point = (ThrongPoint){170, 30};
  size_t count = 0;
  uint64_t hash = hash_of(world);
  OK(throng_world_find_path(world, squad[0], order.point, NULL, 0, &count));
  EXPECT(count > 2 && hash_of(world) == hash);

  ThrongSelection both = list_of(squad, 2);
  ThrongFinishedOrder finished = {THRONG_NONE, 0};
  OK(throng_world_order(world, &both, &order, &id));
  for (int step = 0; step < 600 && finished.order != id; step++) {
    OK(throng_world_step(world));
    OK(throng_world_finished_orders(world, &finished, sizeof finished, 1, NULL));
  }
  ThrongPoint end;
  OK(throng_world_position(world, squad[0], &end));
  EXPECT(finished.agents == 2 && end.x > 150 && end.y < 50);
  OK(throng_world_free(world));
}

/* A fan of three each way, of which one shot grazes the agent at x = 100 and one fan is bombed. */
static void a_pattern(void) {
  ThrongHandle agents[3];
  ThrongWorld *world = world_of_three(0, agents);
  ThrongProjectile bolt = throng_projectile_default();
  bolt.speed = 60, bolt.graze = 5;
  ThrongPattern ring = throng_pattern_default(), fan = ring;
  fan.shots = 3, fan.spread = 0.5f, fan.projectile = &bolt;
  ring.shots = 2, ring.ring = true, ring.toward = THRONG_TOWARD_FIXED, ring.offset.y = 12;
  ring.parts = &fan, ring.part_count = 1;
  ThrongWeapon gun = throng_weapon_default();
  gun.cooldown = 99, gun.pointing = THRONG_POINTING_FACING, gun.pattern = &ring;
  ThrongProjectileFilter filter = throng_projectile_filter_default();
  ThrongSelection boss = list_of(agents, 1);
  OK(throng_world_add_weapon(world, &gun, &filter.weapon));
  OK(throng_world_arm(world, &boss, filter.weapon, NULL));
  for (int step = 0; step < 31; step++) OK(throng_world_step(world)); /* they set off after the first */

  ThrongFlight flights[6];
  size_t count = 0;
  REFUSED(world, throng_world_select_projectiles(world, &filter, flights, sizeof *flights, 5, NULL), SHORT_BUFFER, "6");
  OK(throng_world_select_projectiles(world, &filter, flights, sizeof *flights, 6, NULL));
  const ThrongPoint wanted[] = {{26.33f, -2.38f}, {30, 12}, {26.33f, 26.38f}, {-26.33f, 26.38f}, {-30, 12}};
  for (int shot = 0; shot < 5; shot++)
    EXPECT(fabsf(flights[shot].position.x - wanted[shot].x) + fabsf(flights[shot].position.y - wanted[shot].y) < 0.02f);

  ThrongGraze graze;
  for (int step = 0; step < 100 && count == 0; step++) {
    OK(throng_world_step(world));
    OK(throng_world_grazes(world, &graze, sizeof graze, 1, &count));
  }
  EXPECT(count == 1 && graze.agent == agents[1] && graze.projectile == flights[1].handle);
  ThrongShape blast = throng_shape_circle((ThrongPoint){100, 12}, 60);
  filter.shape = &blast;
  OK(throng_world_clear_projectiles(world, &filter, &count));
  EXPECT(count == 3 && info_of(world).projectiles == 3 && info_of(world).patterns_cut_short == 0);
  OK(throng_world_free(world));
}

/* A cycle, a chain that would overflow the stack, and 2^30 parts in 60 structs. */
static void endless_definitions(ThrongWorld *world, const ThrongHandle *agents) {
  (void)agents;
  ThrongProjectile shell = throng_projectile_default();
  ThrongPattern pattern = throng_pattern_default();
  ThrongProjectileBurst burst = throng_projectile_burst_default();
  shell.bursts = &burst, shell.burst_count = 1, burst.pattern = &pattern, pattern.projectile = &shell;
  REFUSED(world, throng_world_define_projectile(world, &shell, NULL), TOO_LARGE, "holds itself");

  enum { LINKS = 100000 };
  ThrongPattern *parts = malloc(LINKS * sizeof *parts);
  ThrongWeapon gun = throng_weapon_default();
  gun.pattern = parts, pattern.projectile = NULL;
  for (int place = 0; place < LINKS; place++) {
    parts[place] = pattern;
    parts[place].parts = parts + place + 1, parts[place].part_count = place + 1 < LINKS;
  }
  REFUSED(world, throng_world_add_weapon(world, &gun, NULL), TOO_LARGE, "ThrongPattern.parts holds itself, or nests");
  for (int place = 0; place < 60; place++)
    parts[place].parts = parts + place / 2 * 2 + 2, parts[place].part_count = place < 58 ? 2 : 0;
  REFUSED(world, throng_world_add_weapon(world, &gun, NULL), TOO_LARGE, "more than 1024 nested definitions");
  free(parts);
}

static void updates_reach_the_living(void) {
  ThrongHandle agents[3];
  ThrongWorld *world = world_of_three(0, agents);
  ThrongVitals vitals = throng_vitals_default();
  OK(throng_world_update_vitals(world, 0, &vitals));
  vitals.health = 70;
  OK(throng_world_update_vitals(world, 0, &vitals));
  ThrongHealth health;
  OK(throng_world_health(world, agents[0], &health, sizeof health));
  EXPECT(health.current == 70);

  ThrongKind giant = throng_kind_default();
  uint32_t kind, weapon, kinds[2];
  size_t count;
  OK(throng_world_add_kind(world, &giant, &kind));
  giant.parent = 0;
  OK(throng_world_update_kind(world, kind, &giant));
  ThrongSelection some = throng_selection_default();
  some.with = THRONG_STATUSES_STUN;
  OK(throng_world_change_kind(world, &some, kind, &count));
  EXPECT(count == 0);
  some.with = 0, some.without = THRONG_STATUSES_STUN;
  OK(throng_world_change_kind(world, &some, kind, &count));
  EXPECT(count == 3);

  ThrongProjectile spark = throng_projectile_default(), shell = spark;
  ThrongPattern pattern = throng_pattern_default();
  ThrongProjectileBurst burst = throng_projectile_burst_default();
  ThrongWeapon gun = throng_weapon_default();
  OK(throng_world_add_weapon(world, &gun, &weapon));
  gun.projectile = &shell, shell.bursts = &burst, shell.burst_count = 1, burst.pattern = &pattern;
  pattern.projectile = &spark;
  OK(throng_world_update_weapon(world, weapon, &gun));
  OK(throng_world_weapon_kinds(world, weapon, kinds, 2, &count));
  EXPECT(count == 1 && kinds[0] == 0);
  OK(throng_world_burst_kinds(world, kinds[0], kinds, 2, &count));
  EXPECT(count == 1 && kinds[0] == 1);
  OK(throng_world_update_weapons(world, 0, &weapon, 1, 0));
  for (size_t inherits = 0; inherits < 2; inherits++) {
    ThrongCarried carried;
    OK(throng_world_update_weapons(world, kind, NULL, 0, inherits));
    OK(throng_world_weapons_of(world, agents[0], &carried, sizeof carried, 1, &count));
    EXPECT(count == inherits);
  }

  ThrongState state = throng_state_default();
  ThrongBehavior behavior = throng_behavior_default();
  state.attack = &gun, behavior.states = &state, behavior.state_count = 1;
  OK(throng_world_update_behavior(world, kind, &behavior));
  OK(throng_world_state_weapon(world, kind, 0, &weapon));
  EXPECT(weapon == 1);
  OK(throng_world_update_behavior(world, kind, NULL));
  EXPECT(throng_world_state_weapon(world, kind, 0, &weapon) != THRONG_STATUS_OK);
  OK(throng_world_free(world));
}

static void a_timeline(void) {
  ThrongHandle agents[3];
  ThrongWorld *world = world_of_three(0, agents);
  ThrongScreen screen = throng_screen_default();
  screen.extent = (ThrongPoint){200, 100}, screen.follows = agents[2];
  OK(throng_world_set_screens(world, &screen, 1));
  ThrongSpawnGroup bats = throng_spawn_group_default();
  bats.count = 1;
  ThrongWave waves[2] = {throng_wave_default(), throng_wave_default()};
  waves[0].at = 5, waves[1].groups = &bats, waves[1].group_count = 1;
  ThrongTimeline timeline = throng_timeline_default();
  timeline.waves = waves, timeline.wave_count = 2;
  uint32_t id;
  OK(throng_world_add_timeline(world, &timeline, &id));
  OK(throng_world_step(world));

  ThrongWaveSpawn spawn = {0};
  OK(throng_world_wave_spawns(world, &spawn, sizeof spawn, 1, NULL));
  EXPECT(contains(world, spawn.agent) && spawn.wave == 1);
  EXPECT(fabsf(spawn.position.x - 200) > 100 || fabsf(spawn.position.y) > 50);
  ThrongWaveStatus status;
  OK(throng_world_wave_status(world, id, 0, &status, sizeof status));
  EXPECT(status.stage == THRONG_WAVE_STAGE_WAITING && fabsf(status.begins_in - 5) < 0.05f);
  REFUSED(world, throng_world_wave_status(world, id, 2, &status, sizeof status), NOT_FOUND, "no such");
  OK(throng_world_free(world));
}

/* A definition and a result, each in the size that it had before its latest fields. */
static void a_header_older_than_the_library(void) {
  const size_t kind_size = offsetof(ThrongKind, breaks), hit_size = offsetof(ThrongWallHit, obstacle);
  void *kind = malloc(kind_size), *hit = malloc(hit_size);
  ThrongWorld *world;
  OK(throng_world_new(NULL, &world, NULL));
  OK(throng_kind_init(kind, kind_size));
  OK(throng_world_add_kind(world, kind, NULL));
  const size_t bolt_size = offsetof(ThrongProjectile, min_speed);
  void *bolt = malloc(bolt_size);
  OK(throng_projectile_init(bolt, bolt_size));
  OK(throng_world_define_projectile(world, bolt, NULL));
  free(bolt);
  ThrongObstacle rock = throng_obstacle_default();
  OK(throng_world_add_obstacle(world, &rock, NULL));
  OK(throng_world_cast_walls(world, (ThrongPoint){-5, 0}, ORIGIN, 0, hit, hit_size));
  EXPECT(fabsf(*(float *)hit - 4) < 0.01f);
  OK(throng_world_free(world));
  free(kind);
  free(hit);
}

/* The hash after some steps of a crowd that is large enough to be shared out. */
static uint64_t stepped_on(uint32_t threads) {
  ThrongHandle agents[3];
  ThrongWorld *world = world_of_three(0, agents);
  OK(throng_world_spawn_in(world, 0, 5000, throng_shape_circle(ORIGIN, 700), NULL, 0, NULL));
  for (int step = 0; step < 2; step++) {
    OK(throng_world_set_threads(world, threads));
    OK(throng_world_step(world));
  }
  uint64_t hash = hash_of(world);
  OK(throng_world_free(world));
  return hash;
}

/* With an argument it runs only the test of threads, whose libraries keep some memory until the process ends. */
int main(int argc, char **argv) {
  if (argc > 1) {
    EXPECT(!strcmp(argv[1], "threads") && stepped_on(3) == stepped_on(1));
    puts("the C test of threads passes");
    return EXIT_SUCCESS;
  }
  void (*const refusals[])(ThrongWorld *, const ThrongHandle *) = {null_pointers, short_buffers, bad_values,
                                                                   foreign_handles, endless_definitions};
  ThrongHandle agents[3];
  ThrongWorld *world = world_of_three(7, agents);
  uint64_t hash = hash_of(world);
  for (size_t place = 0; place < sizeof refusals / sizeof *refusals; place++) {
    refusals[place](world, agents);
    EXPECT(hash_of(world) == hash);
  }
  OK(throng_world_free(world));
  stale_handles_and_copies();
  lists_that_are_only_counted();
  flags_above_one();
  wrong_sizes();
  a_header_newer_than_the_library();
  only_full_is_counted();
  sprite_lists();
  lent_columns();
  vertex_buffers();
  edited_looks();
  separator_buffers();
  a_siege();
  a_pattern();
  updates_reach_the_living();
  a_timeline();
  a_header_older_than_the_library();
  puts("the C tests pass");
  return EXIT_SUCCESS;
}
