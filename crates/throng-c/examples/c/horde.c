/* 10,000 enemies chase the mouse, drawn with SDL 2. `horde FILE.bmp` saves its 20th frame and quits. */
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

#include "throng.h"

enum { ENEMIES = 10000, WIDTH = 1280, HEIGHT = 720, SIDE = 8, SHOT_FRAME = 20 };

#define CHECK(object, call) \
  if ((call) != THRONG_STATUS_OK) fail(throng_message(object))

static void fail(const char *message) {
  fprintf(stderr, "%s\n", message);
  exit(EXIT_FAILURE);
}

/* Returns the player. */
static ThrongHandle populate(ThrongWorld *world, ThrongDrawList *list) {
  uint32_t hero, zombie, look_id;
  ThrongHandle player;
  ThrongKind kind = throng_kind_default();
  kind.steering.mode = THRONG_STEERING_MODE_HOST;
  CHECK(world, throng_world_add_kind(world, &kind, &hero));
  CHECK(world, throng_world_spawn(world, hero, (ThrongPoint){0, 0}, &player));

  kind.radius = 3;
  kind.steering = (ThrongSteering){.mode = THRONG_STEERING_MODE_SEEK, .target.agent = player};
  CHECK(world, throng_world_add_kind(world, &kind, &zombie));
  ThrongShape area = throng_shape_rect((ThrongPoint){-620, -340}, (ThrongPoint){620, 340});
  CHECK(world, throng_world_spawn_in(world, zombie, ENEMIES, area, NULL, 0, NULL));

  ThrongFrame frame = throng_frame_of(0, 0, 0, SIDE, SIDE);
  ThrongClip clip = throng_clip_default();
  clip.frames = &frame;
  clip.frame_count = 1;
  ThrongLook look = throng_look_default();
  look.clips = &clip;
  look.clip_count = 1;
  CHECK(list, throng_draw_list_add_look(list, &look, &look_id));
  CHECK(list, throng_draw_list_set_kind(list, zombie, look_id));
  return player;
}

/* Runs a frame's steps and fills `quads`, back to front. Returns their number. */
static size_t play(ThrongWorld *world, ThrongClock *clock, ThrongDrawList *list, float seconds, ThrongInstance *quads) {
  uint32_t steps;
  CHECK(clock, throng_clock_advance(clock, seconds, &steps));
  for (; steps > 0; steps--) {
    CHECK(world, throng_world_step(world));
    CHECK(list, throng_draw_list_observe(list, world));
  }
  ThrongClockInfo now;
  CHECK(clock, throng_clock_info(clock, &now, sizeof now));
  ThrongCamera camera = throng_camera_default();
  camera.viewport = (ThrongPoint){WIDTH, HEIGHT};
  size_t count;
  CHECK(list, throng_draw_list_begin(list, &camera, now.fraction));
  CHECK(list, throng_draw_list_add_world(list, world));
  CHECK(list, throng_draw_list_finish(list));
  CHECK(list, throng_draw_list_instances(list, quads, ENEMIES, &count));
  return count;
}

/* A green disc with a dark rim. */
static SDL_Texture *paint_sheet(SDL_Renderer *renderer) {
  uint32_t texels[SIDE * SIDE];
  for (int texel = 0; texel < SIDE * SIDE; texel++) {
    int x = 2 * (texel % SIDE) + 1 - SIDE, y = 2 * (texel / SIDE) + 1 - SIDE, squared = x * x + y * y;
    texels[texel] = squared < 30 ? 0xff73b861 : squared < SIDE * SIDE ? 0xff284020 : 0;
  }
  SDL_Texture *sheet = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, SIDE, SIDE);
  if (!sheet || SDL_UpdateTexture(sheet, NULL, texels, SIDE * sizeof *texels)) fail(SDL_GetError());
  SDL_SetTextureBlendMode(sheet, SDL_BLENDMODE_BLEND);
  return sheet;
}

static void draw(SDL_Renderer *renderer, SDL_Texture *sheet, const ThrongInstance *quads, size_t count) {
  SDL_RenderClear(renderer);
  for (const ThrongInstance *quad = quads; quad < quads + count; quad++) {
    SDL_Rect from = {quad->source.x, quad->source.y, quad->source.width, quad->source.height};
    float left = quad->position.x + (WIDTH - quad->size.x) / 2, top = quad->position.y + (HEIGHT - quad->size.y) / 2;
    SDL_RenderCopyF(renderer, sheet, &from, &(SDL_FRect){left, top, quad->size.x, quad->size.y});
  }
}

static void save_screen(SDL_Renderer *renderer, const char *path) {
  SDL_Surface *shot = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 24, SDL_PIXELFORMAT_RGB24);
  if (!shot || SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB24, shot->pixels, shot->pitch) ||
      SDL_SaveBMP(shot, path))
    fail(SDL_GetError());
  SDL_FreeSurface(shot);
}

int main(int argc, char **argv) {
  ThrongWorld *world;
  ThrongClock *clock;
  ThrongDrawList *list;
  ThrongMessage why;
  if (throng_world_new(NULL, &world, &why) || throng_clock_new(NULL, &clock, &why) ||
      throng_draw_list_new(NULL, &list, &why))
    fail(why.text);
  ThrongHandle player = populate(world, list);

  SDL_Window *window;
  SDL_Renderer *renderer;
  SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
  if (SDL_Init(SDL_INIT_VIDEO) || SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer))
    fail(SDL_GetError());
  SDL_Texture *sheet = paint_sheet(renderer);

  static ThrongInstance quads[ENEMIES];
  for (uint32_t frame = 1, then = SDL_GetTicks(); !SDL_QuitRequested(); frame++) {
    SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
    int x, y;
    SDL_GetMouseState(&x, &y);
    if (SDL_GetMouseFocus()) {
      CHECK(world, throng_world_move_to(world, player, (ThrongPoint){x - WIDTH / 2.0f, y - HEIGHT / 2.0f}));
    }
    uint32_t now = SDL_GetTicks();
    size_t count = play(world, clock, list, (float)(now - then) / 1000, quads);
    then = now;
    draw(renderer, sheet, quads, count);
    if (argc > 1 && frame == SHOT_FRAME) {
      save_screen(renderer, argv[1]);
      printf("%zu quads\n", count);
      break;
    }
    SDL_RenderPresent(renderer);
  }
  SDL_Quit();
  throng_draw_list_free(list);
  throng_clock_free(clock);
  throng_world_free(world);
  return EXIT_SUCCESS;
}
