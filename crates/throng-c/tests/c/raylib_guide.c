/* Checks the guide's listings for raylib against throng.h. The declarations stand in for raylib's own. */
#include "throng.h"

#define RAD2DEG 57.29578f
#define GREEN (Color){0, 228, 48, 255}
typedef struct { float x, y; } Vector2;
typedef struct { float x, y, width, height; } Rectangle;
typedef struct { unsigned char r, g, b, a; } Color;
typedef struct { unsigned int id; } Texture2D;
void DrawTexturePro(Texture2D texture, Rectangle source, Rectangle dest, Vector2 origin, float rotation, Color tint);
void DrawPixelV(Vector2 position, Color color);

void draw(Texture2D sheet, const ThrongInstance *quad) {
#include "raylib.inc"
}

void draw_dots(ThrongWorld *world) {
#include "columns.inc"
}

void besiege(ThrongWorld *world, uint32_t soldier, uint32_t tower) {
#include "orders.inc"
}

void fight(ThrongWorld *world, ThrongHandle player, uint32_t boss, uint32_t bat) {
#include "patterns.inc"
}
