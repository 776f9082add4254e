/* The runtime for C, and for C#, Rust and engine plug-ins. Metres, right-handed, Y up.
 *
 * It follows the C++ headers, which say more about each thing. A world and a battle may be shared between threads;
 * a workspace may not. Any handle may be null: the call then fails, or does nothing. */
#ifndef COVERBAKE_H
#define COVERBAKE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coverbake_world coverbake_world;
typedef struct coverbake_workspace coverbake_workspace;
/* The claims and the damage in one world. */
typedef struct coverbake_battle coverbake_battle;

typedef struct coverbake_vec3 {
  float x, y, z;
} coverbake_vec3;

typedef struct coverbake_bounds {
  coverbake_vec3 min, max;
} coverbake_bounds;

typedef struct coverbake_box {
  coverbake_vec3 center, size;
  float yaw; /* Degrees. */
} coverbake_box;

typedef struct coverbake_capsule {
  coverbake_vec3 a, b;
  float radius;
} coverbake_capsule;

typedef struct coverbake_obstacles {
  const coverbake_box* boxes;
  size_t box_count;
  const coverbake_capsule* capsules;
  size_t capsule_count;
} coverbake_obstacles;

enum { COVERBAKE_TAKE_COVER, COVERBAKE_DEFEND, COVERBAKE_ADVANCE, COVERBAKE_FLANK, COVERBAKE_RETREAT };

/* Start from all zeros, which gives the defaults. */
typedef struct coverbake_cover_query {
  coverbake_vec3 from;           /* The NPC's feet. */
  const coverbake_vec3* threats; /* Their eyes. */
  size_t threat_count;
  uint32_t tactic;
  uint32_t body;
  float radius;                 /* 0 for 20 m. */
  const coverbake_vec3* center; /* Of the search. Null for `from`. */
  uint32_t need_shot;
  float min_protection;
  uint64_t npc; /* The game's own number for it, not 0. Needed with a battle. */
  coverbake_battle* battle;
  coverbake_obstacles obstacles;
  /* If set, it confirms the best points: gives non-zero if something that hides is between the two places. */
  int (*blocked)(void* user, const coverbake_vec3* from, const coverbake_vec3* to);
  void* user;
} coverbake_cover_query;

typedef struct coverbake_choice {
  uint64_t id;
  coverbake_vec3 position, facing;
  coverbake_vec3 muzzle; /* Where to fire from, if `action` is not 0. */
  uint32_t action;       /* The bit of `actions` that takes the shot. */
  uint32_t actions;      /* The bits of point.hpp, as are `tags`. */
  uint32_t target;       /* The threat that the shot is at. */
  uint64_t tags;
  uint32_t high; /* 1 if it hides a standing body. */
  uint32_t body;
  float score, path_length, protection, health;
  const char* object; /* UTF-8. Lasts as long as the world. */
} coverbake_choice;

typedef struct coverbake_path_query {
  coverbake_vec3 from, to;
  uint32_t body;
  uint32_t dig;
  coverbake_obstacles obstacles;
} coverbake_path_query;

enum { COVERBAKE_DOOR, COVERBAKE_DIG, COVERBAKE_LINK };

typedef struct coverbake_crossing {
  uint32_t kind;
  uint32_t corner; /* The index of `enter` among the corners. */
  coverbake_vec3 enter, exit;
  const char* object;
} coverbake_crossing;

/* Points into the workspace, and lasts until its next path. */
typedef struct coverbake_path {
  const char* status; /* "reached", or why not. */
  float length;
  const coverbake_vec3* corners;
  size_t corner_count;
  const coverbake_crossing* crossings;
  size_t crossing_count;
} coverbake_path;

/* `file` is UTF-8. A null `region` loads it all. On failure these give null, and write why to `error` if it is set. */
coverbake_world* coverbake_load_file(const char* file, const coverbake_bounds* region, char* error, size_t error_size);
coverbake_world* coverbake_load_memory(const void* bytes, size_t size, const coverbake_bounds* region, char* error,
                                       size_t error_size);
void coverbake_free_world(coverbake_world* world);

/* The index of a body, or -1. */
int coverbake_find_body(const coverbake_world* world, const char* name);

coverbake_workspace* coverbake_new_workspace(void);
void coverbake_free_workspace(coverbake_workspace* workspace);

/* Writes up to `capacity` choices, best first, and gives how many. If `status` is set, it gets "found" or why not. */
size_t coverbake_find_cover(const coverbake_world* world, const coverbake_cover_query* query,
                            coverbake_workspace* workspace, coverbake_choice* choices, size_t capacity,
                            const char** status);

/* Gives 1 if the goal is reached, and otherwise 0. */
int coverbake_find_path(const coverbake_world* world, const coverbake_path_query* query, coverbake_workspace* workspace,
                        coverbake_path* path);

/* It keeps what it needs of the world, which may be freed first. */
coverbake_battle* coverbake_new_battle(const coverbake_world* world);
void coverbake_free_battle(coverbake_battle* battle);

/* Gives 1 if the NPC now holds the point, or 0 if another got there first. */
int coverbake_claim(coverbake_battle* battle, uint64_t npc, const coverbake_choice* choice);
void coverbake_release(coverbake_battle* battle, uint64_t npc);

/* Gives the health that is left. If that destroys the object, the claims behind it are released, and `lost` is
 * called for each of their NPCs, if it is set. */
float coverbake_damage(coverbake_battle* battle, const char* object, float amount,
                       void (*lost)(void* user, uint64_t npc), void* user);

/* Gives the size of the saved damage, and writes it if `capacity` is enough. */
size_t coverbake_save_damage(coverbake_battle* battle, void* bytes, size_t capacity);
/* Gives 0, and changes nothing, if the bytes are not a saved state. */
int coverbake_load_damage(coverbake_battle* battle, const void* bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
